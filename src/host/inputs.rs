//! The files that a command reads, which its outputs must not replace.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use super::Disk;
use crate::{
    api::Route,
    base::{Error, Result},
    files::FileSource,
};

/// Files and folders, by their real paths.
pub(crate) struct Inputs(HashSet<PathBuf>);

impl Inputs {
    /// A route's files, and those that the user `named`, such as the zip that it is in.
    pub fn of(route: &Route, named: &[&Path]) -> Self {
        Self::new(route.paths().iter().map(PathBuf::as_path).chain(named.iter().copied()))
    }

    pub fn new<'a>(paths: impl Iterator<Item = &'a Path>) -> Self {
        Self(paths.filter(|path| path.exists()).map(|path| Disk.real_path(path)).collect())
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.0.contains(&Disk.real_path(path))
    }

    pub fn protect(&self, output: &Path) -> Result<()> {
        if output.is_file() && self.contains(output) {
            let name = output.display();
            return Err(Error::usage(format!(
                "{name} is one of the route's own files, and would be replaced"
            )));
        }
        Ok(())
    }
}
