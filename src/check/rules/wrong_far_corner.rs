use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "wrong-far-corner",
    group: Group::Fields,
    level: Severity::Warning,
    fixable: Fixable::Safe,
    implies: Implies::Nothing,
    summary: "A `nr_konca` that does not name the farthest corner.",
    reason: "It is 3 × the number of the corner with the greatest z, and the game may drop the \
        polygon while it is still in view if it names another. Whether corners count from 0 \
        or from 1 there is unknown, so both pass.",
    bad: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 12",
    )],
    good: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 3",
    )],
    check,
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
                say(format!(
                    "`nr_konca` is {}, but should be 3 × the number of the farthest corner, which is corner {first}",
                    polygon.far_corner
                ))
                .help(format!("write {}", 3 * first))
            });
        }
    }
}
