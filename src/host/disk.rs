//! The disk as a source of files, and the library's ways to load from it.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, BufReader, Cursor, Read},
    path::{self, Component, Path, PathBuf, Prefix},
};

use crate::{
    api::{Loader, Route},
    base::{Error, MAX_FILE_BYTES, Result, SourceFile, msg, read_limited},
    files::{FileKind, FileSource, ReadSeek},
    replay::{Rules, RunFile},
    route::LoadOptions,
    train::Train,
};

/// The machine's own files. A relative path starts at the current folder, and `-` is standard input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

/// The empty path is the current folder.
fn here(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}

impl FileSource for Disk {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        if path == Path::new("-") {
            return Ok(FileKind::Stream);
        }
        Ok(match fs::metadata(here(path))? {
            file if file.is_file() => FileKind::File(file.len()),
            folder if folder.is_dir() => FileKind::Folder,
            _ => FileKind::Stream,
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(fs::read_dir(here(folder))?.flatten().map(|entry| entry.file_name()).collect())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        if path != Path::new("-") {
            return Ok(Box::new(BufReader::new(File::open(path)?)));
        }
        let mut bytes = Vec::new();
        io::stdin().lock().take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(Box::new(Cursor::new(bytes)))
    }

    /// Also for a file that is not there yet.
    fn real_path(&self, path: &Path) -> PathBuf {
        let path = here(path);
        let below = |ancestor: &Path| {
            let real = fs::canonicalize(ancestor).ok()?;
            Some(real.iter().chain(path.strip_prefix(ancestor).ok()?).collect())
        };
        // Windows can resolve no path at all on some virtual drives.
        path.ancestors().find_map(below).or_else(|| path::absolute(&path).ok()).unwrap_or(path)
    }
}

#[cfg(feature = "cli")]
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    Disk.real_path(a) == Disk.real_path(b)
}

/// Whether Windows takes the path for a device, as it does `NUL` and, in any folder, `aux.bmp`.
pub(super) fn is_windows_device(path: &Path) -> bool {
    let path = path::absolute(path).unwrap_or_default();
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(_)) && path.file_name().is_none()
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    // Windows would only say that access is denied.
    if path.is_dir() {
        return Err(Error::reading(&name, io::ErrorKind::IsADirectory));
    }
    let file = File::open(path).map_err(|cause| Error::reading(&name, cause))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read_limited(&name, file, size)
}

fn read_text(path: &Path) -> Result<SourceFile> {
    Ok(SourceFile::new(path.display().to_string(), read_file(path)?))
}

impl Route {
    /// Loads a folder, a route file, a .zip, JSON from [`Route::write_json`], or `-` for standard
    /// input. For several routes, or for files that are not on the disk, use a [`Loader`].
    pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self> {
        Loader::new(Disk).load(path, options)
    }
}

impl Train {
    /// A built-in train (`en57` or `goods`, in any case), or the one in a TOML file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or as for [`Train::parse`].
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        if let Some(train) = path.to_str().and_then(Self::built_in) {
            return Ok(train);
        }
        let help = msg!("train-names");
        Self::from_source(&read_text(path).map_err(|error| error.help(help))?)
    }
}

impl Rules {
    /// Reads a rules file, as [`Rules::parse`] reads its text.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_source(&read_text(path.as_ref())?)
    }
}

impl RunFile {
    /// Reads a run file, in any encoding and with any line ends.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_source(&read_text(path.as_ref())?)
    }
}
