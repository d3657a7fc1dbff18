//! The subcommands that write routes.

mod build;
mod cut;
mod import;
mod join;
mod new;
mod repeat;
mod target;
mod texture;
mod track;

use std::path::Path;

use super::{
    Exit,
    console::{self},
};
use crate::{
    api::Purpose,
    base::{Error, Message, Position, Result, msg},
};

const REWRITE: Purpose = Purpose::Rewrite { strict: false, needs_media: false };

#[derive(clap::Subcommand)]
pub(super) enum Command {
    New(new::Args),
    Import(import::Args),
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
        Command::Import(args) => import::run(args),
        Command::Build(args) => build::run(args),
        Command::Texture(args) => texture::run(args),
        Command::Cut(args) => cut::run(args),
        Command::Join(args) => join::run(args),
    }
    .map(|()| Exit::Done)
}

fn check_is_folder(output: &Path) -> Result<()> {
    if console::is_dash(output) {
        return Err(Error::usage(msg!("route-is-folder")));
    }
    let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
    if ["dat", "toml", "zip"].iter().any(|it| extension == *it) && !output.is_dir() {
        return Err(Error::usage(msg!("folder-named-as-file", output)));
    }
    Ok(())
}

/// Tells someone at a terminal what went into a new route's folder.
fn tell_done(verb: Message, what: Message, folder: &Path, length: Position) {
    console::done(verb, msg!("done-into", what, folder, length));
}
