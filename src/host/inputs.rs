//! The files that a command reads, which its outputs must not replace.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use super::Disk;
#[cfg(feature = "cli")]
use crate::{
    api::Loader,
    base::{Error, Result, file_name, msg},
    route::LoadOptions,
};
use crate::{api::Route, files::FileSource};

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
    #[cfg(feature = "cli")]
    pub fn protect(&self, output: &Path) -> Result<()> {
        if output.is_file() && self.contains(output) {
            let name = output.display();
            return Err(Error::usage(msg!("would-replace-own", name = file_name(name))));
        }
        if is_of_a_route(output) {
            let message = msg!("would-replace-route", output);
            return Err(Error::usage(message));
        }
        Ok(())
    }
}

/// Whether a file is a route, or a route in its folder reads it.
#[cfg(feature = "cli")]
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
