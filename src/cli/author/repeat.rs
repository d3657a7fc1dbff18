//! `mechanik repeat`

use std::path::{Path, PathBuf};

use super::target::{Target, TargetArgs};
use crate::{
    Disk, FileSource, LoadOptions, Loader, Route,
    api::{Extent, Purpose},
    base::{Error, Length, Position, Result, msg},
    cli::{console, examples, input::check_usable},
    host::is_same_file,
};

/// Where `new` puts a route's parts.
const PARTS_FOLDER: &str = "parts";

/// Print a few records again and again along the line, or add them to a route
///
/// Write the records as for straight track. Their lowest km is moved to --at, and without --at or
/// --append it stays. With --append, copies before the route's end follow its curves, and a part
/// of another route brings its bitmaps and sounds along.
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik repeat masts.txt --every 50 --count 20", "print 20 copies"),
    ("mechanik repeat masts.txt --every 50 --at 1km --append my-route", "from there to its end"),
    ("mechanik repeat station.txt --at 5km --append my-route", "one copy"),
]))]
pub(in crate::cli) struct Args {
    /// A file with the records, or - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The distance from one copy to the next. Without it there is one copy
    #[arg(long, value_name = "METRES", allow_hyphen_values = true)]
    every: Option<Length>,
    /// How many copies [default with --append: as many as fit before the route's end]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    count: Option<u64>,
    /// Make as many copies as fit before this position
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    #[arg(requires = "every", conflicts_with = "count")]
    until: Option<Position>,
    #[command(flatten)]
    target: TargetArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let target = args.target.open(Some(&args.file))?;
    let part = check_usable(load_part(args, target.as_ref())?, Purpose::Copy)?;
    let (mut pattern, route) = (part.pattern()?, target.as_ref().map(Target::survey));
    let additions = route.as_ref().map(|route| route.bring_from(&part, &mut pattern));
    let additions = additions.transpose()?.unwrap_or_default();
    let end = route.as_ref().map(|route| route.end);
    let extent = match (args.every, args.count, args.until.or(end)) {
        (None, None | Some(1), _) => Extent::Once,
        (None, Some(_), _) => {
            return Err(Error::usage(msg!("count-needs-every")));
        }
        (Some(every), Some(count), _) => Extent::Count { every, count },
        (Some(every), None, Some(until)) => Extent::Until { every, until },
        (Some(_), None, None) => return Err(Error::usage(msg!("every-needs-count"))),
    };
    let at = args.target.at.or(end).unwrap_or(pattern.origin);
    let repeated = pattern.repeat(at, extent, route.as_ref())?;
    if repeated.squeezed_out > 0 {
        console::warn(msg!("squeezed-out", records = repeated.squeezed_out));
    }
    args.target.deliver(&repeated.draft, &additions, target.as_ref().zip(route.as_ref()))?;
    if !additions.files.is_empty() {
        let names: Vec<&str> = additions.files.iter().map(|(name, _)| name.as_str()).collect();
        console::note(msg!("brought-along", names = names.join(", ")));
    }
    Ok(())
}

/// The records, with the lists of the route that they lie in if that is not the target.
fn load_part(args: &Args, target: Option<&Target>) -> Result<Route> {
    let mut options = LoadOptions { encoding: args.target.find.encoding, ..LoadOptions::default() };
    let (loader, file) = (Loader::new(Disk), Disk.real_path(&args.file));
    let is_parts = |folder: &&Path| {
        folder.is_file()
            || folder.file_name().is_some_and(|it| it.eq_ignore_ascii_case(PARTS_FOLDER))
    };
    let home = file.ancestors().find(|folder| !is_parts(folder)).filter(|home| home.is_dir());
    match home.zip(target).filter(|(home, target)| !is_same_file(home, target.folder())) {
        Some((home, _)) => {
            options.assets.push(home.into());
            loader.load(&args.file, &options)
        }
        None => loader.load_alone(&args.file, &options),
    }
}
