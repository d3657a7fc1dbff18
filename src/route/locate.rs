//! From what the user named to the route files in it.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::{ListKind, LoadOptions, Made, Manifest, Origin, PLAN_FILE, ROUTE_FILE, RouteFiles};
use crate::{
    base::{Error, Result, SourceFile, msg, quoted},
    files::{
        File, FileKind, FileSource, Folder, SIGNATURE_BYTES, Volume, is_zip, may_be_archive,
        name_key,
    },
    syntax::parse_route,
};

/// Most routes show a record within this many bytes, which saves reading them twice.
pub(crate) const SNIFFED_BYTES: u64 = 64 << 10;
/// How far down an unpacked archive is searched when its top has no route.
const SUBFOLDER_DEPTH: usize = 2;
/// What the stream `-` is called in messages.
const STDIN: &str = "<stdin>";

/// Finds routes in one source. It remembers what it has listed and the assets that it has opened.
#[derive(Debug)]
pub(crate) struct Finder {
    pub(super) volume: Arc<Volume>,
    assets: Mutex<HashMap<PathBuf, Option<Folder>>>,
}

/// A route that was found and is not read yet.
#[derive(Clone, Debug)]
pub(crate) struct Located {
    pub name: String,
    pub origin: Origin,
    /// Whether its folder was seen to hold other routes.
    pub has_neighbours: bool,
    /// Where its lists, bitmaps and sounds are sought first.
    pub folder: Option<Folder>,
    /// None in a zip, or from a stream.
    pub path: Option<PathBuf>,
    /// The name of the plan in its folder, which the user may have meant.
    pub hidden_plan: Option<String>,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    File(File),
    /// With the name that messages have.
    Bytes(String, Arc<Vec<u8>>),
}

impl Located {
    pub fn in_memory(name: &str, bytes: Vec<u8>) -> Self {
        let content = Content::Bytes(name.into(), bytes.into());
        Self {
            name: name.into(),
            origin: Origin::Memory,
            has_neighbours: false,
            folder: None,
            path: None,
            hidden_plan: None,
            content,
        }
    }

    pub(super) fn new(file: File, top: &Path) -> Self {
        Self {
            name: file.path_from(top),
            origin: file.path().map_or(Origin::Zip, |path| Origin::File(path.to_owned())),
            has_neighbours: false,
            folder: Some(file.folder()),
            path: file.path().map(PathBuf::from),
            hidden_plan: None,
            content: Content::File(file),
        }
    }

    /// A route file that the user did not name.
    pub(super) fn found(file: File, top: &Path) -> Self {
        let hidden_plan = file.folder().find(PLAN_FILE).map(|plan| plan.file_name());
        Self { hidden_plan, ..Self::new(file, top) }
    }

    pub(super) fn plan(file: File, top: &Path) -> Self {
        Self { origin: Origin::Plan, ..Self::new(file, top) }
    }

    /// Notes whether the user named other route files in its folder too.
    pub fn among_files(mut self, has_neighbours: bool) -> Self {
        self.has_neighbours |= has_neighbours && matches!(self.origin, Origin::File(_));
        self
    }

    /// The same file, as if it had been saved with other bytes.
    pub fn with_content(self, bytes: Vec<u8>) -> Self {
        Self { content: Content::Bytes(self.full_name(), bytes.into()), ..self }
    }

    /// What messages call its file.
    pub fn full_name(&self) -> String {
        match &self.content {
            Content::File(file) => file.name(),
            Content::Bytes(name, _) => name.clone(),
        }
    }

    pub fn read(self) -> Result<SourceFile> {
        match self.content {
            Content::File(file) => Ok(SourceFile::new(file.name(), file.read()?)),
            Content::Bytes(name, bytes) => Ok(SourceFile::new(name, Arc::unwrap_or_clone(bytes))),
        }
    }

    /// The only route, or the question which one is meant.
    pub fn only(mut found: Vec<Self>, path: &Path) -> Result<Self> {
        if found.len() == 1 {
            return Ok(found.remove(0));
        }
        Err(Error::usage(msg!("several-routes", path, count = found.len(), names = names(&found))))
    }

    fn answers_to(&self, wanted: &str) -> bool {
        let name = name_key(&self.name);
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", &name));
        let forms = [name.as_str(), file].map(|form| [form, form.trim_end_matches(".dat")]);
        forms.as_flattened().contains(&wanted) || folder == wanted
    }

    fn folder_key(&self) -> String {
        name_key(self.name.rsplit_once('/').map_or("", |(folder, _)| folder))
    }
}

impl Finder {
    pub fn new(source: Arc<dyn FileSource>) -> Self {
        Self { volume: Volume::new(source), assets: Mutex::default() }
    }

    pub fn kind(&self, path: &Path) -> Option<FileKind> {
        self.volume.kind(path).ok()
    }

    pub(super) fn file(&self, path: &Path) -> File {
        self.volume.file(path)
    }

    /// Every route in a folder, a zip, a file or a stream that `options` ask for; at least one.
    pub fn locate(&self, path: &Path, options: &LoadOptions) -> Result<Vec<Located>> {
        let mut found = self.candidates(path)?;
        if found.is_empty() {
            return Err(no_route(path));
        }
        mark_neighbours(&mut found);
        if let Some(wanted) = &options.route {
            let names = names(&found);
            let key = name_key(wanted).replace('\\', "/");
            // A whole name wins, or the trasa.dat at the top could never be told from those below it.
            let exact = found.iter().position(|route| route.name == *wanted);
            match exact.or_else(|| found.iter().position(|route| name_key(&route.name) == key)) {
                Some(exact) => found = vec![found.swap_remove(exact)],
                None => found.retain(|route| route.answers_to(&key)),
            }
            if found.is_empty() {
                let message = msg!("no-such-route", path, wanted = quoted(wanted), names);
                return Err(Error::usage(message));
            }
        }
        Ok(found)
    }

    /// A file that is known to be a plan, whatever it is called, or the plan in a folder.
    pub fn locate_plan(&self, path: &Path) -> Result<Vec<Located>> {
        if self.volume.kind(path)? != FileKind::Folder {
            return Ok(vec![Located::plan(
                self.volume.file(path),
                path.parent().unwrap_or(Path::new("")),
            )]);
        }
        let missing = || Error::usage(msg!("no-plan", path, plan = PLAN_FILE));
        Ok(vec![Located::plan(self.volume.folder(path).find(PLAN_FILE).ok_or_else(missing)?, path)])
    }

    pub fn load(&self, located: Located, options: &LoadOptions) -> Result<RouteFiles> {
        let mut assets = Vec::new();
        for path in &options.assets {
            assets.extend(self.asset_folder(path)?);
        }
        RouteFiles::load(located, assets, options, self)
    }

    fn candidates(&self, path: &Path) -> Result<Vec<Located>> {
        let (file, parent) = (self.volume.file(path), path.parent().unwrap_or(Path::new("")));
        match self.volume.kind(path)? {
            FileKind::Folder => {
                let folder = self.volume.folder(path);
                folder.check_readable()?;
                let plan = folder.find(PLAN_FILE).filter(|_| !has_own_route(&folder));
                Ok(plan.map_or_else(
                    || in_folder(path, &folder, SUBFOLDER_DEPTH),
                    |plan| vec![Located::plan(plan, path)],
                ))
            }
            FileKind::File(_) if file.key().ends_with(".toml") => {
                Ok(vec![Located::plan(file, parent)])
            }
            FileKind::File(_) if is_archive(&file)? => file.unzip().map(in_zip),
            FileKind::File(_) => Ok(vec![Located::new(file, parent)]),
            FileKind::Stream => {
                let name = if path == Path::new("-") { STDIN.into() } else { file.name() };
                let bytes = file.read_as(&name)?;
                if may_be_archive(&bytes[..bytes.len().min(SIGNATURE_BYTES as usize)]) {
                    return Volume::unzip(&name, bytes).map(in_zip);
                }
                Ok(vec![Located {
                    folder: Some(file.folder()),
                    ..Located::in_memory(&name, bytes)
                }])
            }
        }
    }

    /// A folder; or in a zip, the topmost folder with the texture list, or else with any bitmap or
    /// sound, or else with anything.
    fn asset_folder(&self, path: &Path) -> Result<Option<Folder>> {
        let mut opened = self.assets.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(folder) = opened.get(path) {
            return Ok(folder.clone());
        }
        let folder = if self.volume.kind(path)? == FileKind::Folder {
            Some(self.volume.folder(path))
        } else {
            let rank = |file: &&File| {
                let key = file.key();
                let is_media = key.ends_with(".bmp") || key.ends_with(".wav");
                (key != ListKind::Textures.usual_name(), !is_media, file.depth())
            };
            self.volume.file(path).unzip()?.iter().min_by_key(rank).map(File::folder)
        };
        opened.insert(path.to_owned(), folder.clone());
        Ok(folder)
    }
}

pub(super) fn no_route(path: &Path) -> Error {
    Error::usage(msg!("no-route", path))
}

pub(super) fn mark_neighbours(routes: &mut [Located]) {
    let mut in_folder = HashMap::new();
    routes.iter().for_each(|route| *in_folder.entry(route.folder_key()).or_insert(0) += 1);
    routes.iter_mut().for_each(|route| route.has_neighbours = in_folder[&route.folder_key()] > 1);
}

pub(super) fn is_archive(file: &File) -> Result<bool> {
    Ok(file.key().ends_with(".zip") || may_be_archive(&file.read_start(SIGNATURE_BYTES)?))
}

/// Whether a .toml file is a plan, by its name or a line `[[line]]` or `line = [`. A plan that is
/// being typed may not be valid TOML.
pub(crate) fn is_plan(key: &str, text: &str) -> bool {
    let begins_stretches = |line: &str| {
        let letters = || line.chars().filter(|&c| !c.is_whitespace() && c != '\u{feff}');
        ["[[line]", "line=["].iter().any(|start| letters().take(start.len()).eq(start.chars()))
    };
    key == PLAN_FILE || text.lines().any(begins_stretches)
}

fn names(found: &[Located]) -> String {
    found.iter().map(|route| route.name.as_str()).collect::<Vec<_>>().join(", ")
}

fn in_folder(top: &Path, folder: &Folder, depth: usize) -> Vec<Located> {
    let routes = folder.dat_files("").filter(is_route);
    let here: Vec<Located> = routes.map(|file| Located::found(file, top)).collect();
    if !here.is_empty() || depth == 0 {
        return here;
    }
    folder.subfolders().iter().flat_map(|folder| in_folder(top, folder, depth - 1)).collect()
}

/// Whether a folder has a route that is not just what `build` wrote there.
pub(super) fn has_own_route(folder: &Folder) -> bool {
    let manifest = Manifest::in_folder(folder);
    let is_built = |file: &File| {
        file.read().is_ok_and(|bytes| manifest.made(&file.key(), &bytes) == Some(Made::Built))
    };
    folder.dat_files("").any(|file| is_route(&file) && !is_built(&file) && !is_part(&file))
}

/// Whether the plan beside a file, or above it, names it. A part's records look like a route's.
pub(super) fn is_part(file: &File) -> bool {
    let folders = [Some(file.folder()), file.folder().parent()];
    let mut plans = folders.into_iter().filter_map(|it| it?.find(PLAN_FILE)?.read().ok());
    let names_it = |plan: Vec<u8>| {
        let text = String::from_utf8_lossy(&plan);
        let strings = text.split(['"', '\'']).filter_map(|it| it.rsplit(['/', '\\']).next());
        strings.map(name_key).any(|name| name == file.key())
    };
    file.key() != ROUTE_FILE && plans.any(names_it)
}

fn in_zip(members: Vec<File>) -> Vec<Located> {
    members.into_iter().filter(is_route).map(|file| Located::new(file, Path::new(""))).collect()
}

/// trasa.dat is one whatever is in it; another .dat file if it has a record, good or bad. One that
/// cannot be read may be a route too, and loading it then tells the user why.
pub(super) fn is_route(file: &File) -> bool {
    let key = file.key();
    if key == ROUTE_FILE || !key.ends_with(".dat") {
        return key == ROUTE_FILE;
    }
    let Ok(start) = file.read_start(SNIFFED_BYTES) else {
        return [ListKind::Textures, ListKind::Sounds].iter().all(|kind| kind.usual_name() != key);
    };
    // The records of a zip that is not compressed can be seen in it.
    if is_zip(&start) {
        return false;
    }
    let is_whole = (start.len() as u64) < SNIFFED_BYTES;
    let start = SourceFile::new("", start);
    let is_binary = start.bytes().contains(&0);
    has_records(&start)
        || (!is_whole
            && file.read().map_or(!is_binary, |all| has_records(&SourceFile::new("", all))))
}

pub(crate) fn has_records(text: &SourceFile) -> bool {
    let parsed = parse_route(text.bytes());
    !parsed.items.is_empty() || parsed.problems.iter().any(|it| it.kind.is_begun_record())
}
