//! Pairing the things of two routes that are the same.

use std::collections::BTreeSet;

use super::{
    Subject,
    align::{Alignment, Segment},
    things::{Item, Thing, Things, frame, points},
};
use crate::{
    base::{Position, UNITS_PER_METRE},
    world::Pose,
};

/// Another km puts a point in a curve up to 0.71 units off, and one unit is a change.
const ROUNDING_UNITS: f64 = 0.9;
/// After a seam the shift is only known this well.
const SHIFTED_ROUNDING_UNITS: f64 = 2.0;
/// In a curve, what stands far from the track is passed at a very uncertain place.
const UNCERTAIN_M: f64 = 200.0;
/// A km's records reach about this far, so on either side of a seam things may have either shift.
const SEAM_M: f64 = 1000.0;
/// How many things are tried on each side of a place, which keeps the cost linear.
const MOST_TRIED: usize = 128;

/// Things of one route that can be found by a key, near a place.
pub(super) struct Pool<'a> {
    things: &'a [Thing],
    keyed: BTreeSet<(u64, u32)>,
}

impl<'a> Pool<'a> {
    pub fn new(
        things: &'a [Thing],
        members: impl Iterator<Item = u32>,
        key: impl Fn(&Thing) -> u64,
    ) -> Self {
        Self { things, keyed: members.map(|index| (key(&things[index as usize]), index)).collect() }
    }

    /// Those from the place on are tried first, and then those before it.
    pub fn find(
        &self,
        key: u64,
        at: Position,
        reach_m: f64,
        mut fits: impl FnMut(&Thing) -> bool,
    ) -> Option<u32> {
        let start =
            self.things.partition_point(|it| it.at.units() < at.units() - SHIFTED_ROUNDING_UNITS)
                as u32;
        let is_near = |&&(own, index): &&(u64, u32)| {
            own == key && self.things[index as usize].at.since(at).metres().abs() <= reach_m
        };
        let mut fits = |&&(_, index): &&(u64, u32)| fits(&self.things[index as usize]);
        let ahead =
            self.keyed.range((key, start)..).take_while(is_near).take(MOST_TRIED).find(&mut fits);
        let behind = || {
            self.keyed.range(..(key, start)).rev().take_while(is_near).take(MOST_TRIED).find(fits)
        };
        ahead.or_else(behind).map(|&(_, index)| index)
    }

    pub fn take(
        &mut self,
        key: u64,
        at: Position,
        reach_m: f64,
        fits: impl FnMut(&Thing) -> bool,
    ) -> Option<u32> {
        self.find(key, at, reach_m, fits).inspect(|&index| _ = self.keyed.remove(&(key, index)))
    }

    /// In the order of the line.
    pub fn rest(self) -> Vec<u32> {
        let mut rest = Vec::from_iter(self.keyed.into_iter().map(|(_, index)| index));
        rest.sort_unstable();
        rest
    }
}

pub(super) struct Judge<'a> {
    sides: [&'a Things<'a>; 2],
    /// A pose in each route that has lately laid one on the other. It still does where only the path
    /// has changed.
    frames: [Pose; 2],
}

impl<'a> Judge<'a> {
    pub fn new(sides: [&'a Things<'a>; 2]) -> Self {
        Self { sides, frames: [Pose::START; 2] }
    }

    /// Whether two things stand alike, beside the track or in the world.
    pub fn stand_alike(&mut self, a: &Thing, b: &Thing, segment: &Segment) -> bool {
        let worlds = self.sides.map(|it| it.side.world);
        let slack_units =
            if segment.shift_units == 0.0 { ROUNDING_UNITS } else { SHIFTED_ROUNDING_UNITS };
        let (own, other) = (points(worlds[0], a.item), points(worlds[1], b.item));
        if own.is_empty() {
            return b.at.since(segment.shifted(a.at)).units().abs() <= slack_units
                && self.steer_alike(a, b);
        }
        if own.len() != other.len() || own.iter().zip(&other).any(|(a, b)| a.y != b.y) {
            return false;
        }
        let coincide = |frames: [Pose; 2]| {
            own.iter().zip(&other).all(|(&a, &b)| {
                frames[0].local(Pose::plan_of(a)).distance(frames[1].local(Pose::plan_of(b)))
                    <= slack_units
            })
        };
        coincide(self.frames) || segment.shift_units == 0.0 && coincide([Pose::START; 2]) || {
            let beside_track = [frame(worlds[0], a.at), frame(worlds[1], segment.shifted(a.at))];
            let fits = coincide(beside_track);
            self.frames = if fits { beside_track } else { self.frames };
            fits
        }
    }

    /// A turn's angle is in its key, but a correction's effect depends on rounding.
    fn steer_alike(&self, a: &Thing, b: &Thing) -> bool {
        let (Item::Steering(a), Item::Steering(b)) = (a.item, b.item) else { return true };
        let [a, b] = [(0, a), (1, b)].map(|(side, index)| {
            let steering = &self.sides[side].side.world.path.steerings()[index as usize];
            (steering.turn_deg(), steering.before.local(steering.after.place))
        });
        (a.0 - b.0).abs() < 0.005 && a.1.distance(b.1) < 0.01 * UNITS_PER_METRE
    }

    fn are_twins(&mut self, a: &Thing, b: &Thing, segment: &Segment) -> bool {
        self.stand_alike(a, b, segment) && self.are_named_alike(a, b)
    }

    pub fn are_named_alike(&self, a: &Thing, b: &Thing) -> bool {
        a.subject != Subject::Station || {
            let [a, b] = [(self.sides[0], a), (self.sides[1], b)]
                .map(|(things, it)| things.side.world.station_readings(things.origin(it)));
            a.iter().any(|name| b.contains(name))
        }
    }
}

/// The things of each route that have no twin in the other.
pub(super) fn unpaired(sides: [&Things; 2], alignment: &Alignment) -> [Vec<u32>; 2] {
    let [a, b] = sides.map(|it| &it.all[..]);
    let (mut judge, mut pool) = (Judge::new(sides), Pool::new(b, 0..b.len() as u32, |it| it.key));
    let mut lone = Vec::from_iter(0..a.len() as u32);
    lone.retain(|&index| {
        let thing = &a[index as usize];
        let segment = &alignment.0[alignment.index_at(thing.at)];
        let is_twin = |other: &Thing| judge.are_twins(thing, other, segment);
        pool.take(thing.key, segment.shifted(thing.at), UNCERTAIN_M, is_twin).is_none()
    });
    if alignment.0.len() == 1 {
        return [lone, pool.rest()];
    }

    // Where a route repeats itself, a thing near a seam has a twin at both shifts, and neither is news.
    let pools = [a, b].map(|things| Pool::new(things, 0..things.len() as u32, |it| it.key));
    let seams_near = |at: Position| {
        let index = alignment.index_at(at);
        let seams = alignment.0[index.saturating_sub(1)..].windows(2).take(2);
        seams
            .filter(move |it| {
                (it[0].last.plus_metres(-SEAM_M)..it[1].first.plus_metres(SEAM_M)).contains(&at)
            })
            .flatten()
    };
    lone.retain(|&index| {
        let thing = &a[index as usize];
        !seams_near(thing.at).any(|segment| {
            let at = segment.shifted(thing.at);
            let mut is_twin = |other: &Thing| judge.are_twins(thing, other, segment);
            pool.take(thing.key, at, UNCERTAIN_M, &mut is_twin).is_some()
                || thing.is_scenery()
                    && pools[1].find(thing.key, at, UNCERTAIN_M, is_twin).is_some()
        })
    });
    let mut others = pool.rest();
    others.retain(|&index| {
        let thing = &b[index as usize];
        !seams_near(alignment.backward(thing.at)).any(|segment| {
            let at = Position::from_units(thing.at.units() - segment.shift_units);
            let is_twin = |other: &Thing| judge.are_twins(other, thing, segment);
            thing.is_scenery() && pools[0].find(thing.key, at, UNCERTAIN_M, is_twin).is_some()
        })
    });
    [lone, others]
}
