//! Every step of a run as a row of CSV.

use std::io::{self, Write};

use crate::{
    base::{interrupt, round_to},
    replay::LiveRun,
};

pub(crate) fn write(out: impl Write, run: &LiveRun) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    let vehicles = run.options.train.vehicle_count();
    let pressures = (1..=vehicles)
        .flat_map(|number| [format!("pipe_bar_{number}"), format!("cylinder_bar_{number}")]);
    // Last, and only in a run that uses it, so that the other columns keep their places.
    let has_independent = run.has_used_independent_brake();
    let names = ["time_s", "at_m", "speed_kmh", "limit_kmh", "power", "brake"].map(String::from);
    let names =
        names.into_iter().chain(pressures).chain(has_independent.then(|| "independent".into()));
    writeln!(out, "{}", Vec::from_iter(names).join(","))?;
    run.play_back(|live| {
        interrupt::check().map_err(io::Error::other)?;
        let air = live.dynamics();
        let motion = [live.time_s(), live.at_m(), live.speed_kmh(), live.limit_kmh()];
        let handles = [live.power().step(), live.brake().step()].map(f64::from);
        let pressures =
            (0..vehicles).flat_map(|vehicle| [air.pipe_bar(vehicle), air.cylinder_bar(vehicle)]);
        let independent = has_independent.then(|| live.independent().step().into());
        let row = motion.into_iter().chain(handles).chain(pressures).chain(independent);
        let row = Vec::from_iter(row.map(|value| round_to(value, 3).to_string()));
        writeln!(out, "{}", row.join(","))
    })?;
    out.flush()
}
