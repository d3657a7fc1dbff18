//! Fits straights and arcs to the points of a line.
//!
//! All is fitted to the points themselves, in one plane, and not to angles or lengths that would add up.

mod chain;
mod round;
mod samples;
mod search;
mod solve;

use std::ops::Range;

pub(super) use self::{
    chain::{Frame, Piece},
    round::{DEGREE_DECIMALS, rounded},
};
use super::{polyline::Polyline, trace::Accuracy};
use crate::{
    base::{Result, UNITS_PER_METRE},
    world::TRACK_X_UNITS,
};

/// A plan describes the driver's path, and the middle of the track lies so far to the left of that.
pub(super) const TRACK_LEFT_M: f64 = -TRACK_X_UNITS / UNITS_PER_METRE;

/// The driver's path for a part of a track. Each of the `platforms_m` gets to lie in one piece.
pub(super) fn fit(
    source: &Polyline,
    within_m: &Range<f64>,
    accuracy: Accuracy,
    platforms_m: &[Range<f64>],
) -> Result<Vec<Piece>> {
    let samples = samples::sample(source, within_m, accuracy, platforms_m);
    search::search(&samples, accuracy, TRACK_LEFT_M)
}

/// The middle of the track, measured along the driver's path.
pub(super) fn track(pieces: &[Piece]) -> Polyline {
    chain::polyline(pieces, TRACK_LEFT_M)
}
