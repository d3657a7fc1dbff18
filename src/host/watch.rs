//! Noticing that a route's files have changed.
//!
//! It polls times and sizes a few times a second. Unlike the system's notifications, that also
//! works on the shared folders and network drives through which people reach a DOS machine.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    thread::sleep,
    time::{Duration, SystemTime},
};

use super::read_file;
use crate::{
    base::{Error, Result, SourceFile, msg},
    files::name_key,
    route::PLAN_FILE,
};

const INTERVAL: Duration = Duration::from_millis(100);
const EXTENSIONS: [&str; 3] = ["dat", "bmp", "wav"];
const SUBFOLDER_DEPTH: usize = 2;

type Snapshot = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

pub(crate) struct Watcher {
    paths: Vec<PathBuf>,
    seen: Snapshot,
}

impl Watcher {
    /// Watches files and folders, and what lies beside each file.
    pub fn new(paths: Vec<PathBuf>) -> Result<Self> {
        for path in &paths {
            if path == Path::new("-") {
                return Err(Error::usage(msg!("cannot-watch-stdin")));
            }
            fs::metadata(path).map_err(|cause| Error::io(msg!("cannot-watch", path), cause))?;
        }
        Ok(Self { seen: snapshot(&paths), paths })
    }

    /// Whether anything has changed since the last look.
    pub fn poll(&mut self) -> bool {
        std::mem::replace(&mut self.seen, snapshot(&self.paths)) != self.seen
    }

    /// Returns once something has changed and all is quiet again: an editor may save in several goes.
    pub fn wait(&mut self) {
        let mut has_changed = false;
        loop {
            sleep(INTERVAL);
            if self.poll() {
                has_changed = true;
            } else if has_changed {
                return;
            }
        }
    }
}

fn snapshot(paths: &[PathBuf]) -> Snapshot {
    let mut snapshot = Snapshot::new();
    for path in paths {
        add_file(path, &mut snapshot);
        let plan = if path.is_dir() { path.join(PLAN_FILE) } else { path.clone() };
        let is_plan =
            plan.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let text = is_plan
            .then(|| read_file(&plan).ok())
            .flatten()
            .map(|bytes| SourceFile::new("", bytes));
        let named = text.map(|text| name_key(&text.text(text.whole()))).unwrap_or_default();
        add_file(&plan, &mut snapshot);
        if let Some(folder) = if path.is_dir() { Some(path.as_path()) } else { path.parent() } {
            add_folder(&Path::new(".").join(folder), SUBFOLDER_DEPTH, &named, &mut snapshot);
        }
    }
    snapshot
}

fn add_file(path: &Path, snapshot: &mut Snapshot) {
    if let Some(metadata) = fs::metadata(path).ok().filter(fs::Metadata::is_file) {
        snapshot.insert(path.to_owned(), (metadata.len(), metadata.modified().ok()));
    }
}

/// A file of any other kind counts only if the text of `plan` names it.
fn add_folder(folder: &Path, depth: usize, plan: &str, snapshot: &mut Snapshot) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let extension = path.extension().unwrap_or_default();
        if EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            add_file(&path, snapshot);
        } else if depth > 0 && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_folder(&path, depth - 1, plan, snapshot);
        } else if !plan.is_empty() && plan.contains(&name_key(&entry.file_name().to_string_lossy()))
        {
            add_file(&path, snapshot);
        }
    }
}
