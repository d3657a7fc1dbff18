//! The built-in driver's speed and stop targets along the line.

use std::ops::Range;

use crate::{
    base::KMH_PER_MPS,
    replay::{LiveRun, course::SHORTEST_STAND_M},
    syntax::SectionKind,
    train::STEP_S,
    world::Section,
};

/// How far before a red, or a limit of 0, the driver aims to stop.
const SHORT_OF_RED_M: f64 = 20.0;
/// How far before a stop zone's end the driver aims to stop, if the zone is long enough.
const SHORT_OF_ZONE_END_M: f64 = 30.0;

/// Stopping within this distance short of the target counts as arriving.
const NEAR_ENOUGH_M: f64 = 10.0;

/// The train must be down to `speed_mps` by `at_m`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub at_m: f64,
    pub speed_mps: f64,
    /// Where a penalty would begin, which for a stop is a little past the aim.
    pub latest_m: f64,
    /// For a stop: past this point the driver applies no more power.
    pub arrived_m: Option<f64>,
}

impl Target {
    fn stop(earliest_m: f64, latest_m: f64, short_m: f64) -> Self {
        let at_m = latest_m - short_m.min((latest_m - earliest_m) * 0.4);
        let arrived_m = Some(at_m - NEAR_ENOUGH_M.min((at_m - earliest_m) / 2.0));
        Self { at_m, speed_mps: 0.0, latest_m, arrived_m }
    }
}

pub(super) struct DrivingPlan {
    limits: Vec<Target>,
    /// Each stop zone's start, and where to stop in it.
    stops: Vec<(f64, Target)>,
    /// The no-current sections.
    gaps_m: Vec<Range<f64>>,
}

impl DrivingPlan {
    pub fn new(live: &LiveRun) -> Self {
        let world = &live.world;
        let slow =
            |at_m: f64, speed_mps: f64| Target { at_m, speed_mps, latest_m: at_m, arrived_m: None };
        let limits = world.limits().into_iter().filter_map(|limit| match limit.speed_kmh {
            // Reds are handled in `look_ahead`, from the signals' current aspects.
            0.0 if limit.signal.is_some() => None,
            0.0 => Some(Target::stop(f64::NEG_INFINITY, limit.at.metres(), SHORT_OF_RED_M)),
            speed_kmh => Some(slow(limit.at.metres(), speed_kmh / KMH_PER_MPS)),
        });
        // The horn can only sound at a step boundary, so limit the speed until one falls in each
        // section.
        let horns = world.sections.of_kind(SectionKind::Horn).filter_map(|section| {
            let speed_mps = (section.end_at().metres() - section.start.at.metres()) / STEP_S * 0.8;
            (1.0..100.0).contains(&speed_mps).then(|| slow(section.start.at.metres(), speed_mps))
        });
        let mut limits: Vec<Target> = limits.chain(horns).collect();
        limits.sort_by(|a, b| a.latest_m.total_cmp(&b.latest_m));

        let extent = |section: &Section| section.start.at.metres()..section.end_at().metres();
        let gaps_m: Vec<_> = world.sections.of_kind(SectionKind::NoCurrent).map(extent).collect();
        let terminus = live.terminus();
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

        let owed = live.section_action_pending(SectionKind::StopZone);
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
            // A stop only counts past the previous signal, and should be inside the stop zone too.
            let latest_m = signals[red].at.metres();
            let previous_m = red.checked_sub(1).map(|before| signals[before].at.metres());
            let earliest_m = previous_m
                .into_iter()
                .chain(stop.map(|&(start_m, _)| start_m))
                .filter(|&at_m| at_m < latest_m);
            let earliest_m =
                earliest_m.fold(latest_m - held_reach_m.max(SHORTEST_STAND_M), f64::max);
            // The train must restart when this red clears, so it cannot wait in a no-current
            // section.
            let gaps_m = if signals[red].aspect.is_stop() { &[][..] } else { &self.gaps_m };
            let stand = stop_in(earliest_m..latest_m, SHORT_OF_RED_M, gaps_m)
                .filter(|stand| stand.latest_m > here_m);
            targets.push(stand.unwrap_or(Target::stop(earliest_m, latest_m, SHORT_OF_RED_M)));
        }
        // Drop targets past the end of the run, but keep a red exactly at the end.
        targets.retain(|target| target.latest_m <= live.end_m());
        targets.sort_by(|a, b| a.at_m.total_cmp(&b.at_m));
    }

    /// Whether a no-current section begins within `reach_m`.
    pub fn gap_within(&self, here_m: f64, reach_m: f64) -> bool {
        let next = self.gaps_m.get(self.gaps_m.partition_point(|gap| gap.start <= here_m));
        next.is_some_and(|gap| gap.start <= here_m + reach_m)
    }
}

/// Where to stop in a stretch so that the train can restart. If there is no such place, the driver
/// runs through the stop zone and takes the penalty.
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
            // Stop after the no-current section if there is room, or else well before it for a
            // run-up.
            stand(gap.end, end_m, short_m).or(stand(
                start_m,
                (start_m + gap.start) / 2.0,
                f64::INFINITY,
            ))
        }
        _ => stand(start_m, end_m, short_m),
    }
}
