//! `mechanik repeat`

use std::path::PathBuf;

use super::target::{Target, TargetArgs};
use crate::{
    Disk, LoadOptions, Loader,
    api::{Extent, Purpose},
    base::{Error, Length, Position, Result, count},
    cli::{console, examples, input::admit},
};

/// Print a few records again and again along the line, or add them to a route
///
/// Write the records as for straight track. Their lowest km is moved to --at, and without --at or
/// --append it stays. With --append, copies before the route's end follow its curves.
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
    let options = LoadOptions { encoding: args.target.find.encoding, ..LoadOptions::default() };
    let pattern =
        admit(Loader::new(Disk).load_alone(&args.file, &options)?, Purpose::Copy)?.pattern()?;
    let target = args.target.open(Some(&args.file))?;
    let route = target.as_ref().map(Target::survey);
    let end = route.as_ref().map(|route| route.end);
    let extent = match (args.every, args.count, args.until.or(end)) {
        (None, None | Some(1), _) => Extent::Once,
        (None, Some(_), _) => {
            return Err(Error::usage("--count needs --every, the distance between copies"));
        }
        (Some(every), Some(count), _) => Extent::Count { every, count },
        (Some(every), None, Some(until)) => Extent::Until { every, until },
        (Some(_), None, None) => return Err(Error::usage("--every needs --count or --until")),
    };
    let at = args.target.at.or(end).unwrap_or(pattern.origin);
    let repeated = pattern.repeat(at, extent, route.as_ref())?;
    if repeated.squeezed_out > 0 {
        console::warn(format!(
            "left out {} that would lie at or past the centre of a curve",
            count(repeated.squeezed_out, "record")
        ));
    }
    args.target.deliver(&repeated.draft, target.as_ref().zip(route.as_ref()))
}
