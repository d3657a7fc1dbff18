//! `mechanik validate`

use std::{collections::HashSet, path::PathBuf};

use miette::Diagnostic;
use serde::Serialize;

use super::{
    Exit,
    console::{self, BAD, DIM, DOUBT, GOOD},
    examples, fail, flag,
    input::{FindArgs, exit_for, load_train, note_guesses_in, note_once},
    watch,
};
use crate::{
    Finding, Loader, Report, Route, Severity, ValidateOptions,
    api::{Depth, Member},
    base::{
        Error, Result, count,
        json::{self, Versioned},
        printable,
    },
};

mod fix;

/// Find the faults in routes, and fix those that are safe to fix
///
/// Errors would break the game or the run, warnings are doubts, and notes are advice.
/// A folder or a zip is checked with every route, plan and zip in it, however deep.
/// The comment `// allow: RULE` turns a rule off for its line.
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik validate my-route", ""),
    ("mechanik validate addon.zip --assets C:\\MECHANIK", "with the game's own bitmaps"),
    ("mechanik validate my-route --diff", "what --fix would change"),
    ("mechanik validate *.dat -D warnings --format short", "strictly, a line for each finding"),
]))]
pub(super) struct Args {
    /// Folders, route files, plans, zips, JSON from `convert`, or -
    #[arg(value_name = "ROUTE", required = true)]
    paths: Vec<PathBuf>,
    /// With source lines, a line for each finding, or JSON
    #[arg(long, default_value = "human")]
    format: Format,
    /// Turn off a rule, or all `warnings` or `notes`
    #[arg(short = 'A', long, value_name = "RULE", value_delimiter = ',')]
    allow: Vec<String>,
    /// Make a rule a warning
    #[arg(short = 'W', long, value_name = "RULE", value_delimiter = ',')]
    warn: Vec<String>,
    /// Make a rule, or all `warnings`, an error
    #[arg(short = 'D', long, value_name = "RULE", value_delimiter = ',')]
    deny: Vec<String>,
    /// List at most this many findings of one rule in one route; 0 for all
    #[arg(long, value_name = "N", default_value_t = ValidateOptions::default().max_per_rule)]
    max_per_rule: usize,
    /// Apply the safe fixes to the files, and report what is left
    #[arg(long)]
    fix: bool,
    /// Also take the fixes that guess what was meant; look at them with --diff first
    #[arg(long)]
    unsafe_fixes: bool,
    /// Print what --fix would change, and change nothing, even with --fix
    #[arg(long, conflicts_with = "format")]
    diff: bool,
    /// The train that must be able to brake in time: en57, goods or a file
    #[arg(long, value_name = "NAME|FILE.toml", default_value = "en57")]
    train: PathBuf,
    /// Run again whenever the route's files change
    #[arg(long, conflicts_with = "fix")]
    watch: bool,
    #[command(flatten)]
    find: FindArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Human,
    Short,
    Json,
}

/// What validating found.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Findings<'a> {
    /// The route files that were checked.
    routes: &'a [String],
    /// The routes, archives and folders that could not be checked. Each counts as an error.
    unopened: &'a [Unopened],
    /// These three count the omitted findings too.
    errors: usize,
    warnings: usize,
    notes: usize,
    /// By route, file and line.
    findings: &'a [Finding],
    /// The rules that fired more often than `--max-per-rule`.
    omitted: Vec<Omitted>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Omitted {
    rule: &'static str,
    count: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Unopened {
    file: String,
    /// Why.
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
}

impl Unopened {
    fn new(file: String, error: &Error) -> Self {
        let error = error.spelled(flag);
        let help = Diagnostic::help(&error).map(|help| help.to_string());
        Self { file, message: error.to_string(), help }
    }
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let mut options = ValidateOptions::default();
    options.train = load_train(&args.train)?;
    options.unsafe_fixes = args.unsafe_fixes;
    options.max_per_rule = if args.max_per_rule == 0 { usize::MAX } else { args.max_per_rule };
    for (names, severity) in [
        (&args.allow, None),
        (&args.warn, Some(Severity::Warning)),
        (&args.deny, Some(Severity::Error)),
    ] {
        names.iter().try_for_each(|name| options.set_level(name, severity))?;
    }
    let watched = args.paths.iter().chain(args.find.paths());
    watch::run(args.watch, watched, |loader| validate_all(args, loader, &options))
}

fn validate_all(args: &Args, loader: &Loader, options: &ValidateOptions) -> Result<Exit> {
    let (mut report, mut names, mut exit) = (Report::default(), Vec::new(), Exit::Done);
    let (mut diffs, mut unopened) = (Vec::new(), Vec::new());
    let load_options = args.find.options();
    let mut members = loader.load_all(&args.paths, &load_options, Depth::Whole);
    while let Some(Member { path, name, route }) = members.next() {
        let check = |route: Route| {
            let mut found = route.validate(options);
            if args.diff {
                diffs.extend(route.fixed_files(&found, options).iter().map(fix::diff));
            } else if args.fix
                && let Some(fixed) = fix::write(&route, route.fixed_files(&found, options), path)?
            {
                found = fixed.validate(options);
            }
            note_once(route.plan_guess_notice());
            report.append(found.spelled(flag));
            names.push(route.file_name().to_owned());
            if !args.watch && members.size_hint().1 == Some(0) {
                // The exit frees a long route much sooner than dropping its records one by one.
                std::mem::forget(route);
            }
            Ok(())
        };
        // One route that cannot be opened does not keep the others from being checked.
        if let Err(error) = route.and_then(check) {
            exit = exit.max(fail(&error));
            unopened.push(Unopened::new(name, &error));
        }
    }
    match args.format {
        Format::Human | Format::Short if names.is_empty() => {}
        _ if args.diff => {
            // Routes that share a list have the same changes to it.
            let mut seen = HashSet::new();
            console::print(
                &diffs.iter().filter(|diff| seen.insert(*diff)).cloned().collect::<String>(),
            )?;
            let errors = match report.count(Severity::Error) {
                0 => String::new(),
                errors => format!("; without --diff, `validate` shows {}", count(errors, "error")),
            };
            let more = match report.unsafely_fixable() {
                0 => String::new(),
                more => format!(", and {more} more with --unsafe-fixes"),
            };
            console::tell(format_args!(
                "{} to make{more}{errors}\n",
                count(report.fixable(), "fix")
            ));
        }
        Format::Human => {
            console::print(&(in_full(&report) + &verdict(&report, &names, unopened.len())))?
        }
        Format::Short => {
            console::print(
                &report
                    .findings()
                    .iter()
                    .map(|finding| console::short(finding) + "\n")
                    .collect::<String>(),
            )?;
            console::tell(omissions(&report));
        }
        Format::Json => console::write_bytes(|out| {
            json::write(
                out,
                &Versioned::new("mechanik-findings", findings(&report, &names, &unopened)),
            )
        })?,
    }
    if !args.diff {
        note_guesses_in(&report);
    }
    Ok(exit.max(exit_for(&report)))
}

/// Each finding with its source line.
pub(super) fn in_full(report: &Report) -> String {
    report.findings().iter().map(|finding| console::graphic(finding) + "\n").collect::<String>()
        + &omissions(report)
}

fn omissions(report: &Report) -> String {
    let capped = report.tallies.iter().filter(|tally| tally.omitted > 0);
    capped
        .map(|tally| {
            format!(
                "{DIM}{} more of {} not shown; `validate --max-per-rule 0` shows all{DIM:#}\n",
                tally.omitted, tally.rule
            )
        })
        .collect()
}

fn verdict(report: &Report, names: &[String], unopened: usize) -> String {
    let subject = match (names, unopened) {
        ([name], 0) => printable(name),
        (_, 0) => count(names.len(), "route"),
        _ => format!(
            "{BAD}{unopened} could not be checked{BAD:#}; in the other {}",
            count(names.len(), "route")
        ),
    };
    let counts = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| (report.count(severity), severity));
    let found: Vec<String> = counts
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, severity)| count(*number, &severity.to_string()))
        .collect();
    let style = match counts {
        [(1.., _), ..] => BAD,
        [_, (1.., _), _] => DOUBT,
        _ => GOOD,
    };
    let advice = match (report.fixable(), report.unsafely_fixable()) {
        _ if found.is_empty() => return format!("{subject}: {GOOD}no faults found{GOOD:#}\n"),
        (0, 0) => String::new(),
        (fixable, 0) => format!(" --fix mends {fixable}."),
        (0, more) => format!(" --fix --unsafe-fixes mends {more}."),
        (fixable, more) => format!(" --fix mends {fixable}, and {more} more with --unsafe-fixes."),
    };
    format!(
        "{subject}: {style}{}{style:#}.{advice} {DIM}`mechanik explain RULE` says more.{DIM:#}\n",
        found.join(", ")
    )
}

fn findings<'a>(
    report: &'a Report,
    routes: &'a [String],
    unopened: &'a [Unopened],
) -> Findings<'a> {
    let [errors, warnings, notes] =
        [Severity::Error, Severity::Warning, Severity::Note].map(|severity| report.count(severity));
    let capped = report.tallies.iter().filter(|tally| tally.omitted > 0);
    let omitted = capped.map(|tally| Omitted { rule: tally.rule, count: tally.omitted }).collect();
    let errors = errors + unopened.len();
    Findings { routes, unopened, errors, warnings, notes, findings: report.findings(), omitted }
}
