//! The emergency accelerator, which vents a vehicle's brake pipe on a sudden pressure drop.
//!
//! Friction damps a pressure wave within a few vehicles. Venting at each vehicle regenerates it, so
//! an emergency application reaches the rear at nearly the speed of sound.

use super::gas::{flushed, orifice_l_per_s};

/// The sensing chamber follows the pipe with this lag.
const LAG_S: f64 = 0.25;
/// The chamber-to-pipe pressure difference that trips the valve. Service applications stay below
/// it.
const TRIP_BAR: f64 = 0.25;
/// The minimum chamber pressure that can open the valve, so that it stays shut while the pipe
/// refills.
const ARMED_BAR: f64 = 2.5;
const VENT_MM: f64 = 17.0;
/// The valve's opening delay. The discretized wave reaches a cell early, so without this the front
/// would travel faster than sound.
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

    pub fn is_tripped(&self) -> bool {
        self.shuts_in_s > 0.0
    }

    pub fn step(&mut self, pipe_bar: &mut f64, pipe_l: f64, time_s: f64) {
        let lead_bar = self.chamber_bar - *pipe_bar;
        let crossed = self.lead_bar <= TRIP_BAR && TRIP_BAR < lead_bar;
        if self.shuts_in_s == 0.0 && crossed && self.chamber_bar > ARMED_BAR {
            // Interpolate the trip time within the step, so that the front's speed is not quantized
            // to steps.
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
