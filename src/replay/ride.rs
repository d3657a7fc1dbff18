//! A run that can be played and scrubbed while it is still being worked out.

use super::{Driver, LiveRun, alarm::SAME_TIME_S};
use crate::base::Position;

/// Each holds a copy of the events so far, so their number is bounded and their spacing grows.
const MOST_CHECKPOINTS: usize = 64;

/// The default driver's run, with checkpoints from which any moment of it is soon reached.
pub(crate) struct Ride {
    recorded: LiveRun,
    driver: Box<dyn Driver + Send>,
    /// The start, and then one every `interval` steps.
    checkpoints: Vec<LiveRun>,
    interval: u64,
}

impl Ride {
    pub fn new(start: LiveRun) -> Self {
        let (driver, checkpoints) = (start.default_driver(), vec![start.clone()]);
        Self { recorded: start, driver, checkpoints, interval: 200 }
    }

    /// The run as far as it has been worked out.
    pub fn recorded(&self) -> &LiveRun {
        &self.recorded
    }

    /// Works the run out until it is over or `is_enough`.
    pub fn record_until(&mut self, is_enough: impl Fn(&LiveRun) -> bool) {
        while self.recorded.outcome().is_none() && !is_enough(&self.recorded) {
            self.recorded.step_with(&mut *self.driver);
            if self.recorded.steps() == self.checkpoints.len() as u64 * self.interval {
                self.checkpoints.push(self.recorded.clone());
            }
            if self.checkpoints.len() > MOST_CHECKPOINTS {
                self.interval *= 2;
                self.checkpoints.retain(|live| live.steps().is_multiple_of(self.interval));
            }
        }
    }

    /// Plays an earlier state of this run on to the step that holds `time_s`.
    pub fn play_to(&mut self, live: &mut LiveRun, time_s: f64) {
        let has_reached = |live: &LiveRun| live.time_s() + SAME_TIME_S >= time_s;
        self.record_until(has_reached);
        // A run may end by an action, in which no time passes.
        let is_end = self.recorded.outcome().is_some() && time_s >= self.recorded.time_s();
        self.play_until(live, |live| !is_end && has_reached(live));
    }

    /// The same state that playing from the start would give.
    pub fn at_time(&mut self, time_s: f64) -> LiveRun {
        let mut live = self.checkpoint_before(|live| live.time_s() + SAME_TIME_S >= time_s);
        self.play_to(&mut live, time_s);
        live
    }

    /// When the train first reaches a place; the end of the run if it never does.
    pub fn time_at(&mut self, place: Position) -> f64 {
        let has_reached = |live: &LiveRun| live.position() >= place;
        let mut live = self.checkpoint_before(has_reached);
        self.play_until(&mut live, has_reached);
        live.time_at(place)
    }

    fn checkpoint_before(&mut self, has_reached: impl Fn(&LiveRun) -> bool + Copy) -> LiveRun {
        self.record_until(has_reached);
        let after = self.checkpoints.partition_point(|live| !has_reached(live));
        self.checkpoints[after.saturating_sub(1)].clone()
    }

    fn play_until(&self, live: &mut LiveRun, is_enough: impl Fn(&LiveRun) -> bool) {
        while live.outcome().is_none() && !is_enough(live) {
            live.take_actions_of(&self.recorded);
            live.play_step();
        }
    }
}
