//! `mechanik cut`

use std::path::PathBuf;

use super::{REWRITE, check_is_folder, tell_done};
use crate::{
    Disk, Loader,
    base::{Position, Result, msg},
    cli::{console, examples, input::FindArgs},
    host::save::{Destination, Job, Save},
};

/// Make a module of a stretch of a route, which begins at 0
///
/// Polygons are clipped at both ends, and the limit, sections and sounds in force are carried in.
/// With `join`, that inserts, deletes or moves a stretch.
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik cut line --until 2km -o before", "to delete from 2 to 2.7 km: what comes before,"),
    ("mechanik cut line --from 2.7km -o after", "what comes after,"),
    ("mechanik join before after -o shorter", "and the two together"),
]))]
pub(in crate::cli) struct Args {
    /// The route. It is never changed
    #[arg(value_name = "ROUTE")]
    path: PathBuf,
    /// Where the module begins [default: the start]
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    from: Option<Position>,
    /// Where it ends [default: the route's end]
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    until: Option<Position>,
    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Also replace files in DIR that were changed since, or that mechanik did not write
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    find: FindArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    check_is_folder(&args.output)?;
    let route = args.find.open(&Loader::new(Disk), &args.path, REWRITE)?;
    let module = route.module(args.from, args.until)?;
    let (destination, inputs) =
        (Destination::Folder(&args.output), &args.find.inputs(&route, &args.path));
    Save { job: Job::Derive, destination, inputs, force: args.force }
        .write(&module.game_files()?)?;
    if let Some(at) = module.first_drift().filter(|_| route.first_drift().is_none()) {
        console::note(msg!("cut-openbve", at));
    }
    tell_done(
        msg!("done-cut"),
        msg!("record-count", count = module.record_count()),
        &args.output,
        module.length(),
    );
    Ok(())
}
