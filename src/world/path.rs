//! The train's path through `'o` and `'k`, and each km's frame. docs/format.md numbers the rules.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::{Origin, Pose, search::LegTree, with_origins};
use crate::{
    base::{Position, UNITS_PER_METRE},
    syntax::{Body, Record},
};

/// Readings closer than this are the same reading: it is far above the error of 64-bit arithmetic
/// at the format's largest numbers, and far below anything that an author can mean.
pub(super) const SAME_READING_UNITS: f64 = 1e-5;

/// An `'o` or `'k` as it acted.
#[derive(Clone, Debug)]
pub(crate) struct Steering {
    pub origin: Origin,
    pub km: Position,
    pub at: Position,
    pub is_correction: bool,
    /// How far the train had already passed the marker when its turn came.
    pub late_units: f64,
    pub before: Pose,
    pub after: Pose,
}

impl Steering {
    /// How far it moves the train, which only a correction does.
    pub fn shift_m(&self) -> f64 {
        self.before.place.distance(self.after.place) / UNITS_PER_METRE
    }

    pub fn turn_deg(&self) -> f64 {
        (self.after.heading_rad() - self.before.heading_rad()).to_degrees()
    }
}

/// A km that has `'o` or `'k` markers.
#[derive(Debug)]
struct Curve {
    km: Position,
    frame: Pose,
    /// Where the last of its markers acts.
    done: Position,
}

#[derive(Debug)]
pub(crate) struct Path {
    steerings: Vec<Steering>,
    curves: Vec<Curve>,
    pub(super) tree: LegTree,
}

/// A straight piece of the path. The first has no start, and the last no end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub from_units: f64,
    pub to_units: f64,
    /// The pose where the odometer reads `base_units`.
    base: Pose,
    base_units: f64,
}

impl Leg {
    pub fn pose(&self, units: f64) -> Pose {
        self.base.advanced(units - self.base_units)
    }

    /// The reading at which this leg's line is abreast of a point of the plan.
    pub fn abreast(&self, point: DVec2) -> f64 {
        self.base_units + self.base.ahead(point)
    }
}

impl Path {
    pub(super) fn new(records: &[Record]) -> Self {
        let mut markers: Vec<(Origin, &Record)> =
            with_origins(records).filter(|(_, record)| record.steers()).collect();
        markers.sort_by(|a, b| a.1.km.order(&b.1.km));

        let steerings = Vec::with_capacity(markers.len());
        let mut path = Self { steerings, curves: Vec::new(), tree: LegTree::default() };
        for group in markers.chunk_by(|a, b| a.1.km == b.1.km) {
            let km = group[0].1.km;
            let frame = path.frame(km);
            for &(origin, record) in group {
                path.steerings.push(path.steer(origin, record, frame));
            }
            path.curves.push(Curve {
                km,
                frame,
                done: path.steerings[path.steerings.len() - 1].at,
            });
        }
        path.tree = LegTree::new(&path);
        path
    }

    /// Rule 3: the next marker acts when the train is abreast of it, or at once if it is behind.
    fn steer(&self, origin: Origin, record: &Record, frame: Pose) -> Steering {
        let leg = self.leg(self.steerings.len());
        let point = frame.plan_point(record.plan_point());
        let earliest = leg.base_units.max(record.km.units());
        let abreast = leg.abreast(point);
        let at = abreast.max(earliest);
        let before = leg.pose(at);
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

    /// Every `'o` and `'k`, in the order in which they act.
    pub fn steerings(&self) -> &[Steering] {
        &self.steerings
    }

    pub(super) fn steering_on(&self, record: &Record) -> Option<&Steering> {
        let by_km_and_line =
            |s: &Steering| s.km.order(&record.km).then(s.origin.line.cmp(&record.line));
        self.steerings.binary_search_by(by_km_and_line).ok().map(|index| &self.steerings[index])
    }

    /// The leg that ends at steering number `index`.
    pub(super) fn leg(&self, index: usize) -> Leg {
        let to_units = self.steerings.get(index).map_or(f64::INFINITY, |next| next.at.units());
        match index.checked_sub(1).map(|previous| &self.steerings[previous]) {
            Some(s) => {
                Leg { from_units: s.at.units(), to_units, base: s.after, base_units: s.at.units() }
            }
            None => {
                Leg { from_units: f64::NEG_INFINITY, to_units, base: Pose::START, base_units: 0.0 }
            }
        }
    }

    /// The leg that the train is on at a reading, once every marker there has acted.
    pub(super) fn leg_index(&self, units: f64) -> usize {
        self.steerings.partition_point(|steering| steering.at.units() <= units + SAME_READING_UNITS)
    }

    pub fn pose(&self, at: Position) -> Pose {
        self.leg(self.leg_index(at.units())).pose(at.units())
    }

    /// Rules 1 and 2: the frame that the coordinates of this km's records are in.
    pub fn frame(&self, km: Position) -> Pose {
        match self.last_curve(km) {
            Some(curve) if curve.km == km || curve.is_pending_at(km) => {
                curve.frame.advanced(km.units() - curve.km.units())
            }
            _ => self.pose(km),
        }
    }

    /// The earlier km whose markers have begun to turn the train but are not done when the odometer
    /// reads `km`. Its frame is then not the train's.
    pub fn curve_around(&self, km: Position) -> Option<Position> {
        let curve = self.last_curve(Position::from_units(km.units().next_down()))?;
        let index = self.leg_index(km.units());
        let begun = index > 0 && self.steerings[index - 1].km >= curve.km;
        (begun && curve.is_pending_at(km)).then_some(curve.km)
    }

    fn last_curve(&self, km: Position) -> Option<&Curve> {
        self.curves[..self.curves.partition_point(|curve| curve.km <= km)].last()
    }
}

impl Curve {
    fn is_pending_at(&self, km: Position) -> bool {
        self.done.units() > km.units() + SAME_READING_UNITS
    }
}
