//! Writing files so that a failure, a power cut or Ctrl-C leaves the old ones whole.
//!
//! Each file is written beside its target, synced, and then renamed over it.

use std::{
    collections::BTreeSet,
    fs::{self, File, Metadata},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

#[cfg(feature = "cli")]
use super::lock::lock_folder;
use super::{
    disk::is_windows_device,
    read_file,
    rename::{back_up, rename, restore},
    temporary::{Temporaries, Temporary, temporaries},
};
use crate::{
    base::{Error, ErrorKind, Result, SourceFile, msg},
    route::Checksum,
};

/// A finished temporary file, and the file that it is to become.
struct Replacement {
    temporary: Temporary,
    target: PathBuf,
    /// The target as the user wrote it.
    name: String,
}

/// A file being written beside its target. Dropping it leaves the target as it was.
pub(crate) struct PendingFile {
    name: String,
    file: BufWriter<File>,
    /// None for a device or a pipe, which is written directly: renaming would replace it.
    replacement: Option<Replacement>,
}

impl PendingFile {
    pub fn create(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let (file, replacement) = Self::open(path).map_err(|cause| Error::writing(&name, cause))?;
        Ok(Self { name, file: BufWriter::with_capacity(1 << 16, file), replacement })
    }

    /// For a file whose name we chose, and not the user. A link of that name, which may have come
    /// in a stranger's archive, is not followed.
    #[cfg(feature = "cli")]
    pub fn create_companion(path: &Path) -> Result<Self> {
        let is_special = path.symlink_metadata().is_ok_and(|old| !old.is_file() && !old.is_dir());
        if is_special || is_windows_device(path) {
            let message = msg!("link-or-device", path);
            return Err(Error::usage(message));
        }
        Self::create(path)
    }

    fn open(path: &Path) -> io::Result<(File, Option<Replacement>)> {
        if is_windows_device(path) {
            return Ok((File::options().write(true).open(path)?, None));
        }
        let old = fs::metadata(path).ok();
        match &old {
            Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(old) if !old.is_file() => return Ok((File::create(path)?, None)),
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::from(msg!("read-only")));
            }
            _ => {}
        }
        // Through a symbolic link, it is the file that is replaced and not the link.
        let target = fs::canonicalize(path).or_else(|_| where_links_lead(path))?;
        let (file, temporary) =
            Temporary::create_in(target.parent().ok_or(io::ErrorKind::IsADirectory)?)?;
        if let Some(old) = old {
            keep_owner(&file, &old);
            file.set_permissions(old.permissions())?;
        }
        Ok((file, Some(Replacement { temporary, target, name: path.display().to_string() })))
    }

    /// Where another program may write the content.
    #[cfg(feature = "cli")]
    pub fn scratch_path(&self) -> &Path {
        self.replacement.as_ref().map_or(Path::new(&self.name), |it| it.temporary.path())
    }

    pub fn fill(
        mut self,
        content: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<Self> {
        content(&mut self.file).map_err(|cause| Error::writing(&self.name, cause))?;
        Ok(self)
    }

    /// Puts the file in place.
    #[cfg(feature = "cli")]
    pub fn finish(self) -> Result<()> {
        let mut batch = Batch::default();
        batch.add(self)?;
        batch.commit()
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

/// Only root may give a file away, but anyone may choose among their own groups.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}

/// What is at a path.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Found<Content> {
    Nothing,
    File(Content),
    /// A file that cannot be read, or a link that leads nowhere.
    Unreadable,
    /// A folder, a pipe or a device. It is not opened, since a pipe would wait for ever.
    NoFile,
}

impl Found<Vec<u8>> {
    pub fn at(path: &Path) -> Self {
        match fs::metadata(path) {
            Ok(file) if file.is_file() => read_file(path).map_or(Self::Unreadable, Self::File),
            Ok(_) => Self::NoFile,
            Err(_) if path.is_symlink() => Self::Unreadable,
            Err(_) => Self::Nothing,
        }
    }

    pub fn bytes(&self) -> Option<&[u8]> {
        if let Self::File(bytes) = self { Some(bytes) } else { None }
    }

    fn summed(&self) -> Found<Checksum> {
        match self {
            Self::Nothing => Found::Nothing,
            Self::File(bytes) => Found::File(Checksum::of(bytes)),
            Self::Unreadable => Found::Unreadable,
            Self::NoFile => Found::NoFile,
        }
    }
}

/// How a file must still be when a batch is put in place.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
enum Expected<'a> {
    AsRead(&'a SourceFile),
    AsFound(Found<Checksum>),
}

/// Several files that are put in place together: all of them, or none.
#[derive(Default)]
pub(crate) struct Batch<'a> {
    /// Only their names are kept: a route can have more files than a process may hold open.
    replacements: Vec<Replacement>,
    expected: Vec<(PathBuf, Expected<'a>)>,
    removals: Vec<PathBuf>,
}

impl<'a> Batch<'a> {
    pub fn add(&mut self, pending: PendingFile) -> Result<()> {
        let PendingFile { name, file, replacement } = pending;
        let fail = |cause| Error::writing(&name, cause);
        let file = file.into_inner().map_err(|error| fail(error.into_error()))?;
        if let Some(replacement) = replacement {
            // Or a power cut could leave the new name on a file that is still empty.
            sync(&file).map_err(fail)?;
            self.replacements.push(replacement);
        }
        Ok(())
    }

    /// Adds a file, and creates its folder.
    pub(super) fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        create_folder(path.parent().unwrap_or(Path::new("")))?;
        self.add(PendingFile::create(path)?.fill(|out| out.write_all(bytes))?)
    }

    /// Adds a file that must not exist, now or when the batch is put in place.
    #[cfg(feature = "cli")]
    pub fn create(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        if self.look_at(path) != Found::Nothing {
            let message = msg!("already-there", path);
            return Err(Error::usage(message));
        }
        self.write(path, bytes)
    }

    /// Adds an edited file. The batch fails if someone else has saved it since it was read.
    #[cfg(feature = "cli")]
    pub fn rewrite(&mut self, path: &Path, as_read: &'a SourceFile, bytes: &[u8]) -> Result<()> {
        self.expected.push((path.to_owned(), Expected::AsRead(as_read)));
        self.write(path, bytes)
    }

    /// What is at a path now. The batch fails if that changes.
    pub(super) fn look_at(&mut self, path: &Path) -> Found<Vec<u8>> {
        let found = Found::at(path);
        self.expected.push((path.to_owned(), Expected::AsFound(found.summed())));
        found
    }

    pub(super) fn remove(&mut self, path: PathBuf) {
        self.removals.push(path);
    }

    #[cfg(feature = "cli")]
    pub fn commit(self) -> Result<()> {
        // The first in order, so that two batches for one route always meet at the same lock.
        let _lock = self.folders().first().copied().map(lock_folder).transpose()?;
        self.commit_locked()
    }

    /// Fails if a file is no longer as the batch found it.
    pub(super) fn check(&self) -> Result<()> {
        // An editor takes no lock. The route file comes first, so this way it is checked last.
        let changed =
            self.expected.iter().rev().find(|(path, expected)| match (Found::at(path), expected) {
                (Found::File(now), Expected::AsRead(old)) => !old.is_saved_as(now),
                (_, Expected::AsRead(_)) => true,
                (now, Expected::AsFound(old)) => now.summed() != *old,
            });
        let Some((path, _)) = changed else { return Ok(()) };
        let message = msg!("changed-since-read", path);
        Err(Error::new(ErrorKind::Io, message))
    }

    /// [`Batch::commit`], for a caller that holds the lock.
    pub(super) fn commit_locked(self) -> Result<()> {
        self.check()?;
        // Ctrl-C waits for this guard, so it cannot fall between two renames.
        let mut temporaries = temporaries();
        rename_all(&self.replacements, &mut temporaries)?;
        for path in &self.removals {
            fs::remove_file(path).map_err(|cause| Error::io(msg!("cannot-remove", path), cause))?;
        }
        drop(temporaries);
        // The renames are safe once their folder is synced, where a folder can be opened.
        self.folders().into_iter().flat_map(File::open).for_each(|folder| _ = folder.sync_all());
        Ok(())
    }

    fn folders(&self) -> BTreeSet<&Path> {
        self.replacements.iter().filter_map(|it| it.target.parent()).collect()
    }
}

/// If one fails, as for a file that is open in a Windows program, the earlier ones are undone.
fn rename_all(replacements: &[Replacement], temporaries: &mut Temporaries) -> Result<()> {
    let mut done: Vec<(&Path, Option<TempPath>)> = Vec::new();
    for (index, Replacement { temporary, target, name }) in replacements.iter().enumerate() {
        let is_last = index + 1 == replacements.len();
        let mut replace = || {
            let backup = (!is_last && target.exists()).then(|| back_up(target, temporary.path()));
            let backup = backup.transpose()?;
            let new = temporaries.take(temporary).ok_or(io::ErrorKind::NotFound)?;
            rename(new, target).map(|()| backup).map_err(|(cause, _)| cause)
        };
        match replace() {
            Ok(backup) => done.push((target, backup)),
            Err(cause) => {
                done.into_iter().for_each(|(target, backup)| restore(target, backup));
                let error = Error::writing(name, cause);
                // On Windows that is nearly always the cause, but the error does not say so.
                let advice = msg!("close-programs");
                return Err(if cfg!(windows) { error.help(advice) } else { error });
            }
        }
    }
    Ok(())
}

/// Some network drives cannot sync, which is no reason to refuse them.
fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(cause)
            if matches!(cause.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) =>
        {
            Ok(())
        }
        synced => synced,
    }
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|cause| Error::io(msg!("cannot-create", path), cause))
}

/// For a file that is not there yet. A chain of links that has no end is an error.
fn where_links_lead(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let followed = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let mut chain =
        std::iter::successors(Some(std::path::absolute(path)?), followed).take(MOST_LINKS);
    chain.find(|path| !path.is_symlink()).map_or_else(|| fs::canonicalize(path), Ok)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn folder_with(names: &[&str]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        names.iter().for_each(|name| fs::write(folder.path().join(name), "old").unwrap());
        folder
    }

    fn contents(folder: &Path) -> Vec<(String, String)> {
        let files = fs::read_dir(folder).unwrap().flatten().map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read_to_string(entry.path()).unwrap_or_default(),
            )
        });
        BTreeMap::from_iter(files).into_iter().collect()
    }

    #[test]
    fn a_failure_leaves_the_old_file_and_nothing_else() {
        let folder = folder_with(&["out"]);
        let failed = PendingFile::create(&folder.path().join("out")).unwrap().fill(|out| {
            out.write_all(b"half")?;
            Err(io::Error::other("disk full"))
        });
        assert!(failed.err().unwrap().to_string().ends_with("out: disk full"));
        assert_eq!(contents(folder.path()), [("out".into(), "old".into())]);
    }

    #[test]
    fn a_failed_rename_undoes_those_before_it() {
        let folder = folder_with(&["a"]);
        let mut batch = Batch::default();
        for name in ["a", "b", "c"] {
            batch.write(&folder.path().join(name), b"new").unwrap();
        }
        fs::create_dir(folder.path().join("c")).unwrap();
        assert!(batch.commit().is_err());
        assert_eq!(
            contents(folder.path()),
            [("a".into(), "old".into()), ("c".into(), String::new())]
        );
    }

    #[test]
    fn a_save_made_meanwhile_is_kept_and_no_file_is_replaced() {
        let folder = folder_with(&["list", "route"]);
        let (paths, as_read) = (
            ["list", "route"].map(|name| folder.path().join(name)),
            SourceFile::new("", "old".into()),
        );
        let mut batch = Batch::default();
        paths.iter().for_each(|path| batch.rewrite(path, &as_read, b"fixed").unwrap());
        fs::write(&paths[1], "odd").unwrap();
        assert!(batch.commit().unwrap_err().to_string().contains("route has changed"));
        assert_eq!(
            contents(folder.path()),
            [("list".into(), "old".into()), ("route".into(), "odd".into())]
        );
    }
}
