//! The open buffers, and the routes that they belong to.

use std::{
    cell::OnceCell,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use gen_lsp_types::{TextDocumentItem, Uri, VersionedTextDocumentIdentifier};
use serde::Deserialize;

use super::{
    capabilities::Abilities,
    document::{Document, path_of},
    settings::Settings,
    text::Change,
};
use crate::{
    Disk, FileSource, Loader, Overlay, Report, Route, TextFile,
    api::ide::{ListKind, Role},
    base::Result,
    host::watch::{WatchedDisk, Watcher},
};

/// A path with its links followed, so that every spelling of a file's path gives the same key.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FileKey(PathBuf);

impl FileKey {
    pub fn of(path: &Path) -> Self {
        Self(Disk.real_path(path))
    }
}

/// A route file, a plan or a list that no route uses, as it was last loaded.
pub(super) struct Loaded {
    pub role: Role,
    pub route: Result<Route>,
    /// The files that its findings can be shown in.
    pub files: Vec<(TextFile, FileKey)>,
    report: OnceCell<Option<Report>>,
}

impl Loaded {
    /// Which of its files this is.
    pub fn file(&self, key: &FileKey) -> Option<TextFile> {
        self.files.iter().find(|(_, own)| own == key).map(|(file, _)| *file)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Changes {
    text_document: VersionedTextDocumentIdentifier,
    content_changes: Vec<Change>,
}

pub(super) struct Workspace {
    pub abilities: Abilities,
    pub settings: Settings,
    pub documents: BTreeMap<FileKey, Document>,
    /// Not every editor reports changes on the disk, so the server looks for itself.
    pub watcher: Watcher,
    buffers: Overlay<WatchedDisk>,
    loader: Loader,
    /// The route files in each folder that has an open file.
    folders: BTreeMap<PathBuf, Vec<PathBuf>>,
    pub loaded: BTreeMap<FileKey, Loaded>,
}

impl Workspace {
    pub fn new() -> Self {
        let watcher = Watcher::new();
        Self {
            abilities: Abilities::default(),
            settings: Settings::default(),
            documents: BTreeMap::new(),
            buffers: Overlay::new(watcher.disk()),
            watcher,
            loader: Loader::new(Disk),
            folders: BTreeMap::new(),
            loaded: BTreeMap::new(),
        }
    }

    /// The URI is tried first, since a file may have been moved or deleted while it was open.
    pub fn key_of(&self, uri: &Uri) -> FileKey {
        let open = self.documents.iter().find(|(_, document)| document.uri == *uri);
        open.map_or_else(|| FileKey::of(&path_of(uri)), |(key, _)| key.clone())
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        self.watcher.watch_file(&path_of(&item.uri));
        self.documents.insert(self.key_of(&item.uri), Document::new(item));
    }

    pub fn edit(&mut self, params: Changes) {
        let key = self.key_of(&params.text_document.text_document_identifier.uri);
        let Some(document) = self.documents.get_mut(&key) else { return };
        (document.version, document.is_edited) = (params.text_document.version, true);
        for change in params.content_changes {
            document.text.apply(change, self.abilities.unit);
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        self.documents.remove(&self.key_of(uri));
        self.forget();
    }

    /// Drops all that was read from the disk.
    pub fn forget(&mut self) {
        self.watcher.forget();
        self.buffers = Overlay::new(self.watcher.disk());
        for document in self.documents.values_mut() {
            self.watcher.watch_file(&document.path);
            document.read_again();
        }
        self.folders.clear();
        self.loaded.clear();
    }

    /// Loads each route that an open file belongs to, unless it is unchanged.
    pub fn refresh(&mut self) {
        self.take_edits();
        let open = self.documents.iter().map(|(key, it)| (key.clone(), it.path.clone(), it.role));
        let (lists, others): (Vec<_>, _) =
            open.partition(|(.., role)| matches!(role, Role::List(_)));
        for (key, path, role) in others {
            if matches!(role, Role::Route | Role::Plan) {
                self.load(key, path, role);
            }
        }
        for (key, path, role) in lists {
            for route in self.routes_beside(&path).to_vec() {
                self.load(FileKey::of(&route), route, Role::Route);
            }
            if self.owners(&key).next().is_none() {
                self.load(key, path, role);
            }
        }
    }

    /// The routes that an open file is a part of.
    pub fn owners<'a>(&'a self, key: &'a FileKey) -> impl Iterator<Item = (&'a Loaded, TextFile)> {
        self.loaded.values().filter_map(|loaded| Some((loaded, loaded.file(key)?)))
    }

    /// Those that have an open file. The others were loaded only to learn which lists they use.
    pub fn in_use(&self) -> impl Iterator<Item = &Loaded> {
        let is_open = |(_, key): &(TextFile, FileKey)| self.documents.contains_key(key);
        self.loaded.values().filter(move |loaded| loaded.files.iter().any(is_open))
    }

    pub fn report<'a>(&self, loaded: &'a Loaded) -> Option<&'a Report> {
        let validate = || match &loaded.route {
            Ok(route) => Some(route.check(&self.settings.validate, |_| true)),
            Err(error) => Report::of_plan(error, &self.settings.validate),
        };
        loaded.report.get_or_init(validate).as_ref()
    }

    /// Brings the overlay up to date with the buffers, and drops the routes that the edits outdate.
    pub fn take_edits(&mut self) {
        for (key, document) in self.documents.iter_mut().filter(|(_, it)| it.is_edited) {
            let (path, old_role) = (document.path.clone(), document.role);
            self.buffers.insert(path, document.bytes_to_check(self.settings.load.encoding));
            if document.role != old_role {
                self.folders.clear();
                self.loaded.clear();
            }
            // A plan may take any file as a part, and a failure does not say which files it read.
            self.loaded.retain(|_, it| {
                it.file(key).is_none() && it.role != Role::Plan && it.route.is_ok()
            });
        }
        self.loader.set_source(self.buffers.clone());
    }

    fn routes_beside(&mut self, file: &Path) -> &[PathBuf] {
        let folder = file.parent().unwrap_or(Path::new(""));
        self.folders.entry(folder.to_owned()).or_insert_with(|| {
            let names = self.loader.route_names(folder).unwrap_or_default();
            // A folder with no route file gives its plan, or its subfolders' routes. Those have
            // lists of their own.
            let is_beside =
                |name: &&String| !name.contains('/') && name.to_lowercase().ends_with(".dat");
            names.iter().filter(is_beside).map(|name| folder.join(name)).collect()
        })
    }

    fn load(&mut self, key: FileKey, path: PathBuf, role: Role) {
        if self.loaded.contains_key(&key) {
            return;
        }
        let mut options = self.settings.load.clone();
        // A list alone is loaded as a route with no records, which has itself as its list.
        match role {
            Role::List(ListKind::Textures) => options.textures = Some(path.clone()),
            Role::List(ListKind::Sounds) => options.sounds = Some(path.clone()),
            _ => {}
        }
        let has_neighbours = role == Role::Route && self.routes_beside(&path).len() > 1;
        let route = self.loader.load(&path, &options).map(|it| it.with_neighbours(has_neighbours));
        let own = if let Role::List(kind) = role { kind.text_file() } else { TextFile::Route };
        let mut files = vec![(own, key.clone())];
        if let (Ok(route), Role::Route) = (&route, role) {
            let list = |file| Some((file, FileKey::of(route.analysis().files.path(file)?)));
            files.extend([TextFile::Textures, TextFile::Sounds].into_iter().filter_map(list));
        }
        self.loaded.insert(key, Loaded { role, route, files, report: OnceCell::new() });
    }
}
