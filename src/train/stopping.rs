//! Estimates braking distances without simulating the air each time.
//!
//! A dead time followed by full force greatly overestimates the distance for a slow goods train,
//! which stops before its cylinders are full. The air does not depend on the speed, so the force
//! build-up is simulated once for each handle step, and a distance is a short integration over it.

use super::{AirState, Brake, BrakeModel, STEP_S, air::Air, consist::Consist};

const STAGES: usize = 14;
/// The build-up counts as complete at this fraction of the steady-state force.
const BUILT_UP: f64 = 0.995;
const LONGEST_BUILD_UP_S: f64 = 240.0;
const SPEED_BANDS: usize = 12;
/// A safety factor that covers the error of the coarse integration.
const MARGIN: f64 = 1.03;

#[derive(Clone, Copy, Debug, Default)]
struct Stage {
    duration_s: f64,
    mean_force_n: f64,
}

/// How the train's brake force rises once the handle has left release.
#[derive(Debug)]
pub(super) struct BuildUp {
    stages: [Stage; STAGES],
    final_force_n: f64,
}

impl BuildUp {
    pub fn measure(consist: &Consist, brake: Brake) -> Self {
        let mut air = Air::standing(consist, AirState::default().readiness);
        let mut forces_n = Vec::new();
        let mut final_force_n = 0.0;
        while final_force_n < BUILT_UP * consist.settled_brake_n(brake)
            && (forces_n.len() as f64) * STEP_S < LONGEST_BUILD_UP_S
        {
            air.step(BrakeModel::Full, brake);
            final_force_n = air.brake_force_n();
            forces_n.push(final_force_n);
        }
        // The early stages are the shortest, since a slow train stops within them.
        let boundary = |stage: usize| forces_n.len() * stage.pow(2) / STAGES.pow(2);
        let stages = std::array::from_fn(|stage| {
            let part = &forces_n[boundary(stage)..boundary(stage + 1)];
            Stage {
                duration_s: part.len() as f64 * STEP_S,
                mean_force_n: part.iter().sum::<f64>() / part.len().max(1) as f64,
            }
        });
        Self { stages, final_force_n }
    }

    /// The equivalent dead time: the delay after which an instant rise to full force has the same
    /// effect.
    pub fn dead_time_s(&self) -> f64 {
        let lost = |stage: &Stage| 1.0 - stage.mean_force_n / self.final_force_n.max(1.0);
        self.stages.iter().map(|stage| stage.duration_s * lost(stage)).sum()
    }

    pub fn distance_m(&self, consist: &Consist, from_mps: f64, to_mps: f64) -> f64 {
        let to_mps = to_mps.max(0.0);
        let mut speed_mps = from_mps.max(0.0);
        if speed_mps <= to_mps {
            return 0.0;
        }
        // The handle may move just after a step has begun.
        let mut distance_m = speed_mps * STEP_S;
        for &Stage { duration_s, mean_force_n } in &self.stages {
            let loss_at = |speed_mps| consist.slowing_mps2(mean_force_n, speed_mps) * duration_s;
            let halfway_mps = (speed_mps - loss_at(speed_mps) / 2.0).max(to_mps);
            let next_mps = speed_mps - loss_at(halfway_mps);
            if next_mps <= to_mps {
                return MARGIN * (distance_m + steady_m(consist, mean_force_n, speed_mps, to_mps));
            }
            distance_m += (speed_mps + next_mps) / 2.0 * duration_s;
            speed_mps = next_mps;
        }
        MARGIN * (distance_m + steady_m(consist, self.final_force_n, speed_mps, to_mps))
    }
}

/// The integral of v / a over the speed, for a brake force that no longer changes.
fn steady_m(consist: &Consist, force_n: f64, from_mps: f64, to_mps: f64) -> f64 {
    // The cap is far above any real speed, and keeps the squares finite.
    let band_mps = (from_mps - to_mps).min(1e6) / SPEED_BANDS as f64;
    (0..SPEED_BANDS)
        .map(|band| to_mps + (band as f64 + 0.5) * band_mps)
        .map(|speed_mps| speed_mps * band_mps / consist.slowing_mps2(force_n, speed_mps))
        .sum()
}
