//! `--watch`: running a command again when the route's files change.

use std::path::PathBuf;

use super::{Exit, console, fail};
use crate::{Disk, Loader, base::Result, base::msg, host::watch::Watcher};

/// Runs `command` once, or with `watch` for ever. A failure, as on a half-saved file, is only shown.
pub(super) fn run<'a>(
    watch: bool,
    paths: impl Iterator<Item = &'a PathBuf>,
    command: impl Fn(&Loader) -> Result<Exit>,
) -> Result<Exit> {
    let mut loader = Loader::new(Disk);
    if !watch {
        return command(&loader);
    }
    let mut watcher = Watcher::new(paths.cloned().collect())?;
    loop {
        command(&loader).unwrap_or_else(|error| fail(&error));
        console::waiting(msg!("watching"));
        watcher.wait();
        loader.refresh();
    }
}
