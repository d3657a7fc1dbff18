//! One vehicle's figures, with the reference vehicle as their defaults.

use std::sync::Arc;

use super::AirState;

/// Which chokes the distributor uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BrakeMode {
    /// P: quick.
    Passenger,
    /// G: slow, so that the rear of a long train does not run into the front.
    Goods,
}

/// What the distributor does when the pipe's pressure rises again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Release {
    /// It lets the brake go in proportion.
    Graduated,
    /// It lets the brake go wholly, as a triple valve does.
    Direct,
}

/// A hose or a cable between vehicles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Coupling {
    /// `tm`
    BrakePipe,
    /// `pm`, which joins main reservoirs.
    FeedPipe,
    /// `mvt`, the line of the independent brake.
    IndependentLine,
    /// Any other, by its name in lower case. It carries nothing that is simulated.
    Other(Arc<str>),
}

impl Coupling {
    pub fn named(name: &str) -> Self {
        match name.trim().to_lowercase().as_str() {
            "tm" => Self::BrakePipe,
            "pm" => Self::FeedPipe,
            "mvt" => Self::IndependentLine,
            other => Self::Other(other.into()),
        }
    }
}

/// The fields are named as the keys of a train file, which docs/brakes.md describes.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Vehicle {
    pub length_m: f64,
    pub mass_t: f64,
    pub rotating_mass_t: f64,
    pub top_speed_kmh: f64,
    pub rolling_n_per_t: f64,
    pub drag_kg_per_m: f64,
    pub power_kw: f64,
    pub tractive_force_kn: f64,
    pub brake_mode: BrakeMode,
    pub distributor: Release,
    pub brake_force_kn: f64,
    pub fill_s: Option<f64>,
    pub release_s: Option<f64>,
    pub cylinder_bar: f64,
    pub cylinder_l: f64,
    pub auxiliary_l: f64,
    pub main_reservoir_l: f64,
    pub compressor_l_per_min: f64,
    pub pipe_leak_bar_per_min: f64,
    pub reservoir_leak_bar_per_h: f64,
    pub couplings: Vec<Coupling>,
    pub closed_front_cocks: Vec<Coupling>,
    pub closed_rear_cocks: Vec<Coupling>,
    pub air_state: Option<AirState>,
}

impl Default for Vehicle {
    /// An unpowered four-axle vehicle. Stored train files rely on these figures.
    fn default() -> Self {
        Self {
            length_m: 15.0,
            mass_t: 40.0,
            rotating_mass_t: 1.5,
            top_speed_kmh: 120.0,
            rolling_n_per_t: 15.0,
            drag_kg_per_m: 1.0,
            power_kw: 0.0,
            tractive_force_kn: 0.0,
            brake_mode: BrakeMode::Passenger,
            distributor: Release::Graduated,
            brake_force_kn: 80.0,
            fill_s: None,
            release_s: None,
            cylinder_bar: 3.8,
            cylinder_l: 7.0,
            auxiliary_l: 80.0,
            main_reservoir_l: 0.0,
            compressor_l_per_min: 0.0,
            pipe_leak_bar_per_min: 0.1,
            reservoir_leak_bar_per_h: 0.5,
            couplings: vec![Coupling::BrakePipe],
            closed_front_cocks: Vec::new(),
            closed_rear_cocks: Vec::new(),
            air_state: None,
        }
    }
}

impl Vehicle {
    /// The times that the distributor's chokes are sized for: to fill, and to release.
    pub fn timings_s(&self) -> (f64, f64) {
        let (fill_s, release_s) = match self.brake_mode {
            BrakeMode::Passenger => (3.4, 17.0),
            BrakeMode::Goods => (22.0, 48.0),
        };
        (self.fill_s.unwrap_or(fill_s), self.release_s.unwrap_or(release_s))
    }

    /// Whether air passes to the next vehicle: both have this hose, and both cocks are open.
    pub fn joins(&self, behind: &Self, coupling: &Coupling) -> bool {
        self.couplings.contains(coupling)
            && behind.couplings.contains(coupling)
            && !self.closed_rear_cocks.contains(coupling)
            && !behind.closed_front_cocks.contains(coupling)
    }
}
