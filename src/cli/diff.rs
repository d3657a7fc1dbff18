//! `mechanik diff`

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{
    Exit, Format,
    console::{self, BAD, BOLD, DIM, DOUBT, GOOD, data_voice, voice},
    examples, fail,
    input::{FindArgs, check_usable, load_train, note_guesses},
};
use crate::{
    Disk, Loader, ReplayOptions, Route,
    api::{Change, Ending, Purpose, Shown, Subject, Verb, effect},
    base::{
        Error, Result,
        json::{self, Versioned},
        msg, say,
    },
};

/// Compare two routes by what they mean, and not by how they are written
///
/// Spelling, code page, the order of records, texture numbers and packing make no difference. The exit
/// code is 0 if the routes are equal, 1 if they are not, and 2 if one cannot be read.
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik diff old.zip my-route", ""),
    ("mechanik diff old.zip my-route -o changes.html", "with views of each changed place"),
    ("mechanik diff for-the-game line.toml --format json", ""),
]))]
pub(super) struct Args {
    /// The earlier route: a folder, a route file, a plan, a .zip, JSON from `convert`, or -
    #[arg(value_name = "A")]
    a: PathBuf,
    /// The later one
    #[arg(value_name = "B")]
    b: PathBuf,
    /// A line for each change, or JSON
    #[arg(long, default_value = "human")]
    format: Format,
    /// Also write a page with both line diagrams, and views before and after
    #[arg(short, long, value_name = "OUT.html")]
    output: Option<PathBuf>,
    /// The train of the two runs: en57, goods or a file
    #[arg(long, value_name = "NAME|FILE.toml", default_value = "en57")]
    train: PathBuf,
    #[command(flatten)]
    find: FindArgs,
}

/// How two routes differ.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Difference<'a> {
    /// The first route's file or plan.
    a: &'a str,
    /// The second's.
    b: &'a str,
    equal: bool,
    /// Along the line, and then those that have no place.
    changes: &'a [Change],
    /// The built-in driver's run on each. It is left out if no change can bear on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<Runs>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Runs {
    a: Ending,
    b: Ending,
}

/// A route that cannot be used must not pass for one that differs.
pub(super) fn run(args: &Args) -> Result<Exit> {
    Ok(compare(args).unwrap_or_else(|error| match fail(&error) {
        Exit::Faulty => Exit::Refused,
        other => other,
    }))
}

fn compare(args: &Args) -> Result<Exit> {
    let is_html = |it: &Path| {
        it.extension()
            .is_none_or(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"))
    };
    if let Some(output) = args.output.as_deref().filter(|it| !is_html(it)) {
        return Err(Error::usage(msg!("wrong-extension", output, expected = "html")));
    }
    if console::is_dash(&args.a) && console::is_dash(&args.b) {
        return Err(Error::usage(msg!("diff-stdin-twice")));
    }
    let options = ReplayOptions { train: load_train(&args.train)?, ..ReplayOptions::default() };
    let load = |path: &Path| Loader::new(Disk).load(path, &args.find.options());
    let (a, b) = rayon::join(|| load(&args.a), || load(&args.b));
    let usable = |route: Result<Route>| {
        check_usable(route?, Purpose::Use { strict: false, needs_media: false })
    };
    let (a, b) = (usable(a)?, usable(b)?);
    for (output, (route, path)) in args.output.iter().cycle().zip([(&a, &args.a), (&b, &args.b)]) {
        args.find.inputs(route, path).protect(output)?;
    }

    let mut changes = a.changes_to(&b);
    let endings = a.endings_with(&b, &changes, &options)?;
    if changes.iter().any(|change| change.kind == Subject::Station) || args.output.is_some() {
        [&a, &b].into_iter().for_each(|route| note_guesses(route, Shown::StationNames));
    }
    if let Some(output) = &args.output {
        let _spinner = console::spinner(msg!("busy-drawing"));
        let page = a.changes_page(&b, &changes, endings, &options.train, voice())?;
        console::write_to(output, |out| out.write_all(page.as_bytes()))?;
    }
    match args.format {
        _ if args.output.as_deref().is_some_and(console::is_dash) => {}
        Format::Human => console::print(&for_people(&changes, endings))?,
        Format::Json => {
            changes.iter_mut().for_each(|change| change.text = data_voice().say(&change.message));
            let (equal, run) = (changes.is_empty(), endings.map(|[a, b]| Runs { a, b }));
            let difference =
                Difference { a: a.file_name(), b: b.file_name(), equal, changes: &changes, run };
            console::write_bytes(|out| {
                json::write(out, &Versioned::new("mechanik-diff", difference))
            })?;
        }
    }
    // The exit frees long routes much sooner than dropping their records one by one.
    std::mem::forget((a, b));
    Ok(if changes.is_empty() { Exit::Done } else { Exit::Faulty })
}

fn for_people(changes: &[Change], endings: Option<[Ending; 2]>) -> String {
    let voice = voice();
    let count = say!(voice, "diff-count", count = changes.len());
    if changes.is_empty() {
        return format!("{GOOD}{count}{GOOD:#}\n");
    }
    let line = |change: &Change| {
        let (style, sign) = match change.change {
            Verb::Added => (GOOD, '+'),
            Verb::Removed => (BAD, '-'),
            Verb::Moved | Verb::Changed => (DOUBT, '~'),
        };
        let source = change.b_line.or(change.a_line).filter(|_| change.place.is_some());
        let source = source
            .map_or(String::new(), |line| format!("  {DIM}[{}]{DIM:#}", say!(voice, "line", line)));
        format!("{style}{sign}{style:#} {}{source}\n", voice.say(&change.message))
    };
    let effect = Vec::from_iter(effect(endings).iter().map(|it| voice.say(it))).join("; ");
    let run = say!(voice, "named", what = msg!("effect-heading"), name = effect);
    format!("{}\n{BOLD}{count}{BOLD:#} {run}.\n", changes.iter().map(line).collect::<String>())
}
