//! A train in the few figures that another simulator takes.

use super::{Power, Train, vehicle::Vehicle};

pub(crate) struct Figures {
    /// How many vehicles are powered and how many are not, each with their mean mass in tonnes.
    pub motors_and_trailers: [(usize, f64); 2],
    pub is_front_powered: bool,
    pub rolling_n_per_t: f64,
    /// Of the first vehicle, and the mean of the others.
    pub drag_kg_per_m: [f64; 2],
}

impl Train {
    pub(crate) fn figures(&self) -> Figures {
        let vehicles = &self.consist.vehicles;
        let is_powered = |vehicle: &Vehicle| vehicle.power_kw > 0.0;
        let motors_and_trailers = [true, false].map(|wanted| {
            let own = vehicles.iter().filter(|it| is_powered(it) == wanted);
            let count = own.clone().count();
            (count, own.map(|it| it.mass_t).sum::<f64>() / count.max(1) as f64)
        });
        let others_drag = vehicles[1..].iter().map(|it| it.drag_kg_per_m).sum::<f64>();
        Figures {
            motors_and_trailers,
            is_front_powered: is_powered(&vehicles[0]),
            rolling_n_per_t: self.consist.rolling_n
                / vehicles.iter().map(|it| it.mass_t).sum::<f64>(),
            drag_kg_per_m: [
                vehicles[0].drag_kg_per_m,
                others_drag / (vehicles.len() - 1).max(1) as f64,
            ],
        }
    }

    /// The acceleration from traction at rest, and the speed in m/s past which the power is constant.
    pub(crate) fn traction_curve(&self, power: Power) -> (f64, f64) {
        let consist = &self.consist;
        let force_n = consist.tractive_force_n * power.force_share();
        (consist.traction_mps2(power, 0.0), consist.power_w * power.power_share() / force_n)
    }
}
