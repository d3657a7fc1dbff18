//! Unsaved buffers over another source.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    fmt,
    io::{self, Cursor},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{FileKind, FileSource, ReadSeek};

/// Another source, with some of its files replaced or added in memory, as an editor has them.
#[derive(Clone)]
pub struct Overlay<S> {
    saved: S,
    /// By real path, so that every spelling of a file's path finds its buffer.
    buffers: BTreeMap<PathBuf, Arc<[u8]>>,
}

impl<S: FileSource> Overlay<S> {
    /// An overlay with no buffers yet.
    pub fn new(saved: S) -> Self {
        Self { saved, buffers: BTreeMap::new() }
    }

    /// Makes a file read as these bytes. It need not exist underneath, but its folder must.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        self.buffers.insert(self.saved.real_path(path.as_ref()), bytes.as_ref().into());
    }

    /// Makes a file read as it is underneath again.
    pub fn remove(&mut self, path: impl AsRef<Path>) {
        self.buffers.remove(&self.saved.real_path(path.as_ref()));
    }

    fn buffer(&self, path: &Path) -> Option<&Arc<[u8]>> {
        self.buffers.get(&self.saved.real_path(path))
    }
}

impl<S: FileSource> FileSource for Overlay<S> {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        match self.buffer(path) {
            Some(bytes) => Ok(FileKind::File(bytes.len() as u64)),
            None => self.saved.kind(path),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let real = self.saved.real_path(folder);
        let here = self.buffers.keys().filter(|path| path.parent() == Some(&real));
        let mut names = self.saved.list(folder)?;
        names.extend(here.filter_map(|path| path.file_name()).map(OsString::from));
        names.sort();
        names.dedup();
        Ok(names)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        match self.buffer(path) {
            Some(bytes) => Ok(Box::new(Cursor::new(bytes.clone()))),
            None => self.saved.open(path),
        }
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.saved.real_path(path)
    }

    fn note_sought(&self, folder: &Path, name: &str) {
        self.saved.note_sought(folder, name);
    }
}

impl<S> fmt::Debug for Overlay<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.buffers.keys()).finish()
    }
}
