//! Temporary files, which are removed even when Ctrl-C ends the process.

use std::{
    collections::BTreeMap,
    fs::File,
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::TempPath;

use super::rename::TEMPORARY_PREFIX;

pub(super) type Temporaries = MutexGuard<'static, BTreeMap<PathBuf, TempPath>>;

/// Every temporary file. Taking one out of here removes it from the disk.
pub(super) fn temporaries() -> Temporaries {
    static ALL: Mutex<BTreeMap<PathBuf, TempPath>> = Mutex::new(BTreeMap::new());
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files, for an exit that runs no destructor. It first waits for any batch
/// that is being renamed. Returns a guard; no new file is started until it is dropped.
pub(crate) fn discard_temporaries() -> impl Sized {
    let mut temporaries = temporaries();
    temporaries.clear();
    temporaries
}

/// A file that is removed when this is dropped.
pub(crate) struct Temporary(PathBuf);

impl Temporary {
    pub fn create_in(folder: &Path) -> io::Result<(File, Self)> {
        let mut temporaries = temporaries();
        // `make_in`, since tempfile's own files are private to the user, and outputs are not.
        let builder = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .make_in(folder, |path| File::create_new(path));
        let (file, path) = builder?.into_parts();
        let temporary = Self(path.to_path_buf());
        temporaries.insert(temporary.0.clone(), path);
        Ok((file, temporary))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        temporaries().remove(&self.0);
    }
}
