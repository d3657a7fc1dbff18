//! Where a file with a DOS name goes in a folder on the disk.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use super::{Disk, disk::is_windows_device};
use crate::{
    base::{Error, Result, msg},
    files::{FileSource, name_key, name_parts},
};

/// A folder that is being written. It matches names as DOS would, so that `trasa.dat` replaces
/// TRASA.DAT and does not lie beside it.
pub(crate) struct OutputFolder<'a> {
    root: &'a Path,
    /// For each folder, its names and those that are planned, by their keys.
    listings: HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>,
}

impl<'a> OutputFolder<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, listings: HashMap::new() }
    }

    /// Where a file with this DOS name goes. It fails if a link would lead that out of the folder.
    pub fn place(&mut self, name: &str) -> Result<PathBuf> {
        let outside = || Error::usage(msg!("leads-outside", name));
        let mut path = self.root.to_owned();
        for part in name_parts(name).ok_or_else(outside)? {
            let listing = self.listings.entry(path.clone()).or_insert_with(|| list(&path));
            let alike = listing.entry(name_key(part)).or_insert_with(|| vec![path.join(part)]);
            path = alike.iter().find(|path| path.ends_with(part)).unwrap_or(&alike[0]).clone();
            if is_windows_device(&path) {
                return Err(Error::usage(msg!("device-name", part)));
            }
            if path.exists() && !Disk.real_path(&path).starts_with(Disk.real_path(self.root)) {
                return Err(outside());
            }
        }
        Ok(path)
    }

    /// The files at its top that have this extension, in any case.
    pub fn files_ending(&self, extension: &str) -> Vec<PathBuf> {
        let named = list(self.root).into_iter().filter(|(key, _)| key.ends_with(extension));
        named.flat_map(|(_, paths)| paths).collect()
    }
}

fn list(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
    let (mut listing, mut names) =
        (HashMap::<_, Vec<_>>::new(), Disk.list(folder).unwrap_or_default());
    names.sort();
    for name in names {
        listing.entry(name_key(&name.to_string_lossy())).or_default().push(folder.join(name));
    }
    listing
}
