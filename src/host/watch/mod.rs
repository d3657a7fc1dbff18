//! Noticing that a route's files have changed.
//!
//! A route is loaded through a [`WatchedDisk`], which notes each file before it is read. So just
//! the files that the route uses or lacks are watched, and no save during a load is missed.
//!
//! The system's notifications tell of a change at once, even one that keeps the size and the time.
//! They do not come from the shared folders through which people reach a DOS machine, so those
//! same files' sizes and times are also compared now and then.

#[cfg(test)]
mod tests;
mod used;

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use notify::{
    Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _,
    event::ModifyKind,
};
use used::Used;

use super::Disk;
use crate::{
    base::{Error, Result, msg},
    files::{FileKind, FileSource, ReadSeek},
};

/// An editor may save in several goes, so a change counts once nothing more has come for this long.
const QUIET: Duration = Duration::from_millis(50);
const LOOK_INTERVAL: Duration = Duration::from_millis(500);
/// With very many files or a slow disk, looking takes no more than one part in this many of the time.
const IDLE_RATIO: u32 = 100;

pub(crate) struct Watcher {
    disk: WatchedDisk,
    events: Receiver<notify::Result<Event>>,
    next_look: Instant,
}

/// The disk, as a source of files that tells its [`Watcher`] what is read.
#[derive(Clone)]
pub(crate) struct WatchedDisk(Arc<Mutex<Watched>>);

struct Watched {
    used: Used,
    /// None where the system has none to give.
    notifier: Option<RecommendedWatcher>,
    sender: Sender<notify::Result<Event>>,
}

/// Fails unless each of these is there to be watched.
pub(crate) fn check_watchable<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    for path in paths {
        if path == Path::new("-") {
            return Err(Error::usage(msg!("cannot-watch-stdin")));
        }
        fs::metadata(path).map_err(|cause| Error::io(msg!("cannot-watch", path), cause))?;
    }
    Ok(())
}

impl Watcher {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        let watched = Watched { used: Used::default(), notifier: None, sender };
        let disk = WatchedDisk(Arc::new(Mutex::new(watched)));
        let mut watcher = Self { disk, events, next_look: Instant::now() };
        watcher.forget();
        watcher
    }

    pub fn disk(&self) -> WatchedDisk {
        self.disk.clone()
    }

    /// For a file that is about to be read in some other way.
    pub fn watch_file(&self, path: &Path) {
        self.disk.note_file(path);
    }

    /// Watches nothing until it is read again.
    pub fn forget(&mut self) {
        let mut watched = self.disk.lock();
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        (watched.used, watched.notifier) = Default::default();
        watched.notifier = RecommendedWatcher::new(watched.sender.clone(), config).ok();
        self.events.try_iter().for_each(drop);
    }

    /// Whether anything has changed, or does so before this time is up.
    pub fn changes_within(&mut self, time: Duration) -> bool {
        let end = Instant::now() + time;
        while let Ok(event) =
            self.events.recv_timeout(end.saturating_duration_since(Instant::now()))
        {
            if event.is_ok_and(|event| self.matters(&event)) {
                return true;
            }
        }
        let start = Instant::now();
        if start < self.next_look {
            return false;
        }
        let has_changed = self.disk.lock().used.look();
        // A file that is still being written is looked at again at once.
        let pause = if has_changed { Duration::ZERO } else { LOOK_INTERVAL };
        self.next_look = Instant::now() + pause.max(start.elapsed() * IDLE_RATIO);
        has_changed
    }

    /// Returns once something has changed and all is quiet again. All is then to be read anew.
    pub fn wait(&mut self) {
        while !self.changes_within(LOOK_INTERVAL) {}
        // Or the next look would report the same change again.
        self.disk.lock().used.look();
        while self.changes_within(QUIET) {}
        self.forget();
    }

    fn matters(&self, event: &Event) -> bool {
        let used = &self.disk.lock().used;
        let matters = |path: &PathBuf| match event.kind {
            EventKind::Access(_) => false,
            EventKind::Modify(ModifyKind::Name(_)) => used.has_name_of(path),
            EventKind::Modify(_) => used.has_content_of(path),
            _ => used.has_name_of(path),
        };
        event.need_rescan() || event.paths.iter().any(matters)
    }
}

impl Watched {
    /// Folders are watched, and not files, since many editors save by replacing the file.
    fn watch(&mut self, folder: &Path) {
        if self.used.add_folder(folder)
            && let Some(notifier) = &mut self.notifier
        {
            // If it is not there, or the system's limit is reached, looking has to do.
            _ = notifier.watch(folder, RecursiveMode::NonRecursive);
        }
    }
}

impl WatchedDisk {
    fn lock(&self) -> MutexGuard<'_, Watched> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A link can change, and so can the file that it leads to.
    fn note_file(&self, path: &Path) {
        let own = path.parent().zip(path.file_name());
        let own = own.map(|(folder, name)| Disk.real_path(folder).join(name));
        let mut watched = self.lock();
        for path in own.into_iter().chain([Disk.real_path(path)]) {
            if let Some((folder, name)) = path.parent().zip(path.file_name()) {
                watched.watch(folder);
                watched.used.add_name(folder, name);
                watched.used.add_file(path);
            }
        }
    }
}

impl FileSource for WatchedDisk {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        // It is asked again, in case it came before it was watched.
        Disk.kind(path).or_else(|_| {
            self.note_file(path);
            Disk.kind(path)
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let (real, mut watched) = (Disk.real_path(folder), self.lock());
        watched.watch(&real);
        watched.used.add_listing(&real);
        Disk.list(folder)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        self.note_file(path);
        Disk.open(path)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        Disk.real_path(path)
    }

    fn note_sought(&self, folder: &Path, name: &str) {
        self.lock().used.add_name(folder, name.as_ref());
    }
}
