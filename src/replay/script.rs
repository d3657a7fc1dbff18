//! The driver that follows a run file, line by line.

use std::sync::Arc;

use super::{Action, Driver, LiveRun, alarm::SAME_TIME_S, motion::SAME_PLACE_M};
use crate::{base::Position, train::Power};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Trigger {
    Time { seconds: f64 },
    Delay { seconds: f64 },
    Place(Position),
    Stopped,
}

pub(super) struct Script {
    lines: Arc<[(Trigger, Action)]>,
    next: usize,
    /// When the line before acted, and where.
    previous: (f64, Option<f64>),
}

impl Script {
    pub fn new(lines: Arc<[(Trigger, Action)]>) -> Self {
        Self { lines, next: 0, previous: (0.0, None) }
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
