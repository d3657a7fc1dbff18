//! `mechanik join`

use std::{
    collections::HashSet,
    fs,
    io::{self, IsTerminal},
    path::PathBuf,
};

use super::{Purpose, check_readable, place_in};
use crate::{
    Route,
    author::{Part, Survey, join},
    base::{Error, Result, count, output::write_files, printable, read_file},
    cli::{
        console::{self, GOOD},
        examples,
        input::FindArgs,
    },
    route::Shelf,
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
    let load = |path| {
        let route = Route::load(path, &args.find.options())?;
        check_readable(&route, Purpose::Copy).map(|()| route)
    };
    let routes = args.paths.iter().map(load).collect::<Result<Vec<_>>>()?;
    let parts = args.paths.iter().zip(&routes).map(|(path, route)| Part {
        name: path.display().to_string(),
        route: Survey::new(&route.files, &route.world),
    });
    let spinner = console::spinner("joining");
    let joined = join(&parts.collect::<Vec<_>>())?;
    write_files(&changed_files(args, &routes, joined.files)?)?;
    drop(spinner);
    routes.iter().flat_map(|route| route.files.guess_notices()).for_each(console::note);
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

/// The files that the folder does not have yet, if writing them harms nothing.
fn changed_files(
    args: &Args,
    routes: &[Route],
    files: Vec<(String, Vec<u8>)>,
) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let inputs = inputs(args, routes);
    let spare = |path: &PathBuf| match fs::canonicalize(path) {
        Ok(real) if inputs.contains(&real) => Err(Error::usage(format!(
            "{} is one of the inputs, which are never changed",
            path.display()
        ))
        .help("name another folder with -o")),
        _ => Ok(()),
    };
    spare(&args.output)?;
    let (shelf, mut changed) = (Shelf::folder(&args.output), Vec::new());
    for (name, content) in files {
        let path = place_in(&shelf, &name)?;
        if path.is_file() && read_file(&path).is_ok_and(|old| old == content) {
            continue;
        }
        spare(&path)?;
        if path.exists() && !args.force {
            let message = format!("{} is there already and differs", path.display());
            return Err(Error::usage(message).help("name another folder, or give --force"));
        }
        changed.push((path, content));
    }
    Ok(changed)
}

/// Every folder and file that is read, by its real path.
fn inputs(args: &Args, routes: &[Route]) -> HashSet<PathBuf> {
    let named = args.paths.iter().chain(&args.find.assets).cloned();
    let paths = named.chain(routes.iter().flat_map(|route| route.files.paths()));
    paths.filter_map(|path| fs::canonicalize(path).ok()).collect()
}
