//! Where a route's files come from: a source that the caller supplies, searched as DOS would.

mod archive;
mod folder;
mod memory;
mod name;
mod on_demand;
mod overlay;
mod tree;
mod zip;

use std::{
    ffi::OsString,
    io::{self, Read, Seek},
    path::{Path, PathBuf},
};

pub(crate) use archive::{SIGNATURE_BYTES, is_zip, may_be_archive};
pub(crate) use folder::{File, Folder, Lookup, Volume};
pub use memory::MemoryFiles;
pub(crate) use name::dos_name;
pub(crate) use name::{dos_stem, name_key, name_parts, numbered_stem, plain_stem};
pub(crate) use on_demand::OnDemandFiles;
pub use overlay::Overlay;
pub(crate) use zip::MAX_UNPACKED_BYTES;
pub use zip::ZipFiles;

/// A tree of files that a [`Loader`](crate::Loader) reads routes from. The empty path is its top.
///
/// [`Disk`](crate::Disk), [`MemoryFiles`], [`ZipFiles`] and [`Overlay`] are such sources. Names are
/// exact here: the loader does the matching without regard to case.
pub trait FileSource: Send + Sync {
    /// What is at a path, with links followed.
    fn kind(&self, path: &Path) -> io::Result<FileKind>;

    /// The names of the files and folders in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    /// Opens a file for reading. Only a zip is read with seeks.
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>>;

    /// The path with its links followed. A listed file that turns out to lie outside the route's
    /// folder is not read. A source that has no links needs only the default.
    fn real_path(&self, path: &Path) -> PathBuf {
        tree::normal(path)
    }

    /// Told of each name that is sought in a folder's listing, be it there or not.
    #[doc(hidden)]
    fn note_sought(&self, _folder: &Path, _name: &str) {}
}

/// What a path in a [`FileSource`] leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A plain file of this many bytes.
    File(u64),
    /// A folder.
    Folder,
    /// A pipe or a device, which can be read only once. It is read only if the user names it.
    Stream,
}

/// An open file. Anything that reads and seeks is one.
pub trait ReadSeek: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadSeek for T {}
