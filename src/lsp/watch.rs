//! Noticing changes on the disk. Not every editor reports them, so the server looks for itself.

use std::{
    collections::BTreeSet,
    path::PathBuf,
    time::{Duration, Instant},
};

use crate::host::watch::Watcher;

const INTERVAL: Duration = Duration::from_millis(300);
/// In a huge or a slow folder, looking takes no more than one part in this many of the time.
const IDLE_RATIO: u32 = 50;

pub(super) struct DiskWatch {
    paths: BTreeSet<PathBuf>,
    watcher: Option<Watcher>,
    next_look: Instant,
}

impl DiskWatch {
    pub fn new() -> Self {
        Self { paths: BTreeSet::new(), watcher: None, next_look: Instant::now() }
    }

    /// Watches these from now on. Returns whether the old paths had a change that no look has reported yet.
    pub fn follow(&mut self, paths: BTreeSet<PathBuf>) -> bool {
        if paths == self.paths {
            return false;
        }
        // A file that is not saved yet has its folder watched.
        let existing =
            paths.iter().filter_map(|path| path.ancestors().take(2).find(|it| it.exists()));
        let watcher = Watcher::new(existing.map(PathBuf::from).collect()).ok();
        self.paths = paths;
        std::mem::replace(&mut self.watcher, watcher).is_some_and(|mut old| old.poll())
    }

    pub fn until_next_look(&self) -> Duration {
        self.next_look.saturating_duration_since(Instant::now())
    }

    /// Whether anything has changed since the last look.
    pub fn look(&mut self) -> bool {
        let start = Instant::now();
        let has_changed = self.watcher.as_mut().is_some_and(Watcher::poll);
        self.next_look = Instant::now() + INTERVAL.max(start.elapsed() * IDLE_RATIO);
        has_changed
    }
}
