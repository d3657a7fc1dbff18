use super::prelude::*;
use crate::syntax::Surface;

pub(super) const RULE: Rule = Rule {
    name: "sloping-level-polygon",
    group: Group::Geometry,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A `#t_p` that is not level.",
    reason: "The game draws it with a method that works for horizontal polygons only.",
    bad: &[Route(
        "#t_p 0 4 -900 400 0 -900 300 2000 -500 300 2000 -500 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    good: &[Route(
        "#t 0 4 -900 400 0 -900 300 2000 -500 300 2000 -500 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 6",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (record, polygon) in
        route.polygons().filter(|(_, polygon)| polygon.surface == Surface::Level)
    {
        let first = polygon.points[0].y;
        if let Some(other) = polygon.corners().iter().find(|corner| corner.y != first) {
            findings.push(Place::Record(record), || {
                say(format!(
                    "a `#t_p` must be level, but this has corners at y = {first} and y = {}",
                    other.y
                ))
                .help("give all corners one y, or make it a `#t`")
            });
        }
    }
}
