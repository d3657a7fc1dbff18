//! Files whose names and sizes are known at once, and whose bytes come only if they are wanted.
//!
//! A browser reads files asynchronously, and a dropped folder may be huge. So a load is tried with
//! the bytes at hand, and tried again once those that it asked for are there.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    io::{self, Cursor},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::{
    FileKind, FileSource, ReadSeek,
    tree::{Tree, normal},
};
use crate::base::MAX_FILE_BYTES;

/// Clones share the bytes, and the list of what was asked for.
#[derive(Clone, Default)]
pub(crate) struct OnDemandFiles {
    files: Tree<Option<Arc<[u8]>>>,
    wanted: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl OnDemandFiles {
    /// Adds a file, which reads as empty until it is supplied.
    pub fn declare(&mut self, path: &Path, size: u64) {
        self.files.insert(path, size, None);
    }

    pub fn supply(&mut self, path: &Path, bytes: &[u8]) {
        self.files.insert(path, bytes.len() as u64, Some(bytes.into()));
    }

    /// The files that were opened before they were supplied. None of them is past the limit.
    pub fn take_wanted(&self) -> BTreeSet<PathBuf> {
        std::mem::take(&mut self.wanted.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl FileSource for OnDemandFiles {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        self.files.kind(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(self.files.list(folder))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        let (size, bytes) = self.files.get(path)?;
        if bytes.is_none() && *size <= MAX_FILE_BYTES {
            self.wanted.lock().unwrap_or_else(PoisonError::into_inner).insert(normal(path));
        }
        Ok(Box::new(Cursor::new(bytes.clone().unwrap_or_default())))
    }
}
