//! `mechanik import`

use std::{io::Write, path::PathBuf};

use super::check_is_folder;
use crate::{
    Disk,
    api::{self, ImportRequest, Imported, PLAN_FILE},
    base::{Error, Result, fixed, msg, printable, say},
    cli::{
        console::{self, BOLD, voice},
        examples, within,
    },
    host::{
        OutputFolder,
        output::{Batch, PendingFile},
    },
};

const PROGRESS_STEPS: f64 = 1000.0;

/// Make a plan of a real line, from a map or a recorded ride
///
/// MAP is OpenStreetMap data (.osm.pbf, .osm, Overpass JSON or GeoJSON), or a line in GPX, KML or
/// KMZ. Nothing is fetched from the network.
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik import region.osm.pbf --from \"Nowy Targ\" --to Zakopane -o line", ""),
    ("mechanik import ride.gpx -o line", "standstills become stations"),
    ("mechanik view line", "look at it and drive it"),
]))]
pub(in crate::cli) struct Args {
    /// The map or the ride
    #[arg(value_name = "MAP")]
    map: PathBuf,
    /// The folder to write line.toml in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The first station. Without it, a map of several lines lists its stations
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// The last station
    #[arg(long, value_name = "NAME")]
    to: Option<String>,
    /// A station to pass through; give several in order
    #[arg(long, value_name = "NAME")]
    via: Vec<String>,
    /// How far the track may lie from the source; more gives fewer curves [default: by the source]
    #[arg(long, value_name = "METRES", value_parser = within(0.5..=50.0))]
    tolerance: Option<f64>,
    /// Replace a line.toml that is there
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    check_is_folder(&args.output)?;
    let path = OutputFolder::new(&args.output).place(PLAN_FILE)?;
    let is_there = path.symlink_metadata().is_ok();
    if is_there && !args.force {
        return Err(Error::usage(msg!("import-exists", path)));
    }
    let Args { from, to, via, tolerance, .. } = args;
    let request = ImportRequest {
        from: from.clone(),
        to: to.clone(),
        via: via.clone(),
        tolerance_m: *tolerance,
    };
    let bar = console::progress(msg!("busy-importing"), PROGRESS_STEPS as u64);
    let report = |share: f64| bar.set_position((share * PROGRESS_STEPS) as u64);
    let imported = api::import(&Disk, &args.map, &request, voice(), &report)?;
    drop(bar);
    if is_there {
        PendingFile::create(&path)?
            .fill(|out| out.write_all(imported.plan.as_bytes()))?
            .finish()?;
    } else {
        let mut batch = Batch::default();
        batch.create(&path, imported.plan.as_bytes())?;
        batch.commit()?;
    }
    console::print(&summary(&imported))?;
    console::wrote(&path);
    Ok(())
}

fn summary(imported: &Imported) -> String {
    let Imported { length, stretch_count, stations, changed_count, left_out_count, .. } = imported;
    let size =
        say!(voice(), "import-size", length, stretches = stretch_count, stations = stations.len());
    let mut text = format!("{BOLD}{size}{BOLD:#}\n");
    for (at, name) in stations {
        text += &format!("{:>12}  {}\n", voice().say(at), printable(name));
    }
    let [typical_m, most_m, worst_m] = imported.distances_m.map(|it| fixed(it, 1));
    let tolerance_m = fixed(imported.tolerance_m, 1);
    text += &(say!(voice(), "import-distances", typical_m, most_m, worst_m, tolerance_m) + "\n");
    if changed_count + left_out_count > 0 {
        text +=
            &(say!(voice(), "import-changes", changed = changed_count, left_out = left_out_count)
                + "\n");
    }
    text
}
