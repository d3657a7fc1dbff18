//! `--watch`: running a command again when the route's files change.
//!
//! It looks at times and sizes a few times a second. Unlike the system's notifications, that also
//! works on the shared folders and network drives through which people reach a DOS machine.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    thread::sleep,
    time::{Duration, SystemTime},
};

use super::{Exit, console, fail};
use crate::base::{Error, Result};

const INTERVAL: Duration = Duration::from_millis(150);
const EXTENSIONS: [&str; 3] = ["dat", "bmp", "wav"];
const SUBFOLDER_DEPTH: usize = 2;

type Snapshot = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

/// Runs `command` once, or with `watch` for ever. A failure, as on a half-saved file, is only shown.
pub(super) fn run(
    watch: bool,
    paths: &[&PathBuf],
    command: impl Fn() -> Result<Exit>,
) -> Result<Exit> {
    if !watch {
        return command();
    }
    if paths.iter().any(|path| console::is_dash(path)) {
        return Err(Error::usage("standard input cannot be watched"));
    }
    if let Some((path, cause)) =
        paths.iter().find_map(|path| Some((path, fs::metadata(path).err()?)))
    {
        return Err(Error::io("watch", path.display(), cause));
    }
    let mut seen = snapshot(paths);
    loop {
        command().unwrap_or_else(|error| fail(&error));
        console::tell(format_args!(
            "{0}Watching for changes. Ctrl-C ends it.{0:#}\n",
            console::DIM
        ));
        let mut has_changed = false;
        loop {
            sleep(INTERVAL);
            let before = std::mem::replace(&mut seen, snapshot(paths));
            // An editor may save in several goes, so it must be quiet again first.
            match before == seen {
                true if has_changed => break,
                same => has_changed |= !same,
            }
        }
    }
}

fn snapshot(paths: &[&PathBuf]) -> Snapshot {
    let mut snapshot = Snapshot::new();
    for path in paths {
        let folder = if path.is_dir() { Some(path.as_path()) } else { path.parent() };
        note(path, &mut snapshot);
        folder.into_iter().for_each(|folder| {
            note_folder(&Path::new(".").join(folder), SUBFOLDER_DEPTH, &mut snapshot)
        });
    }
    snapshot
}

fn note(path: &Path, snapshot: &mut Snapshot) {
    if let Some(metadata) = fs::metadata(path).ok().filter(fs::Metadata::is_file) {
        snapshot.insert(path.to_owned(), (metadata.len(), metadata.modified().ok()));
    }
}

fn note_folder(folder: &Path, depth: usize, snapshot: &mut Snapshot) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if path.extension().is_some_and(|extension| {
            EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        }) {
            note(&path, snapshot);
        } else if depth > 0 && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            note_folder(&path, depth - 1, snapshot);
        }
    }
}
