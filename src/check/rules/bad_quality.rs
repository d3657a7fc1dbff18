use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    fixable: Fixable::Safe,
    bad: &[Route(
        "#t 0 4 -800 400 0 -800 0 0 -800 0 2000 -800 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6 9",
    )],
    good: &[Route(
        "#t 0 4 -800 400 0 -800 0 0 -800 0 2000 -800 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 8 9",
    )],
    ..Rule::new("bad-quality", Group::Fields, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (record, polygon) in route.polygons() {
        if let Some(quality) = polygon.quality.filter(|quality| quality % 4 != 0 || *quality < 0) {
            let fixed = quality.max(1).unsigned_abs().next_multiple_of(4);
            findings.push_fixable(Place::Field(record, field::QUALITY), fixed, || {
                msg!("bad-quality", field = field::QUALITY, quality, fixed)
            });
        }
    }
}
