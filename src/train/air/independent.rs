//! The locomotive's independent brake: air from the main reservoir, straight to the cylinders.

use super::{
    Bore, Supply,
    gas::{equalizing_l_per_bar, flushed},
};
use crate::train::{Independent, STEP_S, vehicle::Vehicle};

/// The time constants of the valve's feed and of its vent.
const APPLY_LAG_S: f64 = 1.3;
const RELEASE_LAG_S: f64 = 3.0;

/// The valve and its line. The line is a few vehicles long at most, so it has one pressure.
#[derive(Clone, Copy, Debug)]
pub(in crate::train) struct IndependentBrake {
    pub handle: Independent,
    bar: f64,
    /// How many vehicles it reaches, from the front.
    reach: usize,
    /// Of their line and their cylinders.
    volume_l: f64,
}

impl IndependentBrake {
    pub(super) fn released(reached: &[Vehicle], bore: Bore) -> Self {
        let volumes_l = reached.iter().map(|v| v.length_m * bore.litres_per_metre + v.cylinder_l);
        Self {
            handle: Independent::RELEASE,
            bar: 0.0,
            reach: reached.len(),
            volume_l: volumes_l.sum(),
        }
    }

    pub fn is_applied(&self) -> bool {
        self.reach > 0 && self.handle != Independent::RELEASE
    }

    /// The pressure that it offers this vehicle's cylinder.
    pub(super) fn bar_at(&self, vehicle: usize) -> f64 {
        if vehicle < self.reach { self.bar } else { 0.0 }
    }

    /// Advances by [`STEP_S`].
    pub(super) fn step(&mut self, supply: &mut Supply) {
        let gap_bar = self.handle.cylinder_bar() - self.bar;
        if gap_bar < 0.0 {
            self.bar = flushed(self.bar + gap_bar * STEP_S / RELEASE_LAG_S);
        } else if self.is_applied() {
            let available_l = (supply.bar - self.bar).max(0.0)
                * equalizing_l_per_bar(supply.volume_l, self.volume_l);
            let air_l = (gap_bar * self.volume_l * STEP_S / APPLY_LAG_S).min(available_l);
            self.bar += air_l / self.volume_l;
            supply.bar -= air_l / supply.volume_l;
        }
    }
}
