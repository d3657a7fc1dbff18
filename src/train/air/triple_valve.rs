//! The sensing half of a direct-release distributor, like the type 292.
//!
//! It has no control reservoir to remember the running pressure by. A fall in the pipe lets the
//! auxiliary reservoir into the cylinder until that has fallen as far, and a rise empties the
//! cylinder. The reservoir refills more slowly than the cylinder empties, so the brake can be used up.

use super::{CONTROL_LAG_S, SENSITIVITY_BAR, gas::flushed};
use crate::train::Brake;

/// The rise that releases the brake: half of the handle's smallest step.
const RELEASE_RISE_BAR: f64 = 0.0625;
/// The valve follows the pipe with this lag, so that a wave's echo does not release the brake.
const LAG_S: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct TripleValve {
    pub is_applied: bool,
    sensed_bar: f64,
    /// The pressure that a change is measured from: the lowest while applied, and the highest of
    /// late while released.
    turning_bar: f64,
}

impl TripleValve {
    pub fn at_rest(pipe_bar: f64, is_applied: bool) -> Self {
        Self { is_applied, sensed_bar: pipe_bar, turning_bar: pipe_bar }
    }

    pub fn step(&mut self, pipe_bar: f64, auxiliary_bar: f64, time_s: f64) {
        let share = (time_s / LAG_S).min(1.0);
        self.sensed_bar = flushed(self.sensed_bar + (pipe_bar - self.sensed_bar) * share);
        if self.is_applied {
            self.turning_bar = self.turning_bar.min(self.sensed_bar);
            // After an emergency the pipe must first regain the pressure of full service.
            let from_bar = self.turning_bar.max(Brake::FULL_SERVICE.pipe_bar());
            if self.sensed_bar.min(pipe_bar) > from_bar + RELEASE_RISE_BAR {
                self.is_applied = false;
            }
        } else {
            let faded_bar = (self.turning_bar - self.sensed_bar) * time_s / CONTROL_LAG_S;
            self.turning_bar = flushed(self.turning_bar - faded_bar).max(self.sensed_bar);
            if pipe_bar < self.turning_bar.min(auxiliary_bar) - SENSITIVITY_BAR {
                self.is_applied = true;
            }
        }
    }
}
