//! `mechanik join`

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use crate::{
    Disk, Loader, Route, SaveOptions,
    api::Purpose,
    base::{Error, Result, count, printable},
    cli::{
        console::{self, GOOD},
        examples,
        input::FindArgs,
    },
    host::save::{Inputs, save_new_route},
};

/// Chain routes or modules into one, with their lists, bitmaps and sounds
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik join north south.zip -o whole", "south begins where north ends"),
    ("mechanik join a.dat b.dat a.dat --assets game -o long", "modules that use the game's files"),
]))]
pub(in crate::cli) struct Args {
    /// The routes, in the order in which they are driven. They are never changed
    #[arg(value_name = "ROUTE", required = true)]
    paths: Vec<PathBuf>,
    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace files in DIR that differ, such as those of an earlier join
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    find: FindArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    if console::is_dash(&args.output) {
        return Err(Error::usage("a joined route is a folder, so it cannot go to standard output"));
    }
    let loader = Loader::new(Disk);
    let routes = args.paths.iter().map(|path| args.find.open(&loader, path, Purpose::Copy));
    let routes = routes.collect::<Result<Vec<_>>>()?;
    let spinner = console::spinner("joining");
    let joined =
        Route::join(args.paths.iter().map(|path| path.display().to_string()).zip(&routes))?;
    let read: Vec<PathBuf> = routes.iter().flat_map(Route::paths).collect();
    let inputs =
        Inputs::new(args.paths.iter().chain(args.find.paths()).chain(&read).map(PathBuf::as_path));
    save_new_route(&joined.files, &args.output, &inputs, &SaveOptions { force: args.force })?;
    drop(spinner);
    joined.warnings.iter().for_each(console::warn);
    if io::stderr().is_terminal() {
        console::tell(format_args!(
            "{GOOD}joined{GOOD:#} {} into {}, {} long\n",
            count(routes.len(), "route"),
            printable(&args.output.to_string_lossy()),
            joined.length
        ));
    }
    Ok(())
}
