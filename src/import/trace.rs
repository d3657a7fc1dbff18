//! One line as its source has it, with its stops: what a map and a ride both come to.

use std::ops::Range;

use glam::DVec2;

use super::{
    place::Plane,
    polyline::{Foot, Polyline},
    read::Tags,
};

pub(super) struct Trace {
    pub plane: Plane,
    /// It may go on past the first and the last stop.
    pub line: Polyline,
    /// For each of its segments, the way that it is of and whether that is drawn forward. A ride has none.
    pub ways: Vec<(Tags, bool)>,
    /// In order.
    pub stops: Vec<Stop>,
    /// Whether the route is to begin at the first stop, and to end at the last.
    pub ends_at_stop: [bool; 2],
    /// The tolerance is the one that suits it.
    pub accuracy: Accuracy,
}

#[derive(Clone, Copy)]
pub(super) struct Accuracy {
    pub tolerance_m: f64,
    /// Whether its points come from a receiver, and so may be anywhere.
    pub is_recorded: bool,
    /// Whether they are many, and each is a little off.
    pub is_noisy: bool,
}

#[derive(Clone, Default)]
pub(super) struct Stop {
    /// The best first. A standstill has none.
    pub names: Vec<String>,
    /// The middle of its platform.
    pub at_m: f64,
    pub is_halt: bool,
    /// These two are known only if the platform is on the map.
    pub platform_m: Option<f64>,
    pub is_on_left: bool,
}

impl Stop {
    pub fn along_m(&self) -> Range<f64> {
        let half_m = self.platform_m.unwrap_or(if self.is_halt { 140.0 } else { 200.0 }) / 2.0;
        self.at_m - half_m..self.at_m + half_m
    }
}

/// It is 0 for no values.
pub(super) fn median(values: &mut [f64]) -> f64 {
    if values.is_empty() {
        0.0
    } else {
        *values.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1
    }
}

/// The standard deviation of points about the smooth line that they follow. It is taken from how
/// their curvature varies, so a curve adds nothing to it.
pub(super) fn noise_m(points: &[DVec2]) -> f64 {
    let bends = points.array_windows().map(|&[before, point, after]| {
        let arms_m2 = (point.distance(before) * point.distance(after)).max(1e-6);
        (Foot::on([before, after], 0, point).beside_m / arms_m2, arms_m2)
    });
    let bends = Vec::from_iter(bends);
    let jerks_m = bends.array_windows().map(|[a, b, c]| ((b.0 - a.0.midpoint(c.0)) * b.1).abs());
    // For even steps, that weighs five points by (1, -4, 6, -4, 1) / 4. A normal median is 0.6745 deviations.
    median(&mut Vec::from_iter(jerks_m)) / 0.6745 / (70f64.sqrt() / 4.0)
}

/// Nearly all points lie within so many standard deviations.
pub(super) const DEVIATIONS: f64 = 3.5;
