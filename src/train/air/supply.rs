//! Where the pipe's air comes from: compressors, main reservoirs and the driver's valve.

use super::gas::{equalizing_l_per_bar, leaked, orifice_l_per_s};
use crate::train::{Brake, vehicle::Vehicle};

/// The governor starts the compressors below the cut-in pressure, and stops them at the cut-out.
const CUT_IN_BAR: f64 = 7.0;
pub(super) const CUT_OUT_BAR: f64 = 8.5;

/// How fast the valve's pilot pressure follows the handle.
const APPLY_BAR_PER_S: f64 = 0.45;
const RELEASE_BAR_PER_S: f64 = 1.5;
const FEED_MM: f64 = 12.0;
const SERVICE_VENT_MM: f64 = 10.0;
const EMERGENCY_VENT_MM: f64 = 25.0;

/// The main reservoirs and compressors connected to the driver's valve, lumped together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Supply {
    pub bar: f64,
    pub volume_l: f64,
    delivery_l_per_s: f64,
    leak_bar_per_s: f64,
    pumping: bool,
}

impl Supply {
    pub fn new(joined: &[Vehicle], bar: f64) -> Self {
        let sum = |each: fn(&Vehicle) -> f64| joined.iter().map(each).sum::<f64>();
        let volume_l = sum(|v| v.main_reservoir_l);
        Self {
            bar,
            volume_l,
            delivery_l_per_s: sum(|v| v.compressor_l_per_min) / 60.0,
            leak_bar_per_s: sum(|v| v.reservoir_leak_bar_per_h * v.main_reservoir_l)
                / (3600.0 * volume_l),
            pumping: false,
        }
    }

    pub fn pump(&mut self, time_s: f64) {
        if self.pumping || self.bar < CUT_IN_BAR {
            self.bar = (self.bar + self.delivery_l_per_s * time_s / self.volume_l).min(CUT_OUT_BAR);
            self.pumping = self.bar < CUT_OUT_BAR;
        }
    }

    pub fn leak(&mut self, time_s: f64) {
        self.bar = leaked(self.bar, self.leak_bar_per_s, time_s);
    }
}

/// A self-lapping valve: it feeds or vents the pipe until that matches a pilot pressure.
#[derive(Clone, Copy, Debug)]
pub(super) struct DriversValve {
    pub pilot_bar: f64,
}

impl DriversValve {
    /// Feeds or vents `pipe_l` litres of pipe at `pipe_bar`, and returns the new pressure.
    pub fn step(
        &mut self,
        handle: Brake,
        supply: &mut Supply,
        pipe_bar: f64,
        pipe_l: f64,
        time_s: f64,
    ) -> f64 {
        let vent_mm = if handle == Brake::EMERGENCY {
            self.pilot_bar = 0.0;
            EMERGENCY_VENT_MM
        } else {
            self.pilot_bar = (handle.pipe_bar())
                .max(self.pilot_bar - APPLY_BAR_PER_S * time_s)
                .min(self.pilot_bar + RELEASE_BAR_PER_S * time_s);
            SERVICE_VENT_MM
        };
        if pipe_bar > self.pilot_bar {
            let air_l = orifice_l_per_s(vent_mm, pipe_bar, 0.0) * time_s;
            return (pipe_bar - air_l / pipe_l).max(self.pilot_bar);
        }
        let air_l = (orifice_l_per_s(FEED_MM, supply.bar, pipe_bar) * time_s)
            .min((supply.bar - pipe_bar).max(0.0) * equalizing_l_per_bar(supply.volume_l, pipe_l))
            .min((self.pilot_bar - pipe_bar) * pipe_l);
        supply.bar -= air_l / supply.volume_l;
        pipe_bar + air_l / pipe_l
    }
}
