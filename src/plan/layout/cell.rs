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
    /// On the plan: the train's place where the cell begins, and the through track's heading.
    pub frame: Pose,
    /// How far the driver's track is to the right of the through track there.
    pub lane_m: f64,
    /// While the train takes a turnout, the through track is shorter than its path by this.
    pub scale: f64,
    /// In a curve: where the train would go if it kept its lane.
    pub arc: Option<Arc>,
    /// Whether the train steers in it.
    pub is_bent: bool,
    /// Whether it may have, since the km that this cell or the one before it is written under.
    pub is_near_bend: bool,
    /// How far the ground reaches on each [`Side`] where the cell begins, and where it ends.
    pub reach_m: [[f64; 2]; 2],
    pub cover: Cover,
    /// The land on each [`Side`] where the cell begins, and where it ends.
    pub land: [[Section; 2]; 2],
    /// By [`Side`]: whether water lies beyond the land.
    pub is_wet: [bool; 2],
    /// The indices of the sidings and branches in it.
    pub spurs: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cover {
    Open,
    Tunnel,
    /// With the height of the water or the road under it.
    Bridge {
        bed_m: f64,
        is_over_road: bool,
    },
}

/// The land on one side, as distances from the through track and heights above the rails.
#[derive(Clone, Copy, Default)]
pub(crate) struct Section(pub [DVec2; 6]);

impl Section {
    /// The edge of the level ground that the tracks lie on.
    pub const FOOT: usize = 0;
    /// The other edge of the slope.
    pub const CREST: usize = 1;
    /// Where the verge ends.
    pub const FIELD: usize = 2;
    pub const SHORE: usize = 3;
    pub const WATER: usize = 4;
    pub const EDGE: usize = 5;

    pub fn height_m(&self, out_m: f64) -> f64 {
        let band = self.0.array_windows().find(|[_, outer]| out_m < outer.x);
        band.map_or(self.0[Self::EDGE].y, |[inner, outer]| {
            let share = ((out_m - inner.x) / (outer.x - inner.x).max(1e-9)).max(0.0);
            inner.y + (outer.y - inner.y) * share
        })
    }
}

impl Cell {
    /// The (x, z) in this cell's frame of a place beside the middle of the through track.
    pub fn place(&self, at_m: f64, beside_m: f64) -> DVec2 {
        let x = (beside_m - self.lane_m) * UNITS_PER_METRE + TRACK_X_UNITS;
        let along_units = (at_m - self.along_m.start) * UNITS_PER_METRE * self.scale;
        self.arc.map_or(DVec2::new(x, along_units), |arc| {
            arc.pose(along_units).plan_point(DVec2::X * x)
        })
    }

    /// How many metres lie `beside_m` from the track for each metre along it.
    pub fn spread(&self, beside_m: f64) -> f64 {
        let x = (beside_m - self.lane_m) * UNITS_PER_METRE + TRACK_X_UNITS;
        self.scale * self.arc.map_or(1.0, |arc| 1.0 - x / arc.radius_units)
    }

    pub fn ends_m(&self) -> [f64; 2] {
        [self.along_m.start, self.along_m.end]
    }

    pub fn middle_m(&self) -> f64 {
        self.along_m.start.midpoint(self.along_m.end)
    }

    pub fn section(&self, at_m: f64, side: Side) -> Section {
        let [near, far] = self.land.map(|sides| sides[side as usize].0);
        let share = (at_m - self.along_m.start) / (self.along_m.end - self.along_m.start);
        let share = share.clamp(0.0, 1.0);
        Section(std::array::from_fn(|index| near[index] + (far[index] - near[index]) * share))
    }

    /// Where a point of the [`Section`] is; negative on the left.
    pub fn beside_m(&self, at_m: f64, side: Side, point: usize) -> f64 {
        side.sign() * self.section(at_m, side).0[point].x
    }
}
