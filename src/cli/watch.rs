//! `--watch`: running a command again when the route's files change.

use std::path::PathBuf;

use super::{Exit, console, fail};
use crate::{
    Disk, Loader,
    base::{Result, msg},
    host::watch::{Watcher, check_watchable},
};

/// Runs `command` once, or with `watch` for ever. A failure, as on a half-saved file, is only shown.
pub(super) fn run<'a>(
    watch: bool,
    paths: impl Iterator<Item = &'a PathBuf>,
    command: impl Fn(&Loader) -> Result<Exit>,
) -> Result<Exit> {
    if !watch {
        return command(&Loader::new(Disk));
    }
    check_watchable(paths)?;
    let mut watcher = Watcher::new();
    let mut loader = Loader::new(watcher.disk());
    loop {
        command(&loader).unwrap_or_else(|error| fail(&error));
        console::waiting(msg!("watching"));
        watcher.wait();
        loader.refresh();
    }
}
