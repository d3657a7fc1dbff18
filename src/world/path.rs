//! The train's path through `'o` and `'k`, and each km's frame, as docs/format.md defines them.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::{
    Pose, RecordId,
    leg::{Leg, Legs, SAME_READING_UNITS, Steering},
    search::LegTree,
    with_origins,
};
use crate::{base::Position, syntax::Record};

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
    legs: Legs,
    curves: Vec<Curve>,
    tree: LegTree,
}

impl Path {
    pub(super) fn new(records: &[Record]) -> Self {
        let mut markers: Vec<(RecordId, &Record)> =
            with_origins(records).filter(|(_, record)| record.steers()).collect();
        markers.sort_by(|a, b| a.1.km.order(&b.1.km));

        let legs = Legs::with_capacity(markers.len());
        let mut path = Self { legs, curves: Vec::new(), tree: LegTree::default() };
        let mut leg = Leg::FIRST;
        for group in markers.chunk_by(|a, b| a.1.km == b.1.km) {
            let km = group[0].1.km;
            let frame = path.frame(km);
            for &(origin, record) in group {
                leg = path.legs.push(leg.steer(origin, record, frame));
            }
            path.curves.push(Curve { km, frame, done: Position::from_units(leg.from_units) });
        }
        path.tree = LegTree::new(&path.legs);
        path
    }

    /// Every `'o` and `'k`, in the order in which they act.
    pub fn steerings(&self) -> &[Steering] {
        &self.legs.steerings
    }

    pub(super) fn steering_on(&self, record: &Record) -> Option<&Steering> {
        let by_km_and_line =
            |s: &Steering| s.km.order(&record.km).then(s.origin.line.cmp(&record.line));
        let steerings = self.steerings();
        steerings.binary_search_by(by_km_and_line).ok().map(|index| &steerings[index])
    }

    pub fn pose(&self, at: Position) -> Pose {
        self.legs.get(self.legs.index_at(at.units())).pose(at.units())
    }

    /// The reading at which the point at `local` in `km`'s frame stops being ahead of the train.
    pub fn passing(&self, km: Position, frame: Pose, local: DVec2) -> Position {
        self.tree.passing(&self.legs, km, frame, local)
    }

    /// The same for a point of world space.
    pub fn passing_point(&self, km: Position, frame: Pose, point: DVec3) -> Position {
        self.passing(km, frame, frame.local(Pose::plan_of(point)))
    }

    /// How many steerings act before a reading.
    pub fn steerings_before(&self, units: f64) -> usize {
        self.legs.count_before(units)
    }

    /// Calls `visit` for the legs between two readings that may come within `radius_units` of a point.
    pub fn legs_near(
        &self,
        window: Range<f64>,
        point: DVec2,
        radius_units: f64,
        visit: impl FnMut(Leg),
    ) {
        self.tree.near(&self.legs, window, point, radius_units, visit);
    }

    /// The frame that the coordinates of this km's records are in.
    pub fn frame(&self, km: Position) -> Pose {
        match self.last_curve(km) {
            Some(curve) if curve.km == km || curve.is_pending_at(km) => {
                curve.frame.advanced(km.units() - curve.km.units())
            }
            _ => self.pose(km),
        }
    }

    /// The km of the curve in progress at `km`, if any: its first marker has acted and its last has
    /// not. The frame of `km` then differs from the train's pose.
    pub fn curve_around(&self, km: Position) -> Option<Position> {
        let curve = self.last_curve(Position::from_units(km.units().next_down()))?;
        let index = self.legs.index_at(km.units());
        let begun = index > 0 && self.steerings()[index - 1].km >= curve.km;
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

/// Caches the last frame, since consecutive records usually share a km.
pub(crate) struct Frames<'a> {
    path: &'a Path,
    last: (Position, Pose),
}

impl<'a> Frames<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, last: (Position::START, path.frame(Position::START)) }
    }

    pub fn of(&mut self, km: Position) -> Pose {
        if self.last.0 != km {
            self.last = (km, self.path.frame(km));
        }
        self.last.1
    }
}
