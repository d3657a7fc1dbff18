//! Which side of a face the driver sees, for the `back-face` rule and for plans.

use glam::DVec3;

use crate::world::{
    Pose,
    shape::{self, Plane},
};

/// The distances before a face from which the driver looks at it.
const LOOKS_M: [f64; 9] = [0.0, 10.0, 25.0, 50.0, 100.0, 200.0, 350.0, 600.0, 1000.0];

/// True for the front, false for the back, and none if it is behind the driver or edge-on.
pub(crate) fn side_from(corners: &[DVec3], plane: &Plane, pose: Pose) -> Option<bool> {
    let ahead = corners.iter().any(|&corner| pose.ahead(Pose::plan_of(corner)) > 0.0);
    let height_m = plane.height(pose.eye());
    (ahead && height_m.abs() > shape::IN_PLANE_M).then_some(height_m > 0.0)
}

/// `before` gives the driver's pose so many metres before the face's centre.
pub(crate) fn shows_only_its_back(
    corners: &[DVec3],
    plane: &Plane,
    before: impl Fn(f64) -> Pose,
) -> bool {
    let mut sides =
        LOOKS_M.iter().filter_map(|&it| side_from(corners, plane, before(it))).peekable();
    sides.peek().is_some() && sides.all(|is_front| !is_front)
}
