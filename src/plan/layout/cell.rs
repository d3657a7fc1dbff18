//! One cell of the line: its frame, and the ground beside it.

use std::ops::Range;

use glam::DVec2;

use crate::{
    author::arc::Arc,
    base::UNITS_PER_METRE,
    plan::model::Side,
    world::{Pose, TRACK_X_UNITS},
};

/// A span of catenary, and a whole number of repeats of every ground texture.
pub(crate) const CELL_M: f64 = 48.0;

pub(crate) struct Cell {
    pub along_m: Range<f64>,

    /// The index of its stretch.
    pub stretch: usize,
    /// The train's pose on the plan, where the cell begins.
    pub frame: Pose,
    /// How far the driver's track is to the right of the through track, where the cell begins.
    pub lane_m: f64,
    pub course: Course,
    /// Whether the train steers in it.
    pub is_bent: bool,
    /// Whether it may have, since the km that this cell or the one before it is written under.
    pub is_near_bend: bool,
    /// How far the ground reaches on each [`Side`] where the cell begins, and where it ends.
    pub reach_m: [[f64; 2]; 2],
}

/// How the through track runs in a cell's frame.
pub(crate) enum Course {
    /// While the train takes a turnout, the through track is shorter than its path by `scale`.
    Straight {
        scale: f64,
    },
    Turn(Arc),
}

impl Cell {
    /// The (x, z) in this cell's frame of a place beside the middle of the through track.
    pub fn place(&self, at_m: f64, beside_m: f64) -> DVec2 {
        let x = (beside_m - self.lane_m) * UNITS_PER_METRE + TRACK_X_UNITS;
        let along_units = (at_m - self.along_m.start) * UNITS_PER_METRE;
        match &self.course {
            Course::Straight { scale } => DVec2::new(x, along_units * scale),
            Course::Turn(arc) => arc.pose(along_units).plan_point(DVec2::X * x),
        }
    }

    /// How many metres lie `beside_m` from the track for each metre along it.
    pub fn spread(&self, beside_m: f64) -> f64 {
        match &self.course {
            Course::Straight { scale } => *scale,
            Course::Turn(arc) => {
                1.0 - (beside_m * UNITS_PER_METRE + TRACK_X_UNITS) / arc.radius_units
            }
        }
    }

    /// Where the ground ends on one side; negative on the left.
    pub fn edge_m(&self, at_m: f64, side: Side) -> f64 {
        let [near, far] = self.reach_m.map(|reach| reach[side as usize]);
        let share = (at_m - self.along_m.start) / (self.along_m.end - self.along_m.start);
        side.sign() * (near + (far - near) * share)
    }
}
