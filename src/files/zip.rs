//! A zip, read in place.

use std::{
    collections::HashMap,
    ffi::OsString,
    fmt,
    io::{self, Cursor, Read, Seek},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use zip::{ZipArchive, result::ZipError};

use super::{
    FileKind, FileSource, ReadSeek,
    archive::{MOST_PROGRAM_BYTES, SIGNATURE_BYTES, holds_zip_member, is_program, other_format},
    name::dos_name,
    name_key,
    tree::Tree,
};
use crate::base::{Error, ErrorKind, MAX_FILE_BYTES, Result, file_name, msg, read_limited};

pub(crate) const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// The members of a zip, which may be a self-extracting program. A name that is not UTF-8 is read as code page 852, as Polish DOS and
/// Windows wrote it.
pub struct ZipFiles {
    zip: Mutex<ZipArchive<Box<dyn ReadSeek>>>,
    /// Each with its index in the zip.
    members: Tree<usize>,
}

impl ZipFiles {
    /// Opens a zip that is in memory. It fails if that is damaged, or unpacks to over 1 GiB.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Self> {
        Self::new("<zip>", Box::new(Cursor::new(bytes)))
    }

    pub(super) fn new(name: &str, mut reader: Box<dyn ReadSeek>) -> Result<Self> {
        check_format(name, &mut reader)?;
        let broken =
            |cause: ZipError| Error::reading(name, msg!("not-a-zip", cause = cause.to_string()));
        let mut zip = ZipArchive::new(reader).map_err(broken)?;
        let (mut members, mut folders) = (Tree::default(), FolderNames::default());
        let mut unpacked = 0u64;
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(broken)?;
            let path = dos_name(file.name_raw()).replace('\\', "/");
            unpacked = unpacked.saturating_add(file.size());
            // macOS adds a shadow of each file, with the same extension.
            if !path.ends_with('/') && !path.starts_with("__MACOSX/") {
                members.insert(&folders.unify(&path), file.size(), index);
            }
        }
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(Error::limit(msg!("zip-too-large", name = file_name(name))));
        }
        Ok(Self { zip: Mutex::new(zip), members })
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.members.below(Path::new(""))
    }
}

/// Refuses an archive of another format, and a program that holds none.
fn check_format(name: &str, reader: &mut Box<dyn ReadSeek>) -> Result<()> {
    let mut start = read_limited(name, reader.by_ref().take(SIGNATURE_BYTES), 0)?;
    if is_program(&start) {
        if ZipArchive::new(&mut *reader).is_ok() {
            return Ok(());
        }
        reader.rewind().map_err(|cause| Error::reading(name, cause))?;
        start = read_limited(name, reader.take(MOST_PROGRAM_BYTES), 0)?;
    }
    match other_format(&start) {
        Some(format) => {
            Err(Error::new(ErrorKind::Io, msg!("other-archive", name = file_name(name), format)))
        }
        None if is_program(&start) && !holds_zip_member(&start) => {
            Err(Error::route(msg!("is-a-program", name = file_name(name))))
        }
        None => Ok(()),
    }
}

impl FileSource for ZipFiles {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        self.members.kind(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(self.members.list(folder))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        let &(size, index) = self.members.get(path)?;
        if size > MAX_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::with_capacity(size as usize);
        // One byte more than declared, to reach the checksum and to catch a size that lies.
        zip.by_index(index).map_err(io::Error::other)?.take(size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > size {
            return Err(io::Error::from(msg!("zip-member-too-long")));
        }
        Ok(Box::new(Cursor::new(bytes)))
    }
}

impl fmt::Debug for ZipFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.paths()).finish()
    }
}

/// The first spelling of each folder, since `TRASA/a.bmp` and `trasa/b.bmp` unpack into one.
/// A folder is keyed by its parent's number and its own name, and has a number and a spelling.
#[derive(Default)]
struct FolderNames(HashMap<(usize, String), (usize, String)>);

impl FolderNames {
    fn unify(&mut self, path: &str) -> PathBuf {
        let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
        let (mut unified, mut parent) = (String::new(), 0);
        for name in folders.split('/').filter(|name| !matches!(*name, "" | ".")) {
            let new = (self.0.len() + 1, name.to_owned());
            let (number, spelling) = self.0.entry((parent, name_key(name))).or_insert(new);
            unified.extend([spelling, "/"]);
            parent = *number;
        }
        (unified + file).into()
    }
}
