use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    fixable: Fixable::Safe,
    bad: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 12",
    )],
    good: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 3",
    )],
    ..Rule::new("wrong-far-corner", Group::Fields, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (record, polygon) in route.polygons() {
        let farthest_z = polygon.corners().iter().map(|corner| corner.z).fold(f64::MIN, f64::max);
        let farthest = || {
            (1..)
                .zip(polygon.corners())
                .filter(|(_, corner)| corner.z == farthest_z)
                .map(|(number, _)| number)
        };
        if let Some(first) = farthest().next()
            && !farthest()
                .any(|number: i64| [3 * number, 3 * (number - 1)].contains(&polygon.far_corner))
        {
            findings.push_fixable(Place::Field(record, field::FAR_CORNER), 3 * first, || {
                msg!("wrong-far-corner", value = polygon.far_corner, first, fixed = 3 * first)
            });
        }
    }
}
