//! An arc of the driver's path, and the steps in which it is steered and laid.

use glam::DVec2;

use super::placed::{PIECE_UNITS, TRACK_WIDTH_UNITS};
use crate::{base::UNITS_PER_METRE, syntax::Body, world::Pose};

/// The angle of each turn marker in the only published curve.
const MOST_TURN_DEG: f64 = 0.5;
/// Limits marker spacing on wide curves, where the full angle would show as a kink.
pub(super) const MOST_TURN_SPACING_UNITS: f64 = 4.0 * UNITS_PER_METRE;
/// How far a straight piece of track may lie from the arc.
const MOST_SAG_UNITS: f64 = 4.0;
/// The distance to the `'k`'s second point. Rounding that point then changes the heading by under
/// 0.001°.
const AIM_UNITS: f64 = 100_000.0;
/// The game draws the first polygon after a curve wrongly, so its authors advise keeping it this
/// short.
pub(crate) const TAIL_UNITS: f64 = 800.0;
/// Hides the gap left by rounding: the tail's frame starts up to a unit past the `'k`.
pub(crate) const TAIL_OVERLAP_UNITS: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub start: Pose,
    /// Negative to the left.
    pub radius_units: f64,
    pub length_units: f64,
}

impl Arc {
    /// Two arcs from one pose to another: the biarc whose tangents are equally long.
    pub fn pair(from: Pose, to: Pose) -> [Self; 2] {
        let [first, last] = [from, to].map(|pose| pose.right().perp());
        let chord = to.place - from.place;
        let (along, square) = (chord.dot(first + last), chord.length_squared());
        let tangent =
            square / (along + (along * along + 2.0 * (1.0 - first.dot(last)) * square).sqrt());
        let arc = Self::to(from, (from.place + to.place + tangent * (first - last)) / 2.0);
        [arc, Self::to(arc.end(), to.place)]
    }

    fn to(start: Pose, point: DVec2) -> Self {
        let local = start.local(point);
        let half_rad = local.x.atan2(local.y);
        // A straight has no radius.
        let half_rad = half_rad.abs().max(1e-7).copysign(half_rad);
        let length_units = local.length() * half_rad / half_rad.sin();
        Self { start, radius_units: length_units / (2.0 * half_rad), length_units }
    }

    pub fn pose(&self, along_units: f64) -> Pose {
        let turn = along_units / self.radius_units;
        let local = DVec2::new(1.0 - turn.cos(), turn.sin()) * self.radius_units;
        Pose::new(self.start.plan_point(local), self.start.heading_rad() + turn)
    }

    pub fn end(&self) -> Pose {
        self.pose(self.length_units)
    }

    /// Whole repeats of the track's bitmap where the curve is wide enough, to keep sleepers even.
    pub fn track_step_units(&self) -> f64 {
        let longest = (8.0 * self.radius_units.abs() * MOST_SAG_UNITS).sqrt().min(PIECE_UNITS);
        match (longest / TRACK_WIDTH_UNITS).floor() {
            0.0 => TRACK_WIDTH_UNITS / (TRACK_WIDTH_UNITS / longest).ceil(),
            repeats => TRACK_WIDTH_UNITS * repeats,
        }
    }

    /// The intersections of tangents at short equal steps. A path through them has the arc's entry
    /// and exit headings.
    pub(super) fn corners(self) -> impl Iterator<Item = DVec2> {
        let radius = self.radius_units.abs();
        let longest = (radius * MOST_TURN_DEG.to_radians()).min(MOST_TURN_SPACING_UNITS);
        let count = (self.length_units / longest - 1e-9).ceil();
        let step = self.length_units / count;
        let tangent = radius * (step / radius / 2.0).tan();
        (0..count as u64).map(move |index| self.pose(index as f64 * step).advanced(tangent).place)
    }
}

/// The `'k` that puts the train in a pose, in whole units.
pub(super) fn correction_to(pose: Pose) -> Body {
    let at = pose.place.round();
    let toward = Pose::new(at, pose.heading_rad()).advanced(AIM_UNITS).place.round();
    Body::Correction { at, toward }
}
