//! The files that a command reads, which its outputs must not replace.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use super::Disk;
use crate::{
    api::{Loader, Route},
    base::{Error, Result},
    files::FileSource,
    route::LoadOptions,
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

    /// For an output that is none of the game's files.
    pub fn protect(&self, output: &Path) -> Result<()> {
        if output.is_file() && self.contains(output) {
            let name = output.display();
            return Err(Error::usage(format!(
                "{name} is one of the route's own files, and would be replaced"
            )));
        }
        if is_of_a_route(output) {
            let message = format!("{} belongs to a route, and would be replaced", output.display());
            return Err(Error::usage(message).help("write somewhere else, or remove it first"));
        }
        Ok(())
    }
}

/// Whether a file is a route, or a route in its folder reads it.
fn is_of_a_route(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let may_be = ["dat", "bmp", "wav", "toml"].iter().any(|it| extension.eq_ignore_ascii_case(it));
    if !may_be || !path.is_file() {
        return false;
    }
    let (loader, options) = (Loader::new(Disk), LoadOptions::default());
    let routes = loader.load_each(path.parent().unwrap_or(Path::new("")), &options);
    routes.into_iter().flatten().flatten().any(|route| Inputs::of(&route, &[]).contains(path))
}
