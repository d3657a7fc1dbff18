//! The automatic air brake: volumes, and the devices that pass air between them.

mod accelerator;
mod distributor;
mod gas;
mod independent;
mod pipe;
mod run_level;
mod start;
mod supply;
mod triple_valve;

use std::ops::Range;

use accelerator::Accelerator;
use distributor::Distributor;
pub(super) use distributor::{SPARE_BAR, equalized_bar, settled_force_n, working_auxiliary_l};
use independent::IndependentBrake;
pub(super) use pipe::Bore;
use pipe::Cell;
use supply::{DriversValve, Supply};

use super::{Brake, BrakeModel, STEP_S};

pub(super) const RUNNING_BAR: f64 = Brake::RELEASE.pipe_bar();
/// The pipe and auxiliary reservoir pressures that a train needs before it may depart.
const CHARGED_PIPE_BAR: f64 = 4.8;
const CHARGED_AUXILIARY_BAR: f64 = 4.5;
/// The brake applies when the pipe is this far below the control reservoir.
const SENSITIVITY_BAR: f64 = 0.08;
/// While released, the control reservoir follows the pipe with this lag, so a slow drop does not
/// apply the brake.
const CONTROL_LAG_S: f64 = 8.0;

/// The brake equipment of one vehicle.
#[derive(Clone, Copy, Debug)]
struct Equipment {
    distributor: Distributor,
    accelerator: Accelerator,
    pipe_leak_bar_per_s: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Air {
    bore: Bore,
    /// One for each vehicle, parallel to `equipment`.
    cells: Vec<Cell>,
    equipment: Vec<Equipment>,
    /// The stretches of pipe between closed ends. The driver's valve is on the first.
    stretches: Vec<Range<usize>>,
    substeps: u32,
    valve: DriversValve,
    supply: Supply,
    pub independent: IndependentBrake,
    /// How much longer [`BrakeModel::Auto`] solves the flow, if the pipe stays even.
    settles_in_s: f64,
}

impl Air {
    /// Advances by [`STEP_S`].
    pub fn step(&mut self, model: BrakeModel, handle: Brake) {
        let solves_flow = match model {
            BrakeModel::Full => true,
            BrakeModel::Simple => false,
            BrakeModel::Auto => self.watch_for_disturbance(handle),
        };
        if solves_flow {
            (0..self.substeps).for_each(|_| self.step_full(handle));
        } else {
            self.step_simple(Some(handle), STEP_S);
        }
        self.independent.step(&mut self.supply);
        self.leak(0, STEP_S);
        self.supply.leak(STEP_S);
    }

    fn step_full(&mut self, handle: Brake) {
        let time_s = STEP_S / f64::from(self.substeps);
        self.work_valve(handle, 1, time_s);
        for stretch in &self.stretches {
            self.bore.flow(&mut self.cells[stretch.clone()], time_s);
        }
        self.work_equipment(time_s);
    }

    /// With no `handle` the cab is shut down: the valve is isolated and the compressors are off.
    fn step_simple(&mut self, handle: Option<Brake>, time_s: f64) {
        for stretch in &self.stretches {
            let cells = &mut self.cells[stretch.clone()];
            let mean_bar = pipe::mean_bar(cells);
            cells.iter_mut().for_each(|cell| cell.bar = mean_bar);
        }
        if let Some(handle) = handle {
            self.work_valve(handle, self.reached(), time_s);
        }
        self.work_equipment(time_s);
    }

    /// Steps the driver's valve on the first `count` cells, which share one pressure.
    fn work_valve(&mut self, handle: Brake, count: usize, time_s: f64) {
        let cells = &mut self.cells[..count];
        let pipe_l =
            cells.iter().map(|cell| cell.length_m).sum::<f64>() * self.bore.litres_per_metre;
        self.supply.pump(time_s);
        let bar = self.valve.step(handle, &mut self.supply, cells[0].bar, pipe_l, time_s);
        cells.iter_mut().for_each(|cell| cell.bar = bar);
    }

    fn work_equipment(&mut self, time_s: f64) {
        for (cell, equipment) in self.cells.iter_mut().zip(&mut self.equipment) {
            let pipe_l = cell.length_m * self.bore.litres_per_metre;
            equipment.accelerator.step(&mut cell.bar, pipe_l, time_s);
            equipment.distributor.step(&mut cell.bar, pipe_l, time_s);
        }
    }

    /// Lets the vehicles from `first` to the rear leak.
    fn leak(&mut self, first: usize, time_s: f64) {
        for (cell, equipment) in self.cells.iter_mut().zip(&mut self.equipment).skip(first) {
            cell.bar = gas::leaked(cell.bar, equipment.pipe_leak_bar_per_s, time_s);
            equipment.distributor.leak(time_s);
        }
    }

    /// The number of vehicles whose pipe is connected to the driver's valve.
    fn reached(&self) -> usize {
        self.stretches[0].end
    }

    pub fn is_charged(&self) -> bool {
        self.cells[..self.reached()].iter().zip(&self.equipment).all(|(cell, equipment)| {
            cell.bar >= CHARGED_PIPE_BAR
                && equipment.distributor.auxiliary_bar >= CHARGED_AUXILIARY_BAR
        })
    }

    /// The whole train's brake force at rest.
    pub fn brake_force_n(&self) -> f64 {
        let distributors = self.equipment.iter().map(|equipment| &equipment.distributor);
        let force_n = |(vehicle, distributor): (usize, &Distributor)| {
            distributor.force_n(distributor.applied_bar(self.independent.bar_at(vehicle)))
        };
        distributors.enumerate().map(force_n).sum()
    }

    /// The force that `handle` would give in the end, after `release_s` in release.
    pub fn attainable_force_n(&self, handle: Brake, release_s: f64) -> f64 {
        let reached = self.equipment[..self.reached()].iter().map(|it| &it.distributor);
        reached.map(|it| it.force_n(it.attainable_bar(handle.pipe_bar(), release_s))).sum()
    }

    pub fn pipe_bar(&self, vehicle: usize) -> f64 {
        self.cells.get(vehicle).map_or(0.0, |cell| cell.bar)
    }

    pub fn cylinder_bar(&self, vehicle: usize) -> f64 {
        let independent_bar = self.independent.bar_at(vehicle);
        self.equipment.get(vehicle).map_or(0.0, |it| it.distributor.applied_bar(independent_bar))
    }
}
