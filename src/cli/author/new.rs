//! `mechanik new`

use std::path::PathBuf;

use super::place_in;
use crate::{
    author::starter,
    base::{Error, Result, output::write_files},
    cli::{console, examples},
    route::Shelf,
};

/// Start a route: a kilometre of line with a station, its bitmaps, and parts to repeat
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik new my-route", "then read my-route/trasa.dat"),
    ("mechanik straight --length 2km --append my-route", "and make it longer"),
]))]
pub(in crate::cli) struct Args {
    /// The folder to write. No file in it is ever replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let shelf = Shelf::folder(&args.folder);
    let mut files = Vec::new();
    for (name, content) in starter::FILES {
        let path = place_in(&shelf, name)?;
        if path.symlink_metadata().is_ok() {
            let message = format!("{} is there already, so nothing is written", path.display());
            return Err(Error::usage(message).help("name a new or an empty folder"));
        }
        files.push((path, content.to_vec()));
    }
    write_files(&files)?;
    console::wrote(&args.folder);
    Ok(())
}
