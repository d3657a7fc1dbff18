//! The subcommands that write routes.

use super::Exit;
use crate::base::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

pub(super) fn run(command: &Command) -> Result<Exit> {
    match *command {}
}
