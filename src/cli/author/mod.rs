//! The subcommands that write routes.

mod join;
mod new;
mod repeat;
mod target;
mod track;

use std::path::PathBuf;

use super::{Exit, console, input::exit_for};
use crate::{
    Route,
    base::{Error, Result},
    check::{Group, Severity, ValidateOptions},
    route::{Shelf, name_parts},
};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    New(new::Args),
    Straight(track::StraightArgs),
    Curve(track::CurveArgs),
    Repeat(repeat::Args),
    Join(join::Args),
}

pub(super) fn run(command: &Command) -> Result<Exit> {
    match command {
        Command::New(args) => new::run(args),
        Command::Straight(args) => track::straight(args),
        Command::Curve(args) => track::curve(args),
        Command::Repeat(args) => repeat::run(args),
        Command::Join(args) => join::run(args),
    }
    .map(|()| Exit::Done)
}

/// Whether the lines that cannot be read are lost from what is written.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// Its records are written again, so it must have some, and a skipped line is worth a warning.
    Copy,
    Extend,
}

/// Refuses a route with malformed records: new ones would be placed by a wrong idea of the old.
fn check_readable(route: &Route, purpose: Purpose) -> Result<()> {
    let report = route.check(&ValidateOptions::before_writing(), |rule| {
        rule.group == Group::Syntax
            && match purpose {
                Purpose::Copy => rule.level == Severity::Error || rule.name == "unknown-tag",
                Purpose::Extend => rule.level == Severity::Error && rule.name != "no-records",
            }
    });
    for finding in report.findings() {
        console::tell(format_args!("{}\n", console::short(finding)));
    }
    let name = route.files.source.name();
    match exit_for(&report) {
        Exit::Done => Ok(()),
        Exit::Refused => Err(Error::limit(format!("{name} has a number past the limit"))),
        _ => Err(Error::route(format!("{name} cannot be read whole, so nothing is written"))),
    }
}

/// Where a file with this DOS name goes in a folder.
fn place_in(folder: &Shelf, name: &str) -> Result<PathBuf> {
    folder.place_for(&name_parts(name).unwrap_or_default())
}
