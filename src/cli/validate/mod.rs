//! `mechanik validate`

use std::{collections::HashSet, path::PathBuf};

use serde::Serialize;

use super::{
    Exit,
    console::{self, BAD, DIM, DOUBT, GOOD, voice},
    examples, fail,
    input::{FindArgs, exit_for, load_train, note_guesses_in, note_once},
    watch,
};
use crate::{
    Finding, Loader, Report, Route, Severity, ValidateOptions,
    api::{Depth, Member},
    base::{
        Error, Message, Result,
        json::{self, Versioned},
        printable, say,
    },
};

mod fix;
mod sarif;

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
    /// With source lines, a line for each finding, JSON, or SARIF for a code host
    #[arg(long, default_value = "human")]
    format: Format,
    /// Turn off a rule, or all `warnings` or `notes`
    #[arg(short = 'A', long, value_name = "RULE", value_delimiter = ',')]
    allow: Vec<String>,
    /// Make a rule a warning, or turn on the rules for `openbve`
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
    Sarif,
}

/// What validating found.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Findings<'a> {
    /// The route files that were checked.
    routes: Vec<&'a str>,
    /// The routes, archives and folders that could not be checked. Each counts as an error.
    unopened: &'a [Unopened],
    /// One for each of `routes`.
    verdicts: &'a [Verdict],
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
pub(super) struct Unopened {
    file: String,
    /// Why.
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
}

impl Unopened {
    pub fn new(file: String, error: &Error) -> Self {
        let voice = console::data_voice();
        Self { file, message: voice.say(error), help: error.diagnostic().advice(voice) }
    }
}

/// How one route fared. A finding in a list counts for each route that uses the list.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Verdict {
    route: String,
    errors: usize,
    warnings: usize,
    notes: usize,
}

impl Verdict {
    fn of(route: &str, report: &Report) -> Self {
        let [errors, warnings, notes] = SEVERITIES.map(|severity| report.count(severity));
        Self { route: route.into(), errors, warnings, notes }
    }

    /// `2 errors, 1 note` in the colour of the worst, or none if it has no finding.
    fn counts(&self) -> Option<String> {
        let counts = [self.errors, self.warnings, self.notes].into_iter().zip(SEVERITIES);
        let said = counts.filter(|(count, _)| *count > 0).map(|(count, severity)| {
            voice().say(&Message::member("count-of", severity).with("count", &count))
        });
        let style = match (self.errors, self.warnings) {
            (1.., _) => BAD,
            (_, 1..) => DOUBT,
            _ => GOOD,
        };
        let said = Vec::from_iter(said).join(", ");
        (!said.is_empty()).then(|| format!("{style}{said}{style:#}"))
    }
}

const SEVERITIES: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Note];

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
    let (mut report, mut verdicts, mut exit) = (Report::default(), Vec::new(), Exit::Done);
    let (mut diffs, mut unopened) = (Vec::new(), Vec::new());
    let load_options = args.find.options();
    let mut members = loader.load_all(&args.paths, &load_options, Depth::Whole);
    while let Some(Member { path, name, route }) = members.next() {
        if let Some(mistakes) =
            route.as_ref().err().and_then(|it| Report::of_plan(it, options)).filter(|_| !args.diff)
        {
            verdicts.push(Verdict::of(&mistakes.findings()[0].file, &mistakes));
            report.append(mistakes.voiced(console::data_voice()));
            continue;
        }
        let check = |route: Route| {
            let mut found = route.check(options, |_| true);
            if args.diff {
                diffs.extend(route.fixed_files(&found, options).iter().map(fix::diff));
            } else if args.fix
                && let Some(fixed) = fix::write(&route, route.fixed_files(&found, options), path)?
            {
                found = fixed.check(options, |_| true);
            }
            note_once(route.plan_guess_notice());
            verdicts.push(Verdict::of(route.file_name(), &found));
            report.append(found.voiced(console::data_voice()));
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
        Format::Human | Format::Short if verdicts.is_empty() => {}
        _ if args.diff => {
            // Routes that share a list have the same changes to it.
            let mut seen = HashSet::new();
            console::print(
                &diffs.iter().filter(|diff| seen.insert(*diff)).cloned().collect::<String>(),
            )?;
            let (fixes, more) = (report.fixable(), report.unsafely_fixable());
            let count = report.count(Severity::Error);
            console::tell(say!(voice(), "fixes-to-make", fixes, more, count) + "\n");
        }
        Format::Human => {
            let total = total(&report, &verdicts, unopened.len());
            console::print(&(in_full(&report) + &each_route(&verdicts, &unopened) + &total))?
        }
        Format::Short => {
            console::print(
                &report
                    .findings()
                    .iter()
                    .map(|finding| console::short(finding, console::data_voice()) + "\n")
                    .collect::<String>(),
            )?;
            console::tell(omissions(&report) + &each_route(&verdicts, &unopened));
        }
        Format::Sarif => console::write_bytes(|out| {
            serde_json::to_writer_pretty(
                &mut *out,
                &sarif::log(&report, &unopened, console::data_voice()),
            )?;
            writeln!(out)
        })?,
        Format::Json => console::write_bytes(|out| {
            json::write(
                out,
                &Versioned::new("mechanik-findings", findings(&report, &verdicts, &unopened)),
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
    report.findings().iter().map(|finding| console::in_full(finding) + "\n").collect::<String>()
        + &omissions(report)
}

fn omissions(report: &Report) -> String {
    let capped = report.tallies.iter().filter(|tally| tally.omitted > 0);
    capped
        .map(|tally| {
            let text = say!(voice(), "not-shown", omitted = tally.omitted, rule = tally.rule);
            format!("{DIM}{text}{DIM:#}\n")
        })
        .collect()
}

/// A line for each route, if there are several.
fn each_route(verdicts: &[Verdict], unopened: &[Unopened]) -> String {
    if verdicts.len() + unopened.len() < 2 {
        return String::new();
    }
    let clean = format!("{GOOD}{}{GOOD:#}", say!(voice(), "no-faults"));
    let failed = format!("{BAD}{}{BAD:#}", say!(voice(), "not-checked"));
    let lines = verdicts.iter().map(|it| (&it.route, it.counts().unwrap_or(clean.clone())));
    let lines = lines.chain(unopened.iter().map(|it| (&it.file, failed.clone())));
    lines.map(|(name, verdict)| format!("{}: {verdict}\n", printable(name))).collect()
}

fn total(report: &Report, verdicts: &[Verdict], unopened: usize) -> String {
    let subject = match (verdicts, unopened) {
        ([only], 0) => printable(&only.route),
        (_, 0) => say!(voice(), "routes-checked", count = verdicts.len()),
        _ => format!(
            "{BAD}{}{BAD:#}; {}",
            say!(voice(), "unchecked", count = unopened),
            say!(voice(), "other-routes", count = verdicts.len())
        ),
    };
    let Some(found) = Verdict::of("", report).counts() else {
        return format!("{subject}: {GOOD}{}{GOOD:#}\n", say!(voice(), "no-faults"));
    };
    let advice = match (report.fixable(), report.unsafely_fixable()) {
        (0, 0) => String::new(),
        (0, more) => say!(voice(), "unsafe-fix-mends", more) + " ",
        (fixable, more) => say!(voice(), "fix-mends", fixable, more) + " ",
    };
    let more = say!(voice(), "explain-says-more");
    format!("{subject}: {found}. {advice}{DIM}{more}{DIM:#}\n")
}

fn findings<'a>(
    report: &'a Report,
    verdicts: &'a [Verdict],
    unopened: &'a [Unopened],
) -> Findings<'a> {
    let [errors, warnings, notes] = SEVERITIES.map(|severity| report.count(severity));
    let capped = report.tallies.iter().filter(|tally| tally.omitted > 0);
    let omitted = capped.map(|tally| Omitted { rule: tally.rule, count: tally.omitted }).collect();
    let errors = errors + unopened.len();
    let routes = verdicts.iter().map(|it| &*it.route).collect();
    Findings {
        routes,
        unopened,
        verdicts,
        errors,
        warnings,
        notes,
        findings: report.findings(),
        omitted,
    }
}
