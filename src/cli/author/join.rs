//! `mechanik join`

use std::path::PathBuf;

use super::{REWRITE, check_is_folder, tell_done};

use crate::{
    Disk, Loader, Route,
    api::Shown,
    base::{Error, Length, Result, msg},
    cli::{
        console, examples,
        input::{FindArgs, note_guesses},
    },
    host::{
        Inputs,
        save::{Destination, Job, Save},
    },
};

/// Chain routes or modules into one, with their lists, bitmaps and sounds
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik join north south.zip -o whole", "south begins where north ends"),
    ("mechanik join a.dat b.dat a.dat --assets game -o long", "modules that use the game's files"),
    ("mechanik join --length 30km --seed 7 start m/*.dat end -o new", "modules picked at random"),
]))]
pub(in crate::cli) struct Args {
    /// The routes, in the order in which they are driven. They are never changed
    #[arg(value_name = "ROUTE", required = true)]
    paths: Vec<PathBuf>,
    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Between the first ROUTE and the last, pick from the others at random up to this length
    #[arg(long, value_name = "METRES", allow_hyphen_values = true)]
    length: Option<Length>,
    /// Another number picks another route [default: 0]
    #[arg(long, value_name = "N", requires = "length")]
    seed: Option<u64>,
    /// Also replace files in DIR that were changed since, or that mechanik did not write
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    find: FindArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    check_is_folder(&args.output)?;
    if args.length.is_some() && args.paths.len() < 3 {
        return Err(Error::usage(msg!("join-too-few")));
    }
    let loader = Loader::new(Disk);
    let routes = args.paths.iter().map(|path| args.find.open(&loader, path, REWRITE));
    let routes = routes.collect::<Result<Vec<_>>>()?;
    let spinner = console::spinner(msg!("busy-joining"));
    let named: Vec<_> =
        args.paths.iter().map(|path| path.display().to_string()).zip(&routes).collect();
    let joined = Route::join(&named, args.length.map(|length| (length, args.seed.unwrap_or(0))))?;
    let read: Vec<PathBuf> = routes.iter().flat_map(Route::paths).collect();
    let inputs =
        Inputs::new(args.paths.iter().chain(args.find.paths()).chain(&read).map(PathBuf::as_path));
    let destination = Destination::Folder(&args.output);
    Save { job: Job::Derive, destination, inputs: &inputs, force: args.force }
        .write(&joined.files)?;
    drop(spinner);
    if joined.is_recoded {
        routes.iter().for_each(|route| note_guesses(route, Shown::StationNames));
    }
    joined.warnings.iter().for_each(console::warn);
    joined.notes.iter().for_each(console::note);
    tell_done(
        msg!("done-joined"),
        msg!("route-count", count = routes.len()),
        &args.output,
        joined.length,
    );
    Ok(())
}
