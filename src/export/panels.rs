//! Sprites that overlap another sprite or a wall at the same place along the route.
//!
//! In glTF a sprite is a fixed rectangle perpendicular to the path, so these are coplanar and would
//! z-fight.

use glam::{DVec2, DVec3};

use crate::{
    base::{Position, UNITS_PER_METRE},
    scene::layers::STEP_M,
    world::Pose,
};

/// The offset wraps to 0 here, so that it stays bounded along a row of overlapping trees.
const CEILING_M: f64 = 12.5 * STEP_M;
/// How many earlier panels at one place a sprite is compared with, which keeps the cost linear.
const COMPARED: usize = 64;

/// A rectangle perpendicular to the path, in metres right of the driver and up from the rails.
pub(super) struct Panel {
    /// The route position, in whole units.
    place: i64,
    min: DVec2,
    max: DVec2,
    /// Its offset towards the driver.
    lift_m: f64,
    /// Its index among the sprites; `None` for a wall.
    sprite: Option<usize>,
}

impl Panel {
    pub fn sprite(number: usize, at: Position, pose: Pose, top_left: DVec3, size_m: DVec2) -> Self {
        let corner = DVec2::new(seen_from(pose, top_left).x, top_left.y - size_m.y);
        let place = at.units().round() as i64;
        Self { place, min: corner, max: corner + size_m, lift_m: 0.0, sprite: Some(number) }
    }

    /// `corners` are already lifted.
    pub fn wall(at: Position, pose: Pose, corners: &[DVec3]) -> Self {
        let seen = || corners.iter().map(|&corner| seen_from(pose, corner));
        let (min, max) = (seen().fold(DVec3::MAX, DVec3::min), seen().fold(DVec3::MIN, DVec3::max));
        let place = at.units().round() as i64;
        Self { place, min: min.truncate(), max: max.truncate(), lift_m: -min.z, sprite: None }
    }

    fn overlaps(&self, other: &Self) -> bool {
        (self.max.min(other.max) - self.min.max(other.min)).min_element() > 1e-4
    }
}

/// Metres right, up and ahead.
fn seen_from(pose: Pose, point: DVec3) -> DVec3 {
    let plan = pose.local(Pose::plan_of(point)) / UNITS_PER_METRE;
    DVec3::new(plan.x, point.y, plan.y)
}

/// How far each of `count` sprites is moved towards the driver, to clear the panels before it.
pub(super) fn lifts_m(mut panels: Vec<Panel>, count: usize) -> Vec<f64> {
    panels.sort_by_key(|panel| panel.place);
    let mut lifts = vec![0.0; count];
    for group in panels.chunk_by_mut(|a, b| a.place == b.place) {
        for index in 0..group.len() {
            let Some(sprite) = group[index].sprite else { continue };
            let earlier = group[index.saturating_sub(COMPARED)..index].iter();
            let covered = earlier.filter(|other| other.overlaps(&group[index]));
            let above_m = covered.map(|other| other.lift_m + STEP_M).fold(0.0, f64::max);
            lifts[sprite] = if above_m < CEILING_M { above_m } else { 0.0 };
            group[index].lift_m = lifts[sprite];
        }
    }
    lifts
}
