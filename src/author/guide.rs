//! The shape of a line, for laying records along it: its path, and the kms of its curves and ground.

use std::ops::Range;

use crate::{
    base::Position,
    world::{Path, Pose},
};

pub(crate) struct Guide<'a> {
    pub(super) path: &'a Path,
    /// From the km of each run of `'o` and `'k` to its last marker, in order.
    pub(super) curves: Vec<Range<Position>>,
    /// In order of their starts.
    grounds: Vec<Ground>,
}

/// All the ground of one km.
pub(crate) struct Ground {
    pub km: Position,
    pub reach: Range<Position>,
}

impl<'a> Guide<'a> {
    pub fn new(path: &'a Path, grounds: Vec<Ground>) -> Self {
        let runs = path.steerings().chunk_by(|a, b| a.km == b.km);
        let curves = runs.map(|run| run[0].km..run[run.len() - 1].at).collect();
        Self { path, curves, grounds }
    }

    /// For records that are not written yet, so that any km may have the train's own frame.
    pub fn with_any_km(path: &'a Path, grounds: Vec<Ground>) -> Self {
        Self { path, curves: Vec::new(), grounds }
    }

    pub fn frame(&self, km: Position) -> Pose {
        if self.curves.is_empty() { self.path.pose(km) } else { self.path.frame(km) }
    }

    /// The km of the curve that a place is in.
    pub(super) fn curve_at(&self, at: Position) -> Option<Position> {
        let last = self.curves[..self.curves.partition_point(|it| it.start <= at)].last()?;
        (at < last.end).then_some(last.start)
    }

    /// The km of the ground that a place is on.
    pub(super) fn ground_at(&self, at: Position) -> Option<Position> {
        let last =
            self.grounds[..self.grounds.partition_point(|it| it.reach.start <= at)].last()?;
        (at < last.reach.end || self.curve_at(at) == Some(last.km)).then_some(last.km)
    }

    /// Where a km's ground begins, strictly between two odometer readings.
    pub(super) fn ground_starts(&self, units: Range<f64>) -> impl Iterator<Item = Position> {
        let first = self.grounds.partition_point(|it| it.reach.start.units() <= units.start);
        let starts = self.grounds[first..].iter().map(|it| it.reach.start);
        starts.take_while(move |start| start.units() < units.end)
    }

    /// Whether any `'o` or `'k` acts between two odometer readings.
    pub(super) fn bends(&self, units: Range<f64>) -> bool {
        let steerings = self.path.steerings();
        let next = steerings.partition_point(|steering| steering.at.units() < units.start);
        steerings.get(next).is_some_and(|steering| steering.at.units() <= units.end)
    }
}
