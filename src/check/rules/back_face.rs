use super::prelude::*;
use crate::{
    base::Position,
    world::{Pose, shape},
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

/// The distances before a face from which the driver looks at it.
const LOOKS_M: [f64; 9] = [0.0, 10.0, 25.0, 50.0, 100.0, 200.0, 350.0, 600.0, 1000.0];

fn check(route: &Context, findings: &mut Findings) {
    let path = &route.world.path;
    let mut at_km = (Position::START, path.pose(Position::START));
    for (face, plane) in route.solid_faces() {
        if at_km.0 != face.km {
            at_km = (face.km, path.pose(face.km));
        }
        // True for the front, false for the back, and none if it is behind the driver or edge-on.
        let side_from = |pose: Pose| {
            let ahead = face.corners.iter().any(|&corner| pose.ahead(Pose::plan_of(corner)) > 0.0);
            let height_m = plane.height(pose.eye());
            (ahead && height_m.abs() > shape::IN_PLANE_M).then_some(height_m > 0.0)
        };
        // Fast path: nearly every face is front-facing from its own km.
        if side_from(at_km.1) == Some(true) {
            continue;
        }
        let at = route.world.position_at(face.km, shape::centre(&face.corners));
        let mut sides = LOOKS_M
            .iter()
            .filter_map(|before_m| side_from(path.pose(at.plus_metres(-before_m))))
            .peekable();
        if sides.peek().is_some()
            && sides.all(|front| !front)
            && !shape::crosses_itself(&face.corners, plane)
        {
            findings.push(route.at(face.origin), || msg!("back-face"));
        }
    }
}
