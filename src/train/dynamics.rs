//! The running state of a train's traction and air.

use std::sync::Arc;

use super::{AirState, Brake, BrakeModel, Independent, Power, Train, air::Air, consist::Consist};

#[derive(Clone, Debug)]
pub(crate) struct Dynamics {
    consist: Arc<Consist>,
    model: BrakeModel,
    air: Air,
    waits_for_air: bool,
}

impl Dynamics {
    /// `air` overrides the train file's state for the train, but not a vehicle's own.
    pub fn new(train: &Train, model: BrakeModel, air: Option<AirState>) -> Self {
        let consist = Arc::clone(&train.consist);
        let air = Air::at_start(&consist, air.unwrap_or(consist.air_state));
        Self { consist, model, waits_for_air: !air.is_charged(), air }
    }

    /// Moves the independent brake's handle, which stays there for the steps that follow.
    pub fn set_independent(&mut self, handle: Independent) {
        self.air.independent.handle = handle;
    }

    /// Whether the train has an independent brake, and its handle is out of release.
    pub fn is_independent_applied(&self) -> bool {
        self.air.independent.is_applied()
    }

    /// Advances the air by [`STEP_S`](super::STEP_S), and gives the acceleration over that step.
    ///
    /// Brakes and resistance count in full even at rest: the caller keeps the speed from going
    /// below zero. An emergency application cuts traction.
    pub fn step(&mut self, power: Power, brake: Brake, speed_mps: f64) -> f64 {
        self.air.step(self.model, brake);
        self.waits_for_air = self.waits_for_air && !self.air.is_charged();
        let cut = self.waits_for_air || brake == Brake::EMERGENCY;
        let power = if cut { Power::OFF } else { power };
        self.consist.traction_mps2(power, speed_mps) - self.deceleration_mps2(speed_mps)
    }

    /// Gauge pressure. Vehicles count from 0 at the front; an index out of range gives 0.
    pub fn pipe_bar(&self, vehicle: usize) -> f64 {
        self.air.pipe_bar(vehicle)
    }

    /// Gauge pressure. Vehicles count from 0 at the front; an index out of range gives 0.
    pub fn cylinder_bar(&self, vehicle: usize) -> f64 {
        self.air.cylinder_bar(vehicle)
    }

    /// The deceleration at this speed from resistance and the current cylinder pressures.
    pub fn deceleration_mps2(&self, speed_mps: f64) -> f64 {
        self.consist.slowing_mps2(self.air.brake_force_n(), speed_mps)
    }

    /// The steady deceleration that `brake` would give after `release_s` in release. A direct-release
    /// brake gives less than when it is charged, if it was used a short time ago.
    pub fn attainable_mps2(&self, brake: Brake, release_s: f64, speed_mps: f64) -> f64 {
        let force_n = if self.consist.has_direct_release {
            self.air.attainable_force_n(brake, release_s)
        } else {
            self.consist.settled_brake_n(brake)
        };
        self.consist.slowing_mps2(force_n, speed_mps)
    }

    /// Whether traction is locked out because the brake has not yet been charged in this run.
    pub fn waits_for_air(&self) -> bool {
        self.waits_for_air
    }
}
