//! The subcommands that write routes.

mod build;
mod cut;
mod join;
mod new;
mod repeat;
mod target;
mod texture;
mod track;

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use super::{
    Exit,
    console::{self, GOOD},
};
use crate::{
    api::Purpose,
    base::{Error, Position, Result, printable},
};

const REWRITE: Purpose = Purpose::Rewrite { strict: false, needs_media: false };

#[derive(clap::Subcommand)]
pub(super) enum Command {
    New(new::Args),
    Build(build::Args),
    Straight(track::StraightArgs),
    Curve(track::CurveArgs),
    Repeat(repeat::Args),
    Texture(texture::Args),
    Cut(cut::Args),
    Join(join::Args),
}

pub(super) fn run(command: &Command) -> Result<Exit> {
    match command {
        Command::New(args) => new::run(args),
        Command::Straight(args) => track::straight(args),
        Command::Curve(args) => track::curve(args),
        Command::Repeat(args) => repeat::run(args),
        Command::Build(args) => build::run(args),
        Command::Texture(args) => texture::run(args),
        Command::Cut(args) => cut::run(args),
        Command::Join(args) => join::run(args),
    }
    .map(|()| Exit::Done)
}

fn check_is_folder(output: &Path) -> Result<()> {
    if console::is_dash(output) {
        return Err(Error::usage("a whole route is a folder, so it cannot go to standard output"));
    }
    Ok(())
}

/// Tells someone at a terminal what went into a new route's folder.
fn tell_done(verb: &str, what: &str, folder: &Path, length: Position) {
    if io::stderr().is_terminal() {
        let folder = printable(&folder.to_string_lossy());
        console::tell(format_args!("{GOOD}{verb}{GOOD:#} {what} into {folder}, {length} long\n"));
    }
}
