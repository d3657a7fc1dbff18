//! `mechanik build`

use std::path::PathBuf;

use super::{check_is_folder, tell_done};
use crate::{
    Disk, Encoding, Loader,
    base::{Result, msg},
    cli::{console, examples, input::note_once},
    host::{
        Inputs,
        save::{Destination, Job, Save},
    },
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
    /// Also replace files that were changed since they were built, or that mechanik did not write
    #[arg(long)]
    force: bool,
    /// The plan's code page, such as windows-1250, if it is not UTF-8 [default: guessed]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    check_is_folder(&args.output)?;
    let spinner = console::spinner(msg!("busy-building"));
    let built = Loader::new(Disk).build(&args.plan, args.encoding)?;
    let inputs = &Inputs::new(built.inputs.iter().map(PathBuf::as_path));
    let destination = Destination::Folder(&args.output);
    Save { job: Job::Build, destination, inputs, force: args.force }.write(&built.files)?;
    drop(spinner);
    note_once(built.guess_notice.as_ref());
    let records = msg!("record-count", count = built.record_count);
    tell_done(msg!("done-built"), records, &args.output, built.length);
    Ok(())
}
