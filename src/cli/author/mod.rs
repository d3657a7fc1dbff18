//! The subcommands that write routes.

mod join;
mod new;
mod repeat;
mod target;
mod track;

use super::Exit;
use crate::base::Result;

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
