use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 5 1 1 25 0 6",
    )],
    good: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 7 1 1 25 0 6",
    )],
    ..Rule::new("unused-anchor", Group::Fields, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (record, polygon) in route.polygons() {
        let (anchor, count) = (polygon.anchor, polygon.corner_count);
        let place = Place::Field(record, field::ANCHOR);
        if anchor == 0 {
            findings.push(place, || msg!("zero-anchor"));
        } else if count >= 3 && anchor > count && anchor <= 5 {
            findings.push(place, || msg!("unused-anchor", anchor, count));
        }
    }
}
