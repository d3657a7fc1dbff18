//! Where new records go: to standard output, or into a route with `--append`.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use super::{Purpose, check_readable};
use crate::{
    Route,
    author::{Draft, Survey, splice},
    base::{Error, Position, Result, count, output::write_file, printable, read_file},
    check::{Report, Severity, ValidateOptions},
    cli::{
        console::{self, GOOD},
        input::{FindArgs, is_same_file},
    },
    route::{Home, RouteFiles, choose, locate},
    syntax::parse_list,
};

#[derive(clap::Args)]
pub(super) struct TargetArgs {
    /// Where to begin [default: the route's end with --append, else the start]
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    pub at: Option<Position>,
    /// Add the records to this route, a folder or a route file, instead of printing them
    #[arg(long, value_name = "ROUTE")]
    append: Option<PathBuf>,
    #[command(flatten)]
    find: FindArgs,
}

/// A route that can be edited in place.
pub(super) struct Target {
    route: Route,
    file: PathBuf,
}

impl TargetArgs {
    /// The route to append to, if any. A `pattern` in its folder is not taken for a second route.
    pub fn open(&self, pattern: Option<&Path>) -> Result<Option<Target>> {
        let Some(path) = &self.append else { return Ok(None) };
        let not_editable = || {
            Error::usage(format!(
                "cannot append to {}: it is not a plain route file",
                path.display()
            ))
            .help("make a folder of it first, with `mechanik convert --format dat`")
        };
        if console::is_dash(path) || path.metadata().is_ok_and(|m| !m.is_file() && !m.is_dir()) {
            return Err(not_editable());
        }
        let options = self.find.options();
        let mut found = locate(path, &options)?;
        if let Some(pattern) = pattern.filter(|_| found.len() > 1) {
            found.retain(|route| !is_same_file(&path.join(&route.name), pattern));
        }
        let route = Route::new(RouteFiles::load(choose(found, path)?, &options)?);
        let Home::File(file) = route.files.home.clone() else { return Err(not_editable()) };
        if route.record_count() == 0 && !parse_list(&route.files.source).items.is_empty() {
            let message = format!("{} has no record, and looks like a list", file.display());
            return Err(Error::usage(message).help("name the route's folder, or its trasa.dat"));
        }
        check_readable(&route, Purpose::Extend)?;
        Ok(Some(Target { route, file }))
    }

    /// Prints the draft, or writes it into the target and tells what that has broken.
    pub fn deliver(&self, draft: &Draft, target: Option<(&Target, &Survey)>) -> Result<()> {
        let Some((Target { route, file }, survey)) = target else {
            let text = draft.text()?;
            return console::write_bytes(|out| out.write_all(text.as_bytes()));
        };
        write_file(file, &splice(survey, &read_file(file)?, draft)?)?;
        let longer = Route::load(file, &self.find.options())?;
        warn_of_new_faults(&faults(route), &faults(&longer));
        if io::stderr().is_terminal() {
            console::tell(format_args!(
                "{GOOD}added{GOOD:#} {} to {}, from {} to {}\n",
                count(draft.record_count(), "record"),
                printable(&file.to_string_lossy()),
                draft.stretch.start,
                draft.stretch.end
            ));
        }
        Ok(())
    }
}

impl Target {
    pub fn survey(&self) -> Survey<'_> {
        Survey::new(&self.route.files, &self.route.world)
    }
}

fn faults(route: &Route) -> Report {
    route.check(&ValidateOptions::default(), |rule| rule.level > Severity::Note)
}

fn warn_of_new_faults(before: &Report, after: &Report) {
    for tally in &after.tallies {
        let old = before.tallies.iter().find(|old| old.rule == tally.rule);
        let more = tally.count.saturating_sub(old.map_or(0, |old| old.count));
        if more > 0 {
            console::warn(format!(
                "the route now has {} of {}; `mechanik validate` shows where",
                count(more, &format!("more {}", tally.severity)),
                tally.rule
            ));
        }
    }
}
