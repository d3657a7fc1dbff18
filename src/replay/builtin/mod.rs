//! The built-in driver.
//!
//! An air brake bites late and lets go later still, so the driver does not react: four times a
//! second it tries handle positions ahead on a rough model of the train, and takes the lightest one
//! that meets every target. It keeps the top steps in reserve for where the model is wrong.

mod plan;

use plan::{Plan, Target};

use super::{Action, AlarmState, Driver, Simulation};
use crate::{
    base::KMH_PER_MPS,
    syntax::SectionKind,
    train::{Brake, Power, STEP_S},
};

const STEPS_BETWEEN_DECISIONS: u64 = 5;
/// The handle position that braking is planned with.
const PLANNED_STEP: u8 = 7;
const REACTION_S: f64 = 1.0;
/// Power comes off this far under the limit.
const UNDER_LIMIT_MPS: f64 = 0.1;

pub(crate) struct BuiltinDriver {
    plan: Plan,
    targets: Vec<Target>,
    /// What was last decided, and before which step.
    decided: (Option<u64>, Power, Brake),
}

impl BuiltinDriver {
    pub fn new(simulation: &Simulation) -> Self {
        Self {
            plan: Plan::new(simulation.world),
            targets: Vec::new(),
            decided: (None, Power::OFF, Brake::RELEASE),
        }
    }

    fn decide(&mut self, simulation: &Simulation) -> (Power, Brake) {
        let train = &simulation.options.train;
        let speed_mps = simulation.speed_mps();
        let is_held = speed_mps == 0.0 && simulation.stand_would_clear_signal();
        if is_held
            || simulation.dynamics().waits_for_air()
            || simulation.alarm() == Some(AlarmState::Braking)
        {
            return (Power::OFF, Brake::RELEASE);
        }
        let planned = handle(PLANNED_STEP);
        let reach_m = 1.5 * train.braking_distance_m(planned, speed_mps + 3.0, 0.0) + 100.0;
        self.plan.look_ahead(simulation, reach_m, &mut self.targets);
        let trial = Trial { simulation, targets: &self.targets };

        let ceiling_mps = ceiling_mps(simulation);
        let is_braking = simulation.brake() != Brake::RELEASE;
        let interval_s = STEPS_BETWEEN_DECISIONS as f64 * STEP_S;
        if speed_mps > ceiling_mps + UNDER_LIMIT_MPS
            && speed_mps - trial.release_loss_mps() > ceiling_mps
        {
            return (Power::OFF, trial.lightest_brake().max(planned));
        }
        if speed_mps > 0.0 && (is_braking || !trial.meets(planned, Power::OFF, interval_s)) {
            return (Power::OFF, trial.lightest_brake());
        }
        // Power goes on only when it can stay on for a while, or the controller would chatter.
        let (lead_s, slack) = if simulation.power() == Power::OFF {
            (if speed_mps > 1.0 { 4.0 } else { 1.0 }, 0.975)
        } else {
            (2.0 * interval_s, 1.0)
        };
        let pulls = speed_mps < ceiling_mps * slack && trial.meets(planned, Power::FULL, lead_s);
        (if pulls { Power::FULL } else { Power::OFF }, Brake::RELEASE)
    }

    /// What cannot wait for the next decision.
    fn must_cut_power(&self, simulation: &Simulation) -> bool {
        let speed_mps = simulation.speed_mps();
        let next_mps =
            speed_mps + simulation.options.train.acceleration_mps2(Power::FULL, speed_mps) * STEP_S;
        next_mps > ceiling_mps(simulation)
            || simulation.is_in(SectionKind::NoCurrent)
            || self.plan.gap_within(simulation.at_m(), next_mps * 2.0 * STEP_S)
    }
}

impl Driver for BuiltinDriver {
    fn poll(&mut self, simulation: &Simulation) -> Option<Action> {
        let timings = &simulation.options.rules.timings;
        let reaction_s =
            REACTION_S.min(timings.shp_brake_s.min(timings.vigilance_brake_s) - 2.0 * STEP_S);
        match simulation.alarm() {
            Some(AlarmState::Braking) if simulation.speed_mps() == 0.0 => {
                return Some(Action::Acknowledge);
            }
            Some(AlarmState::Lamp | AlarmState::Buzzer)
                if simulation.alarm_age_s() >= reaction_s =>
            {
                return Some(Action::Acknowledge);
            }
            _ if simulation.owes(SectionKind::Horn) => return Some(Action::Horn),
            _ => {}
        }
        if self.decided.0.is_none_or(|step| simulation.steps() >= step + STEPS_BETWEEN_DECISIONS) {
            let (power, brake) = self.decide(simulation);
            self.decided = (Some(simulation.steps()), power, brake);
        }
        if self.decided.1 != Power::OFF && self.must_cut_power(simulation) {
            self.decided.1 = Power::OFF;
        }
        let (_, power, brake) = self.decided;
        let moves = [
            (power != simulation.power()).then_some(Action::Power(power)),
            (brake != simulation.brake()).then_some(Action::Brake(brake)),
        ];
        moves.into_iter().flatten().next()
    }
}

fn handle(step: u8) -> Brake {
    Brake::new(step).unwrap_or(Brake::EMERGENCY)
}

fn under(limit_mps: f64) -> f64 {
    limit_mps - UNDER_LIMIT_MPS.min(limit_mps / 20.0)
}

/// The most that the driver will run at here.
fn ceiling_mps(simulation: &Simulation) -> f64 {
    let limit_kmh = simulation.limit_kmh().min(simulation.options.train.top_speed_kmh());
    under(
        simulation.ordered_kmh().map_or(limit_kmh, |ordered_kmh| ordered_kmh.min(limit_kmh))
            / KMH_PER_MPS,
    )
}

/// Trying a handle position ahead, with the brake as a first-order lag.
struct Trial<'a> {
    simulation: &'a Simulation<'a>,
    targets: &'a [Target],
}

impl Trial<'_> {
    /// The brake lets go more slowly than it bites. Counting on less than the truth is the safe side.
    const RELEASE_LAGS: f64 = 1.5;

    fn lightest_brake(&self) -> Brake {
        let service = (0..=Brake::FULL_SERVICE.step())
            .map(handle)
            .find(|&brake| self.meets(brake, Power::OFF, 0.0));
        service.unwrap_or_else(|| {
            let overruns = !self.holds(Brake::FULL_SERVICE, Power::OFF, 0.0, |target| {
                if target.speed_mps == 0.0 { target.latest_m } else { f64::INFINITY }
            });
            if overruns { Brake::EMERGENCY } else { Brake::FULL_SERVICE }
        })
    }

    /// The speed that the brake will still take off if it is released now.
    fn release_loss_mps(&self) -> f64 {
        let (train, speed_mps) = (&self.simulation.options.train, self.simulation.speed_mps());
        let braking_mps2 = self.simulation.dynamics().deceleration_mps2(speed_mps)
            - train.deceleration_mps2(Brake::RELEASE, speed_mps);
        braking_mps2 * train.brake_delay_s() * Self::RELEASE_LAGS
    }

    /// Whether running on for `lead_s` with `power`, and then holding `brake`, meets every target.
    fn meets(&self, brake: Brake, power: Power, lead_s: f64) -> bool {
        self.holds(brake, power, lead_s, |target| target.at_m)
    }

    fn holds(
        &self,
        brake: Brake,
        power: Power,
        lead_s: f64,
        deadline_m: impl Fn(&Target) -> f64,
    ) -> bool {
        let train = &self.simulation.options.train;
        let now_mps = self.simulation.speed_mps();
        let mut speed_mps = now_mps + train.acceleration_mps2(power, now_mps).max(0.0) * lead_s;
        let mut at_m = self.simulation.at_m() + speed_mps * lead_s;
        // The brake's force as a share of full service, which unlike the force does not change with speed.
        let forces = |speed_mps| {
            let coasting = train.deceleration_mps2(Brake::RELEASE, speed_mps);
            (
                coasting,
                (train.deceleration_mps2(Brake::FULL_SERVICE, speed_mps) - coasting).max(1e-9),
            )
        };
        let (coasting, full) = forces(now_mps);
        let mut share = (self.simulation.dynamics().deceleration_mps2(now_mps) - coasting) / full;
        let wanted = (train.deceleration_mps2(brake, now_mps) - coasting) / full;
        let lag_s = train.brake_delay_s() * if wanted < share { Self::RELEASE_LAGS } else { 1.0 };
        let mut slice_s: f64 = 0.2;
        for target in self.targets {
            let (deadline_m, allowed_mps) = (deadline_m(target), under(target.speed_mps));
            while deadline_m.is_finite() && speed_mps > allowed_mps {
                if at_m >= deadline_m {
                    return false;
                }
                // Short slices while the brake builds up, and ending on the target.
                let step_s = slice_s.min((deadline_m - at_m) / speed_mps + 1e-3);
                let later = share + (wanted - share) * step_s / (lag_s + step_s / 2.0).max(step_s);
                let (coasting, full) = forces(speed_mps);
                let loss_mps = (coasting + full * (share + later) / 2.0) * step_s;
                let moving_s = step_s * (speed_mps / loss_mps).min(1.0);
                let slower_mps = (speed_mps - loss_mps).max(0.0);
                at_m += (speed_mps + slower_mps) / 2.0 * moving_s;
                (speed_mps, share, slice_s) = (slower_mps, later, slice_s * 1.15);
            }
        }
        true
    }
}
