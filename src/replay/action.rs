//! All that can be done to a run from outside it, and whoever does it.

use super::Simulation;
use crate::train::{Brake, Power};

/// How long one blast of the horn lasts.
pub(crate) const HORN_S: f64 = 1.0;

#[derive(Clone, Debug, PartialEq)]

pub(crate) enum Action {
    Power(Power),
    Brake(Brake),
    Horn,
    Acknowledge,
    /// Jump to this speed and hold it, until the next power, brake or emergency brake.
    Speed {
        kmh: f64,
    },
    /// A line for the run's log.
    Message(String),
    /// Ends the run as `stalled`.
    Stall,
    /// Ends the run as `driver-failed`, with the cause.
    Fail(String),
    /// A dispatcher holds a signal at red, or gives it back its written aspect.
    #[cfg_attr(not(feature = "link"), expect(dead_code))]
    SetSignal {
        index: usize,
        stop: bool,
    },
    /// A dispatcher's own speed limit, which the built-in driver keeps and nobody is judged by.
    #[cfg_attr(not(feature = "link"), expect(dead_code))]
    Order {
        kmh: Option<f64>,
    },
    /// The emergency brake, held as after an alarm.
    #[cfg_attr(not(feature = "link"), expect(dead_code))]
    EmergencyBrake,
    #[cfg_attr(not(feature = "link"), expect(dead_code))]
    CutTraction(bool),
}

/// A run file, the built-in driver, an outside program or a dispatcher.
pub(crate) trait Driver {
    /// The next thing to do before the coming step. It is asked again, with that done, until it
    /// has nothing more.
    fn poll(&mut self, simulation: &Simulation) -> Option<Action>;

    /// Whether the train stands on purpose, so that the time does not count towards a stall.
    fn is_waiting(&self) -> bool {
        false
    }

    /// Whether the run must keep pace with the wall clock for it.
    fn needs_wall_clock(&self) -> bool {
        false
    }

    /// Called once, when the run has its outcome.
    fn finish(&mut self, _simulation: &Simulation) {}
}
