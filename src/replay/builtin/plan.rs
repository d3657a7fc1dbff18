//! What the built-in driver knows of the line ahead: where it must be slow, and where it must stop.

use std::ops::Range;

use crate::{
    base::KMH_PER_MPS,
    replay::{LiveRun, course},
    syntax::SectionKind,
    train::STEP_S,
    world::{Section, World},
};

/// How far before a red, or a limit of 0, it aims to stand.
const SHORT_OF_RED_M: f64 = 20.0;
/// How far before a stop zone's end it aims to stand, if the zone is long enough.
const SHORT_OF_ZONE_END_M: f64 = 30.0;

/// To stand this far short of the aim is as good as to reach it.
const NEAR_ENOUGH_M: f64 = 10.0;
/// It cannot be sure of coming to rest in less.
const SHORTEST_STAND_M: f64 = 2.0;

/// The train must be down to `speed_mps` by `at_m`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub at_m: f64,
    pub speed_mps: f64,
    /// Where a penalty would begin, which for a stop is a little past the aim.
    pub latest_m: f64,
    /// For a stop: from here on the train only rolls to rest.
    pub arrived_m: Option<f64>,
}

impl Target {
    fn stop(earliest_m: f64, latest_m: f64, short_m: f64) -> Self {
        let at_m = latest_m - short_m.min((latest_m - earliest_m) * 0.4);
        let arrived_m = Some(at_m - NEAR_ENOUGH_M.min((at_m - earliest_m) / 2.0));
        Self { at_m, speed_mps: 0.0, latest_m, arrived_m }
    }
}

pub(super) struct Plan {
    limits: Vec<Target>,
    /// Each stop zone's start, and where to stand in it.
    stops: Vec<(f64, Target)>,
    /// The no-current sections.
    gaps_m: Vec<Range<f64>>,
}

impl Plan {
    pub fn new(world: &World) -> Self {
        let slow =
            |at_m: f64, speed_mps: f64| Target { at_m, speed_mps, latest_m: at_m, arrived_m: None };
        let limits = world.limits().into_iter().filter_map(|limit| match limit.speed_kmh {
            // Reds are read from the signals as they show.
            0.0 if limit.signal.is_some() => None,
            0.0 => Some(Target::stop(f64::NEG_INFINITY, limit.at.metres(), SHORT_OF_RED_M)),
            speed_kmh => Some(slow(limit.at.metres(), speed_kmh / KMH_PER_MPS)),
        });
        // The horn is sounded between steps, so one must begin inside each section.
        let horns = world.sections.of_kind(SectionKind::Horn).filter_map(|section| {
            let speed_mps = (section.end_at().metres() - section.start.at.metres()) / STEP_S * 0.8;
            (1.0..100.0).contains(&speed_mps).then(|| slow(section.start.at.metres(), speed_mps))
        });
        let mut limits: Vec<Target> = limits.chain(horns).collect();
        limits.sort_by(|a, b| a.latest_m.total_cmp(&b.latest_m));

        let extent = |section: &Section| section.start.at.metres()..section.end_at().metres();
        let gaps_m: Vec<_> = world.sections.of_kind(SectionKind::NoCurrent).map(extent).collect();
        let terminus = course::terminus(world);
        let zones = world.sections.of_kind(SectionKind::StopZone).filter(|zone| zone.end.is_some());
        let stops = zones.filter_map(|zone| {
            let gaps_m = if Some(zone.start.origin) == terminus { &[][..] } else { &gaps_m };
            Some((zone.start.at.metres(), stop_in(extent(zone), SHORT_OF_ZONE_END_M, gaps_m)?))
        });
        Self { limits, stops: stops.collect(), gaps_m }
    }

    /// Fills `targets` with those up to `reach_m` ahead, in order.
    pub fn look_ahead(&self, live: &LiveRun, reach_m: f64, targets: &mut Vec<Target>) {
        let here_m = live.at_m();
        let in_reach = |target: &Target| target.at_m <= here_m + reach_m;
        let passed = self.limits.partition_point(|limit| limit.latest_m <= here_m);
        targets.clear();
        targets.extend(self.limits[passed..].iter().copied().take_while(in_reach));

        let owed = live.owes(SectionKind::StopZone);
        let entered = self.stops.partition_point(|&(start_m, _)| start_m <= here_m);
        let current =
            self.stops[..entered].last().filter(|(_, stop)| owed && stop.latest_m > here_m);
        let stop = current.or(self.stops.get(entered));
        targets.extend(stop.map(|&(_, stop)| stop).filter(in_reach));

        let signals = &live.world.signals;
        let held_reach_m = live.options.rules.timings.held_reach_m;
        let sight_m = here_m + reach_m + held_reach_m.max(SHORT_OF_RED_M);
        let ahead = (live.next_signal()..signals.len())
            .take_while(|&index| signals[index].at.metres() <= sight_m);
        if let Some(red) = ahead.into_iter().find(|&index| live.aspects()[index].is_stop()) {
            // Standing counts only past the signal before, and had better be in the zone too.
            let latest_m = signals[red].at.metres();
            let previous_m = red.checked_sub(1).map(|before| signals[before].at.metres());
            let earliest_m = previous_m
                .into_iter()
                .chain(stop.map(|&(start_m, _)| start_m))
                .filter(|&at_m| at_m < latest_m);
            let earliest_m =
                earliest_m.fold(latest_m - held_reach_m.max(SHORTEST_STAND_M), f64::max);
            // A red that will clear must be left again, so the train cannot wait where there is no current.
            let gaps_m = if signals[red].aspect.is_stop() { &[][..] } else { &self.gaps_m };
            let stand = stop_in(earliest_m..latest_m, SHORT_OF_RED_M, gaps_m)
                .filter(|stand| stand.latest_m > here_m);
            targets.push(stand.unwrap_or(Target::stop(earliest_m, latest_m, SHORT_OF_RED_M)));
        }
        // What lies past the end of the run is never met, but a red at the very end is.
        targets.retain(|target| target.latest_m <= live.end_m());
        targets.sort_by(|a, b| a.at_m.total_cmp(&b.at_m));
    }

    /// Whether a no-current section begins within `reach_m`.
    pub fn gap_within(&self, here_m: f64, reach_m: f64) -> bool {
        let next = self.gaps_m.get(self.gaps_m.partition_point(|gap| gap.start <= here_m));
        next.is_some_and(|gap| gap.start <= here_m + reach_m)
    }
}

/// Where to stand in a stretch so as to be able to start again. With no such place the driver runs
/// through a stop zone, and the penalty names the zone.
fn stop_in(
    Range { start: start_m, end: end_m }: Range<f64>,
    short_m: f64,
    gaps_m: &[Range<f64>],
) -> Option<Target> {
    let stand = |from_m: f64, to_m: f64, short_m| {
        (to_m - from_m >= SHORTEST_STAND_M).then(|| Target::stop(from_m, to_m, short_m))
    };
    match gaps_m[..gaps_m.partition_point(|gap| gap.start < end_m)].last() {
        Some(gap) if gap.end > start_m => {
            // After the gap if there is room, or else early, for a run-up.
            stand(gap.end, end_m, short_m).or(stand(
                start_m,
                (start_m + gap.start) / 2.0,
                f64::INFINITY,
            ))
        }
        _ => stand(start_m, end_m, short_m),
    }
}
