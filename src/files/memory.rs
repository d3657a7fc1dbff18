//! Files in memory.

use std::{
    ffi::OsString,
    fmt,
    io::{self, Cursor},
    path::Path,
    sync::Arc,
};

use super::{FileKind, FileSource, ReadSeek, tree::Tree};

/// Files that the caller holds in memory. One of them may be a zip. Clones share the bytes.
#[derive(Clone, Default)]
pub struct MemoryFiles(Tree<Arc<[u8]>>);

impl MemoryFiles {
    /// Adds a file, or replaces it. Its folders come into being with it.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        self.0.insert(path.as_ref(), bytes.len() as u64, bytes.into());
    }
}

impl FileSource for MemoryFiles {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        self.0.kind(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(self.0.list(folder))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        let (_, bytes) = self.0.get(path)?;
        Ok(Box::new(Cursor::new(bytes.clone())))
    }
}

impl fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.below(Path::new(""))).finish()
    }
}
