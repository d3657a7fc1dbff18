//! A folder, on disk or in a zip, searched as DOS would search it.

use std::{
    collections::{BTreeMap, HashMap},
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::{
    ListKind,
    archive::{Archive, Member},
};
use crate::base::{Error, Result, read_file, read_limited};

/// A folder's names by their lower case.
type Listing = BTreeMap<String, Vec<PathBuf>>;

#[derive(Clone, Debug)]
pub(crate) enum Shelf {
    Folder {
        root: PathBuf,
        listings: Arc<Mutex<HashMap<PathBuf, Listing>>>,
    },
    /// `folder` is in lower case, and empty or ends with `/`.
    Zip {
        archive: Arc<Archive>,
        folder: String,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum ShelvedFile {
    Disk(PathBuf),
    Zip(Arc<Archive>, Member),
}

#[derive(Debug)]
pub(crate) enum Lookup {
    Found(ShelvedFile),
    Missing,
    /// The name, or a link on its way, leads out of the folder. It is never read.
    Outside,
}

impl Lookup {
    pub fn found(self) -> Option<ShelvedFile> {
        match self {
            Self::Found(file) => Some(file),
            _ => None,
        }
    }
}

/// The folders and the file that a DOS name is made of; none if it leads outside its folder.
pub(crate) fn name_parts(name: &str) -> Option<Vec<&str>> {
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return None;
    }
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts)
}

pub(super) fn find(shelves: &[Shelf], name: &str) -> Lookup {
    let Some(parts) = name_parts(name) else { return Lookup::Outside };
    let mut otherwise = Lookup::Missing;
    for shelf in shelves {
        match shelf.find(&parts) {
            Lookup::Missing => {}
            // It may be a link into the very folder that `--assets` names.
            Lookup::Outside => otherwise = Lookup::Outside,
            found => return found,
        }
    }
    otherwise
}

impl Shelf {
    pub fn folder(root: &Path) -> Self {
        Self::Folder { root: root.to_owned(), listings: Arc::default() }
    }

    /// A folder; or in a zip, the topmost folder with the texture list, or else with any bitmap or sound.
    pub(super) fn for_assets(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Ok(Self::folder(path));
        }
        let archive = Archive::open(path)?;
        let topmost_with = |wanted: fn(&str) -> bool| {
            let paths = archive.members.keys().map(|path| split_folder(path));
            let folders = paths.filter(|(_, file)| wanted(file)).map(|(folder, _)| folder);
            folders.min_by_key(|folder| folder.matches('/').count()).map(str::to_owned)
        };
        let folder = topmost_with(|file| file == ListKind::Textures.usual_name())
            .or_else(|| topmost_with(|file| file.ends_with(".bmp") || file.ends_with(".wav")))
            .unwrap_or_default();
        Ok(Self::Zip { archive, folder })
    }

    /// Where a file of this name is to be written in a folder on disk. Each part is spelled as the
    /// one that DOS would find, if there is one or one has been planned.
    pub fn place_for(&self, parts: &[&str]) -> Result<PathBuf> {
        let outside = || {
            Error::usage(format!(
                "{} leads outside the folder that is being written",
                parts.join("/")
            ))
        };
        let Self::Folder { root, listings } = self else { return Err(outside()) };
        let mut listings = listings.lock().unwrap_or_else(PoisonError::into_inner);
        parts.iter().try_fold(root.clone(), |folder, part| {
            let listing = listings.entry(folder.clone()).or_insert_with(|| list(&folder));
            let alike =
                listing.entry(part.to_lowercase()).or_insert_with(|| vec![folder.join(part)]);
            Some(closest(alike, part))
                .filter(|path| !path.exists() || is_inside(path, root))
                .ok_or_else(outside)
        })
    }

    /// The first few hundred names on it, in lower case.
    pub(super) fn names(&self) -> Vec<String> {
        const MOST: usize = 500;
        match self {
            Self::Folder { root, listings } => {
                let mut listings = listings.lock().unwrap_or_else(PoisonError::into_inner);
                listings
                    .entry(root.clone())
                    .or_insert_with(|| list(root))
                    .keys()
                    .take(MOST)
                    .cloned()
                    .collect()
            }
            Self::Zip { archive, folder } => {
                let paths = archive.members.range(folder.clone()..).map(|(path, _)| path);
                paths
                    .map_while(|path| path.strip_prefix(folder))
                    .take(MOST)
                    .map(String::from)
                    .collect()
            }
        }
    }

    fn find(&self, parts: &[&str]) -> Lookup {
        match self {
            Self::Zip { archive, folder } => {
                let path = format!("{folder}{}", parts.join("/").to_lowercase());
                let member = archive.members.get(&path).or_else(|| archive.as_listed.get(&path));
                member.map_or(Lookup::Missing, |member| {
                    Lookup::Found(ShelvedFile::Zip(archive.clone(), member.clone()))
                })
            }
            Self::Folder { root, listings } => {
                let mut listings = listings.lock().unwrap_or_else(PoisonError::into_inner);
                let path = parts.iter().try_fold(root.clone(), |folder, part| {
                    let listing = listings.entry(folder).or_insert_with_key(|folder| list(folder));
                    Some(closest(listing.get(&part.to_lowercase())?, part))
                });
                // Only plain files: opening a pipe would wait for ever.
                match path.filter(|path| path.is_file()) {
                    Some(path) if is_inside(&path, root) => Lookup::Found(ShelvedFile::Disk(path)),
                    Some(_) => Lookup::Outside,
                    None => Lookup::Missing,
                }
            }
        }
    }
}

/// Of names that differ only in case, the one that is spelled as `part`, or else the first.
fn closest(alike: &[PathBuf], part: &str) -> PathBuf {
    alike.iter().find(|path| path.ends_with(part)).unwrap_or(&alike[0]).clone()
}

/// With links followed.
fn is_inside(path: &Path, root: &Path) -> bool {
    let real = |path: &Path| fs::canonicalize(Path::new(".").join(path)).unwrap_or_default();
    real(path).starts_with(real(root))
}

/// A zip member's folder, with its `/`, and its file name.
pub(super) fn split_folder(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// An unreadable folder has nothing in it. The empty path is the current folder.
pub(super) fn list(folder: &Path) -> Listing {
    let mut listing = Listing::new();
    for entry in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten() {
        let alike = listing.entry(entry.file_name().to_string_lossy().to_lowercase()).or_default();
        alike.push(folder.join(entry.file_name()));
        alike.sort();
    }
    listing
}

impl ShelvedFile {
    pub fn name(&self) -> String {
        match self {
            Self::Disk(path) => path.display().to_string(),
            Self::Zip(archive, member) => format!("{}/{}", archive.name, member.path),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Disk(path) => Some(path),
            Self::Zip(..) => None,
        }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        match self {
            Self::Disk(path) => read_file(path),
            Self::Zip(archive, member) => archive.read(member, u64::MAX),
        }
    }

    pub(super) fn read_start(&self, most: u64) -> Result<Vec<u8>> {
        match self {
            Self::Disk(path) => {
                let file =
                    File::open(path).map_err(|cause| Error::io("read", self.name(), cause))?;
                read_limited(&self.name(), file.take(most), 0)
            }
            Self::Zip(archive, member) => archive.read(member, most),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::name_parts;

    #[test]
    fn a_name_never_leads_outside_its_folder() {
        assert_eq!(name_parts(r".\a\..\B/c.bmp"), Some(vec!["B", "c.bmp"]));
        for name in
            [r"..\..\x.bmp", r"a\..\..\x.bmp", "/x.bmp", r"\\host\x.bmp", r"C:\x.bmp", "C:x.bmp"]
        {
            assert_eq!(name_parts(name), None, "{name}");
        }
    }
}
