//! Temporary files. They are removed when Ctrl-C ends the process, and after a kill by the next
//! command that writes to their folder.
//!
//! A process holds a locked `.mechanik.ID` in each folder where it has any, and names them
//! `.mechanik-ID…`. The system releases the lock however the process ends, and unlike a process
//! number, a lock can be seen from another machine that shares the folder.

use std::{
    collections::{BTreeMap, HashMap},
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use tempfile::{NamedTempFile, TempPath};

const FILE_PREFIX: &str = ".mechanik-";
const OWNER_PREFIX: &str = ".mechanik.";
const ID_CHARS: usize = 6;

/// The locked file. It is closed before it is removed.
struct Owner {
    _lock: File,
    path: TempPath,
}

#[derive(Default)]
pub(super) struct Temporaries {
    /// Dropping one removes it from the disk. It has no path once it is being renamed.
    files: BTreeMap<PathBuf, (Option<TempPath>, Arc<Owner>)>,
    /// By folder.
    owners: BTreeMap<PathBuf, Weak<Owner>>,
}

pub(super) fn temporaries() -> MutexGuard<'static, Temporaries> {
    static ALL: Mutex<Temporaries> =
        Mutex::new(Temporaries { files: BTreeMap::new(), owners: BTreeMap::new() });
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files, for an exit that runs no destructor. It first waits for any batch
/// that is being renamed. Returns a guard; no new file is started until it is dropped.
#[cfg(feature = "cli")]
pub(crate) fn discard_temporaries() -> impl Sized {
    let mut temporaries = temporaries();
    *temporaries = Temporaries::default();
    temporaries
}

impl Temporaries {
    /// Hands over a file, to be renamed.
    pub fn take(&mut self, temporary: &Temporary) -> Option<TempPath> {
        self.files.get_mut(&temporary.0)?.0.take()
    }

    fn owner(&mut self, folder: &Path) -> io::Result<Arc<Owner>> {
        if let Some(owner) = self.owners.get(folder).and_then(Weak::upgrade) {
            return Ok(owner);
        }
        clear_leftovers(folder);
        let owner = loop {
            let (lock, path) = create(folder, OWNER_PREFIX)?.into_parts();
            // A file system may have no locks, and then nothing is ever cleared from it.
            _ = lock.lock();
            // Another process may have cleared it away just before it was locked.
            if path.exists() {
                break Arc::new(Owner { _lock: lock, path });
            }
        };
        self.owners.insert(folder.to_owned(), Arc::downgrade(&owner));
        Ok(owner)
    }
}

/// Through `make_in`, since tempfile's own files are private to the user, and outputs are not.
fn create(folder: &Path, prefix: &str) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(prefix).rand_bytes(ID_CHARS).make_in(folder, |path| File::create_new(path))
}

/// The ID in the name of a temporary file, of its backup or of its owner.
fn id_of(path: &Path) -> Option<&str> {
    let name = path.file_name()?.to_str()?;
    let random = name.strip_prefix(FILE_PREFIX).or(name.strip_prefix(OWNER_PREFIX))?;
    let random = random.strip_suffix(".old").unwrap_or(random);
    // A word, as in `.mechanik-backup`, is taken for the user's own file.
    let is_random = random.len() % ID_CHARS == 0
        && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !random.bytes().all(|byte| byte.is_ascii_lowercase());
    random.get(..ID_CHARS).filter(|_| is_random)
}

/// Removes the temporary files of processes that have ended.
pub(super) fn clear_leftovers(folder: &Path) {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut by_id: HashMap<String, Vec<PathBuf>> = HashMap::new();
    for path in entries.map(|entry| entry.path()) {
        if let Some(id) = id_of(&path) {
            by_id.entry(id.to_owned()).or_default().push(path);
        }
    }
    for (id, paths) in by_id {
        let owner = folder.join(format!("{OWNER_PREFIX}{id}"));
        let lock = owner.is_file().then(|| File::options().write(true).open(&owner));
        if lock.as_ref().is_none_or(|lock| lock.as_ref().is_ok_and(|it| it.try_lock().is_ok())) {
            paths.iter().for_each(|path| _ = fs::remove_file(path));
        }
    }
}

/// A file that is removed when this is dropped.
pub(crate) struct Temporary(PathBuf);

impl Temporary {
    pub fn create_in(folder: &Path) -> io::Result<(File, Self)> {
        let mut temporaries = temporaries();
        let owner = temporaries.owner(folder)?;
        let id = owner.path.extension().unwrap_or_default().display();
        let (file, path) = create(folder, &format!("{FILE_PREFIX}{id}"))?.into_parts();
        let temporary = Self(path.to_path_buf());
        temporaries.files.insert(temporary.0.clone(), (Some(path), owner));
        Ok((file, temporary))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        temporaries().files.remove(&self.0);
    }
}
