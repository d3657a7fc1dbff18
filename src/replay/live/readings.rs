//! What can be read of a run in progress.

use super::{LiveRun, SHP, VIGILANCE};
use crate::replay::EventKind;
use crate::{
    base::{KMH_PER_MPS, Position},
    replay::{AlarmState, Event, Outcome, Penalty, Run},
    syntax::SectionKind,
    train::{Brake, Dynamics, Independent, Power},
    world::{Aspect, Moment, RecordId, Signal},
};

/// How long a film goes on once a stalled run has nothing more to show.
const AFTER_STALL_S: f64 = 5.0;

impl LiveRun {
    /// The judged run so far. One that is not over counts as timed out.
    pub fn verdict(&self) -> Run {
        let distance_m = (self.now.at_m - self.options.from.metres()).max(0.0);
        self.judge.verdict(self.outcome.unwrap_or(Outcome::Timeout), self.now.time_s, distance_m)
    }

    /// How it ended; none while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Simulated seconds from the start.
    pub fn time_s(&self) -> f64 {
        self.now.time_s
    }

    /// Where the train is.
    pub fn position(&self) -> Position {
        Position::from_metres(self.now.at_m)
    }

    /// What to draw now.
    pub fn moment(&self) -> Moment<'_> {
        Moment { at: self.position(), time_s: self.now.time_s, aspects: self.aspects() }
    }

    /// What to draw at a time within the last step, for smooth motion at any frame rate.
    pub fn moment_at(&self, time_s: f64) -> Moment<'_> {
        let (before, now) = (self.previous, self.now);
        let share = (time_s - before.time_s) / (now.time_s - before.time_s);
        let share = if share.is_finite() { share.clamp(0.0, 1.0) } else { 1.0 };
        let at = Position::from_metres(before.at_m + (now.at_m - before.at_m) * share);
        Moment { at, time_s, aspects: self.aspects() }
    }

    /// The train's speed.
    pub fn speed_kmh(&self) -> f64 {
        self.now.speed_mps * KMH_PER_MPS
    }

    /// The speed limit in force.
    pub fn limit_kmh(&self) -> f64 {
        self.limit_kmh
    }

    /// Where the driver has the controller.
    pub fn power(&self) -> Power {
        self.power
    }

    /// Where the driver has the brake handle, whatever an alarm is doing to the pipe.
    pub fn brake(&self) -> Brake {
        self.brake
    }

    /// The brake pipe's pressure at the front of the train.
    pub fn pipe_bar(&self) -> f64 {
        self.dynamics.pipe_bar(0)
    }

    /// The brake cylinder's pressure at the front of the train.
    pub fn cylinder_bar(&self) -> f64 {
        self.dynamics.cylinder_bar(0)
    }

    /// What each of [`Route::signals`](crate::Route::signals) shows now.
    pub fn aspects(&self) -> &[Aspect] {
        &self.signals.shown
    }

    /// The first signal that the train has not passed, and what it shows now.
    pub fn signal_ahead(&self) -> Option<(&Signal, Aspect)> {
        Some((self.world.signals.get(self.next_signal)?, self.signals.shown[self.next_signal]))
    }

    /// The most urgent state of any alarm.
    pub fn alarm(&self) -> Option<AlarmState> {
        let states = self.alarms.iter().flatten().map(|alarm| alarm.state);
        states.chain(self.emergency.then_some(AlarmState::Braking)).max()
    }

    /// All that has happened so far.
    pub fn events(&self) -> &[Event] {
        &self.judge.events
    }

    /// The penalties so far. The last ones may still be growing.
    pub fn penalties(&self) -> &[Penalty] {
        &self.judge.penalties
    }

    /// Where its film and its sound end. A stalled run's long wait is left out: they end soon after
    /// the train last moved or a semaphore last changed.
    pub(crate) fn film_end_s(&self) -> f64 {
        let (Some(Outcome::Stalled | Outcome::Ended), Some(stood_s)) =
            (self.outcome, self.standing_since_s)
        else {
            return self.now.time_s;
        };
        let change = self.events().iter().rfind(|event| event.kind == EventKind::SignalChanged);
        let last_s = change.map_or(stood_s, |event| event.time_s.max(stood_s));
        self.now.time_s.min(last_s + AFTER_STALL_S)
    }

    /// The name of the station whose stop zone the train is in.
    pub(crate) fn station(&self) -> Option<&str> {
        self.world.station_named_at(self.sections[SectionKind::StopZone as usize]?.start)
    }

    /// The first named station that begins within reach, and the distance to its stop zone.
    pub(crate) fn station_ahead(&self, reach_m: f64) -> Option<(&str, f64)> {
        let ahead = self.points[self.next_point..].iter();
        ahead.take_while(|point| point.at_m - self.now.at_m <= reach_m).find_map(|point| {
            Some((self.world.station_named_at(point.origin)?, point.at_m - self.now.at_m))
        })
    }

    pub(crate) fn independent(&self) -> Independent {
        self.independent
    }

    /// When the train passed a place within the last step.
    pub(crate) fn time_at(&self, place: Position) -> f64 {
        let (before, now) = (self.previous, self.now);
        let share = (place.metres() - before.at_m) / (now.at_m - before.at_m);
        if share < 1.0 {
            before.time_s + (now.time_s - before.time_s) * share.max(0.0)
        } else {
            now.time_s
        }
    }

    /// Whether the SHP's lamp and the vigilance lamp are lit.
    pub(crate) fn alarm_lamps(&self) -> [bool; 2] {
        [SHP, VIGILANCE].map(|alarm| self.alarms[alarm].is_some())
    }

    /// The penalties that are growing now.
    pub(crate) fn running_penalties(&self) -> impl Iterator<Item = &Penalty> {
        self.judge.ongoing().filter(|_| self.outcome.is_none())
    }

    pub(crate) fn at_m(&self) -> f64 {
        self.now.at_m
    }

    /// Where the run is finished if nothing ends it sooner.
    pub(crate) fn end_m(&self) -> f64 {
        self.end_m
    }

    /// The start marker of the stop zone in which the run is finished, if there is one.
    pub(crate) fn terminus(&self) -> Option<RecordId> {
        self.terminus
    }

    pub(crate) fn speed_mps(&self) -> f64 {
        self.now.speed_mps
    }

    pub(crate) fn ordered_kmh(&self) -> Option<f64> {
        self.ordered_kmh
    }

    pub(crate) fn dynamics(&self) -> &Dynamics {
        &self.dynamics
    }

    /// The index of the first signal that the train has not passed; past the last, their count.
    pub(crate) fn next_signal(&self) -> usize {
        self.next_signal
    }

    /// How long the older of the alarms has been lit.
    pub(crate) fn alarm_age_s(&self) -> f64 {
        self.alarms
            .iter()
            .flatten()
            .map(|alarm| self.now.time_s - alarm.since_s)
            .fold(0.0, f64::max)
    }

    pub(crate) fn is_in(&self, kind: SectionKind) -> bool {
        self.sections[kind as usize].is_some()
    }

    /// Whether the train is in a section of this kind, and has yet to sound its horn or stop there.
    pub(crate) fn section_action_pending(&self, kind: SectionKind) -> bool {
        self.sections[kind as usize].is_some_and(|section| !section.served)
    }
}
