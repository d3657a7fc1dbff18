//! Opening the route that a command names.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{Exit, console};
use crate::{
    Route,
    base::{Error, Result, count},
    check::{Group, Report, Rule, Severity, ValidateOptions},
    route::{LoadOptions, RouteFiles, locate},
};

const LONGEST_LIST_BYTES: u64 = 256 << 10;
const LIMIT_RULE: &str = "number-too-large";
/// Beside the syntax rules, those whose records are left out of the world.
const SKIPPING_RULES: [&str; 2] = ["out-of-range", "bad-status"];
const ABSENCE_RULES: [&str; 6] = [
    "missing-list",
    "unlisted-texture",
    "unlisted-sound",
    "missing-file",
    "unreadable-file",
    "path-outside-folder",
];

#[derive(clap::Args)]
#[command(next_help_heading = "Finding files")]
pub(super) struct FindArgs {
    /// Which route to take, where a folder or a zip holds several
    #[arg(long = "route", value_name = "NAME")]
    name: Option<String>,
    /// Another folder or zip to search for lists, bitmaps and sounds, such as the game's
    #[arg(long, value_name = "DIR|ZIP")]
    pub assets: Vec<PathBuf>,
    /// The texture list, if it is not tekstury.dat
    #[arg(long, value_name = "FILE")]
    textures: Option<PathBuf>,
    /// The sound list, if it is not dzwieki.dat
    #[arg(long, value_name = "FILE")]
    sounds: Option<PathBuf>,
}

impl FindArgs {
    pub fn options(&self) -> LoadOptions {
        let Self { name, assets, textures, sounds } = self;
        LoadOptions {
            route: name.clone(),
            assets: assets.clone(),
            textures: textures.clone(),
            sounds: sounds.clone(),
        }
    }

    /// The folders and lists that the flags name, as far as they are paths.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let lists = self.textures.iter().chain(&self.sounds).filter(|list| list.exists());
        self.assets.iter().chain(lists)
    }

    /// Every route at `path`, each read only when it is asked for.
    pub fn each(&self, path: &Path) -> Result<impl ExactSizeIterator<Item = Result<Route>>> {
        let options = self.options();
        Ok(locate(path, &options)?
            .into_iter()
            .map(move |located| RouteFiles::load(located, &options).map(Route::new)))
    }

    /// The one route at `path`, for a command that goes on past bad records unless it is `strict`.
    /// What it skips, and with `needs_media` what it cannot find, is named on stderr.
    pub fn open(&self, path: &Path, strict: bool, needs_media: bool) -> Result<Route> {
        let route = Route::load(path, &self.options())?;
        let is_about_records =
            |rule: &Rule| rule.group == Group::Syntax || SKIPPING_RULES.contains(&rule.name);
        let report = route.check(&ValidateOptions::before_writing(), |rule| {
            is_about_records(rule) && rule.level > Severity::Note
        });
        let (name, errors) = (route.files.source.name(), report.count(Severity::Error));
        let refusal = match exit_for(&report) {
            Exit::Refused => Some(Error::limit(format!("{name} has a number past the limit"))),
            _ if route.record_count() == 0 => {
                Some(Error::route(format!("{name} has no record that can be read")))
            }
            Exit::Faulty if strict => Some(Error::route(format!(
                "{name} has {}, so with --strict nothing is written",
                count(errors, "error")
            ))),
            _ => None,
        };
        mention(&report, refusal.is_some());
        if let Some(refusal) = refusal {
            return Err(refusal);
        }
        if needs_media {
            mention(
                &route
                    .check(&ValidateOptions::default(), |rule| ABSENCE_RULES.contains(&rule.name)),
                false,
            );
        }
        Ok(route)
    }
}

/// `*.dat` takes in the lists too, which are read with their routes.
pub(super) fn without_lists(paths: &[PathBuf]) -> Vec<&PathBuf> {
    let (lists, routes): (Vec<_>, Vec<_>) =
        paths.iter().partition(|path| paths.len() > 1 && is_a_list(path));
    if routes.is_empty() { lists } else { routes }
}

fn is_a_list(path: &Path) -> bool {
    // Only a small plain file is read for this; a pipe could not be read again.
    path.metadata().is_ok_and(|file| file.is_file() && file.len() <= LONGEST_LIST_BYTES)
        && RouteFiles::open(path, &LoadOptions::default()).is_ok_and(|files| files.is_a_list())
}

/// The findings, a line each. They are errors only if the command stops for them.
fn mention(report: &Report, stops: bool) {
    for finding in report.findings() {
        let mut finding = finding.clone();
        finding.severity = if stops { finding.severity } else { Severity::Warning };
        if !stops && finding.rule == "malformed-record" {
            finding.message += "; it is skipped";
        }
        let help = finding.help.as_ref().filter(|help| help.contains("--assets"));
        console::tell(format_args!(
            "{}{}\n",
            console::short(&finding),
            help.map_or(String::new(), |help| format!("; {help}"))
        ));
    }
    for tally in report.tallies.iter().filter(|tally| tally.omitted > 0) {
        console::warn(format!(
            "and {} more of {}; `mechanik validate --max-per-rule 0` lists them all",
            tally.omitted, tally.rule
        ));
    }
}

pub(super) fn exit_for(report: &Report) -> Exit {
    let errors = report.tallies.iter().filter(|tally| tally.severity == Severity::Error);
    errors
        .map(|tally| if tally.rule == LIMIT_RULE { Exit::Refused } else { Exit::Faulty })
        .max()
        .unwrap_or(Exit::Done)
}

/// Also for files that are not there yet.
pub(super) fn is_same_file(a: &Path, b: &Path) -> bool {
    let real = |path: &Path| {
        let path = Path::new(".").join(path);
        let to_be = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
        fs::canonicalize(&path).ok().or_else(to_be).unwrap_or(path)
    };
    real(a) == real(b)
}

/// Refuses an output that would replace one of the route's files, or the zip that it is in.
pub(super) fn protect_input(route: &Route, input: &Path, output: &Path) -> Result<()> {
    let paths = if output.is_file() { route.files.paths() } else { Vec::new() };
    let mut inputs =
        paths.iter().map(PathBuf::as_path).chain([input]).filter(|path| path.is_file());
    match inputs.any(|input| is_same_file(input, output)) {
        true => Err(Error::usage(format!(
            "{} is one of the route's own files, and would be replaced",
            output.display()
        ))),
        false => Ok(()),
    }
}
