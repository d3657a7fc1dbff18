//! `mechanik build`

use std::path::PathBuf;

use super::{check_is_folder, tell_done};
use crate::{
    Disk, Loader, SaveOptions,
    base::{Result, count},
    cli::{console, examples},
    host::{rebuild::save_build, save::Inputs},
};

/// Build a whole route from a plan, with its lists, bitmaps and sounds
///
/// A plan is a short TOML file of stations, straights and curves; `mechanik new DIR --plan` writes
/// one to start from. Every command that only reads a ROUTE takes a plan too.
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik build line.toml -o my-route", "write the game's files"),
    ("mechanik view line.toml", "see each change as you save it"),
]))]
pub(in crate::cli) struct Args {
    /// The plan, or a folder with a line.toml
    #[arg(value_name = "PLAN")]
    plan: PathBuf,
    /// The folder to write. An earlier build in it is replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Also replace files that were changed since they were built, or that no build wrote
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    check_is_folder(&args.output)?;
    let spinner = console::spinner("building");
    let (built, route) = Loader::new(Disk).build(&args.plan)?;
    save_build(
        &built.files,
        &args.output,
        &Inputs::of(&route, &[]),
        &SaveOptions { force: args.force },
    )?;
    drop(spinner);
    tell_done("built", &count(route.record_count(), "record"), &args.output, route.length());
    Ok(())
}
