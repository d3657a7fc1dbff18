use super::prelude::*;
use crate::{
    base::Position,
    check::facing::{shows_only_its_back, side_from},
    world::shape,
};

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "#t 0 4 -800 400 2000 -800 0 2000 -800 0 0 -800 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3",
    )],
    good: &[Route(
        "#t 0 4 -800 400 0 -800 0 0 -800 0 2000 -800 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 9",
    )],
    ..Rule::new("back-face", Group::Geometry, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    let path = &route.world.path;
    let mut at_km = (Position::START, path.pose(Position::START));
    for (face, plane) in route.solid_faces() {
        if at_km.0 != face.km {
            at_km = (face.km, path.pose(face.km));
        }
        // Fast path: nearly every face is front-facing from its own km.
        if side_from(&face.corners, plane, at_km.1) == Some(true) {
            continue;
        }
        let at = route.world.position_at(face.km, shape::centre(&face.corners));
        if shows_only_its_back(&face.corners, plane, |before_m| {
            path.pose(at.plus_metres(-before_m))
        }) && !shape::crosses_itself(&face.corners, plane)
        {
            findings.push(route.at(face.origin), || msg!("back-face"));
        }
    }
}
