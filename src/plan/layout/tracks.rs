//! The main tracks and the loops: where each begins and ends, and how far aside it lies.

use std::ops::Range;

use super::swing::{Swing, Swings, ramp_m};
use crate::plan::model::{LinePlan, Side};

pub(crate) const TRACK_SPACING_M: f64 = 4.0;
const MOST_TRACKS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Track {
    /// From the right. 0 is the through track, from which everything is measured.
    Main(usize),
    Loop,
    FarLoop,
    /// A siding or a branch, by its index.
    Spur(usize),
}

impl Track {
    /// A track that is not there lies on the one before it.
    pub const LEFTMOST: Self = Self::Main(MOST_TRACKS - 1);
}

/// A part of a track that is all plain, or all turnout.
#[derive(Clone)]
pub(crate) struct Run {
    pub track: Track,
    pub along_m: Range<f64>,
    pub is_turnout: bool,
}

#[derive(Default)]
pub(crate) struct Tracks {
    /// For each main track but the first, where it has left the one before.
    mains: [Swings; MOST_TRACKS - 1],
    /// And where it makes room for an island.
    islands: [Swings; MOST_TRACKS - 1],
    /// Where the train leaves the through track.
    pub lane: Swings,
    far_loops: Swings,
}

impl Tracks {
    /// `loops` and `islands` are in order.
    pub fn new(plan: &LinePlan, loops: &[&(Track, Swing)], islands: &[&(usize, Swing)]) -> Self {
        let mut tracks = Self::default();
        // From the outside in, since a track's turnouts must lie in the one before it.
        let mut outer = Vec::new();
        for index in (0..MOST_TRACKS - 1).rev() {
            let own = lengths(plan, index + 1).chain(outer);
            tracks.mains[index] = Swings::merged(own.map(|it| Swing::new(it, -TRACK_SPACING_M)));
            outer = tracks.mains[index].0.iter().map(Swing::along_m).collect();
            let own = islands.iter().filter(|it| it.0 == index);
            tracks.islands[index] = Swings::merged(own.map(|it| it.1.clone()));
        }
        [tracks.lane, tracks.far_loops] = [Track::Loop, Track::FarLoop].map(|track| {
            Swings(loops.iter().filter(|it| it.0 == track).map(|it| it.1.clone()).collect())
        });
        tracks
    }

    /// Of the middle of any track but a spur.
    pub fn beside_m(&self, track: Track, at_m: f64) -> f64 {
        match track {
            Track::Main(count) => {
                let gaps = self.mains.iter().zip(&self.islands).take(count);
                let gaps_m = gaps.map_while(|(main, islands)| {
                    let swing = main.at(at_m)?;
                    Some(swing.share(at_m) * (swing.shift_m + islands.shift_m(at_m)))
                });
                gaps_m.fold(0.0, |sum_m, gap_m| sum_m + gap_m)
            }
            Track::FarLoop => self.beside_m(Track::LEFTMOST, at_m) + self.far_loops.shift_m(at_m),
            Track::Loop | Track::Spur(_) => self.lane.shift_m(at_m),
        }
    }

    /// The middle of the outermost of them on a side.
    pub fn outer_m(&self, at_m: f64, side: Side) -> f64 {
        let lane_m = self.lane.shift_m(at_m);
        match side {
            Side::Left => self.beside_m(Track::FarLoop, at_m).min(lane_m),
            Side::Right => lane_m.max(0.0),
        }
    }

    /// Whether a main track is clear of its turnouts, and of the train, throughout a range.
    pub fn is_spare(&self, main: usize, along_m: &Range<f64>) -> bool {
        let swings = main.checked_sub(1).map_or(&self.lane, |index| &self.mains[index]);
        let swing = swings.at(along_m.start);
        swing.is_some_and(|it| it.full_m.start <= along_m.start && along_m.end <= it.full_m.end)
    }

    /// They may reach past the range.
    pub fn runs(&self, along_m: Range<f64>) -> impl Iterator<Item = Run> {
        let through = Run { track: Track::Main(0), along_m: along_m.clone(), is_turnout: false };
        let mains = (1..).map(Track::Main).zip(&self.mains);
        let all = mains.chain([(Track::Loop, &self.lane), (Track::FarLoop, &self.far_loops)]);
        [through].into_iter().chain(all.flat_map(move |(track, swings)| {
            swings.within(along_m.clone()).flat_map(move |swing| {
                let [out, back] = swing.ramps_m();
                [(out, true), (swing.full_m.clone(), false), (back, true)]
                    .map(|(along_m, is_turnout)| Run { track, along_m, is_turnout })
            })
        }))
    }
}

/// Where the plan asks for a main track, less its turnouts. Those of a station lie outside it.
fn lengths(plan: &LinePlan, main: usize) -> impl Iterator<Item = Range<f64>> {
    let runs = plan.stretches.chunk_by(move |a, b| (a.tracks > main) == (b.tracks > main));
    runs.filter(move |run| run[0].tracks > main).map(move |run| {
        let (start_m, end_m) = (run[0].along_m.start, run[run.len() - 1].along_m.end);
        // One turnout follows another, as in a ladder.
        let ladder_m = |outside_m: f64| {
            (main + 1 - plan.stretch_at(outside_m).tracks) as f64 * ramp_m(TRACK_SPACING_M)
        };
        let mut from_m =
            if start_m == 0.0 { f64::NEG_INFINITY } else { start_m + ladder_m(start_m - 1.0) };
        let mut to_m =
            if end_m == plan.length_m() { f64::INFINITY } else { end_m - ladder_m(end_m + 1.0) };
        if from_m > to_m {
            (from_m, to_m) = (start_m.midpoint(end_m), start_m.midpoint(end_m));
        }
        let stations = run.iter().filter(|it| it.station.is_some()).map(|it| &it.along_m);
        stations.fold(from_m..to_m, |all, it| all.start.min(it.start)..all.end.max(it.end))
    })
}
