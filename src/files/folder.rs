//! Folders searched as DOS would search them. Each is listed once, however many routes it holds.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
    io::{self, Cursor, Read},
    ops::Bound,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use super::{
    FileKind, FileSource, ReadSeek, ZipFiles,
    name::{dos_name, name_key, name_parts, readings},
};
use crate::base::{Error, Result, Text, read_limited};

/// The caller's source or a zip inside it, with the listings that have been made of it so far.
pub(crate) struct Volume {
    source: Arc<dyn FileSource>,
    /// The zip's name, which its members' names begin with.
    zip_name: Option<String>,
    listings: Mutex<HashMap<PathBuf, Arc<Listing>>>,
}

struct Listing {
    real_path: PathBuf,
    /// By [`name_key`]. Outside DOS and Windows, several may have one key.
    entries: BTreeMap<String, Vec<Entry>>,
}

struct Entry {
    name: String,
    path: PathBuf,
    /// Its kind and its real path, found when first needed.
    target: OnceLock<Option<(FileKind, PathBuf)>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Folder {
    volume: Arc<Volume>,
    path: PathBuf,
}

#[derive(Clone, Debug)]
pub(crate) struct File {
    volume: Arc<Volume>,
    path: PathBuf,
    size: u64,
}

#[derive(Debug)]
pub(crate) enum Lookup {
    /// With the name for a copy of it, under which the same list finds that too.
    Found(File, String),
    Missing,
    /// The name, or a link on its way, leads out of the folder. It is never read.
    Outside,
}

impl Lookup {
    pub fn found(self) -> Option<File> {
        match self {
            Self::Found(file, _) => Some(file),
            _ => None,
        }
    }
}

impl Volume {
    pub fn new(source: Arc<dyn FileSource>) -> Arc<Self> {
        Arc::new(Self { source, zip_name: None, listings: Mutex::default() })
    }

    pub fn kind(&self, path: &Path) -> Result<FileKind> {
        self.source.kind(path).map_err(|cause| Error::reading(path.display(), cause))
    }

    pub fn folder(self: &Arc<Self>, path: &Path) -> Folder {
        Folder { volume: self.clone(), path: path.to_owned() }
    }

    /// The file at exactly this path. If there is none, reading it fails.
    pub fn file(self: &Arc<Self>, path: &Path) -> File {
        let size = if let Ok(FileKind::File(size)) = self.source.kind(path) { size } else { 0 };
        File { volume: self.clone(), path: path.to_owned(), size }
    }

    /// Every member of a zip that is in memory.
    pub fn unzip(name: &str, bytes: Vec<u8>) -> Result<Vec<File>> {
        Self::members(name.to_owned(), Box::new(Cursor::new(bytes)))
    }

    /// In order of their paths, without regard to case.
    fn members(name: String, reader: Box<dyn ReadSeek>) -> Result<Vec<File>> {
        let zip = Arc::new(ZipFiles::new(&name, reader)?);
        let volume = Self { source: zip.clone(), zip_name: Some(name), listings: Mutex::default() };
        let volume = Arc::new(volume);
        let mut members: Vec<File> = zip.paths().map(|path| volume.file(path)).collect();
        members.sort_by_cached_key(|member| name_key(&member.path_from(Path::new(""))));
        Ok(members)
    }

    /// An unreadable folder has nothing in it.
    fn listing(&self, folder: &Path) -> Arc<Listing> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(listing) = listings.get(folder) {
            return listing.clone();
        }
        let mut names = self.source.list(folder).unwrap_or_default();
        names.sort();
        let mut entries = BTreeMap::<_, Vec<_>>::new();
        for name in names {
            let (path, name) = (folder.join(&name), dos_name(name.as_encoded_bytes()).into_owned());
            let alike = entries.entry(name_key(&name)).or_default();
            alike.push(Entry { name, path, target: OnceLock::new() });
        }
        let listing = Arc::new(Listing { real_path: self.source.real_path(folder), entries });
        listings.insert(folder.to_owned(), listing.clone());
        listing
    }

    fn target<'a>(&self, entry: &'a Entry) -> Option<&'a (FileKind, PathBuf)> {
        let follow =
            || Some((self.source.kind(&entry.path).ok()?, self.source.real_path(&entry.path)));
        entry.target.get_or_init(follow).as_ref()
    }
}

impl fmt::Debug for Volume {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Volume").field("zip_name", &self.zip_name).finish_non_exhaustive()
    }
}

impl Folder {
    /// Seeks a listed name in each of the folders in turn.
    pub fn find_in(folders: &[Self], listed: &Text) -> Lookup {
        let (readings, mut otherwise) = (readings(listed), Lookup::Missing);
        for folder in folders {
            for reading in &readings {
                let Some(parts) = name_parts(reading) else { return Lookup::Outside };
                match folder.find_parts(&parts) {
                    Lookup::Missing => {}
                    // It may be a link into one of the later folders.
                    Lookup::Outside => otherwise = Lookup::Outside,
                    found => return found,
                }
            }
        }
        otherwise
    }

    /// The file with this name in the folder itself.
    pub fn find(&self, name: &str) -> Option<File> {
        self.find_parts(&[name]).found()
    }

    fn find_parts(&self, parts: &[&str]) -> Lookup {
        let top = self.volume.listing(&self.path);
        let (mut listing, mut names) = (top.clone(), Vec::new());
        for (depth, part) in (1..).zip(parts) {
            self.volume.source.note_sought(&listing.real_path, part);
            let Some(alike) = listing.entries.get(&name_key(part)) else { break };
            let entry = alike.iter().find(|entry| entry.name == *part).unwrap_or(&alike[0]);
            // The list's case is kept, but the folder's other letters are surer than the list's.
            names.push(if part.is_ascii() { (*part).to_owned() } else { entry.name.clone() });
            if depth < parts.len() {
                listing = self.volume.listing(&entry.path);
                continue;
            }
            // Only plain files: opening a pipe would wait for ever.
            let Some((FileKind::File(size), real_path)) = self.volume.target(entry) else { break };
            if !real_path.starts_with(&top.real_path) {
                return Lookup::Outside;
            }
            let file = File { volume: self.volume.clone(), path: entry.path.clone(), size: *size };
            return Lookup::Found(file, names.join("\\"));
        }
        Lookup::Missing
    }

    /// Fails if the folder cannot be listed.
    pub fn check_readable(&self) -> Result<()> {
        if !self.volume.listing(&self.path).entries.is_empty() {
            return Ok(());
        }
        let listed = self.volume.source.list(&self.path);
        listed.map(drop).map_err(|cause| Error::reading(self.path.display(), cause))
    }

    /// The plain files whose names begin with a [`name_key`], in order.
    pub fn files(&self, prefix: &str) -> impl Iterator<Item = File> + use<> {
        self.files_where(prefix, |_| true)
    }

    /// The same, of its .dat files.
    pub fn dat_files(&self, prefix: &str) -> impl Iterator<Item = File> + use<> {
        self.files_where(prefix, |key| key.ends_with(".dat"))
    }

    /// It is lazy, since a caller may want only the first few of thousands.
    fn files_where(
        &self,
        prefix: &str,
        is_wanted: fn(&str) -> bool,
    ) -> impl Iterator<Item = File> + use<> {
        let (volume, prefix) = (self.volume.clone(), prefix.to_owned());
        let (listing, mut from) = (volume.listing(&self.path), Bound::Included(prefix.clone()));
        let next_alike = move || {
            let rest = listing.entries.range((from.clone(), Bound::Unbounded));
            let mut named = rest.take_while(|(key, _)| key.starts_with(&prefix));
            let (key, alike) = named.find(|(key, _)| is_wanted(key))?;
            from = Bound::Excluded(key.clone());
            let files = alike.iter().filter_map(|entry| match volume.target(entry)? {
                &(FileKind::File(size), _) => {
                    Some(File { volume: volume.clone(), path: entry.path.clone(), size })
                }
                _ => None,
            });
            Some(files.collect::<Vec<_>>())
        };
        std::iter::from_fn(next_alike).flatten()
    }

    pub fn is_in_zip(&self) -> bool {
        self.volume.zip_name.is_some()
    }

    pub fn parent(&self) -> Option<Self> {
        Some(self.volume.folder(self.path.parent()?))
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        self.volume.file(&self.path).name()
    }

    /// The same for every way to one folder of the caller's source.
    pub fn real_path(&self) -> PathBuf {
        self.volume.listing(&self.path).real_path.clone()
    }

    /// Those that are not hidden.
    pub fn subfolders(&self) -> Vec<Self> {
        let listing = self.volume.listing(&self.path);
        let entries = listing.entries.values().flatten().filter(|entry| {
            !entry.name.starts_with('.')
                && matches!(self.volume.target(entry), Some((FileKind::Folder, _)))
        });
        entries.map(|entry| self.volume.folder(&entry.path)).collect()
    }
}

impl File {
    /// What messages call it.
    pub fn name(&self) -> String {
        match &self.volume.zip_name {
            Some(zip) => format!("{zip}/{}", self.path_from(Path::new(""))),
            None => self.path.display().to_string(),
        }
    }

    /// Its own name, without its folder.
    pub fn file_name(&self) -> String {
        dos_name(self.path.file_name().unwrap_or_default().as_encoded_bytes()).into_owned()
    }

    pub fn key(&self) -> String {
        name_key(&self.file_name())
    }

    /// Its path from a folder above it, with `/` between the parts.
    pub fn path_from(&self, top: &Path) -> String {
        self.path.strip_prefix(top).unwrap_or(&self.path).to_string_lossy().replace('\\', "/")
    }

    /// Its path in the caller's source; none inside a zip.
    pub fn path(&self) -> Option<&Path> {
        self.volume.zip_name.is_none().then_some(&self.path)
    }

    pub fn folder(&self) -> Folder {
        self.volume.folder(self.path.parent().unwrap_or(Path::new("")))
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn depth(&self) -> usize {
        self.path.iter().count()
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        self.read_as(&self.name())
    }

    /// With another name for it in errors.
    pub fn read_as(&self, name: &str) -> Result<Vec<u8>> {
        let reader = match self.volume.source.open(&self.path) {
            // The size alone makes `read_limited` refuse it, in the words used for every file.
            Err(cause) if cause.kind() == io::ErrorKind::FileTooLarge => {
                return read_limited(name, io::empty(), u64::MAX);
            }
            opened => opened.map_err(|cause| Error::reading(name, cause))?,
        };
        read_limited(name, reader, self.size)
    }

    pub fn read_start(&self, most: u64) -> Result<Vec<u8>> {
        read_limited(&self.name(), self.open()?.take(most), most.min(self.size))
    }

    /// Every member of the zip that this file is.
    pub fn unzip(&self) -> Result<Vec<Self>> {
        Volume::members(self.name(), self.open()?)
    }

    fn open(&self) -> Result<Box<dyn ReadSeek>> {
        self.volume.source.open(&self.path).map_err(|cause| Error::reading(self.name(), cause))
    }
}
