//! The vehicles taken together, and the forces on them as one mass.

use super::{
    AirState, Brake, Power,
    vehicle::{Coupling, Release, Vehicle},
};
use crate::base::KMH_PER_MPS;

/// Traction fades over this last part of the top speed, so that it settles rather than chatters.
const FADE_KMH: f64 = 0.5;

#[derive(Debug, PartialEq)]
pub(super) struct Consist {
    pub name: String,
    /// From the front, where the driver's valve is. Never empty.
    pub vehicles: Vec<Vehicle>,
    pub pipe_diameter_mm: f64,
    pub air_state: AirState,
    pub top_speed_kmh: f64,
    /// With the allowance for rotating parts.
    inertia_kg: f64,
    pub rolling_n: f64,
    drag_kg_per_m: f64,

    pub power_w: f64,
    pub tractive_force_n: f64,
    settled_brake_n: [f64; Brake::STEPS],
    /// Whether the handle reaches any direct-release distributor.
    pub has_direct_release: bool,
}

impl Consist {
    pub fn new(
        name: String,
        vehicles: Vec<Vehicle>,
        pipe_diameter_mm: f64,
        air_state: AirState,
        settled_force_n: fn(&Vehicle, Brake) -> f64,
    ) -> Self {
        let sum = |each: fn(&Vehicle) -> f64| vehicles.iter().map(each).sum::<f64>();
        let braked = leading(&vehicles, Coupling::BrakePipe);
        let settled_brake_n = std::array::from_fn(|step| {
            let brake = Brake::new(step as u8).unwrap_or_default();
            braked.iter().map(|vehicle| settled_force_n(vehicle, brake)).sum()
        });
        Self {
            name,
            pipe_diameter_mm,
            air_state,
            top_speed_kmh: vehicles.iter().map(|v| v.top_speed_kmh).fold(f64::MAX, f64::min),
            inertia_kg: sum(|v| v.mass_t + v.rotating_mass_t) * 1e3,
            rolling_n: sum(|v| v.mass_t * v.rolling_n_per_t),
            drag_kg_per_m: sum(|v| v.drag_kg_per_m),
            power_w: sum(|v| v.power_kw) * 1e3,
            tractive_force_n: sum(|v| v.tractive_force_kn) * 1e3,
            settled_brake_n,
            has_direct_release: braked.iter().any(|v| v.distributor == Release::Direct),
            vehicles,
        }
    }

    /// The vehicles that this pipe joins to the driver's valve.
    pub fn reached_by(&self, coupling: Coupling) -> &[Vehicle] {
        leading(&self.vehicles, coupling)
    }

    /// The vehicles that the independent brake acts on. There are none unless the first has its line.
    pub fn independently_braked(&self) -> &[Vehicle] {
        let has_valve = self.vehicles[0].couplings.contains(&Coupling::IndependentLine);
        if has_valve { self.reached_by(Coupling::IndependentLine) } else { &[] }
    }

    /// The index of the vehicle at which the brake pipe ends early for want of a hose. A pipe that
    /// ends at a closed cock gives `None`.
    pub fn missing_brake_hose(&self) -> Option<usize> {
        let reached = self.reached_by(Coupling::BrakePipe).len();
        let pair = self.vehicles.get(reached - 1..=reached)?;
        let lacking = pair.iter().position(|v| !v.couplings.contains(&Coupling::BrakePipe))?;
        Some(reached - 1 + lacking)
    }

    /// The steady-state brake force at rest, for this handle step.
    pub fn settled_brake_n(&self, brake: Brake) -> f64 {
        self.settled_brake_n[usize::from(brake.step())]
    }

    /// A constant force at first, then a constant power.
    pub fn traction_mps2(&self, power: Power, speed_mps: f64) -> f64 {
        let speed_mps = speed_mps.max(1e-3);
        let force_n = (self.tractive_force_n * power.force_share())
            .min(self.power_w * power.power_share() / speed_mps);
        let fade = ((self.top_speed_kmh - speed_mps * KMH_PER_MPS) / FADE_KMH).clamp(0.0, 1.0);
        force_n * fade / self.inertia_kg
    }

    /// The deceleration from running resistance and from brakes whose force at rest is `brake_n`.
    pub fn slowing_mps2(&self, brake_n: f64, speed_mps: f64) -> f64 {
        let speed_mps = speed_mps.max(0.0);
        // Cast-iron blocks grip less the faster the wheel turns: (v + 100) / (5v + 100).
        let friction = 0.2 + 80.0 / (5.0 * speed_mps * KMH_PER_MPS + 100.0);
        let resistance_n = self.rolling_n + self.drag_kg_per_m * speed_mps * speed_mps;
        (brake_n * friction + resistance_n) / self.inertia_kg
    }
}

fn leading(vehicles: &[Vehicle], coupling: Coupling) -> &[Vehicle] {
    vehicles.chunk_by(|ahead, behind| ahead.joins(behind, &coupling)).next().unwrap_or_default()
}
