//! Gas flow along the brake pipe, by MacCormack's method.
//!
//! With the pressure p standing for the density and q = p·u for the flow, mass and momentum give
//!
//! ```text
//! ∂p/∂t + ∂q/∂x = 0        ∂q/∂t + ∂(q²/p + c²p)/∂x = -friction·q
//! ```
//!
//! The scheme is written as fluxes through the faces between cells, so that cells of unequal length
//! conserve air exactly. Friction is implicit, since in an emergency it acts faster than a step.

use super::gas::{ATMOSPHERE_BAR, flushed, litres_per_metre};

const SOUND_MPS: f64 = 343.0;
/// The flow speed is clamped to this, so that no wave crosses a whole cell in a step.
const FASTEST_FLOW_MPS: f64 = 0.8 * SOUND_MPS;
/// Darcy's factor for steel pipe and hoses.
const TURBULENT_FRICTION: f64 = 0.02;
/// The kinematic viscosity of air at running pressure.
const VISCOSITY_M2_PER_S: f64 = 3e-6;

/// A length of pipe with one pressure.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub length_m: f64,
    pub bar: f64,
    /// Absolute pressure times speed, positive to the rear.
    flow: f64,
}

impl Cell {
    pub fn still(length_m: f64, bar: f64) -> Self {
        Self { length_m, bar, flow: 0.0 }
    }

    pub fn stop(&mut self) {
        self.flow = 0.0;
    }

    fn speed_mps(self) -> f64 {
        self.flow / (self.bar + ATMOSPHERE_BAR)
    }

    fn flux(self) -> Flux {
        let momentum = self.flow * self.speed_mps() + SOUND_MPS * SOUND_MPS * self.bar;
        Flux { mass: self.flow, momentum }
    }

    /// The flux at a closed end. `flow` is positive towards that end.
    fn wall_flux(self, flow: f64, time_s: f64) -> Flux {
        let bar = self.bar + flow * time_s / self.length_m;
        Flux { mass: 0.0, momentum: SOUND_MPS * SOUND_MPS * bar }
    }

    /// After a step with these fluxes at its two ends.
    fn advanced(self, front: Flux, rear: Flux, s_per_m: f64, kept: f64) -> Self {
        let bar = (self.bar - s_per_m * (rear.mass - front.mass)).max(0.0);
        let flow = (self.flow - s_per_m * (rear.momentum - front.momentum)) * kept;
        let most = FASTEST_FLOW_MPS * (bar + ATMOSPHERE_BAR);
        Self { bar, flow: flushed(flow.min(most).max(-most)), ..self }
    }
}

#[derive(Clone, Copy)]
struct Flux {
    mass: f64,
    momentum: f64,
}

/// The inside of the pipe, which is the same all along the train.
#[derive(Clone, Copy, Debug)]
pub(in crate::train) struct Bore {
    pub litres_per_metre: f64,
    laminar_per_s: f64,
    turbulent_per_m: f64,
}

impl Bore {
    pub fn new(diameter_mm: f64) -> Self {
        let diameter_m = diameter_mm / 1e3;
        Self {
            litres_per_metre: litres_per_metre(diameter_mm),
            laminar_per_s: 32.0 * VISCOSITY_M2_PER_S / (diameter_m * diameter_m),
            turbulent_per_m: TURBULENT_FRICTION / (2.0 * diameter_m),
        }
    }

    fn friction_per_s(self, speed_mps: f64) -> f64 {
        self.laminar_per_s + self.turbulent_per_m * speed_mps.abs()
    }

    /// The pressure that a steady flow of free air loses in each metre, at about `bar`.
    pub fn loss_bar_per_m(self, l_per_s: f64, bar: f64) -> f64 {
        let flow = l_per_s / self.litres_per_metre;
        self.friction_per_s(flow / (bar + ATMOSPHERE_BAR)) * flow / (SOUND_MPS * SOUND_MPS)
    }

    /// Advances a pipe that is closed at both ends, by at most [`longest_step_s`].
    pub(super) fn flow(self, cells: &mut [Cell], time_s: f64) {
        let Some(&first) = cells.first() else { return };
        let mut front = first.wall_flux(-first.flow, time_s);
        for index in 0..cells.len() {
            let cell = cells[index];
            let kept = 1.0 / (1.0 + time_s * self.friction_per_s(cell.speed_mps()));
            let rear = match cells.get(index + 1) {
                Some(&next) => face_flux(cell, next, time_s, kept),
                None => cell.wall_flux(cell.flow, time_s),
            };
            cells[index] = cell.advanced(front, rear, time_s / cell.length_m, kept);
            front = rear;
        }
    }
}

/// The predictor uses a forward difference. Averaging its flux with the next cell's flux makes the
/// difference between two faces equal to the corrector's backward difference.
fn face_flux(cell: Cell, next: Cell, time_s: f64, kept: f64) -> Flux {
    let beyond = next.flux();
    let s_per_m = 2.0 * time_s / (cell.length_m + next.length_m);
    let predicted = cell.advanced(cell.flux(), beyond, s_per_m, kept).flux();
    // Limit each of a cell's two faces to half its air, so that its pressure cannot go negative.
    let spare = |giver: Cell| giver.bar * giver.length_m * (0.5 / time_s);
    Flux {
        mass: ((predicted.mass + beyond.mass) / 2.0).min(spare(cell)).max(-spare(next)),
        momentum: (predicted.momentum + beyond.momentum) / 2.0,
    }
}

/// The longest stable step, by the CFL condition: sound plus flow must not cross a cell.
pub(super) fn longest_step_s(cells: &[Cell]) -> f64 {
    let shortest_m = cells.iter().map(|cell| cell.length_m).fold(f64::MAX, f64::min);
    shortest_m / (2.0 * SOUND_MPS)
}

/// The time that sound takes to the far end and back.
pub(super) fn echo_s(cells: &[Cell]) -> f64 {
    2.0 * cells.iter().map(|cell| cell.length_m).sum::<f64>() / SOUND_MPS
}

pub(super) fn mean_bar(cells: &[Cell]) -> f64 {
    cells.iter().map(|cell| cell.bar * cell.length_m).sum::<f64>()
        / cells.iter().map(|cell| cell.length_m).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMOOTH: Bore = Bore { litres_per_metre: 1.0, laminar_per_s: 0.0, turbulent_per_m: 0.0 };

    fn run(bore: Bore, cells: &mut [Cell], time_s: f64) {
        let steps = (time_s / longest_step_s(cells)).ceil();
        (0..steps as usize).for_each(|_| bore.flow(cells, time_s / steps));
    }

    #[test]
    fn a_closed_pipe_keeps_its_air_and_comes_to_rest() {
        let mut cells: Vec<_> = (0..30)
            .map(|n| Cell::still(5.0 + f64::from(n * 7 % 31), if n % 9 < 4 { 5.0 } else { 0.0 }))
            .collect();
        let before = mean_bar(&cells);
        for _ in 0..300 {
            run(Bore::new(32.0), &mut cells, 1.0);
            assert!((mean_bar(&cells) - before).abs() < 1e-10);
        }
        assert!(cells.iter().all(|cell| (cell.bar - before).abs() < 1e-4), "{cells:?}");
    }

    /// A step of 0.01 bar in the middle of 1,680 m of pipe sends half its height each way. After a
    /// second: how far the middle of the rearward front has come, and the mean error in pressure.
    fn small_step(cell_m: f64) -> (f64, f64) {
        let count = (1680.0 / cell_m) as usize;
        let at_m = |index: usize| (index as f64 + 0.5) * cell_m - 840.0;
        let exact = |x: f64, reach: f64| {
            5.0 + 0.005 * f64::from(i8::from(x < -reach) + i8::from(x < reach))
        };
        let mut cells: Vec<_> =
            (0..count).map(|n| Cell::still(cell_m, exact(at_m(n), 0.0))).collect();
        run(SMOOTH, &mut cells, 1.0);
        let last = cells.iter().rposition(|cell| cell.bar > 5.0025).unwrap();
        let part = (cells[last].bar - 5.0025) / (cells[last].bar - cells[last + 1].bar);
        let error = (0..count).map(|n| (cells[n].bar - exact(at_m(n), SOUND_MPS)).abs());
        (at_m(last) + part * cell_m, error.sum::<f64>() / count as f64)
    }

    #[test]
    fn a_small_step_travels_at_the_speed_of_sound_and_converges() {
        let results = [21.0, 10.5, 5.25, 2.625].map(small_step);
        let miss = |speed_mps: f64| (speed_mps / 343.0 - 1.0).abs();
        assert!(miss(results[0].0) < 0.04 && miss(results[3].0) < 0.01, "{results:?}");
        for pair in results.windows(2) {
            assert!(miss(pair[1].0) < miss(pair[0].0), "{results:?}");
            assert!(pair[1].1 < 0.8 * pair[0].1, "{results:?}");
        }
    }
}
