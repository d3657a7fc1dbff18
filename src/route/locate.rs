//! From what the user named to the route files in it.

use std::{
    collections::HashMap,
    fs,
    io::{self, Cursor},
    path::Path,
    sync::Arc,
};

use super::{
    Home, LoadOptions, ROUTE_FILE, Shelf, ShelvedFile,
    archive::{Archive, is_zip},
    shelf::{list, split_folder},
};
use crate::{
    base::{Error, Result, Source, quoted, read_limited},
    syntax::{ProblemKind, parse_route},
};

/// How much of a .dat file is read to tell a route from a list.
const SNIFFED_BYTES: u64 = 64 << 10;
/// How far down an unpacked archive is searched when its top has no route.
const SUBFOLDER_DEPTH: usize = 2;
const STDIN: &str = "<stdin>";

/// A route that was found and is not read yet.
#[derive(Clone, Debug)]
pub(crate) struct Located {
    pub name: String,
    pub(super) shelf: Option<Shelf>,
    pub(super) home: Home,
    /// Whether its folder was seen to hold other routes.
    pub(super) has_neighbours: bool,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    File(ShelvedFile),
    Piped(Arc<Vec<u8>>),
}

impl Located {
    pub(super) fn read(self) -> Result<Source> {
        match self.content {
            Content::File(file) => Ok(Source::new(file.name(), file.read()?)),
            Content::Piped(bytes) => Ok(Source::new(self.name, Arc::unwrap_or_clone(bytes))),
        }
    }

    /// Its other files are sought on `shelf`, if it has one.
    pub fn in_memory(name: &str, bytes: Vec<u8>, shelf: Option<Shelf>) -> Self {
        let content = Content::Piped(bytes.into());
        Self { name: name.into(), shelf, home: Home::Memory, has_neighbours: false, content }
    }

    /// Without the lists, bitmaps and sounds that lie beside it.
    pub fn alone(self) -> Self {
        Self { shelf: None, ..self }
    }

    fn on_disk(path: &Path, name: &Path) -> Self {
        Self {
            name: name.to_string_lossy().replace('\\', "/"),
            shelf: path.parent().map(Shelf::folder),
            home: Home::File(path.to_owned()),
            has_neighbours: false,
            content: Content::File(ShelvedFile::Disk(path.to_owned())),
        }
    }

    fn answers_to(&self, wanted: &str) -> bool {
        let name = self.name.to_lowercase();
        let (folder, file) = split_folder(&name);
        let forms = [name.as_str(), file].map(|form| [form, form.trim_end_matches(".dat")]);
        forms.as_flattened().contains(&wanted) || folder.trim_end_matches('/') == wanted
    }
}

/// Every route in a folder, a zip, a file or standard input that `options` ask for; at least one.
pub(crate) fn locate(path: &Path, options: &LoadOptions) -> Result<Vec<Located>> {
    let mut found = candidates(path)?;
    if found.is_empty() {
        let message = format!("{} holds no route", path.display());
        return Err(Error::usage(message)
            .help("a route is trasa.dat, or another .dat file with records in it"));
    }
    let mut in_folder = HashMap::new();
    let folder = |route: &Located| split_folder(&route.name).0.to_lowercase();
    found.iter().for_each(|route| *in_folder.entry(folder(route)).or_insert(0) += 1);
    found.iter_mut().for_each(|route| route.has_neighbours = in_folder[&folder(route)] > 1);
    if let Some(wanted) = &options.route {
        let names = names(&found);
        let lower = wanted.to_lowercase().replace('\\', "/");
        // A whole name wins, or the trasa.dat at the top could never be told from those below it.
        match found.iter().position(|route| route.name.to_lowercase() == lower) {
            Some(exact) => found = vec![found.swap_remove(exact)],
            None => found.retain(|route| route.answers_to(&lower)),
        }
        if found.is_empty() {
            let message = format!("{} has no route called {}", path.display(), quoted(wanted));
            return Err(Error::usage(message).help(format!("it holds {names}")));
        }
    }
    Ok(found)
}

/// The only route, or the question which one is meant.
pub(crate) fn choose(mut found: Vec<Located>, path: &Path) -> Result<Located> {
    match found.len() {
        1 => Ok(found.remove(0)),
        count => {
            Err(Error::usage(format!("{} holds {count} routes: {}", path.display(), names(&found)))
                .help("choose one with --route NAME"))
        }
    }
}

fn names(found: &[Located]) -> String {
    found.iter().map(|route| route.name.as_str()).collect::<Vec<_>>().join(", ")
}

fn candidates(path: &Path) -> Result<Vec<Located>> {
    if path == Path::new("-") {
        let bytes = read_limited(STDIN, io::stdin().lock(), 0)?;
        if is_zip(&bytes) {
            return Ok(in_zip(&Archive::new(STDIN.into(), Box::new(Cursor::new(bytes)))?));
        }
        return Ok(vec![Located::in_memory(STDIN, bytes, Some(Shelf::folder(Path::new(""))))]);
    }
    let unreadable = |cause| Error::io("read", path.display(), cause);
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if metadata.is_dir() {
        fs::read_dir(path).map_err(unreadable)?;
        return Ok(in_folder(path, path, SUBFOLDER_DEPTH));
    }
    let named_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    // A pipe can be read only once, so it is not sniffed.
    if named_zip
        || (metadata.is_file() && is_zip(&ShelvedFile::Disk(path.to_owned()).read_start(4)?))
    {
        return Ok(in_zip(&Archive::open(path)?));
    }
    Ok(vec![Located::on_disk(path, path.file_name().map_or(path, Path::new))])
}

fn in_folder(top: &Path, folder: &Path, depth: usize) -> Vec<Located> {
    let listing = list(folder);
    let paths =
        || listing.iter().flat_map(|(name, alike)| alike.iter().map(move |path| (name, path)));
    let here: Vec<Located> = paths()
        .filter(|(name, path)| {
            path.is_file() && is_route(name, &ShelvedFile::Disk(path.to_path_buf()))
        })
        .map(|(_, path)| Located::on_disk(path, path.strip_prefix(top).unwrap_or(path)))
        .collect();
    if !here.is_empty() || depth == 0 {
        return here;
    }
    let folders = paths().filter(|(name, path)| !name.starts_with('.') && path.is_dir());
    folders.flat_map(|(_, path)| in_folder(top, path, depth - 1)).collect()
}

fn in_zip(archive: &Arc<Archive>) -> Vec<Located> {
    let members = archive.members.iter().filter_map(|(lower, member)| {
        let (folder, name) = split_folder(lower);
        let file = ShelvedFile::Zip(archive.clone(), member.clone());
        is_route(name, &file).then(|| Located {
            name: member.path.clone(),
            shelf: Some(Shelf::Zip { archive: archive.clone(), folder: folder.to_owned() }),
            home: Home::Zip,
            has_neighbours: false,
            content: Content::File(file),
        })
    });
    members.collect()
}

/// trasa.dat is one whatever is in it; another .dat file if it has a record, good or bad.
fn is_route(lower_name: &str, file: &ShelvedFile) -> bool {
    let has_records = |start| {
        let parsed = parse_route(Source::new("", start).bytes());
        let begun =
            |kind| matches!(kind, ProblemKind::BadNumber { .. } | ProblemKind::TooFewFields { .. });
        !parsed.items.is_empty() || parsed.problems.iter().any(|problem| begun(problem.kind))
    };
    lower_name == ROUTE_FILE
        || (lower_name.ends_with(".dat") && file.read_start(SNIFFED_BYTES).is_ok_and(has_records))
}
