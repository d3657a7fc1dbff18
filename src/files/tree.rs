//! Files by their paths, with the folders implied. Memory and zips are both kept so.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    io,
    path::{Component, Path, PathBuf},
};

use super::FileKind;

#[derive(Clone, Debug)]
pub(super) struct Tree<T> {
    /// Each with its size. Paths order by component, so a folder's files are neighbours.
    files: BTreeMap<PathBuf, (u64, T)>,
}

/// One spelling for `a/b`, `./a/b` and `/a/b`.
pub(super) fn normal(path: &Path) -> PathBuf {
    path.components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

impl<T> Default for Tree<T> {
    fn default() -> Self {
        Self { files: BTreeMap::new() }
    }
}

impl<T> Tree<T> {
    pub fn insert(&mut self, path: &Path, size: u64, file: T) {
        self.files.insert(normal(path), (size, file));
    }

    pub fn get(&self, path: &Path) -> io::Result<&(u64, T)> {
        self.files.get(&normal(path)).ok_or(io::ErrorKind::NotFound.into())
    }

    /// Every file at any depth below a folder, as a path from that folder.
    pub fn below(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let folder = normal(folder);
        self.files
            .range(folder.clone()..)
            .map_while(move |(path, _)| path.strip_prefix(&folder).ok())
    }

    pub fn kind(&self, path: &Path) -> io::Result<FileKind> {
        match self.get(path) {
            Ok(&(size, _)) => Ok(FileKind::File(size)),
            Err(_) if self.below(path).next().is_some() => Ok(FileKind::Folder),
            Err(_) if normal(path) == Path::new("") => Ok(FileKind::Folder),
            Err(missing) => Err(missing),
        }
    }

    pub fn list(&self, folder: &Path) -> Vec<OsString> {
        let mut names: Vec<_> = self.below(folder).filter_map(|path| path.iter().next()).collect();
        names.dedup();
        names.into_iter().map(OsString::from).collect()
    }
}
