//! What lies ahead of the train, and will ask something of its driver.

use super::LiveRun;
use crate::{
    base::KMH_PER_MPS,
    replay::course::{PointKind, SHORTEST_STAND_M},
    syntax::SectionKind,
    train::Brake,
    world::{MarkerKind, Section},
};

/// The driver is told to brake this long before this step of the handle would only just do.
const WARNING_S: f64 = 5.0;
const WARNING_STEP: u8 = 6;

impl LiveRun {
    /// Each point within reach and before any red, with the distance to it.
    fn points_ahead(&self, reach_m: f64) -> impl Iterator<Item = (PointKind, f64)> {
        let ahead = self.points[self.next_point..].iter().take_while(|it| it.at_m <= self.end_m);
        ahead.map(|point| (point.kind, point.at_m - self.now.at_m)).take_while(move |&(kind, distance_m)| {
            distance_m <= reach_m
                && !matches!(kind, PointKind::Signal(index) if self.signals.shown[index].is_stop())
        })
    }

    /// Of the markers and semaphores within reach that lower the limit, the one that needs the
    /// hardest braking, or else the first: its speed, and the distance to it.
    pub(crate) fn lower_limit_ahead(&self, reach_m: f64) -> Option<(f64, f64)> {
        let limits = self.points_ahead(reach_m).filter_map(|(kind, distance_m)| {
            let limit_kmh = match kind {
                PointKind::Marker(MarkerKind::SpeedLimit { speed_kmh }) => speed_kmh,
                PointKind::Signal(index) => self.world.signals[index].in_force_kmh?,
                PointKind::Marker(_) => return None,
            };
            (limit_kmh < self.limit_kmh).then_some((limit_kmh, distance_m))
        });
        let need = |(limit_kmh, distance_m): (f64, f64)| {
            (self.speed_kmh().powi(2) - limit_kmh.powi(2)).max(0.0) / distance_m.max(1.0)
        };
        limits.reduce(|best, other| if need(other) > need(best) { other } else { best })
    }

    /// The distance to the next section of a kind, if that is within reach and before any red.
    pub(crate) fn section_ahead_m(&self, kind: SectionKind, reach_m: f64) -> Option<f64> {
        self.points_ahead(reach_m).find_map(|(point, distance_m)| {
            matches!(point, PointKind::Marker(MarkerKind::Begin(it)) if it == kind)
                .then_some(distance_m)
        })
    }

    /// The next stop zone that the train has yet to stand in, and can reach before a red or the end.
    pub(crate) fn next_stop(&self) -> Option<&Section> {
        let open = self.sections[SectionKind::StopZone as usize].filter(|zone| !zone.served);
        let zone = self.world.sections.of_kind(SectionKind::StopZone).find(|zone| {
            open.is_some_and(|open| open.start == zone.start.origin)
                || zone.start.at.metres() > self.now.at_m
        })?;
        (zone.start.at.metres() < self.red_m().min(self.end_m)).then_some(zone)
    }

    /// The distance to a stop zone near ahead, if the train is in none. A stand here does not serve it.
    pub(crate) fn short_of_stop_m(&self) -> Option<f64> {
        let timings = &self.options.rules.timings;
        let reach_m = timings.held_reach_m.max(timings.finish_reach_m);
        self.section_ahead_m(SectionKind::StopZone, reach_m)
            .filter(|_| !self.is_in(SectionKind::StopZone))
    }

    /// Whether a stop zone that the train has not reached has room to stand in before a place.
    pub(super) fn has_stop_before(&self, place_m: f64) -> bool {
        self.world.sections.of_kind(SectionKind::StopZone).any(|zone| {
            let start_m = zone.start.at.metres();
            zone.end.is_some_and(|end| {
                let end_m = end.at.metres().min(place_m).min(self.end_m);
                start_m > self.now.at_m && end_m - start_m >= SHORTEST_STAND_M
            })
        })
    }

    /// Whether the train stands where there is no current, and so cannot set off.
    pub(crate) fn is_stranded(&self) -> bool {
        self.now.speed_mps == 0.0 && self.is_in(SectionKind::NoCurrent)
    }

    /// Whether it is time to brake for a lower limit within reach, a stop zone or a red.
    pub(crate) fn is_braking_due(&self, reach_m: f64) -> bool {
        let (speed_mps, brake) = (self.now.speed_mps, Brake::new(WARNING_STEP).unwrap_or_default());
        let limit = self.lower_limit_ahead(reach_m).map(|(kmh, to_m)| (kmh / KMH_PER_MPS, to_m));
        let stop_m = self.next_stop().map_or(f64::INFINITY, |zone| zone.end_at().metres());
        let stand_m = Some(stop_m.min(self.red_m())).filter(|&at_m| at_m <= self.end_m);
        let stand = stand_m.map(|at_m| (0.0, at_m - self.now.at_m));
        limit.into_iter().chain(stand).any(|(target_mps, distance_m)| {
            let braking_m = || self.options.train.braking_distance_m(brake, speed_mps, target_mps);
            speed_mps > target_mps && braking_m() + WARNING_S * speed_mps >= distance_m
        })
    }

    /// Where the first semaphore that shows red now is.
    fn red_m(&self) -> f64 {
        let red = self.signals.shown[self.next_signal..].iter().position(|it| it.is_stop());
        red.map_or(f64::INFINITY, |red| self.world.signals[self.next_signal + red].at.metres())
    }
}
