//! A vehicle's distributor, with the auxiliary reservoir and the cylinder that it joins.

use super::{
    CONTROL_LAG_S, RUNNING_BAR, SENSITIVITY_BAR,
    gas::{equalizing_l_per_bar, flushed, leaked},
    triple_valve::TripleValve,
};
use crate::train::{
    Brake,
    vehicle::{Release, Vehicle},
};

/// The pipe pressure drop that fills the cylinder. It is just under full service, so that the rear
/// reaches it too.
const FULL_FALL_BAR: f64 = 1.47;
/// Hysteresis: the cylinder may exceed its target by this much, so that ripples in the pipe waste
/// no air.
const LAP_BAR: f64 = 0.01;
/// The cylinder's return spring holds the blocks off up to this pressure.
const SPRING_BAR: f64 = 0.3;
/// Up to this pressure the filling choke is bypassed, to bring the blocks to the wheels.
const INSHOT_BAR: f64 = 0.4;
const INSHOT_S: f64 = 0.2;
/// The fill time is measured to this fraction of full pressure, and the release time down to
/// `RELEASED_BAR`.
const FILLED: f64 = 0.95;
const RELEASED_BAR: f64 = 0.4;
/// The auxiliary reservoir's time constant, as a multiple of the release time. Faster recharging
/// would starve the pipe and hold the brakes on at the rear.
const RECHARGE_OVER_RELEASE: f64 = 1.5;
/// The auxiliary reservoir must be able to push the cylinder this far past its full pressure.
pub(in crate::train) const SPARE_BAR: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Distributor {
    /// The control reservoir, which stores the running pressure. It is small and assumed not to
    /// leak.
    control_bar: f64,
    /// What a direct-release distributor has in its place.
    triple_valve: Option<TripleValve>,
    pub auxiliary_bar: f64,
    pub cylinder_bar: f64,
    full_bar: f64,
    force_n_per_bar: f64,
    auxiliary_l: f64,
    cylinder_l: f64,
    leak_bar_per_s: f64,
    /// Choke rates: the fraction of the pressure difference that each passes per second.
    inshot_per_s: f64,
    fill_per_s: f64,
    release_per_s: f64,
    recharge_per_s: f64,
}

impl Distributor {
    /// With no air, and with chokes sized to give the vehicle's fill and release times.
    pub fn empty(vehicle: &Vehicle) -> Self {
        let (fill_s, release_s) = vehicle.timings_s();
        let (full_bar, auxiliary_l) = (vehicle.cylinder_bar, working_auxiliary_l(vehicle));
        let equalized_bar = equalized_bar(auxiliary_l, vehicle.cylinder_l);
        let is_direct = vehicle.distributor == Release::Direct;
        let lags = |from_bar: f64, to_bar: f64| {
            ((equalized_bar - from_bar) / (equalized_bar - to_bar)).ln()
        };
        Self {
            control_bar: 0.0,
            triple_valve: is_direct.then(|| TripleValve::at_rest(0.0, false)),
            auxiliary_bar: 0.0,
            cylinder_bar: 0.0,
            full_bar,
            force_n_per_bar: vehicle.brake_force_kn * 1e3 / (full_bar - SPRING_BAR),
            auxiliary_l,
            cylinder_l: vehicle.cylinder_l,
            leak_bar_per_s: vehicle.reservoir_leak_bar_per_h / 3600.0,
            inshot_per_s: lags(0.0, INSHOT_BAR) / INSHOT_S,
            fill_per_s: lags(INSHOT_BAR, FILLED * full_bar) / (fill_s - INSHOT_S),
            release_per_s: (full_bar / RELEASED_BAR).ln() / release_s,
            recharge_per_s: 1.0 / (RECHARGE_OVER_RELEASE * release_s),
        }
    }

    /// Fully charged, and then braked by bringing the pipe to `pipe_bar`.
    pub fn charged(vehicle: &Vehicle, pipe_bar: f64) -> Self {
        let mut this = Self { control_bar: RUNNING_BAR, ..Self::empty(vehicle) };
        this.auxiliary_bar = RUNNING_BAR;
        this.cylinder_bar = this.attainable_bar(pipe_bar, 0.0);
        if let Some(valve) = &mut this.triple_valve {
            *valve = TripleValve::at_rest(pipe_bar, this.cylinder_bar > 0.0);
        }
        this.auxiliary_bar = RUNNING_BAR - this.cylinder_bar * this.cylinder_l / this.auxiliary_l;
        this
    }

    /// The cylinder's pressure, when a double check valve also offers it `independent_bar`.
    pub fn applied_bar(&self, independent_bar: f64) -> f64 {
        self.cylinder_bar.max(independent_bar.min(self.full_bar))
    }

    /// The brake force at rest, at this pressure in the cylinder.
    pub fn force_n(&self, cylinder_bar: f64) -> f64 {
        (cylinder_bar - SPRING_BAR).max(0.0) * self.force_n_per_bar
    }

    /// The cylinder's final pressure, if the pipe is brought to `pipe_bar` after `release_s` at
    /// running pressure.
    pub fn attainable_bar(&self, pipe_bar: f64, release_s: f64) -> f64 {
        let Some(valve) = self.triple_valve else {
            return Self { control_bar: RUNNING_BAR, ..*self }.wanted_bar(pipe_bar);
        };
        let left = |per_s: f64| (-per_s * release_s).exp();
        let later = Self {
            cylinder_bar: self.cylinder_bar * left(self.release_per_s),
            auxiliary_bar: RUNNING_BAR
                - (RUNNING_BAR - self.auxiliary_bar) * left(self.recharge_per_s),
            ..*self
        };
        let stays_applied = valve.is_applied && release_s == 0.0 && pipe_bar < RUNNING_BAR;
        if stays_applied || pipe_bar < later.auxiliary_bar - SENSITIVITY_BAR {
            later.lapped_bar(pipe_bar)
        } else {
            0.0
        }
    }

    /// Where a triple valve stops filling: the reservoir is down to the pipe, or level with the cylinder.
    fn lapped_bar(&self, pipe_bar: f64) -> f64 {
        let ratio = self.auxiliary_l / self.cylinder_l;
        let level_bar = (self.auxiliary_bar * ratio + self.cylinder_bar) / (ratio + 1.0);
        let spent_bar = (self.auxiliary_bar - pipe_bar.max(level_bar)).max(0.0);
        (self.cylinder_bar + spent_bar * ratio).min(self.full_bar)
    }

    /// The target cylinder pressure. It follows the pipe in both directions, which gives graduated
    /// release.
    fn wanted_bar(&self, pipe_bar: f64) -> f64 {
        let beyond_bar = self.control_bar - pipe_bar - SENSITIVITY_BAR;
        self.full_bar * (beyond_bar * (1.0 / (FULL_FALL_BAR - SENSITIVITY_BAR))).clamp(0.0, 1.0)
    }

    /// Advances by `time_s`, at most a second, drawing on `pipe_l` litres of pipe at `pipe_bar`.
    pub fn step(&mut self, pipe_bar: &mut f64, pipe_l: f64, time_s: f64) {
        let wanted_bar = if let Some(valve) = &mut self.triple_valve {
            valve.step(*pipe_bar, self.auxiliary_bar, time_s);
            if valve.is_applied {
                // The reservoir is cut off from the pipe until the brake is released.
                return self.fill(self.lapped_bar(*pipe_bar), time_s);
            }
            0.0
        } else {
            self.wanted_bar(*pipe_bar)
        };
        if wanted_bar == 0.0 {
            let gap_bar = pipe_bar.min(RUNNING_BAR) - self.control_bar;
            self.control_bar = flushed(self.control_bar + gap_bar * time_s * (1.0 / CONTROL_LAG_S));
        }
        if self.cylinder_bar < wanted_bar {
            self.fill(wanted_bar, time_s);
        } else {
            let vented_bar = self.cylinder_bar * self.release_per_s * time_s;
            let lap_bar = (wanted_bar + wanted_bar.min(LAP_BAR)).min(self.cylinder_bar);
            self.cylinder_bar = (self.cylinder_bar - vented_bar).max(lap_bar);
        }
        // A check valve keeps the reservoir's air from going back.
        if *pipe_bar > self.auxiliary_bar {
            let l_per_bar = (self.auxiliary_l * self.recharge_per_s * time_s)
                .min(equalizing_l_per_bar(self.auxiliary_l, pipe_l));
            let air_l = (*pipe_bar - self.auxiliary_bar) * l_per_bar;
            self.auxiliary_bar += air_l / self.auxiliary_l;
            *pipe_bar -= air_l / pipe_l;
        }
    }

    fn fill(&mut self, wanted_bar: f64, time_s: f64) {
        let equalizing_l = (self.auxiliary_bar - self.cylinder_bar).max(0.0)
            * equalizing_l_per_bar(self.auxiliary_l, self.cylinder_l);
        let through = |per_s: f64, up_to_bar: f64| {
            (equalizing_l * (per_s * time_s).min(1.0))
                .min((up_to_bar - self.cylinder_bar) * self.cylinder_l)
        };
        let air_l = through(self.fill_per_s, wanted_bar)
            .max(through(self.inshot_per_s, wanted_bar.min(INSHOT_BAR)));
        self.cylinder_bar = (self.cylinder_bar + air_l / self.cylinder_l).min(wanted_bar);
        self.auxiliary_bar -= air_l / self.auxiliary_l;
    }

    /// Whether a triple valve keeps the pipe from making up its leaks.
    pub fn is_cut_off(&self) -> bool {
        self.triple_valve.is_some_and(|valve| valve.is_applied)
    }

    pub fn leak(&mut self, time_s: f64) {
        self.auxiliary_bar = leaked(self.auxiliary_bar, self.leak_bar_per_s, time_s);
        self.cylinder_bar = leaked(self.cylinder_bar, self.leak_bar_per_s, time_s);
    }
}

/// The pressure at which a charged auxiliary reservoir and an empty cylinder equalize.
pub(in crate::train) fn equalized_bar(auxiliary_l: f64, cylinder_l: f64) -> f64 {
    RUNNING_BAR * auxiliary_l / (auxiliary_l + cylinder_l)
}

/// Behind a triple valve the two volumes alone set the cylinder's pressure, so the reservoir is
/// matched to the cylinder. With a larger one the first step of the handle would give full force.
pub(in crate::train) fn working_auxiliary_l(vehicle: &Vehicle) -> f64 {
    let full_fall_bar = FULL_FALL_BAR.min(RUNNING_BAR - vehicle.cylinder_bar - SPARE_BAR);
    match vehicle.distributor {
        Release::Graduated => vehicle.auxiliary_l,
        Release::Direct => vehicle.cylinder_l * vehicle.cylinder_bar / full_fall_bar,
    }
}

/// The vehicle's steady-state brake force at rest, for this handle step.
pub(in crate::train) fn settled_force_n(vehicle: &Vehicle, brake: Brake) -> f64 {
    let distributor = Distributor::charged(vehicle, brake.pipe_bar());
    distributor.force_n(distributor.cylinder_bar)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::{STEP_S, vehicle::BrakeMode};

    /// When the cylinder first has air, as the pipe falls evenly by `fall_bar` and stays there.
    fn acts_after_s(vehicle: &Vehicle, fall_bar: f64, over_s: f64) -> Option<f64> {
        let mut distributor = Distributor::charged(vehicle, 5.0);
        (1..2400).map(|step| f64::from(step) * STEP_S).find(|time_s| {
            distributor.step(&mut (5.0 - fall_bar * (time_s / over_s).min(1.0)), 12.0, STEP_S);
            distributor.cylinder_bar > 0.0
        })
    }

    #[test]
    fn figure_for_sensitivity() {
        for brake_mode in [BrakeMode::Passenger, BrakeMode::Goods] {
            for distributor in [Release::Graduated, Release::Direct] {
                let vehicle = Vehicle { brake_mode, distributor, ..Vehicle::default() };
                let after_s = acts_after_s(&vehicle, 0.6, 6.0).unwrap();
                println!(
                    "{brake_mode:?}, {distributor:?}: acts {after_s:.2} s into a fall of 0.6 bar in 6 s"
                );
                assert!(after_s <= 1.2);
                assert_eq!(acts_after_s(&vehicle, 0.3, 60.0), None);
            }
        }
    }

    #[test]
    fn a_ripple_in_the_pipe_uses_no_air() {
        let mut it = Distributor::charged(&Vehicle::default(), 4.0);
        let before_bar = it.auxiliary_bar;
        for pipe_bar in [4.002, 4.0].repeat(1000) {
            it.step(&mut { pipe_bar }, 12.0, STEP_S);
        }
        assert_eq!(it.auxiliary_bar, before_bar);
    }

    #[test]
    fn applying_and_recharging_only_move_air() {
        let mut it = Distributor::charged(&Vehicle::default(), 5.0);
        let mut pipe_bar = 4.9;
        it.auxiliary_bar = 3.0;
        for _ in 0..4000 {
            it.step(&mut pipe_bar, 12.0, STEP_S);
        }
        let air_l = pipe_bar * 12.0 + it.auxiliary_bar * 80.0 + it.cylinder_bar * 7.0;
        assert!((air_l - (4.9 * 12.0 + 3.0 * 80.0)).abs() < 1e-9, "{air_l}");
        assert!((it.cylinder_bar - air_l / 99.0).abs() < 0.01, "{it:?}");
    }
}
