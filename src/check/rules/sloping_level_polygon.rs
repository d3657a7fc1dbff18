use super::prelude::*;
use crate::syntax::Surface;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "#t_p 0 4 -900 400 0 -900 300 2000 -500 300 2000 -500 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    good: &[Route(
        "#t 0 4 -900 400 0 -900 300 2000 -500 300 2000 -500 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 6",
    )],
    ..Rule::new("sloping-level-polygon", Group::Geometry, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (record, polygon) in
        route.polygons().filter(|(_, polygon)| polygon.surface == Surface::Level)
    {
        let first = polygon.points[0].y;
        if let Some(other) = polygon.corners().iter().find(|corner| corner.y != first) {
            findings.push(Place::Record(record), || {
                msg!(
                    "sloping-level-polygon",
                    first = first.to_string(),
                    other = other.y.to_string()
                )
            });
        }
    }
}
