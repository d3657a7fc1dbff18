//! The train's movement within one step, at constant acceleration.

use crate::train::STEP_S;

/// A place that rounding leaves this far ahead is reached.
pub(super) const SAME_PLACE_M: f64 = 1e-7;

/// Where the train is at some time, and how fast.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct State {
    pub time_s: f64,
    pub at_m: f64,
    pub speed_mps: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Motion {
    from: State,
    acceleration_mps2: f64,
    /// Less than the step if the train comes to rest in it: a brake does not push backwards.
    moving_s: f64,
}

impl Motion {
    pub fn new(from: State, acceleration_mps2: f64) -> Self {
        let stops = from.speed_mps + acceleration_mps2 * STEP_S < 0.0;
        Self {
            from,
            acceleration_mps2,
            moving_s: if stops { from.speed_mps / -acceleration_mps2 } else { f64::INFINITY },
        }
    }

    pub fn at_time(&self, time_s: f64) -> State {
        let elapsed_s = (time_s - self.from.time_s).max(0.0);
        let (moved_s, speed_mps) = if elapsed_s < self.moving_s {
            (elapsed_s, (self.from.speed_mps + self.acceleration_mps2 * elapsed_s).max(0.0))
        } else {
            (self.moving_s, 0.0)
        };
        State {
            time_s,
            at_m: self.from.at_m + (self.from.speed_mps + speed_mps) / 2.0 * moved_s,
            speed_mps,
        }
    }

    /// When the train reaches a place that it does reach in this step.
    pub fn at_place(&self, at_m: f64) -> State {
        let distance_m = (at_m - self.from.at_m).max(0.0);
        let speed_mps = (self.from.speed_mps.powi(2) + 2.0 * self.acceleration_mps2 * distance_m)
            .max(0.0)
            .sqrt();
        let elapsed_s = if distance_m > 0.0 {
            (2.0 * distance_m / (self.from.speed_mps + speed_mps)).min(STEP_S)
        } else {
            0.0
        };
        State { time_s: self.from.time_s + elapsed_s, at_m, speed_mps }
    }

    /// When the train comes to rest, if it was moving and does.
    pub fn rest(&self) -> Option<State> {
        (self.from.speed_mps > 0.0 && self.moving_s.is_finite())
            .then(|| State { speed_mps: 0.0, ..self.at_time(self.from.time_s + self.moving_s) })
    }
}
