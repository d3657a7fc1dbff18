//! The command line: a file for each subcommand. Only this module prints or exits.

mod author;
mod camera;
mod console;
mod convert;
#[cfg(test)]
mod documents;
mod explain;
mod input;
mod parse;
mod render;
mod replay;
mod validate;
mod watch;

use std::{ops::RangeInclusive, process::ExitCode};

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{
    base::{Error, ErrorKind, Result, interrupt, output},
    outside,
};

/// Validate, convert, render and replay routes of Mechanik, the 1997 Polish train simulator
///
/// ROUTE is a folder, a route file, a .zip, JSON that `convert` wrote, or - for standard input.
/// A position is metres along the route (850), kilometres (1.2km) or route units (240000u).
///
/// The exit code is 0 when the work is done; 1 when the route has errors or no record, or a
/// --strict run fell short; and 2 for a mistake in the command, a failure to read or write, or a limit.
#[derive(Parser)]
#[command(name = "mechanik", bin_name = "mechanik", version, max_term_width = 100, after_help = examples(&[
    ("mechanik new my-route", "start a route"),
    ("mechanik validate my-route", "find its faults"),
    ("mechanik render my-route --at 300 -o view.png", "look at it"),
    ("mechanik replay my-route --report run.html", "have it driven"),
]))]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colours. NO_COLOR turns them off too
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    Parse(parse::Args),
    Validate(validate::Args),
    Explain(explain::Args),
    Convert(convert::Args),
    Render(render::Args),
    Replay(Box<replay::Args>),
    #[command(flatten)]
    Author(author::Command),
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
    /// The route has errors, or a strict run fell short.
    Faulty = 1,
    /// Usage, I/O or a limit.
    Refused = 2,
    Interrupted = 130,
}

/// Human-readable output, or JSON.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

/// The text that ends every `--help`, from commands and what each is for.
fn examples(examples: &[(&str, &str)]) -> String {
    let width = examples.iter().map(|(command, _)| command.len()).max().unwrap_or(0);
    let lines = examples.iter().map(|(command, purpose)| match *purpose {
        "" => format!("\n  {command}"),
        purpose => format!("\n  {command:width$}  # {purpose}"),
    });
    format!("Examples:{}", lines.collect::<String>())
}

/// A parser for a flag's number.
fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number
            .ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum CtrlC {
    Exits,
    /// The work is asked to stop, so that children can be seen off. A second one exits.
    Unwinds,
}

fn handle_ctrl_c(first: CtrlC) {
    _ = ctrlc::set_handler(move || {
        if first == CtrlC::Exits || interrupt::request() {
            outside::kill_running_program();
            let _no_new_files = output::discard_pending();
            std::process::exit(Exit::Interrupted as i32);
        }
    });
}

/// Runs the command that the process was given. It is public only for the binary.
pub fn main() -> ExitCode {
    let words: Vec<_> = wild::args_os().collect();
    // Help and usage errors are printed while the words are parsed, so the colour is needed first.
    let lenient = Cli::command().disable_help_flag(true).ignore_errors(true);
    let colour =
        lenient.try_get_matches_from(&words).ok().and_then(|found| found.get_one("color").copied());
    let cli = Cli::from_arg_matches(
        &Cli::command().color(colour.unwrap_or_default()).get_matches_from(words),
    )
    .unwrap_or_else(|error| error.exit());
    console::set_colour(cli.color);
    ExitCode::from(run(&cli.command).unwrap_or_else(|error| fail(&error)) as u8)
}

fn run(command: &Command) -> Result<Exit> {
    if !matches!(command, Command::Replay(_)) {
        handle_ctrl_c(CtrlC::Exits);
    }
    match command {
        Command::Parse(args) => parse::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Render(args) => render::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Author(command) => author::run(command),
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
    let exit = match error.kind() {
        _ if interrupt::check().is_err() => return Exit::Interrupted,
        ErrorKind::ClosedPipe => return Exit::Done,
        ErrorKind::Route => Exit::Faulty,
        _ => Exit::Refused,
    };
    console::report(error);
    exit
}
