//! The built-in driver.
//!
//! An air brake is slow to apply and slower to release, so the driver plans ahead. Four times a
//! second it simulates handle positions on a rough model of the train, and picks the lightest one
//! that meets every target. The top brake steps are kept in reserve for errors in the model.

mod plan;
mod trial;

use std::sync::Arc;

use plan::{DrivingPlan, Target};
use trial::Trial;

use super::{Driver, LiveRun};
use crate::{
    base::KMH_PER_MPS,
    replay::{Action, AlarmState},
    syntax::SectionKind,
    train::{Brake, Power, STEP_S},
};

const STEPS_BETWEEN_DECISIONS: u64 = 5;
/// The handle position that braking is planned with.
const PLANNED_STEP: u8 = 7;
/// Power is applied, or the brake released, only if it can stay so for this long. This stops the
/// handles from chattering.
const MIN_HOLD_S: f64 = 4.0;
const REACTION_S: f64 = 1.0;
/// Power comes off this far under the limit.
const UNDER_LIMIT_MPS: f64 = 0.1;

#[derive(Clone)]
pub(crate) struct BuiltinDriver {
    plan: Arc<DrivingPlan>,
    targets: Vec<Target>,
    /// The step at which the next decision is due.
    next_decision: u64,
    power: Power,
    brake: Brake,
}

impl BuiltinDriver {
    pub fn new(live: &LiveRun) -> Self {
        Self {
            plan: DrivingPlan::new(live).into(),
            targets: Vec::new(),
            next_decision: 0,
            power: Power::OFF,
            brake: Brake::RELEASE,
        }
    }

    /// Forgets its last decision, which is stale after someone else has driven.
    pub fn resume(&mut self) {
        self.next_decision = 0;
    }

    fn decide(&mut self, live: &LiveRun) -> (Power, Brake) {
        let train = &live.options.train;
        let speed_mps = live.speed_mps();
        let is_held = speed_mps == 0.0 && live.stand_would_clear_signal();
        if is_held || live.dynamics().waits_for_air() || live.alarm() == Some(AlarmState::Braking) {
            return (Power::OFF, Brake::RELEASE);
        }
        let planned = handle(PLANNED_STEP);
        let reach_m = 1.5 * train.braking_distance_m(planned, speed_mps + 3.0, 0.0) + 100.0;
        self.plan.look_ahead(live, reach_m, &mut self.targets);
        let trial = Trial { live, targets: &self.targets };

        let ceiling_mps = ceiling_mps(live);
        let is_braking = live.brake() != Brake::RELEASE;
        let interval_s = STEPS_BETWEEN_DECISIONS as f64 * STEP_S;
        if speed_mps > ceiling_mps + UNDER_LIMIT_MPS
            && speed_mps - trial.release_loss_mps() > ceiling_mps
        {
            return (Power::OFF, trial.lightest_brake().max(planned));
        }
        // On a long train a release is still propagating when the next application begins.
        let release_s = MIN_HOLD_S.max(2.0 * train.brake_delay_s());
        let coast_s = if is_braking { release_s } else { interval_s };
        if speed_mps > 0.0 && !trial.meets(planned, Power::OFF, coast_s) {
            return (Power::OFF, trial.lightest_brake());
        }
        let (lead_s, slack) = if live.power() == Power::OFF {
            (if speed_mps > 1.0 { MIN_HOLD_S } else { 1.0 }, 0.975)
        } else {
            (2.0 * interval_s, 1.0)
        };
        let is_due_to_stand = self
            .targets
            .iter()
            .any(|target| target.arrived_m.is_some_and(|at_m| at_m <= live.at_m()));
        let pulls = !is_due_to_stand
            && speed_mps < ceiling_mps * slack
            && trial.meets(planned, Power::FULL, lead_s);
        (if pulls { Power::FULL } else { Power::OFF }, Brake::RELEASE)
    }

    /// Checked on every step, since cutting power cannot wait for the next decision.
    fn must_cut_power(&self, live: &LiveRun) -> bool {
        let speed_mps = live.speed_mps();
        let next_mps =
            speed_mps + live.options.train.acceleration_mps2(Power::FULL, speed_mps) * STEP_S;
        next_mps > ceiling_mps(live)
            || live.is_in(SectionKind::NoCurrent)
            || self.plan.gap_within(live.at_m(), next_mps * 2.0 * STEP_S)
    }
}

impl Driver for BuiltinDriver {
    fn poll(&mut self, live: &LiveRun) -> Option<Action> {
        if alarm_needs_answer(live) {
            return Some(Action::Acknowledge);
        }
        if live.section_action_pending(SectionKind::Horn) {
            return Some(Action::Horn);
        }
        if live.steps() >= self.next_decision {
            (self.power, self.brake) = self.decide(live);
            self.next_decision = live.steps() + STEPS_BETWEEN_DECISIONS;
        }
        if self.power != Power::OFF && self.must_cut_power(live) {
            self.power = Power::OFF;
        }
        let Self { power, brake, .. } = *self;
        let moves = [
            (power != live.power()).then_some(Action::Power(power)),
            (brake != live.brake()).then_some(Action::Brake(brake)),
        ];
        moves.into_iter().flatten().next()
    }
}

/// Whether an alarm has been lit for the reaction time, or has brought the train to a stand.
pub(super) fn alarm_needs_answer(live: &LiveRun) -> bool {
    let timings = &live.options.rules.timings;
    let reaction_s =
        REACTION_S.min(timings.shp_brake_s.min(timings.vigilance_brake_s) - 2.0 * STEP_S);
    match live.alarm() {
        Some(AlarmState::Braking) => live.speed_mps() == 0.0,
        Some(AlarmState::Lamp | AlarmState::Buzzer) => live.alarm_age_s() >= reaction_s,
        None => false,
    }
}

fn handle(step: u8) -> Brake {
    Brake::new(step).unwrap_or(Brake::EMERGENCY)
}

fn under(limit_mps: f64) -> f64 {
    limit_mps - UNDER_LIMIT_MPS.min(limit_mps / 20.0)
}

/// The highest speed that the driver allows itself here.
fn ceiling_mps(live: &LiveRun) -> f64 {
    let limit_kmh = live.limit_kmh().min(live.options.train.top_speed_kmh());
    under(
        live.ordered_kmh().map_or(limit_kmh, |ordered_kmh| ordered_kmh.min(limit_kmh))
            / KMH_PER_MPS,
    )
}
