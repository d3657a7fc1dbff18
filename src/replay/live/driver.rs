//! Whoever acts on a run from outside it.

use std::sync::Arc;

use super::LiveRun;
use crate::{
    replay::{Action, RunFile, alarm::SAME_TIME_S, motion::SAME_PLACE_M, trigger::Trigger},
    train::Power,
};

/// Whatever gives a run its actions: a run file, the built-in driver, a dispatcher, or your own.
pub trait Driver {
    /// The next thing to do before the coming step. It is asked again, with that done, until it
    /// returns `None`.
    fn poll(&mut self, live: &LiveRun) -> Option<Action>;

    /// Whether the train stands on purpose, so that the time does not count towards a stall.
    fn is_waiting(&self) -> bool {
        false
    }
}

/// Follows a run file, line by line.
struct Script {
    lines: Arc<[(Trigger, Action)]>,
    next: usize,
    /// When the line before acted, and where.
    previous: (f64, Option<f64>),
}

impl RunFile {
    /// A driver that follows it from its first line.
    pub fn driver(&self) -> impl Driver + Send + use<> {
        Script { lines: self.lines.clone(), next: 0, previous: (0.0, None) }
    }
}

impl Driver for Script {
    fn poll(&mut self, live: &LiveRun) -> Option<Action> {
        let (trigger, action) = self.lines.get(self.next)?;
        let (time_s, at_m) = (live.time_s(), live.at_m());
        let is_due = match *trigger {
            Trigger::Time { seconds } => time_s + SAME_TIME_S >= seconds,
            Trigger::Delay { seconds } => time_s + SAME_TIME_S >= self.previous.0 + seconds,
            Trigger::Place(place) => at_m + SAME_PLACE_M >= place.metres(),
            // A train that has just been given power, or a driver, has yet to start.
            Trigger::Stopped => {
                let is_starting = live.power() != Power::OFF || live.is_auto();
                live.speed_mps() == 0.0 && (!is_starting || self.previous.1 != Some(at_m))
            }
        };
        is_due.then(|| {
            (self.next, self.previous) = (self.next + 1, (time_s, Some(at_m)));
            action.clone()
        })
    }

    fn is_waiting(&self) -> bool {
        matches!(self.lines.get(self.next), Some((Trigger::Time { .. } | Trigger::Delay { .. }, _)))
    }
}
