//! The emergency accelerator, which vents a vehicle's own pipe when that falls suddenly.
//!
//! Friction flattens a wave within a few vehicles. Renewing it at each one carries an emergency to
//! the rear at nearly the speed of sound.

use super::gas::{flushed, orifice_l_per_s};

/// The sensing chamber follows the pipe with this lag.
const LAG_S: f64 = 0.25;
/// A lead of the chamber over the pipe that no service application reaches.
const TRIP_BAR: f64 = 0.25;
/// The chamber cannot lift the valve with less, so a pipe that is refilling is left alone.
const ARMED_BAR: f64 = 2.5;
const VENT_MM: f64 = 17.0;
/// The time that the valve takes to lift. A cell feels a wave before it has wholly arrived, so
/// without this the front would outrun sound.
const DELAY_S: f64 = 0.07;
const OPEN_S: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Accelerator {
    chamber_bar: f64,
    lead_bar: f64,
    /// Counts down from the trip, through the delay and the time open.
    shuts_in_s: f64,
}

impl Accelerator {
    pub fn shut(pipe_bar: f64) -> Self {
        Self { chamber_bar: pipe_bar, lead_bar: 0.0, shuts_in_s: 0.0 }
    }

    pub fn step(&mut self, pipe_bar: &mut f64, pipe_l: f64, time_s: f64) {
        let lead_bar = self.chamber_bar - *pipe_bar;
        let crossed = self.lead_bar <= TRIP_BAR && TRIP_BAR < lead_bar;
        if self.shuts_in_s == 0.0 && crossed && self.chamber_bar > ARMED_BAR {
            // Tripping part-way through a step keeps the front's speed from locking to the steps.
            let into_step_s = time_s * (TRIP_BAR - self.lead_bar) / (lead_bar - self.lead_bar);
            self.shuts_in_s = into_step_s + DELAY_S + OPEN_S;
        }
        if self.shuts_in_s > 0.0 {
            let left_s = (self.shuts_in_s - time_s).max(0.0);
            let open_s = self.shuts_in_s.min(OPEN_S) - left_s.min(OPEN_S);
            let air_l = orifice_l_per_s(VENT_MM, *pipe_bar, 0.0) * open_s;
            *pipe_bar = (*pipe_bar - air_l / pipe_l).max(0.0);
            self.shuts_in_s = left_s;
        }
        self.lead_bar = lead_bar;
        self.chamber_bar = flushed(self.chamber_bar - lead_bar * (time_s / LAG_S).min(1.0));
    }
}
