//! Putting a route's files on the disk without harming those that are there.

use std::{
    collections::{HashMap, HashSet},
    io::Write,
    path::{Path, PathBuf},
};

use super::{
    Disk,
    disk::is_windows_device,
    output::{Batch, PendingFile},
    read_file,
};
use crate::{
    api::Route,
    base::{Error, Message, Result, Setting},
    export::{OutputFile, Role},
    files::{FileSource, name_key, name_parts},
};

/// How [`Route::save`] treats files that are there already. Start from [`SaveOptions::default`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SaveOptions {
    /// Replace lists, bitmaps and sounds that differ, and even the files that the route was read from.
    pub force: bool,
}

/// Where an output goes.
#[derive(Clone, Copy)]
pub(crate) enum Destination<'a> {
    Folder(&'a Path),
    /// The main file. Any others go beside it.
    File(&'a Path),
}

impl Route {
    /// Writes [`Route::game_files`] into a folder: all of them, or none.
    ///
    /// A list, a bitmap or a sound that is there already is kept. It returns those that differ
    /// from the route's own.
    ///
    /// # Errors
    ///
    /// If a file cannot be written; or without `force`, if the folder holds the file that this
    /// route was read from, or another route with other lists.
    pub fn save(&self, folder: impl AsRef<Path>, options: &SaveOptions) -> Result<Vec<PathBuf>> {
        let inputs = Inputs::of(self, &[]);
        save(self.game_files()?, Destination::Folder(folder.as_ref()), &inputs, options)
    }
}

/// The files that are being read, by their real paths. No output may replace one.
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
        let outside =
            || Error::usage(format!("{name} leads outside the folder that is being written"));
        let mut path = self.root.to_owned();
        for part in name_parts(name).ok_or_else(outside)? {
            let listing = self.listings.entry(path.clone()).or_insert_with(|| list(&path));
            let alike = listing.entry(name_key(part)).or_insert_with(|| vec![path.join(part)]);
            path = alike.iter().find(|path| path.ends_with(part)).unwrap_or(&alike[0]).clone();
            if is_windows_device(&path) {
                return Err(Error::usage(format!("{part} is the name of a device on Windows")));
            }
            if path.exists() && !Disk.real_path(&path).starts_with(Disk.real_path(self.root)) {
                return Err(outside());
            }
        }
        Ok(path)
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

/// What is there now, if it is a plain file that can be read.
pub(super) fn old_content(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| read_file(path).ok()).flatten()
}

/// Writes the files of one export. It returns those that were there already, differ, and are kept.
pub(crate) fn save(
    files: Vec<OutputFile>,
    destination: Destination,
    inputs: &Inputs,
    options: &SaveOptions,
) -> Result<Vec<PathBuf>> {
    let placed = place_all(files, destination)?;
    for (path, file) in &placed {
        match file.role {
            Role::Main if !options.force => {
                inputs.protect(path).map_err(|error| error.help(elsewhere_or_force()))?
            }
            Role::Companion => inputs.protect(path)?,
            _ => {}
        }
    }
    if let Destination::Folder(folder) = destination
        && !options.force
        && holds_another_route(&placed)
    {
        let message = format!("{} holds another route, with other lists", folder.display());
        return Err(Error::usage(message).help(elsewhere_or_force()));
    }

    let (mut batch, mut kept) = (Batch::default(), Vec::new());
    for (path, file) in placed {
        match file.role {
            Role::Main => batch.write(&path, &file.bytes)?,
            Role::Companion => batch.add(
                PendingFile::create_companion(&path)?.fill(|out| out.write_all(&file.bytes))?,
            )?,
            Role::List | Role::Media => match old_content(&path) {
                Some(old) if old == file.bytes => {}
                _ if options.force || !path.exists() => batch.write(&path, &file.bytes)?,
                Some(old) if file.is_equivalent_to(&old) => {}
                _ => kept.push(path),
            },
        }
    }
    batch.commit().map(|()| kept)
}

pub(super) fn elsewhere_or_force() -> Message {
    "write somewhere else, or give " + Setting::Force
}

fn place_all(
    files: Vec<OutputFile>,
    destination: Destination,
) -> Result<Vec<(PathBuf, OutputFile)>> {
    let mut folder = OutputFolder::new(match destination {
        Destination::Folder(folder) => folder,
        Destination::File(path) => path.parent().unwrap_or(Path::new("")),
    });
    let (mut placed, mut taken) = (Vec::new(), HashSet::new());
    for file in files {
        let path = match (destination, file.role) {
            (Destination::File(path), Role::Main) => path.to_owned(),
            // The main file refers to it by exactly this name.
            (Destination::File(path), Role::Companion) => path.with_file_name(&file.name),
            _ => folder.place(&file.name)?,
        };
        // A list may name the route file or another list, which come first.
        if taken.insert(path.clone()) {
            placed.push((path, file));
        }
    }
    Ok(placed)
}

/// An edited route may replace itself. Other records under other lists are another route.
fn holds_another_route(placed: &[(PathBuf, OutputFile)]) -> bool {
    let differs = |role| {
        let mut files = placed.iter().filter(|(_, file)| file.role == role);
        files.any(|(path, file)| old_content(path).is_some_and(|old| !file.is_equivalent_to(&old)))
    };
    differs(Role::Main) && differs(Role::List)
}

/// Writes a new route, such as a joined one. Files that are there already must be equal, unless
/// `options` force it; and an input is never changed.
pub(crate) fn save_new_route(
    files: &[(String, Vec<u8>)],
    folder: &Path,
    inputs: &Inputs,
    options: &SaveOptions,
) -> Result<()> {
    let spare_input = |path: &Path| {
        if !inputs.contains(path) {
            return Ok(());
        }
        let message = format!("{} is one of the inputs, which are never changed", path.display());
        Err(Error::usage(message).help("write to another folder"))
    };
    spare_input(folder)?;
    let (mut output, mut changed) = (OutputFolder::new(folder), Vec::new());
    for (name, bytes) in files {
        let path = output.place(name)?;
        if old_content(&path).as_ref() == Some(bytes) {
            continue;
        }
        spare_input(&path)?;
        if path.exists() && !options.force {
            let message = format!("{} is there already and differs", path.display());
            return Err(
                Error::usage(message).help("name another folder, or give " + Setting::Force)
            );
        }
        changed.push((path, bytes));
    }
    let mut batch = Batch::default();
    changed.iter().try_for_each(|(path, bytes)| batch.write(path, bytes))?;
    batch.commit()
}
