//! The command line: a file for each subcommand. Only this module prints or exits.

mod author;
mod camera;
mod catalog;
mod console;
mod convert;
mod diff;
#[cfg(test)]
mod documents;
mod explain;
mod help;
mod input;
mod lsp;
mod openbve;
mod parse;
mod render;
mod replay;
mod sequence;
mod table;
mod usage;
mod validate;
mod view;
mod watch;

use std::{ffi::OsString, ops::RangeInclusive, process::ExitCode};

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{
    base::{Error, ErrorKind, Language, Result, interrupt, msg},
    host::{signals, wildcards},
};
use help::examples;

/// Drive, build, validate, convert and film routes of Mechanik, the 1997 Polish train simulator
///
/// ROUTE is a folder, a route file, a plan (.toml), a .zip, JSON that `convert` wrote, or - for
/// standard input. A position is metres along the route (850), kilometres (1.2km) or route units (240000u).
///
/// The exit code is 0 when the work is done; 1 when the route has errors or no record, or a
/// --strict run fell short; and 2 for a mistake in the command, a failure to read or write, or a limit.
#[derive(Parser)]
#[command(name = "mechanik", bin_name = "mechanik", version, max_term_width = help::MOST_COLUMNS, after_help = examples(&[
    ("mechanik new my-route --plan", "start a route"),
    ("mechanik import ride.gpx -o my-route", "or take a real line"),
    ("mechanik validate my-route", "find its faults"),
    ("mechanik view my-route", "look at it and drive it"),
    ("mechanik convert my-route -o route.html", "share it as one file"),
    ("mechanik replay my-route --report run.html", "have it driven"),
    ("mechanik build my-route -o for-the-game", "write the game's files"),
]))]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colours. NO_COLOR turns them off too
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    color: ColorChoice,
    /// The language of messages [default: the system's; English in JSON and with --format short]
    #[arg(long, global = true, value_name = "pl|en", display_order = 901)]
    lang: Option<Language>,
}

#[derive(Subcommand)]
enum Command {
    View(view::Args),
    Parse(parse::Args),
    Validate(validate::Args),
    Explain(explain::Args),
    Sequence(sequence::Args),
    Diff(diff::Args),
    Catalog(catalog::Args),
    Convert(convert::Args),
    Render(render::Args),
    Replay(Box<replay::Args>),
    #[command(flatten)]
    Author(author::Command),
    Lsp(lsp::Args),
    /// Print a script that completes these commands in your shell
    #[command(after_help = examples(&[
        ("mechanik completions bash > ~/.local/share/bash-completion/completions/mechanik", ""),
        ("mechanik completions powershell | Out-String | Invoke-Expression", ""),
    ]))]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// How a command that did its work ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    /// The route has errors, a strict run fell short, or two routes differ.
    Faulty = 1,
    /// Usage, I/O or a limit.
    Refused = 2,
    Interrupted = 130,
}

impl Exit {
    fn for_failure(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Route => Self::Faulty,
            ErrorKind::ClosedPipe => Self::Done,
            _ => Self::Refused,
        }
    }
}

/// Human-readable output, or JSON.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

/// A parser for a flag's number.
fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            Error::usage(msg!(
                "flag-out-of-range",
                start = range.start().to_string(),
                end = range.end().to_string()
            ))
        })
    }
}

/// clap would stop at a mistake or at `--help`, which are to be told in this language.
fn language_in(words: &[OsString]) -> Option<Language> {
    let words = words.iter().map(|word| word.to_string_lossy()).take_while(|word| word != "--");
    let mut from_flag = words.skip_while(|word| word != "--lang" && !word.starts_with("--lang="));
    let flag = from_flag.next()?;
    flag.strip_prefix("--lang=").map(Into::into).or_else(|| from_flag.next())?.parse().ok()
}

/// Runs the command that the process was given. It is public only for the binary.
pub fn main() -> ExitCode {
    let words = wildcards::arguments();
    // Help and usage errors are printed while the words are parsed, so these are needed first.
    let lenient = Cli::command().disable_help_flag(true).ignore_errors(true);
    let found = lenient.try_get_matches_from(&words).unwrap_or_default();
    let colour = found.try_get_one("color").ok().flatten().copied().unwrap_or_default();
    console::set_colour(colour);
    console::set_language(language_in(&words));
    let cli = help::grouped(Cli::command())
        .color(colour)
        .try_get_matches_from(words)
        .and_then(|matches| Cli::from_arg_matches(&matches))
        .unwrap_or_else(|error| usage::exit(error));
    signals::install(|| std::process::exit(Exit::Interrupted as i32));

    ExitCode::from(run(&cli.command).unwrap_or_else(|error| fail(&error)) as u8)
}

fn run(command: &Command) -> Result<Exit> {
    match command {
        Command::View(args) => view::run(args),
        Command::Parse(args) => parse::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Sequence(args) => sequence::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Catalog(args) => catalog::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Render(args) => render::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Author(command) => author::run(command),
        Command::Lsp(_) => lsp::run(),
        Command::Completions { shell } => {
            // Through memory, since the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "mechanik", &mut script);
            console::write_bytes(|out| out.write_all(&script)).map(|()| Exit::Done)
        }
    }
}

/// Reports an error, and gives the exit code for its kind.
fn fail(error: &Error) -> Exit {
    if interrupt::check().is_err() {
        return Exit::Interrupted;
    }
    let exit = Exit::for_failure(error.kind());
    if exit != Exit::Done {
        console::report(error);
    }
    exit
}
