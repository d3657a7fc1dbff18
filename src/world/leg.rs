//! The straight legs of the train's path, and how an `'o` or a `'k` ends one and begins the next.
//!
//! The path is built from these, and the authoring commands aim their markers with them.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::{Pose, RecordId};
use crate::{
    base::{Position, UNITS_PER_METRE},
    syntax::{Body, Record},
};

/// Odometer readings closer than this count as equal. It is far above the `f64` rounding error at
/// the format's largest numbers, and far below any intentional distance.
pub(super) const SAME_READING_UNITS: f64 = 1e-5;

/// The effect of an `'o` or `'k` on the train.
#[derive(Clone, Debug)]
pub(crate) struct Steering {
    pub origin: RecordId,
    pub km: Position,
    pub at: Position,
    pub is_correction: bool,
    /// How far past the marker the train already was when it was applied.
    pub late_units: f64,
    pub before: Pose,
    pub after: Pose,
}

impl Steering {
    /// Whether it is an `'o` with an angle.
    pub fn is_turn(&self) -> bool {
        !self.is_correction && self.after.heading_rad() != self.before.heading_rad()
    }

    /// How far it moves the train, which only a correction does.
    pub fn shift_m(&self) -> f64 {
        self.before.place.distance(self.after.place) / UNITS_PER_METRE
    }

    pub fn turn_deg(&self) -> f64 {
        (self.after.heading_rad() - self.before.heading_rad()).to_degrees()
    }
}

/// A straight piece of the path. The first and the last are unbounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub from_units: f64,
    pub to_units: f64,
    /// The pose where the odometer reads `base_units`.
    base: Pose,
    base_units: f64,
}

impl Leg {
    pub const FIRST: Self = Self {
        from_units: f64::NEG_INFINITY,
        to_units: f64::INFINITY,
        base: Pose::START,
        base_units: 0.0,
    };

    /// The leg of a train that has this pose at a place, and has come straight on.
    pub fn through(pose: Pose, at: Position) -> Self {
        Self { base: pose, base_units: at.units(), ..Self::FIRST }
    }

    /// The leg that starts at a marker. It is unbounded until another marker follows.
    pub fn after(steering: &Steering) -> Self {
        let units = steering.at.units();
        Self { from_units: units, to_units: f64::INFINITY, base: steering.after, base_units: units }
    }

    pub fn pose(&self, units: f64) -> Pose {
        self.base.advanced(units - self.base_units)
    }

    /// The reading at which this leg's line is abreast of a point of the plan.
    pub fn abreast(&self, point: DVec2) -> f64 {
        self.base_units + self.base.ahead(point)
    }

    /// What an `'o` or `'k` in `frame` does to a train on this leg. It acts when the train is
    /// abreast of it, or at once if it is behind.
    pub fn steer(&self, origin: RecordId, record: &Record, frame: Pose) -> Steering {
        let point = frame.plan_point(record.plan_point());
        let earliest = self.base_units.max(record.km.units());
        let abreast = self.abreast(point);
        let at = abreast.max(earliest);
        let before = self.pose(at);
        let after = match record.body {
            Body::Turn { angle_microrad, .. } => {
                Pose::new(before.place, before.heading_rad() + angle_microrad / 1e6)
            }
            Body::Correction { at, toward } if at != toward => {
                let direction = toward - at;
                let heading = frame.heading_rad() + direction.x.atan2(direction.y);
                let whole_turns = ((before.heading_rad() - heading + PI) / TAU).floor();
                Pose::new(point, heading + whole_turns * TAU)
            }
            _ => Pose::new(point, before.heading_rad()),
        };
        Steering {
            origin,
            km: record.km,
            at: Position::from_units(at),
            is_correction: matches!(record.body, Body::Correction { .. }),
            late_units: at - abreast,
            before,
            after,
        }
    }
}

/// The path as a row of legs, with a steering between each two.
#[derive(Debug)]
pub(super) struct Legs {
    /// In the order in which they act.
    pub steerings: Vec<Steering>,
    /// Where each acts. Searches are many, and this list is small enough to stay in the cache.
    readings: Vec<f64>,
}

impl Legs {
    pub fn with_capacity(count: usize) -> Self {
        Self { steerings: Vec::with_capacity(count), readings: Vec::with_capacity(count) }
    }

    /// Ends the last leg, and returns the new one.
    pub fn push(&mut self, steering: Steering) -> Leg {
        self.readings.push(steering.at.units());
        Leg::after(self.steerings.push_mut(steering))
    }

    /// The leg that ends at steering number `index`.
    pub fn get(&self, index: usize) -> Leg {
        let to_units = self.steerings.get(index).map_or(f64::INFINITY, |next| next.at.units());
        Leg { to_units, ..self.steerings[..index].last().map_or(Leg::FIRST, Leg::after) }
    }

    pub fn count_before(&self, units: f64) -> usize {
        self.readings.partition_point(|&at| at < units)
    }

    /// The leg that the train is on at a reading, once every marker there has acted.
    pub fn index_at(&self, units: f64) -> usize {
        self.readings.partition_point(|&at| at <= units + SAME_READING_UNITS)
    }
}
