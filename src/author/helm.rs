//! The `'o` and `'k` markers that take a train along arcs, written so that OpenBVE reads the same path.
//!
//! Its plugin moves a km's frame on to the train only at a `'k`, which it rounds to a multiple of
//! 100 m. So where the line turns, each km is such a multiple and begins with a `'k` that does nothing
//! in our reading. docs/openbve.md has the rest of what it does.

use glam::DVec2;

use super::{
    arc::{Arc, correction_to},
    placed::record,
};
use crate::{
    base::{Position, UNITS_PER_METRE},
    syntax::{Body, Record},
    world::{Leg, Pose, RecordId},
};

/// The step of kms where the line turns.
pub(crate) const KM_UNITS: f64 = 100.0 * UNITS_PER_METRE;
/// A turn's two markers, with their rounding, take less than this.
const TURN_UNITS: f64 = 5.0;
/// The plugin takes a marker's straight distance from its km for its place along the line. Where that
/// is shorter by more than this, the marker is moved aside, which changes nothing in our reading.
const MOST_SHORTFALL_UNITS: f64 = 50.0;

/// The `'k` that leaves the train where its km finds it. Its aim is short, so that the plugin rounds it to that km.
pub(crate) const RESET: Body =
    Body::Correction { at: DVec2::ZERO, toward: DVec2::new(0.0, 2000.0) };

/// Poses are all on one plan, whichever that is.
pub(crate) struct Helm {
    leg: Leg,
    /// Each km so far, with its frame. There is at least one.
    frames: Vec<(Position, Pose)>,
    /// Whether the train has turned since the last of them.
    pub(super) has_turned: bool,
    pub markers: Vec<Record>,
}

impl Helm {
    /// For a train that has come straight on since the last km.
    pub fn at(km: Position) -> Self {
        let leg = Leg::through(Pose::START, km);
        Self { leg, frames: vec![(km, Pose::START)], has_turned: false, markers: Vec::new() }
    }

    /// For one that has turned in a km with this frame, for the last time at `steered`.
    pub fn after_turn(at: Position, km: Position, frame: Pose, steered: Position) -> Self {
        let mut helm = Self { frames: vec![(km, frame)], has_turned: true, ..Self::at(at) };
        helm.leg.from_units = steered.units();
        helm
    }

    pub fn pose(&self, units: f64) -> Pose {
        self.leg.pose(units)
    }

    /// The place at which the train, going straight on, comes to a pose.
    pub fn abreast(&self, pose: Pose) -> f64 {
        self.leg.abreast(pose.place)
    }

    /// Where the last marker acts.
    pub fn steered_units(&self) -> f64 {
        self.leg.from_units
    }

    /// The km for what begins at a place that has been passed, and its frame.
    pub fn km_at(&self, units: f64) -> (Position, Pose) {
        self.frames[self.frames.partition_point(|(km, _)| km.units() <= units).max(1) - 1]
    }

    /// Goes straight on up to a place.
    pub fn pass(&mut self, units: f64) {
        loop {
            let next = next_km(self.km_at(f64::MAX).0.units().max(self.leg.from_units));
            if next > units {
                return;
            }
            let km = Position::from_units(next);
            self.frames.push((km, self.leg.pose(next)));
            if std::mem::take(&mut self.has_turned) {
                self.markers.push(record(km, RESET));
            }
        }
    }

    /// The same, and begins a km there if the plugin would give it the right frame. Tells whether it did.
    pub fn begin_km(&mut self, units: f64) -> bool {
        self.pass(units);
        self.frames.extend(
            (!self.has_turned).then(|| (Position::from_units(units), self.leg.pose(units))),
        );
        !self.has_turned
    }

    /// Each turn is aimed from the train's actual pose after the rounded markers before it, so rounding
    /// errors do not accumulate.
    pub fn follow(&mut self, arcs: &[Arc]) {
        let end = arcs[arcs.len() - 1].end();
        let mut corners = arcs.iter().flat_map(|arc| arc.corners()).peekable();
        while let Some(corner) = corners.next() {
            let units = self.leg.abreast(corner);
            self.pass(units + TURN_UNITS);
            let (km, frame) = self.km_at(f64::MAX);
            let units = units.max(km.units() + 1.0);
            let is_aside = units - km.units() - self.leg.pose(units).place.distance(frame.place)
                > MOST_SHORTFALL_UNITS;
            let at = self.point(units, is_aside);
            let train = self.leg.pose(self.leg.abreast(frame.plan_point(at)));
            let turn_rad = match corners.peek().map(|&next| train.local(next)) {
                Some(next) => next.x.atan2(next.y),
                None => end.heading_rad() - train.heading_rad(),
            };
            self.steer(Body::Turn { at, angle_microrad: (turn_rad * 1e6).round() });
            // The plugin turns the train only when it comes to the next marker.
            let next = |more: u8| self.point(self.leg.from_units + f64::from(more), is_aside);
            let at = (1..3).map(next).find(|next| next.length() > at.length()).unwrap_or(next(3));
            self.steer(Body::Turn { at, angle_microrad: 0.0 });
            self.has_turned = true;
        }
    }

    /// Ends a curve with the `'k` that the format's authors put there.
    pub fn close(&mut self, units: f64) {
        let into_km = (units + TURN_UNITS).rem_euclid(KM_UNITS);
        // Rounding must not carry it past the next km.
        let units = if into_km <= TURN_UNITS + 1.0 { units - into_km } else { units };
        let units = units.max(self.leg.from_units);
        self.pass(units);
        self.steer(correction_to(self.leg.pose(units).seen_from(self.km_at(f64::MAX).1)));
    }

    /// A point that the train is abreast of at a place, in the last km's frame and in whole units.
    fn point(&self, units: f64, is_aside: bool) -> DVec2 {
        let (km, frame) = self.km_at(f64::MAX);
        let train = self.leg.pose(units).seen_from(frame);
        let outward = train.place.dot(train.right());
        let lacking = (units - km.units()).powi(2) - train.place.length_squared();
        let aside = (outward.powi(2) + lacking.max(0.0)).sqrt().copysign(outward) - outward;
        (train.place + train.right() * if is_aside { aside } else { 0.0 }).round()
    }

    fn steer(&mut self, body: Body) {
        let (km, frame) = self.km_at(f64::MAX);
        let marker = self.markers.push_mut(record(km, body));
        self.leg = Leg::after(&self.leg.steer(RecordId::default(), marker, frame));
    }
}

/// The first multiple of 100 m past a place.
pub(crate) fn next_km(units: f64) -> f64 {
    ((units / KM_UNITS).floor() + 1.0) * KM_UNITS
}
