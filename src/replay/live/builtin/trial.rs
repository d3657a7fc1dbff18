//! Predicts the effect of a handle position, using a rough model of the brake.

use super::{Target, handle, under};
use crate::{
    replay::LiveRun,
    train::{Brake, Power},
};

/// The release time as a multiple of the application delay. Underestimating it is the safe error.
const RELEASE_LAGS: f64 = 1.5;
/// The fraction of a full application that is spent bringing the blocks to the wheels.
const SLACK: f64 = 0.2;
/// Hysteresis: the brake is eased only with this much running time to spare, so that it does not
/// hunt.
const EASING_MARGIN_S: f64 = 0.3;

pub(super) struct Trial<'a> {
    pub live: &'a LiveRun,
    pub targets: &'a [Target],
}

impl Trial<'_> {
    pub fn lightest_brake(&self) -> Brake {
        // Easing a direct-release brake would let it go altogether, and waste its air.
        let cannot_ease = self.live.options.train.has_direct_release();
        let lightest =
            if cannot_ease { self.live.brake().min(Brake::FULL_SERVICE).step() } else { 0 };
        let service = (lightest..=Brake::FULL_SERVICE.step()).map(handle).find(|&brake| {
            let margin_s = if brake < self.live.brake() { EASING_MARGIN_S } else { 0.0 };
            let margin_m = margin_s * self.live.speed_mps();
            self.holds(brake, Power::OFF, 0.0, |target| target.at_m - margin_m)
        });
        service.unwrap_or_else(|| {
            let overruns = !self.holds(Brake::FULL_SERVICE, Power::OFF, 0.0, |target| {
                if target.speed_mps == 0.0 { target.latest_m } else { f64::INFINITY }
            });
            if overruns { Brake::EMERGENCY } else { Brake::FULL_SERVICE }
        })
    }

    /// The speed that will still be lost if the brake is released now.
    pub fn release_loss_mps(&self) -> f64 {
        let (train, speed_mps) = (&self.live.options.train, self.live.speed_mps());
        let braking_mps2 = self.live.dynamics().deceleration_mps2(speed_mps)
            - train.deceleration_mps2(Brake::RELEASE, speed_mps);
        braking_mps2 * train.brake_delay_s() * RELEASE_LAGS
    }

    /// Whether `lead_s` in release with `power`, and then holding `brake`, meets every target.
    pub fn meets(&self, brake: Brake, power: Power, lead_s: f64) -> bool {
        self.holds(brake, power, lead_s, |target| target.at_m)
    }

    fn holds(
        &self,
        brake: Brake,
        power: Power,
        mut lead_s: f64,
        deadline_m: impl Fn(&Target) -> f64,
    ) -> bool {
        let train = &self.live.options.train;
        let (mut at_m, mut speed_mps) = (self.live.at_m(), self.live.speed_mps());
        // Track the brake force as a fraction of full service, which is independent of speed.
        let forces = |speed_mps| {
            let coasting = train.deceleration_mps2(Brake::RELEASE, speed_mps);
            let full = train.deceleration_mps2(Brake::FULL_SERVICE, speed_mps) - coasting;
            (coasting, full.max(1e-9))
        };
        let (coasting, full) = forces(speed_mps);
        let mut share = (self.live.dynamics().deceleration_mps2(speed_mps) - coasting) / full;
        // Pressure left in the cylinders after a release does not speed up the next application.
        let pipe_bar = self.live.dynamics().pipe_bar(0);
        let fall = (Brake::RELEASE.pipe_bar() - pipe_bar)
            / (Brake::RELEASE.pipe_bar() - Brake::FULL_SERVICE.pipe_bar());
        let mut applied = share.min(fall * (1.0 + SLACK) - SLACK);
        let held_mps2 = self.live.dynamics().attainable_mps2(brake, lead_s, speed_mps);
        let held_share = (held_mps2 - coasting) / full;
        let pull_mps2 = train.acceleration_mps2(power, speed_mps) + coasting;
        let delay_s = train.brake_delay_s();
        // Time steps start short, while the brake builds up, and end at a target or when `lead_s`
        // runs out.
        let mut slice_s: f64 = 0.2;
        for target in self.targets {
            let (deadline_m, allowed_mps) = (deadline_m(target), under(target.speed_mps));
            while deadline_m.is_finite()
                && (speed_mps > allowed_mps || (lead_s > 0.0 && at_m < deadline_m))
            {
                if at_m >= deadline_m {
                    return false;
                }
                let (longest_s, wanted, pull_mps2) = if lead_s > 0.0 {
                    (lead_s, -SLACK, pull_mps2)
                } else {
                    (slice_s, held_share, 0.0)
                };
                let step_s = longest_s.min((deadline_m - at_m) / speed_mps + 1e-3);
                // A linear ramp over twice the dead time is equivalent to the dead time.
                applied = wanted.min(applied + step_s / (2.0 * delay_s));
                let fresh = applied.max(0.0);
                let later =
                    fresh + (share - fresh).max(0.0) / (1.0 + step_s / (delay_s * RELEASE_LAGS));
                let (coasting, full) = forces(speed_mps);
                let loss_mps = (coasting + full * (share + later) / 2.0 - pull_mps2) * step_s;
                let moving_s =
                    if loss_mps > speed_mps { step_s * speed_mps / loss_mps } else { step_s };
                let next_mps = (speed_mps - loss_mps).max(0.0);
                at_m += (speed_mps + next_mps) / 2.0 * moving_s;
                (speed_mps, share, lead_s) = (next_mps, later, lead_s - step_s);
                slice_s *= 1.15;
            }
        }
        true
    }
}
