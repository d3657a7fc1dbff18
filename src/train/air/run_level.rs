//! When [`BrakeModel::Auto`](crate::BrakeModel::Auto) must solve the flow along the pipe.

use super::{Air, pipe};
use crate::train::{Brake, STEP_S};

/// Pressures that differ by less than this are even. Only 0.3 bar of the first step's fall gives
/// force, so this keeps even the lightest braking within 1% of the full model's.
const EVEN_BAR: f64 = 0.002;

impl Air {
    /// Whether the coming step needs the flow.
    pub(super) fn watch_for_disturbance(&mut self, handle: Brake) -> bool {
        // Once the pipe is at rest, only the driver's valve can disturb it.
        if !self.is_lapped(handle) || (self.is_disturbed() && !self.is_even()) {
            // A standing wave is even for a moment too, so wait for as long as its echo takes.
            self.settles_in_s = STEP_S + pipe::echo_s(&self.cells);
        } else if self.is_disturbed() {
            self.settles_in_s -= STEP_S;
            if !self.is_disturbed() {
                self.cells.iter_mut().for_each(pipe::Cell::stop);
            }
        }
        self.is_disturbed()
    }

    pub fn is_disturbed(&self) -> bool {
        self.settles_in_s > 0.0
    }

    /// Whether the driver's valve has brought the front of the pipe to what the handle asks.
    fn is_lapped(&self, handle: Brake) -> bool {
        let wanted_bar = handle.pipe_bar();
        self.valve.pilot_bar == wanted_bar && (self.cells[0].bar - wanted_bar).abs() <= EVEN_BAR
    }

    fn is_even(&self) -> bool {
        let mut stretches = self.stretches.iter().map(|stretch| &self.cells[stretch.clone()]);
        stretches.all(|cells| cells.iter().all(|cell| (cell.bar - cells[0].bar).abs() <= EVEN_BAR))
            && !self.equipment.iter().any(|equipment| equipment.accelerator.is_tripped())
    }
}
