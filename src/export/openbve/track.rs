//! OpenBVE's rail 0: blocks of one length, each an arc, that follow the middle of our track.

use std::ops::Range;

use glam::DVec2;

use super::text::Number;
use crate::{
    base::{Position, UNITS_PER_METRE, round_to},
    world::{Pose, TRACK_X_UNITS, World, shape},
};

/// The longest that keeps within [`AIMED_ERROR_M`] is taken.
const BLOCKS_M: [f64; 3] = [5.0, 2.0, 1.0];
const AIMED_ERROR_M: f64 = 0.08;
/// A route with more blocks than this is not given shorter ones, since it would load slowly.
const MOST_BLOCKS: f64 = 200_000.0;
/// The share of the drift so far that each block steers out. More would swing.
const GAIN: f64 = 0.25;
/// Less drift than this is left, so that a straight stays straight.
const LEFT_M: f64 = 0.005;
const LEAST_TURN_RAD: f64 = 2e-6;

struct Block {
    start: Pose,
    /// Where that is on our path.
    at: Position,
    /// 0 if it is straight.
    radius_m: f64,
}

pub(super) struct Track {
    pub block_m: f64,
    /// How far the track's middle is to the driver's right.
    pub middle_m: f64,
    /// The last begins past the end.
    blocks: Vec<Block>,
    /// Where it is farthest from our path, and how far.
    pub worst: Option<(Position, f64)>,
}

impl Track {
    pub fn along(world: &World, stretch: &Range<Position>) -> Self {
        let (middle_m, length_m) = (middle_m(world), stretch.end.since(stretch.start).metres());
        let error_m = |track: &Self| track.worst.map_or(0.0, |worst| worst.1);
        let mut best = Self::laid(world, stretch, middle_m, BLOCKS_M[0]);
        for &block_m in BLOCKS_M[1..].iter().filter(|&&block_m| length_m / block_m <= MOST_BLOCKS) {
            if error_m(&best) > AIMED_ERROR_M {
                let finer = Self::laid(world, stretch, middle_m, block_m);
                // Where our path jumps, no blocks can follow it.
                best = if error_m(&finer) < 0.9 * error_m(&best) { finer } else { best };
            }
        }
        best
    }

    fn laid(world: &World, stretch: &Range<Position>, middle_m: f64, block_m: f64) -> Self {
        let middle = |at: Position| {
            let pose = world.path.pose(at);
            Pose::new(pose.plan_point(DVec2::X * middle_m * UNITS_PER_METRE), pose.heading_rad())
        };
        let mut track = Self { block_m, middle_m, blocks: Vec::new(), worst: None };
        let (mut at, mut start) = (stretch.start, middle(stretch.start));
        loop {
            let off_m = middle(at).local(start.place).x / UNITS_PER_METRE;
            // Our path is a polygon, so its heading is taken along a chord.
            let [behind, ahead] = [0.0, 2.0]
                .map(|blocks| start.local(middle(at.plus_metres(blocks * block_m)).place));
            let back_rad =
                (GAIN * (off_m - off_m.clamp(-LEFT_M, LEFT_M)) / block_m).clamp(-0.5, 0.5);
            let turn_rad =
                ((ahead.x - behind.x).atan2(ahead.y - behind.y) - back_rad).clamp(-1.5, 1.5);
            let radius_m =
                if turn_rad.abs() < LEAST_TURN_RAD { 0.0 } else { round_to(block_m / turn_rad, 3) };
            let block = track.blocks.push_mut(Block { start, at, radius_m });
            if at > stretch.end {
                return track;
            }
            for along_m in [block_m / 2.0, block_m] {
                start = block.pose(along_m);
                let guess = block.at.plus_metres(along_m);
                let more_m = middle(guess).ahead(start.place) / UNITS_PER_METRE;
                at = guess.plus_metres(more_m.clamp(-along_m / 2.0, along_m));
                let off_m = middle(at).local(start.place).x.abs() / UNITS_PER_METRE;
                track.worst = track.worst.filter(|worst| worst.1 >= off_m).or(Some((at, off_m)));
            }
        }
    }

    fn index_at(&self, at: Position) -> usize {
        self.blocks[..self.blocks.len() - 1].partition_point(|block| block.at <= at).max(1) - 1
    }

    /// OpenBVE's track position for a place on our path.
    pub fn position_m(&self, at: Position) -> f64 {
        let index = self.index_at(at);
        let [from, to] = [index, index + 1].map(|index| self.blocks[index].at);
        (index as f64 + (at.since(from).units() / to.since(from).units()).clamp(0.0, 1.0))
            * self.block_m
    }

    /// The start of the block that a place is in, and the frame of what is put there: its chord's.
    pub fn anchor(&self, at: Position) -> (f64, Pose) {
        let index = self.index_at(at);
        let block = &self.blocks[index];
        let chord = Pose::new(block.start.place, block.pose(self.block_m / 2.0).heading_rad());
        (index as f64 * self.block_m, chord)
    }

    pub fn curves(&self) -> impl Iterator<Item = (f64, String)> {
        let mut before_m = f64::NAN;
        (0..).zip(&self.blocks).filter_map(move |(index, block): (u32, _)| {
            let radius_m =
                if index as usize + 1 == self.blocks.len() { 0.0 } else { block.radius_m };
            let is_new = std::mem::replace(&mut before_m, radius_m) != radius_m;
            is_new.then(|| {
                (f64::from(index) * self.block_m, format!(".Curve {}; 0", Number(radius_m, 3)))
            })
        })
    }
}

impl Block {
    fn pose(&self, along_m: f64) -> Pose {
        if self.radius_m == 0.0 {
            return self.start.advanced(along_m * UNITS_PER_METRE);
        }
        let turn_rad = along_m / self.radius_m;
        let local_m =
            DVec2::new(2.0 * (turn_rad / 2.0).sin().powi(2), turn_rad.sin()) * self.radius_m;
        Pose::new(
            self.start.plan_point(local_m * UNITS_PER_METRE),
            self.start.heading_rad() + turn_rad,
        )
    }
}

/// The median middle of the narrow ground under the driver. Some routes have the eye over that middle.
fn middle_m(world: &World) -> f64 {
    let low =
        world.faces.iter().filter(|face| face.corners.iter().all(|corner| corner.y.abs() < 0.35));
    let middles = low.step_by(world.faces.len() / 3000 * 2 + 1).filter_map(|face| {
        let pose = world.path.pose(world.position_at(face.km, shape::centre(&face.corners)));
        let sides_m = face
            .corners
            .iter()
            .map(|&corner| pose.local(Pose::plan_of(corner)).x / UNITS_PER_METRE);
        let (left_m, right_m) =
            sides_m.fold((f64::MAX, f64::MIN), |(min, max), it| (min.min(it), max.max(it)));
        (left_m < -0.4 && right_m > -0.1 && (1.5..6.0).contains(&(right_m - left_m)))
            .then(|| left_m.midpoint(right_m))
    });
    let mut middles = Vec::from_iter(middles);
    middles.sort_by(f64::total_cmp);
    let usual_m = TRACK_X_UNITS / UNITS_PER_METRE;
    let median = middles
        .get(middles.len() / 2)
        .filter(|&&it| (-1.2..0.75).contains(&it) && (it - usual_m).abs() > 0.1);
    median.map_or(usual_m, |&it| round_to(it, 1))
}
