//! The state of the air brake at the start of a run, after any idle time.

use super::{
    Accelerator, Air, Bore, Cell, Distributor, DriversValve, Equipment, IndependentBrake, Supply,
    pipe, supply::CUT_OUT_BAR,
};
use crate::train::{
    AirState, Brake, STEP_S,
    consist::Consist,
    options::Readiness,
    vehicle::{Coupling, Vehicle},
};

const IDLE_STEP_S: f64 = 1.0;
/// After this many idle steps only leaks matter, so each further step covers this fraction of the
/// elapsed time. A year then costs ten times as much as an hour.
const EXACT_IDLE_STEPS: f64 = 3600.0;

impl Air {
    /// Each vehicle gets the pressures that it would have if the whole train were in its air state.
    pub fn at_start(consist: &Consist, train_state: AirState) -> Self {
        let mut air = Self::standing(consist, Readiness::Cold);
        let supplying = consist.reached_by(Coupling::FeedPipe);
        let states = consist.vehicles.iter().map(|v| v.air_state.unwrap_or(train_state));
        let mut states: Vec<_> = states.enumerate().collect();
        // Sorted so that one simulation covers all vehicles of the same readiness, whatever their
        // idle times.
        states.sort_by_key(|(_, state)| (state.readiness, state.idle_minutes));
        for alike in states.chunk_by(|(_, one), (_, other)| one.readiness == other.readiness) {
            let readiness = alike[0].1.readiness;
            let (mut idle, mut idle_s) = (Self::standing(consist, readiness), 0.0);
            for &(index, state) in alike {
                let until_s = f64::from(state.idle_minutes) * 60.0;
                idle.stand(readiness, idle_s, until_s);
                idle_s = until_s;
                air.cells[index] = idle.cells[index];
                air.equipment[index] = idle.equipment[index];
                let main_l = supplying.get(index).map_or(0.0, |v| v.main_reservoir_l);
                air.supply.bar += idle.supply.bar * main_l / air.supply.volume_l;
            }
        }
        air.valve.pilot_bar = air.cells[0].bar;
        air
    }

    /// The whole train as it is left, before any idle time.
    pub fn standing(consist: &Consist, readiness: Readiness) -> Self {
        let cold = readiness == Readiness::Cold;
        let (pipe_bar, main_bar) = match readiness {
            Readiness::Cold => (0.0, 0.0),
            Readiness::Warm | Readiness::Hot => (Brake::FULL_SERVICE.pipe_bar(), CUT_OUT_BAR),
            Readiness::HotRunning => (Brake::RELEASE.pipe_bar(), CUT_OUT_BAR),
        };
        let equip = |v: &Vehicle| Equipment {
            distributor: if cold {
                Distributor::empty(v)
            } else {
                Distributor::charged(v, pipe_bar)
            },
            accelerator: Accelerator::shut(pipe_bar),
            pipe_leak_bar_per_s: v.pipe_leak_bar_per_min / 60.0,
        };
        let vehicles = &consist.vehicles;
        let cells: Vec<_> = vehicles.iter().map(|v| Cell::still(v.length_m, pipe_bar)).collect();
        let stretches = vehicles
            .chunk_by(|ahead, behind| ahead.joins(behind, &Coupling::BrakePipe))
            .scan(0, |end, joined| {
                *end += joined.len();
                Some(*end - joined.len()..*end)
            });
        let bore = Bore::new(consist.pipe_diameter_mm);
        Self {
            bore,
            // Vehicles in different air states start with different pressures.
            settles_in_s: pipe::echo_s(&cells),
            independent: IndependentBrake::released(consist.independently_braked(), bore),
            substeps: (STEP_S / pipe::longest_step_s(&cells)).ceil() as u32,
            cells,
            equipment: vehicles.iter().map(equip).collect(),
            stretches: stretches.collect(),
            valve: DriversValve { pilot_bar: pipe_bar },
            supply: Supply::new(consist.reached_by(Coupling::FeedPipe), main_bar),
        }
    }

    fn stand(&mut self, readiness: Readiness, mut now_s: f64, until_s: f64) {
        let handle = match readiness {
            Readiness::Cold => return,
            Readiness::Warm => None,
            Readiness::Hot => Some(Brake::FULL_SERVICE),
            Readiness::HotRunning => Some(Brake::RELEASE),
        };
        // Volumes fed by a running compressor are steady by the time the steps grow, so they skip
        // the extra time. Everything else leaks for the whole span.
        let fed = if handle.is_some() { self.reached() } else { 0 };
        while now_s < until_s {
            let next_s = (now_s + (now_s / EXACT_IDLE_STEPS).max(IDLE_STEP_S)).min(until_s);
            let (span_s, step_s) = (next_s - now_s, (next_s - now_s).min(IDLE_STEP_S));
            self.leak(fed, span_s - step_s);
            let distributors = self.equipment[..fed].iter_mut().map(|it| &mut it.distributor);
            distributors.filter(|it| it.is_cut_off()).for_each(|it| it.leak(span_s - step_s));
            self.leak(0, step_s);
            self.supply.leak(if handle.is_some() { step_s } else { span_s });
            self.step_simple(handle, step_s);
            now_s = next_s;
        }
    }
}
