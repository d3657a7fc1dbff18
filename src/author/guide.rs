//! The shape of a line, for laying records along it: its path, and the kms of its curves and ground.

use std::ops::Range;

use crate::{base::Position, world::Path};

pub(crate) struct Guide<'a> {
    pub(super) path: &'a Path,
    /// From the km of each run of `'o` and `'k` to its last marker, in order.
    pub(super) curves: Vec<Range<Position>>,
    grounds: Vec<Range<Position>>,
}

impl<'a> Guide<'a> {
    /// `grounds` run from each km that has ground to where that ground ends, in order.
    pub fn new(path: &'a Path, grounds: Vec<Range<Position>>) -> Self {
        let runs = path.steerings().chunk_by(|a, b| a.km == b.km);
        let curves = runs.map(|run| run[0].km..run[run.len() - 1].at).collect();
        Self { path, curves, grounds }
    }

    /// The km of the curve that a place is in.
    pub(super) fn curve_at(&self, at: Position) -> Option<Position> {
        start_around(&self.curves, at)
    }

    /// The km of the ground that a place is on.
    pub(super) fn ground_at(&self, at: Position) -> Option<Position> {
        start_around(&self.grounds, at)
    }

    /// The kms that have ground, strictly between two odometer readings.
    pub(super) fn ground_kms(&self, units: Range<f64>) -> impl Iterator<Item = Position> {
        let first = self.grounds.partition_point(|ground| ground.start.units() <= units.start);
        let kms = self.grounds[first..].iter().map(|ground| ground.start);
        kms.take_while(move |km| km.units() < units.end)
    }

    /// Whether any `'o` or `'k` acts between two odometer readings.
    pub(super) fn bends(&self, units: Range<f64>) -> bool {
        let steerings = self.path.steerings();
        let next = steerings.partition_point(|steering| steering.at.units() < units.start);
        steerings.get(next).is_some_and(|steering| steering.at.units() <= units.end)
    }
}

fn start_around(stretches: &[Range<Position>], at: Position) -> Option<Position> {
    let last = stretches[..stretches.partition_point(|stretch| stretch.start <= at)].last()?;
    (at < last.end).then_some(last.start)
}
