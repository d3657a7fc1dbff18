//! Writing files so that a failure leaves the old one whole.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::TempPath;

use super::{Error, Result};

/// A file being written beside its target. Dropping it leaves the target as it was.
pub(crate) struct PendingFile {
    name: String,
    file: BufWriter<File>,
    /// None for a device or a pipe, which is written directly: renaming would replace it.
    swap: Option<Swap>,
}

/// Every file that is being written. Taking one out of here removes it from the disk.
fn pending() -> MutexGuard<'static, BTreeMap<PathBuf, TempPath>> {
    static PENDING: Mutex<BTreeMap<PathBuf, TempPath>> = Mutex::new(BTreeMap::new());
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For an exit that runs no destructor. No file is begun while the result is kept.
pub(crate) fn discard_pending() -> impl Sized {
    let mut pending = pending();
    pending.clear();
    pending
}

struct Swap {
    temporary: PathBuf,
    target: PathBuf,
}

impl Swap {
    fn commit(self) -> io::Result<()> {
        let mut pending = pending();
        let temporary = pending.remove(&self.temporary).ok_or(io::ErrorKind::NotFound)?;
        temporary.persist(&self.target).map_err(|error| error.error)
    }
}

impl Drop for Swap {
    fn drop(&mut self) {
        pending().remove(&self.temporary);
    }
}

impl PendingFile {
    pub fn create(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let (file, swap) = Self::open(path).map_err(|cause| Error::io("write", &name, cause))?;
        Ok(Self { name, file: BufWriter::with_capacity(1 << 16, file), swap })
    }

    fn open(path: &Path) -> io::Result<(File, Option<Swap>)> {
        let old = fs::metadata(path).ok();
        match &old {
            Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(old) if !old.is_file() => return Ok((File::create(path)?, None)),
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::other("the file is read-only"));
            }
            _ => {}
        }
        // Through a symbolic link, it is the file that is replaced and not the link.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let mut pending = pending();
        // `make_in`, since tempfile's own files are private to the user, and outputs are not.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".mechanik-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        let swap = Swap { temporary: temporary.to_path_buf(), target };
        pending.insert(swap.temporary.clone(), temporary);
        Ok((file, Some(swap)))
    }

    /// Where another program may write the content.
    pub fn scratch_path(&self) -> &Path {
        self.swap.as_ref().map_or(Path::new(&self.name), |swap| &swap.temporary)
    }

    fn error(&self, cause: impl Into<io::Error>) -> Error {
        Error::io("write", &self.name, cause)
    }

    /// Writes the whole content and puts the file in place.
    pub fn finish_with(
        mut self,
        content: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        content(&mut self.file).map_err(|cause| self.error(cause))?;
        self.finish()
    }

    pub fn finish(self) -> Result<()> {
        let Self { name, file, swap } = self;
        let fail = |cause| Error::io("write", &name, cause);
        drop(file.into_inner().map_err(|error| fail(error.into_error()))?);
        swap.map_or(Ok(()), Swap::commit).map_err(fail)
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    PendingFile::create(path)?.finish_with(|out| out.write_all(bytes))
}

/// Writes several files, and replaces none until all are written.
pub(crate) fn write_files(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let mut written = Vec::new();
    for (path, bytes) in files {
        create_folder(path.parent().unwrap_or(Path::new("")))?;
        let mut pending = PendingFile::create(path)?;
        let result = pending.file.write_all(bytes).and_then(|()| pending.file.flush());
        result.map_err(|cause| pending.error(cause))?;
        // Only the names are kept: a route can have more files than a process may hold open.
        written.extend(pending.swap);
    }
    written.into_iter().try_for_each(|swap| {
        let name = swap.target.display().to_string();
        swap.commit().map_err(|cause| Error::io("write", name, cause))
    })
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|cause| Error::io("create the folder", path.display(), cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        write_file(&path, b"old").unwrap();
        let failed = PendingFile::create(&path).unwrap().finish_with(|out| {
            out.write_all(b"half")?;
            Err(io::Error::other("disk full"))
        });
        assert!(failed.unwrap_err().to_string().ends_with("out: disk full"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
