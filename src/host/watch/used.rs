//! What has been read of the disk, and so which changes to it matter.

use std::{
    collections::{HashMap, HashSet},
    ffi::{OsStr, OsString},
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    files::{FileSource, dos_name, name_key},
    host::Disk,
};

/// A folder is searched for files of these kinds, whatever their names.
const FOUND_BY_EXTENSION: [&str; 2] = ["dat", "zip"];

/// A size and a time; none where there is nothing.
type Stamp = Option<(u64, Option<SystemTime>)>;

/// All paths here are real ones, as notifications have them.
#[derive(Default)]
pub(super) struct Used {
    folders: HashMap<PathBuf, Folder>,
    /// Those that were opened, each as it was just before.
    files: HashMap<PathBuf, Stamp>,
}

#[derive(Default)]
struct Folder {
    /// The keys of the names that were opened or sought in it.
    sought: HashSet<String>,
    listing: Option<(Stamp, HashSet<OsString>)>,
}

impl Used {
    /// Whether the folder is a new one.
    pub fn add_folder(&mut self, folder: &Path) -> bool {
        !self.folders.contains_key(folder)
            && self.folders.insert(folder.to_owned(), Folder::default()).is_none()
    }

    pub fn add_name(&mut self, folder: &Path, name: &OsStr) {
        self.folders.entry(folder.to_owned()).or_default().sought.insert(key(name));
    }

    pub fn add_file(&mut self, path: PathBuf) {
        self.files.entry(path).or_insert_with_key(|path| stamp(path));
    }

    pub fn add_listing(&mut self, folder: &Path) {
        let listing = &mut self.folders.entry(folder.to_owned()).or_default().listing;
        listing.get_or_insert_with(|| (stamp(folder), names(folder)));
    }

    /// Whether it matters that something was written to at this path.
    pub fn has_content_of(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    /// Whether it matters that something has come to this path, or gone from it.
    pub fn has_name_of(&self, path: &Path) -> bool {
        let folder = path.parent().and_then(|folder| self.folders.get(folder));
        let is_found = || {
            let extension = path.extension().unwrap_or_default();
            let is_hidden = path.file_name().is_some_and(|name| key(name).starts_with('.'));
            !is_hidden
                && (FOUND_BY_EXTENSION.iter().any(|it| extension.eq_ignore_ascii_case(it))
                    || path.is_dir())
        };
        self.folders.contains_key(path)
            || folder.zip(path.file_name()).is_some_and(|(folder, name)| {
                folder.sought.contains(&key(name)) || (folder.listing.is_some() && is_found())
            })
    }

    /// Whether sizes and times show a change since the last look. A folder is listed again only
    /// if its own time has changed.
    pub fn look(&mut self) -> bool {
        let mut has_changed = false;
        for (path, old) in &mut self.files {
            has_changed |= std::mem::replace(old, stamp(path)) != *old;
        }
        let mut come_or_gone = Vec::new();
        for (path, folder) in &mut self.folders {
            if let Some((old, old_names)) = &mut folder.listing
                && std::mem::replace(old, stamp(path)) != *old
            {
                let names = names(path);
                come_or_gone.extend(names.symmetric_difference(old_names).map(|it| path.join(it)));
                *old_names = names;
            }
        }
        has_changed || come_or_gone.iter().any(|path| self.has_name_of(path))
    }
}

fn key(name: &OsStr) -> String {
    name_key(&dos_name(name.as_encoded_bytes()))
}

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().map(|it| (it.len(), it.modified().ok()))
}

fn names(folder: &Path) -> HashSet<OsString> {
    Disk.list(folder).into_iter().flatten().collect()
}
