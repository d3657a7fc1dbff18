//! `mechanik validate`

use std::{
    fmt::Write,
    path::{Path, PathBuf},
};

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Exit,
    console::{self, BAD, DIM, DOUBT, GOOD},
    examples, fail,
    input::{FindArgs, exit_for},
    watch,
};
use crate::{
    Route,
    base::{
        Error, Result, count,
        json::{self, Versioned},
        output::write_files,
        printable,
    },
    check::{Finding, Report, Severity, ValidateOptions, fix},
    route::{Home, LoadOptions},
    train::Train,
};

/// Find the faults in routes, and fix those that are safe to fix
///
/// Errors would break the game or the run, warnings are doubts, and notes are advice.
/// The comment `// allow: RULE` turns a rule off for its line.
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik validate my-route", ""),
    ("mechanik validate addon.zip --assets C:\\MECHANIK", "with the game's own bitmaps"),
    ("mechanik validate my-route --diff", "what --fix would change"),
    ("mechanik validate *.dat -D warnings --format short", "strictly, a line for each finding"),
]))]
pub(super) struct Args {
    /// Folders, route files, zips, JSON from `convert`, or -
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
    /// Print what --fix would change, and change nothing
    #[arg(long)]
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
#[derive(Serialize, JsonSchema)]
pub(super) struct Findings<'a> {
    /// The route files that were checked.
    routes: &'a [String],
    /// These three count the omitted findings too.
    errors: usize,
    warnings: usize,
    notes: usize,
    /// By route, file and line.
    findings: &'a [Finding],
    /// The rules that fired more often than `--max-per-rule`.
    omitted: Vec<Omitted>,
}

#[derive(Serialize, JsonSchema)]
struct Omitted {
    rule: &'static str,
    count: usize,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let mut options = ValidateOptions::default();
    options.train = Train::load(&args.train)?;
    options.max_per_rule = if args.max_per_rule == 0 { usize::MAX } else { args.max_per_rule };
    for (names, severity) in [
        (&args.allow, None),
        (&args.warn, Some(Severity::Warning)),
        (&args.deny, Some(Severity::Error)),
    ] {
        names.iter().try_for_each(|name| options.set_level(name, severity))?;
    }
    let watched: Vec<&PathBuf> = args.paths.iter().chain(&args.find.assets).collect();
    watch::run(args.watch, &watched, || validate_all(args, &options))
}

fn validate_all(args: &Args, options: &ValidateOptions) -> Result<Exit> {
    let (mut report, mut names, mut exit) = (Report::default(), Vec::new(), Exit::Done);
    // One route that cannot be opened does not keep the others from being checked.
    let mut note = |result: Result<()>| {
        exit = exit.max(result.map_or_else(|error| fail(&error), |()| Exit::Done))
    };
    for path in &args.paths {
        match args.find.each(path) {
            Err(error) => note(Err(error)),
            Ok(routes) => routes.for_each(|route| {
                note(route.and_then(|route| {
                    let name = route.files.source.name().to_owned();
                    report.append(validate(args, options, path, route)?);
                    names.push(name);
                    Ok(())
                }));
            }),
        }
    }
    match args.format {
        _ if args.diff => {
            console::tell(format_args!("{} to make\n", count(report.fixable(), "fix")))
        }
        _ if names.is_empty() => {}
        Format::Human => console::print(&(in_full(&report) + &verdict(&report, &names)))?,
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
            json::write(out, &Versioned::new("mechanik-findings", findings(&report, &names)))
        })?,
    }
    Ok(exit.max(exit_for(&report)))
}

fn validate(args: &Args, options: &ValidateOptions, path: &Path, route: Route) -> Result<Report> {
    let report = route.validate(options);
    if args.diff {
        console::print(&fix::apply(&route.files, &report).iter().map(diff).collect::<String>())?;
    } else if args.fix {
        let file = match &route.files.home {
            Home::File(file) => file,
            Home::Zip => {
                let help = "unpack it first (`unzip FILE -d DIR`, or Extract All in Windows), and fix that folder";
                return Err(Error::usage(format!(
                    "--fix cannot change the files inside {}",
                    path.display()
                ))
                .help(help));
            }
            Home::Json | Home::Memory => {
                let help = "`mechanik convert ROUTE -o trasa.dat` writes one";
                return Err(
                    Error::usage("--fix needs a route file that it can write back").help(help)
                );
            }
        };
        if report.fixable() > 0 {
            apply_fixes(&route, &report)?;
            return Ok(Route::load(file, &LoadOptions { route: None, ..args.find.options() })?
                .validate(options));
        }
    }
    Ok(report)
}

fn apply_fixes(route: &Route, report: &Report) -> Result<()> {
    let (mut files, mut told) = (Vec::new(), String::new());
    for fixed in fix::apply(&route.files, report) {
        let name = printable(fixed.before.name());
        match fixed.path {
            Some(path) => {
                files.push((path, fixed.saved));
                _ = writeln!(told, "{GOOD}fixed{GOOD:#} {name}: {}", count(fixed.count, "change"));
            }
            None => console::warn(format!("{name} is inside a zip, so it is not fixed")),
        }
    }
    write_files(&files).map(|()| console::tell(told))
}

fn diff(fixed: &fix::FixedFile) -> String {
    let (name, sides) = (printable(fixed.before.name()), [fixed.before, &fixed.after]);
    let mut text = format!("--- {name}\n+++ {name}\n");
    if let (Some(encoding), None) = (fixed.before.marked_as, fixed.after.marked_as) {
        _ = writeln!(
            text,
            "{DIM}(from {} with a byte-order mark to UTF-8 without one){DIM:#}",
            encoding.name()
        );
    }
    // A fix never adds or removes a line, so lines pair up by number.
    let line = |source: &crate::base::Source, number| {
        fixed
            .before
            .encoding()
            .decode_without_bom_handling(&source.bytes()[source.line_span(number).range()])
            .0
            .into_owned()
    };
    let lines =
        sides.map(|source| source.line_of(source.bytes().len())).into_iter().min().unwrap_or(0);
    for (number, [old, new]) in
        (1..=lines).map(|number| (number, sides.map(|source| line(source, number))))
    {
        if old != new {
            _ = writeln!(
                text,
                "{DIM}@@ -{number} +{number} @@{DIM:#}\n{BAD}-{}{BAD:#}\n{GOOD}+{}{GOOD:#}",
                printable(&old),
                printable(&new)
            );
        }
    }
    text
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

fn verdict(report: &Report, names: &[String]) -> String {
    let subject = if let [name] = names { printable(name) } else { count(names.len(), "route") };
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
    let advice = match report.fixable() {
        _ if found.is_empty() => return format!("{subject}: {GOOD}no faults found{GOOD:#}\n"),
        0 => String::new(),
        fixable => format!(" --fix mends {fixable}."),
    };
    format!(
        "{subject}: {style}{}{style:#}.{advice} {DIM}`mechanik explain RULE` says more.{DIM:#}\n",
        found.join(", ")
    )
}

fn findings<'a>(report: &'a Report, routes: &'a [String]) -> Findings<'a> {
    let [errors, warnings, notes] =
        [Severity::Error, Severity::Warning, Severity::Note].map(|severity| report.count(severity));
    let capped = report.tallies.iter().filter(|tally| tally.omitted > 0);
    let omitted = capped.map(|tally| Omitted { rule: tally.rule, count: tally.omitted }).collect();
    Findings { routes, errors, warnings, notes, findings: report.findings(), omitted }
}
