//! Loading routes from a source of files.

use std::{collections::HashMap, path::PathBuf};
use std::{path::Path, sync::Arc};

use super::Route;
use crate::files::FileKind;
use crate::{
    assets::MediaCache,
    base::Result,
    files::FileSource,
    route::{Finder, LoadOptions, Located, Origin},
};

/// A larger file is not read just to see whether it is a list.
const LONGEST_LIST_BYTES: u64 = 256 << 10;

/// How far a folder or a zip is searched.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    /// For the routes that it stands for.
    Nearest,
    /// For all that it holds.
    Whole,
}

/// A route at one of several paths, or why something there cannot be opened.
pub(crate) struct Member<'a> {
    /// What the user named.
    pub path: &'a Path,
    /// The file or the folder, as messages call it.
    pub name: String,
    pub route: Result<Route>,
}

/// Loads routes from one [`FileSource`]. The paths in [`LoadOptions`] are paths in that source.
///
/// It lists each folder once and decodes each bitmap once, however many routes use them. After
/// files have changed, call [`Loader::refresh`]; only the bitmaps that differ are decoded again.
pub struct Loader {
    source: Arc<dyn FileSource>,
    pub(super) finder: Finder,
    pub(super) cache: Arc<MediaCache>,
}

impl Loader {
    /// A loader that has read nothing yet.
    pub fn new(source: impl FileSource + 'static) -> Self {
        let source = Arc::new(source);
        Self { finder: Finder::new(source.clone()), source, cache: Arc::default() }
    }

    /// Forgets which files there are, so that the next load sees them as they now are.
    pub fn refresh(&mut self) {
        self.finder = Finder::new(self.source.clone());
    }

    /// The same, with a new state of the files: an overlay after an edit, for one.
    pub fn set_source(&mut self, source: impl FileSource + 'static) {
        self.source = Arc::new(source);
        self.refresh();
    }

    /// Loads the route in a folder, a route file, a .zip, or JSON from [`Route::write_json`], or builds
    /// the one that a .toml plan describes.
    /// If there are several, [`LoadOptions::route`] must choose one.
    pub fn load(&self, path: impl AsRef<Path>, options: &LoadOptions) -> Result<Route> {
        self.load_unless(path.as_ref(), options, |_| false)
    }

    /// Every route at a path, each read when the iterator reaches it. There is at least one.
    pub fn load_each<'a>(
        &'a self,
        path: &Path,
        options: &'a LoadOptions,
    ) -> Result<impl ExactSizeIterator<Item = Result<Route>> + use<'a>> {
        let found = self.finder.locate(path, options)?;
        Ok(found.into_iter().map(|located| self.load_located(located, options)))
    }

    /// The names of the routes at a path, as [`LoadOptions::route`] takes them.
    pub fn route_names(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        let found = self.finder.locate(path.as_ref(), &LoadOptions::default())?;
        Ok(found.into_iter().map(|located| located.name).collect())
    }

    /// Where there are several routes, those whose names are `excluded` do not count.
    pub(crate) fn load_unless(
        &self,
        path: &Path,
        options: &LoadOptions,
        excluded: impl Fn(&str) -> bool,
    ) -> Result<Route> {
        let mut found = self.finder.locate(path, options)?;
        if found.len() > 1 {
            found.retain(|route| !excluded(&route.name));
        }
        self.load_located(Located::only(found, path)?, options)
    }

    /// A file of records without the lists, bitmaps and sounds that lie beside it.
    pub(crate) fn load_alone(&self, path: &Path, options: &LoadOptions) -> Result<Route> {
        let mut located = Located::only(self.finder.locate(path, options)?, path)?;
        located.folder = None;
        self.load_located(located, options)
    }

    /// Every route at several paths, as a wildcard gives them. Lists among
    /// the paths are left out, since they are read with their routes.
    pub(crate) fn load_all<'a>(
        &'a self,
        paths: &'a [PathBuf],
        options: &'a LoadOptions,
        depth: Depth,
    ) -> impl Iterator<Item = Member<'a>> {
        let (lists, routes): (Vec<_>, Vec<_>) =
            paths.iter().partition(|path| paths.len() > 1 && self.is_a_list(path));
        let paths = if routes.is_empty() { lists } else { routes };
        let mut in_folder = HashMap::new();
        for path in paths.iter().filter(|path| self.file_size(path).is_some()) {
            *in_folder.entry(path.parent()).or_insert(0) += 1;
        }
        let located = paths.into_iter().flat_map(move |path| {
            let has_neighbours =
                self.file_size(path).is_some() && in_folder.get(&path.parent()) > Some(&1);
            let found = self.finder.locate_all(path, options, depth == Depth::Whole);
            found.map(move |(name, it)| (path, name, it.map(|it| it.among_files(has_neighbours))))
        });
        located.map(|(path, name, located)| Member {
            path,
            name,
            route: located.and_then(|located| self.load_located(located, options)),
        })
    }

    pub(super) fn load_located(&self, located: Located, options: &LoadOptions) -> Result<Route> {
        self.cache.trim();
        if located.origin == Origin::Plan {
            return self.build_located(located, options.encoding);
        }
        Ok(Route::new(self.finder.load(located, options)?, self.cache.clone()))
    }

    fn file_size(&self, path: &Path) -> Option<u64> {
        if let Some(FileKind::File(size)) = self.finder.kind(path) { Some(size) } else { None }
    }

    fn is_a_list(&self, path: &Path) -> bool {
        self.file_size(path).is_some_and(|size| size <= LONGEST_LIST_BYTES)
            && path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("toml"))
            && self
                .load_alone(path, &LoadOptions::default())
                .is_ok_and(|route| route.files.is_a_list())
    }
}

impl std::fmt::Debug for Loader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Loader").finish_non_exhaustive()
    }
}
