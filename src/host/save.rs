//! Putting a route's files on the disk without harming those that are there.
//!
//! One policy serves every command: a file that differs is replaced only if we wrote it and it has
//! not changed since, or by force. The folder's manifest tells which files we wrote.

#[cfg(feature = "cli")]
use std::io::Write;
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

#[cfg(feature = "cli")]
use super::output::PendingFile;
use super::{
    Inputs, OutputFolder,
    lock::lock_folder,
    output::{Batch, Found},
    temporary::clear_leftovers,
};
use crate::{
    api::Route,
    base::{Error, Result, SourceFile, msg},
    export::{OutputFile, Role, is_unchanged_zip},
    route::{Checksum, ListKind, MANIFEST_FILE, Made, Manifest, ROUTE_FILE, Written, has_records},
};

/// How [`Route::save`] treats files that are there already. Start from [`SaveOptions::default`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SaveOptions {
    /// Replace every file that differs, even those that the route was read from.
    pub force: bool,
}

impl Route {
    /// Writes [`Route::game_files`] into a folder, all of them or none, and notes them in its
    /// built.txt.
    ///
    /// Without `force`, a file that differs is replaced only if this library wrote it and it has
    /// not changed since. Any other bitmap, sound or readme is kept, and its path is returned.
    ///
    /// # Errors
    ///
    /// If a file cannot be written, or if the route file or a list may not be replaced.
    pub fn save(&self, folder: impl AsRef<Path>, options: &SaveOptions) -> Result<Vec<PathBuf>> {
        let (destination, inputs) = (Destination::Folder(folder.as_ref()), &Inputs::of(self, &[]));
        Save { job: Job::Convert, destination, inputs, force: options.force }
            .write(&self.game_files()?)
    }
}

/// Where an output goes.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) enum Destination<'a> {
    Folder(&'a Path),
    /// The main file. Any others go beside it.
    File(&'a Path),
}

impl<'a> Destination<'a> {
    fn folder(self) -> &'a Path {
        match self {
            Self::Folder(folder) => folder,
            Self::File(path) => path.parent().unwrap_or(Path::new("")),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Job {
    /// The same route in another form. It can do with the bitmaps and sounds that are there, and
    /// by force it may replace its own input.
    Convert,
    /// A new route, cut from others or joined.
    Derive,
    /// The route of a plan. What an earlier build wrote and this one does not need is removed.
    Build,
}

pub(crate) struct Save<'a> {
    pub job: Job,
    pub destination: Destination<'a>,
    pub inputs: &'a Inputs,
    pub force: bool,
}

/// Why a file is not ours to replace.
#[derive(Clone, Copy)]
enum Protection {
    Input,
    Edited,
    Foreign,
    /// We wrote it, but its folder is an input too, or other routes there may use it.
    InUse,
}

/// The folder as a save finds it, and the changes that are decided so far.
struct Changes<'a> {
    batch: Batch<'a>,
    folder: OutputFolder<'a>,
    manifest: Manifest,
    writes: Vec<(PathBuf, &'a [u8])>,
    kept: Vec<PathBuf>,
}

impl<'a> Save<'a> {
    /// Writes all the files or none. It returns those that differ, and are kept in place of ours.
    pub fn write(&self, files: &'a [OutputFile]) -> Result<Vec<PathBuf>> {
        let folder = self.destination.folder();
        if self.job == Job::Derive && self.inputs.contains(folder) {
            return Err(self.refusal(folder, Protection::Input));
        }
        clear_leftovers(folder);
        // Writing and syncing take long, so they are tried before the lock. If that fails or is
        // out of date, another command may have been at work, and only a second look can tell.
        let early = self.prepare(files);
        let _lock = lock_folder(folder)?;
        let (batch, kept) = match early.ok().filter(|(batch, _)| batch.check().is_ok()) {
            Some(ready) => ready,
            None => self.prepare(files)?,
        };
        batch.commit_locked().map(|()| kept)
    }

    fn prepare(&self, files: &'a [OutputFile]) -> Result<(Batch<'a>, Vec<PathBuf>)> {
        let (mut batch, mut folder) =
            (Batch::default(), OutputFolder::new(self.destination.folder()));
        let placed = self.place(files, &mut folder)?;
        let manifest_path = folder.place(MANIFEST_FILE)?;
        let old_manifest = batch.look_at(&manifest_path);
        let is_beside_plan = !folder.files_ending(".toml").is_empty();
        let earlier = old_manifest.bytes().and_then(|text| Manifest::parse(text, is_beside_plan));
        let manifest = earlier.clone().unwrap_or_default();
        let mut changes = Changes { batch, folder, manifest, writes: vec![], kept: vec![] };

        let paths: HashSet<&PathBuf> = placed.iter().map(|(path, _)| path).collect();
        let has_other_routes = changes.folder.files_ending(".dat").iter().any(|path| {
            let is_route = |text: &[u8]| has_records(&SourceFile::new("", text.into()));
            !paths.contains(path) && Found::at(path).bytes().is_some_and(is_route)
        });
        for (path, file) in &placed {
            let is_shared = has_other_routes && file.role != Role::Main;
            let own_list = self.own_list(file, &mut changes.folder)?;
            if own_list.as_ref().is_none_or(|(own, _)| !own.exists()) {
                let Some(protection) = self.put(path, &file.name, file, is_shared, &mut changes)?
                else {
                    continue;
                };
                // With another's list, a route would show the wrong pictures throughout.
                if own_list.is_none() && (self.job, file.role) != (Job::Convert, Role::Media) {
                    return Err(self.refusal(path, protection));
                }
                changes.kept.push(path.clone());
            }
            if let Some((own, name)) = own_list
                && let Some(protection) = self.put(&own, &name, file, false, &mut changes)?
            {
                return Err(self.refusal(&own, protection));
            }
        }
        if self.job == Job::Build && !has_other_routes {
            self.remove_needless(&paths, &mut changes);
        }

        let Changes { mut batch, manifest, mut writes, mut kept, .. } = changes;
        let text = manifest.text();
        if manifest != earlier.clone().unwrap_or_default() {
            let is_ours = earlier.is_some() || old_manifest == Found::Nothing;
            if is_ours || (self.force && old_manifest != Found::NoFile) {
                writes.push((manifest_path, &text));
            } else if self.job == Job::Convert {
                kept.push(manifest_path);
            } else {
                return Err(self.refusal(&manifest_path, Protection::Foreign));
            }
        }
        writes.iter().try_for_each(|(path, bytes)| batch.write(path, bytes))?;
        Ok((batch, kept))
    }

    fn place(
        &self,
        files: &'a [OutputFile],
        folder: &mut OutputFolder,
    ) -> Result<Vec<(PathBuf, &'a OutputFile)>> {
        let (mut placed, mut taken) = (Vec::new(), HashSet::from([folder.place(MANIFEST_FILE)?]));
        for file in files {
            let path = match (self.destination, file.role) {
                // Outside Windows, a trasa.dat beside the game's TRASA.DAT would hide it.
                (Destination::File(path), Role::Main) if !path.exists() => {
                    folder.place(&file.name).ok().filter(|it| it.exists()).unwrap_or(path.into())
                }
                (Destination::File(path), Role::Main | Role::Zip) => path.to_owned(),
                _ => folder.place(&file.name)?,
            };
            // A list may name the route file or another list, which come first.
            if taken.insert(path.clone()) {
                placed.push((path, file));
            } else if file.role == Role::Main {
                return Err(Error::usage(msg!("reserved-name", name = MANIFEST_FILE)));
            }
        }
        Ok(placed)
    }

    /// Where a list goes, and its name there, if its usual name is another route's: s80_text.dat for
    /// s80.dat. The game reads trasa.dat only with the usual lists.
    fn own_list(
        &self,
        list: &OutputFile,
        folder: &mut OutputFolder,
    ) -> Result<Option<(PathBuf, String)>> {
        let (Destination::File(route), Role::List) = (self.destination, list.role) else {
            return Ok(None);
        };
        if route.file_name().is_some_and(|name| name.eq_ignore_ascii_case(ROUTE_FILE)) {
            return Ok(None);
        }
        let ending = if list.name == ListKind::Textures.usual_name() { "text" } else { "snd" };
        let name = format!("{}_{ending}.dat", route.file_stem().unwrap_or_default().display());
        Ok(Some((folder.place(&name)?, name)))
    }

    /// Plans to have a file at a path, under `name` in the manifest; or tells what keeps it out.
    fn put(
        &self,
        path: &Path,
        name: &str,
        file: &'a OutputFile,
        is_shared: bool,
        changes: &mut Changes<'a>,
    ) -> Result<Option<Protection>> {
        let Changes { batch, manifest, writes, .. } = changes;
        let (old, is_input) = (batch.look_at(path), self.inputs.contains(path));
        let is_listed = manifest.get(name).is_some();
        let protection = match old.bytes() {
            Some(old) if old == file.bytes => None,
            _ if old == Found::Nothing => None,
            _ if old == Found::NoFile => {
                let message = msg!("not-a-plain-file", path);
                return Err(Error::usage(message));
            }
            _ if is_input => Some(Protection::Input),
            // A listed one may be empty only because an editor is saving it.
            Some([]) if !is_listed => None,
            Some(old) if file.role == Role::Zip && is_unchanged_zip(old) => None,
            Some(old) if manifest.made(name, old).is_some() => {
                let is_assets = self.inputs.contains(self.destination.folder())
                    && (name.eq_ignore_ascii_case(ROUTE_FILE)
                        || file.role != Role::Main && name == file.name);
                (self.job == Job::Convert && (is_assets || is_shared)).then_some(Protection::InUse)
            }
            _ => Some(if is_listed { Protection::Edited } else { Protection::Foreign }),
        };
        let is_forced = self.force && (self.job == Job::Convert || !is_input);
        if protection.is_some() && !is_forced {
            let will_do = |old| self.job == Job::Convert && file.is_equivalent_to(old);
            return Ok(protection.filter(|_| !old.bytes().is_some_and(will_do)));
        }

        let is_written = old.bytes() != Some(&file.bytes);
        writes.extend(is_written.then(|| (path.to_owned(), &file.bytes[..])));
        // An equal file that was there before us stays the user's, and so does an input.
        if is_input && (is_written || self.job == Job::Build) {
            manifest.remove(name);
        } else if !is_input && (is_written || is_listed) && file.role != Role::Zip {
            let made = if self.job == Job::Build { Made::Built } else { Made::Copied };
            let (name, checksum) = (name.to_owned(), Checksum::of(&file.bytes));
            manifest.insert(Written { name, made, checksum });
        }
        Ok(None)
    }

    /// A file that was edited since, or that the plan now reads, stays as the user's own.
    fn remove_needless(&self, needed: &HashSet<&PathBuf>, changes: &mut Changes) {
        let Changes { batch, folder, manifest, .. } = changes;
        let built = manifest.files().filter(|file| file.made == Made::Built).cloned();
        for Written { name, checksum, .. } in built.collect::<Vec<_>>() {
            let Some(path) = folder.place(&name).ok().filter(|it| !needed.contains(it)) else {
                continue;
            };
            manifest.remove(&name);
            if !self.inputs.contains(&path)
                && batch.look_at(&path).bytes().map(Checksum::of) == Some(checksum)
            {
                batch.remove(path);
            }
        }
    }

    fn refusal(&self, path: &Path, protection: Protection) -> Error {
        let cause = match (protection, self.job) {
            (Protection::Input, Job::Convert) => msg!("protected-route"),
            (Protection::Input, Job::Derive) => msg!("protected-input"),
            (Protection::Input, Job::Build) => msg!("protected-plan"),
            (Protection::Edited, Job::Build) => msg!("protected-built"),
            (Protection::Edited, _) => msg!("protected-written"),
            (Protection::Foreign, _) => {
                msg!("protected-foreign")
            }
            (Protection::InUse, _) => msg!("protected-in-use"),
        };
        let error = Error::usage(msg!("protected", path, cause));
        match (protection, self.job) {
            (Protection::Input, Job::Derive | Job::Build) => error.help(msg!("write-elsewhere")),
            _ => error,
        }
    }
}

/// Writes an export that the game does not read. The file that the user named is replaced, and so
/// are those that belong to it.
#[cfg(feature = "cli")]
pub(crate) fn save_export(files: &[OutputFile], path: &Path, inputs: &Inputs) -> Result<()> {
    let mut batch = Batch::default();
    for file in files {
        let pending = if file.role == Role::Main {
            inputs.protect(path).and_then(|()| PendingFile::create(path))
        } else {
            // The main file refers to it by exactly this name.
            let path = path.with_file_name(&file.name);
            inputs.protect(&path).and_then(|()| PendingFile::create_companion(&path))
        };
        batch.add(pending?.fill(|out| out.write_all(&file.bytes))?)?;
    }
    batch.commit()
}
