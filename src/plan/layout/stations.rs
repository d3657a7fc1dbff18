//! Stations: where their platforms, loops and islands lie.

use std::ops::Range;

use super::{
    swing::{Swing, ramp_m},
    tracks::{TRACK_SPACING_M, Track},
};
use crate::{
    base::{Error, Result, Span, msg},
    plan::model::{Kind, LinePlan, SAME_PLACE_M, Side, StationPlan, Stretch, Word},
};

pub(super) const LOOP_KMH: f64 = 40.0;
/// Its bitmap's width.
pub(crate) const PLATFORM_WIDTH_M: f64 = 5.12;
/// From the middle of a track to a platform's edge.
pub(crate) const EDGE_M: f64 = 1.7;
/// Between two tracks with a platform between them, and with none.
const ISLAND_M: f64 = 2.0 * EDGE_M + PLATFORM_WIDTH_M;
const LOOP_M: f64 = 4.5;
/// Unless the plan says otherwise. An EN57 is 65 m long.
const PLATFORM_LENGTHS_M: Range<f64> = 70.0..192.0;
const LEAST_PLATFORM_M: f64 = 40.0;
/// From the platform's end to the exit semaphore, and to whatever follows.
const EXIT_M: f64 = 12.0;
const OVERRUN_M: f64 = 25.0;
/// Plain track between a turnout and a platform or the station's end.
const GAP_M: f64 = 8.0;

/// One platform, from the edge that trains stop at.
#[derive(Clone, Copy)]
pub(crate) struct Platform {
    pub track: Track,
    /// Of that track.
    pub side: Side,
    /// Whether a track runs along its back too.
    pub is_island: bool,
}

pub(crate) struct Station {
    pub name: Word,
    pub has_signals: bool,
    pub is_stop: bool,
    pub is_big: bool,
    /// Of its stretch.
    pub along_m: Range<f64>,
    pub platform_m: Range<f64>,
    /// The train's own comes first.
    pub platforms: Vec<Platform>,
    pub house_side: Side,
    /// The train takes a [`Track::Loop`], and passes a [`Track::FarLoop`].
    pub turn_off: Option<(Track, Swing)>,
    /// For each island, the main track on its right, and how the others make room.
    pub islands: Vec<(usize, Swing)>,
    /// Where a semaphore would stand at the platform's end.
    pub exit_m: f64,
    /// The length in which it would hold its turnouts, and where its own is written.
    roomy: (f64, Span),
}

/// For each stretch, its station if it is one that can be built.
pub(super) fn lay_out(plan: &LinePlan) -> Vec<Option<Station>> {
    let roads = plan.things().filter(|(_, thing)| matches!(thing.kind, Kind::Crossing));
    let mut roads_m = Vec::from_iter(roads.map(|(_, road)| road.along_m.clone()));
    roads_m.sort_by(|a, b| a.start.total_cmp(&b.start));
    let mut all = Vec::from_iter(plan.stretches.iter().map(|stretch| {
        plan.mistakes.note(Station::new(plan, stretch, stretch.station.as_ref()?, &roads_m))
    }));
    let places = Vec::from_iter((0..all.len()).filter(|&index| all[index].is_some()));
    for &[first, second] in places.array_windows() {
        let (Some(a), Some(b)) = (&all[first], &all[second]) else { continue };
        let (end_m, start_m) = (a.extent_m().end, b.extent_m().start);
        if end_m > start_m {
            let (index, station) = if end_m > a.along_m.end { (first, a) } else { (second, b) };
            plan.mistakes.add(too_short(plan, "loop", station.roomy));
            all[index] = None;
        }
    }
    all
}

fn too_short(plan: &LinePlan, what: &str, (least_m, span): (f64, Span)) -> Error {
    let what = if what == "loop" { msg!("station-loop") } else { msg!("station-platform") };
    plan.error(span, msg!("plan-short-station", what, least_m = least_m.round()))
}

impl Station {
    fn new(
        plan: &LinePlan,
        stretch: &Stretch,
        own: &StationPlan,
        roads_m: &[Range<f64>],
    ) -> Result<Self> {
        let (Range { start, end }, line_m) = (stretch.along_m.clone(), plan.length_m());
        let section = CrossSection::of(plan, stretch.tracks, own);
        let throat_m = section.throat_m();
        // The train sets out from the first platform, so nothing lies before that.
        let is_first = start == 0.0;
        let before_m = if is_first { 0.0 } else { throat_m.max(GAP_M) };
        let room_m = end - start - before_m - throat_m - OVERRUN_M;
        let usual_m = room_m.clamp(PLATFORM_LENGTHS_M.start, PLATFORM_LENGTHS_M.end).floor();
        if end - start + SAME_PLACE_M < LEAST_PLATFORM_M {
            let (what, least_m) = match section.turn_off {
                Some(_) => ("loop", end - start - room_m + usual_m),
                None => ("platform", LEAST_PLATFORM_M),
            };
            return Err(too_short(plan, what, (least_m, stretch.span)));
        }
        let length_m = own.platform_m.unwrap_or(usual_m).min(end - start);
        let lead_m = before_m + ((room_m - length_m).max(0.0) / 2.0).floor();
        let first_m = if is_first {
            0.0
        } else if room_m + SAME_PLACE_M < length_m {
            start + ((end - start - length_m) / 2.0).floor()
        } else if plan.is_reversed && end < line_m && !section.takes_loop() {
            end - lead_m - length_m
        } else {
            start + lead_m
        };
        let platform_m = first_m..first_m + length_m;

        let mut exit_m = (platform_m.end + EXIT_M).min(line_m - 6.0);
        let near = roads_m[..roads_m.partition_point(|road| road.start < exit_m + 3.0)].last();
        if let Some(road) = near.filter(|road| road.end > exit_m - 3.0) {
            exit_m = road.start - 3.5;
        }
        // A loop takes the whole station, or more. Other tracks swing out only round the platform.
        let turn_off = section.turn_off.map(|(track, shift_m)| {
            let ramp_m = ramp_m(shift_m);
            let from_m = (start + GAP_M + ramp_m).min(platform_m.start - GAP_M);
            let to_m = (end - GAP_M - ramp_m).max(platform_m.end + OVERRUN_M + GAP_M);
            let from_m = if from_m - ramp_m < 2.0 { f64::NEG_INFINITY } else { from_m };
            let to_m = if to_m + ramp_m > line_m - 2.0 { f64::INFINITY } else { to_m };
            (track, Swing::new(from_m..to_m, shift_m))
        });
        let widening_m = TRACK_SPACING_M - ISLAND_M;
        let plain_m = (ramp_m(widening_m) + 2.0 * GAP_M).ceil() - GAP_M - ramp_m(widening_m);
        let island = Swing::new(platform_m.start - plain_m..platform_m.end + plain_m, widening_m);
        Ok(Self {
            name: own.name.clone(),
            has_signals: own.has_signals,
            is_stop: own.is_stop,
            is_big: own.has_signals && (stretch.tracks > 2 || length_m >= 250.0),
            along_m: start..end,
            platform_m,
            platforms: section.platforms(),
            house_side: if plan.is_reversed { own.platform.other() } else { own.platform },
            turn_off,
            islands: section.gaps.iter().map(|&gap| (gap, island.clone())).collect(),
            exit_m,
            roomy: (end - start - room_m + length_m, stretch.span),
        })
    }

    /// The loop, if the train takes it.
    pub fn lane(&self) -> Option<&Swing> {
        self.turn_off.as_ref().filter(|it| it.0 == Track::Loop).map(|it| &it.1)
    }

    /// Its stretch, and as much of others as its loop needs.
    pub fn extent_m(&self) -> Range<f64> {
        let Range { start, end } = self.along_m;
        let loop_m = self.turn_off.as_ref().map_or(start..end, |it| it.1.along_m());
        start.min(loop_m.start)..end.max(loop_m.end)
    }

    /// The whole train is at the platform when its driver is within this.
    pub fn stop_zone_m(&self) -> Range<f64> {
        let Range { start, end } = self.platform_m;
        let end = (end - 4.0).min(self.exit_m - 8.0);
        (if start == 0.0 { 0.0 } else { (start + 66.0).min(end - 36.0).max(start) })..end
    }

    /// Where no semaphore but its own may stand: the platform, the turnouts and the exit.
    pub fn works_m(&self) -> Range<f64> {
        let inside =
            |it: Range<f64>| it.start.max(self.along_m.start)..it.end.min(self.along_m.end);
        let islands =
            self.islands.iter().filter(|_| self.has_signals).map(|it| inside(it.1.along_m()));
        let all = islands.chain(self.lane().map(Swing::along_m));
        let end_m = if self.has_signals {
            self.exit_m.max(self.platform_m.end)
        } else {
            self.platform_m.end
        };
        let own_m = self.platform_m.start - 2.0..end_m + 2.0;
        all.fold(own_m, |all, it| all.start.min(it.start)..all.end.max(it.end))
    }
}

/// What lies across a station, as the driver finds it.
struct CrossSection {
    /// The main tracks that have an island on their left.
    gaps: Vec<usize>,
    /// By [`Side`]: whether a platform lies outside all tracks.
    outer: [bool; 2],
    turn_off: Option<(Track, f64)>,
    /// The widest move aside that the station's own length makes room for.
    widest_m: Option<f64>,
}

impl CrossSection {
    fn of(plan: &LinePlan, tracks: usize, own: &StationPlan) -> Self {
        let is_left = own.platform == Side::Left;
        let loop_m = own.has_loop.then_some(if is_left { ISLAND_M } else { LOOP_M });
        let is_between = is_left && !own.has_loop && tracks > 1;
        let mut gaps = match (is_between, tracks) {
            (true, 4) => vec![0, 2],
            (true, _) => vec![0],
            (false, 3..) => vec![1],
            _ => vec![],
        };
        let has_left =
            if tracks == 1 { is_left && !own.has_loop } else { !gaps.contains(&(tracks - 2)) };
        let (mut outer, mut turn_off) = ([has_left, !is_left], loop_m.map(|it| (Track::Loop, it)));
        // A train from the other end keeps to the right too, so it has the farthest track.
        if plan.is_reversed {
            gaps.iter_mut().for_each(|gap| *gap = tracks - 2 - *gap);
            outer.reverse();
            turn_off =
                loop_m.map(|it| (if tracks == 1 { Track::Loop } else { Track::FarLoop }, -it));
        }
        let widest_m = loop_m.or(is_between.then_some(ISLAND_M - TRACK_SPACING_M));
        Self { gaps, outer, turn_off, widest_m }
    }

    fn takes_loop(&self) -> bool {
        matches!(self.turn_off, Some((Track::Loop, _)))
    }

    fn throat_m(&self) -> f64 {
        self.widest_m.map_or(0.0, |shift_m| (ramp_m(shift_m) + 2.0 * GAP_M).ceil())
    }

    fn platforms(&self) -> Vec<Platform> {
        let outer = Side::BOTH.into_iter().filter(|&side| self.outer[side as usize]).map(|side| {
            let main = if side == Side::Left { Track::LEFTMOST } else { Track::Main(0) };
            let turn_off = self.turn_off.filter(|it| Side::of(it.1) == side);
            Platform { track: turn_off.map_or(main, |it| it.0), side, is_island: false }
        });
        let island = |track, side| Platform { track, side, is_island: true };
        let by_loop = self.turn_off.filter(|it| it.1.abs() == ISLAND_M);
        let by_loop = by_loop.map(|(track, shift_m)| island(track, Side::of(-shift_m)));
        let gaps = self.gaps.iter().map(|&gap| island(Track::Main(gap), Side::Left));
        let mut all = Vec::from_iter(outer.chain(by_loop).chain(gaps));
        let own = if self.takes_loop() { Track::Loop } else { Track::Main(0) };
        all.sort_by_key(|platform| platform.track != own);
        all
    }
}
