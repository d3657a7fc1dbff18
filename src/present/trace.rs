//! Every step of a run as a row of CSV.

use std::io::{self, Write};

use crate::{
    base::{KMH_PER_MPS, interrupt, round_to},
    replay::Tape,
};

pub(crate) fn write(out: impl Write, tape: &Tape) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let vehicles = tape.start().options.train.vehicle_count();
    let pressures = (1..=vehicles)
        .flat_map(|number| [format!("pipe_bar_{number}"), format!("cylinder_bar_{number}")]);
    csv.write_record(
        ["time_s", "at_m", "speed_kmh", "limit_kmh", "power", "brake"]
            .map(String::from)
            .into_iter()
            .chain(pressures),
    )?;
    tape.play(|simulation| {
        interrupt::check().map_err(io::Error::other)?;
        let air = simulation.dynamics();
        let motion = [
            simulation.time_s(),
            simulation.at_m(),
            simulation.speed_mps() * KMH_PER_MPS,
            simulation.limit_kmh(),
        ];
        let handles = [simulation.power().step(), simulation.brake().step()].map(f64::from);
        let pressures =
            (0..vehicles).flat_map(|vehicle| [air.pipe_bar(vehicle), air.cylinder_bar(vehicle)]);
        let row = motion.into_iter().chain(handles).chain(pressures);
        csv.write_record(row.map(|value| round_to(value, 3).to_string())).map_err(io::Error::from)
    })?;
    csv.flush()
}
