//! Lengths of line that were put in or taken out, each with all that stands on it.

use std::{collections::BTreeMap, ops::Range};

use super::{Comparison, words};
use crate::{
    base::{Position, UNITS_PER_METRE, all_of, msg, round_to},
    compare::{Change, Place, Subject, Verb, align::Segment, things::Thing},
    world::MarkerKind,
};

/// What stands this near to a stretch's end is on it.
const EDGE_M: f64 = 0.05;
/// How far from a stretch things are looked at, whose km or whose corners may lie in it.
const REACH_M: f64 = 1000.0;
/// A route that ends nearer than this to where it did has only gained or lost some things.
const LEAST_NEW_END_M: f64 = 50.0;

impl Comparison<'_> {
    /// The things that are left between two places of one route.
    fn left_between(&self, side: usize, [from, to]: [Position; 2]) -> Range<usize> {
        let before =
            |at: Position| self.left[side].partition_point(|&it| self.thing(side, it).at < at);
        before(from.plus_metres(-EDGE_M))
            ..before(to.plus_metres(EDGE_M)).max(before(from.plus_metres(-EDGE_M)))
    }

    /// One change for each change of shift.
    pub(super) fn seams(&mut self) -> Vec<Change> {
        let segments = self.alignment.0.clone();
        let seam = |[before, after]: &[Segment; 2]| {
            let grown_units = after.shift_units - before.shift_units;
            // The stretch is in the longer route, somewhere between the twins on its two sides.
            let (side, length_units) = (usize::from(grown_units > 0.0), grown_units.abs());
            let gap = [
                [before.last, after.first],
                [before.shifted(before.last), after.shifted(after.first)],
            ][side];
            let (earliest, latest) =
                (gap[0].units(), (gap[1].units() - length_units).max(gap[0].units()));
            let last_left = self.left[side][self.left_between(side, gap)]
                .last()
                .map(|&it| self.thing(side, it).at.units());
            let earliest =
                last_left.map_or(earliest, |last| (last - length_units).clamp(earliest, latest));
            let first_left = self.left[side]
                [self.left_between(side, [Position::from_units(earliest), gap[1]])]
            .first();
            let latest = first_left
                .map_or(latest, |&it| self.thing(side, it).at.units().clamp(earliest, latest));
            let start =
                roundest(earliest, latest) - if side == 1 { before.shift_units } else { 0.0 };
            let starts = [start, start + before.shift_units].map(Position::from_units);
            self.stretch(side, starts, length_units)
        };
        segments.array_windows().map(seam).collect()
    }

    /// A change if one route goes on past the other's end, with ground of its own.
    pub(super) fn new_end(&mut self) -> Option<Change> {
        let shift_units = self.alignment.0.last()?.shift_units;
        let [a, b] = self.sides.map(|it| it.side.world.length.units());
        let grown_units = b - shift_units - a;
        let start = a.min(b - shift_units);
        let (side, starts) = (
            usize::from(grown_units > 0.0),
            [start, start + shift_units].map(Position::from_units),
        );
        let beyond = self.left_between(side, [starts[side], Position::from_units(f64::INFINITY)]);
        let has_ground = self.left[side][beyond]
            .iter()
            .any(|&it| self.thing(side, it).subject == Subject::Polygon);
        (has_ground && grown_units.abs() >= LEAST_NEW_END_M * UNITS_PER_METRE)
            .then(|| self.stretch(side, starts, grown_units.abs()))
    }

    /// Takes out what is on a stretch of the route `side`, and the other's polygons that were cut for it.
    fn stretch(&mut self, side: usize, starts: [Position; 2], length_units: f64) -> Change {
        let mut ends = starts.map(|start| [start; 2]);
        ends[side][1] = Position::from_units(starts[side].units() + length_units);
        let taken = [0, 1].map(|own| {
            let (things, [from, to]) = (self.sides[own], ends[own]);
            let is_on_it = |thing: &Thing| {
                let [near, far] = things.extent(thing);
                let km = things.side.files.records()[things.origin(thing).index()].km;
                let touches = near <= to.plus_metres(EDGE_M) && far >= from.plus_metres(-EDGE_M);
                touches && (own == side || thing.subject == Subject::Polygon)
                    || thing.is_scenery() && (from..to).contains(&km)
            };
            let near =
                self.left_between(own, [from.plus_metres(-REACH_M), to.plus_metres(REACH_M)]);
            Vec::from_iter(
                self.left[own].extract_if(near, |&mut it| is_on_it(&things.all[it as usize])),
            )
        });

        let mut counts = BTreeMap::new();
        for thing in taken[side].iter().map(|&it| self.thing(side, it)) {
            if !thing.is_scenery()
                && thing.subject != Subject::Curve
                && !matches!(self.sides[side].marker(thing), Some(MarkerKind::End(_)))
            {
                *counts.entry(thing.subject).or_insert(0) += 1;
            }
        }
        let (verb, length_m) =
            ([Verb::Removed, Verb::Added][side], round_to(length_units / UNITS_PER_METRE, 2));
        let change = msg!("change-stretch", length_m, is_new = side == 1, at = starts[0]);
        let message = match counts.len() {
            0 => change,
            _ => msg!(
                "change-of",
                change,
                what = all_of(
                    counts.into_iter().map(|(subject, count)| words::counted(subject, count))
                )
            ),
        };
        Change {
            length_m: Some(length_m),
            ..Change::new(Subject::Stretch, verb, Some(Place::new(ends)), message)
        }
    }
}

/// The place between two with the fewest digits, which is the likeliest to be where a cut was made.
fn roundest(earliest_units: f64, latest_units: f64) -> f64 {
    let last_multiple = |step_m: f64| {
        ((latest_units + 1.0) / (step_m * UNITS_PER_METRE)).floor() * step_m * UNITS_PER_METRE
    };
    let mut places = [1000.0, 100.0, 10.0, 1.0].map(last_multiple).into_iter();
    places.find(|&units| units >= earliest_units - 1.0).unwrap_or(latest_units)
}
