//! Which file is a route's texture list or sound list.
//!
//! Add-ons often rename all three files, as in s80.dat and s80_text.dat, so that they can be
//! unpacked into the game's folder. With the game's own lists, such a route would be drawn with
//! the wrong bitmaps and nothing would say so.

use std::path::Path;

use super::{Finder, ListKind, ListOrigin, ROUTE_FILE, list::Choice, locate::is_route};
use crate::{
    base::{Error, Result, SourceFile, msg},
    files::{File, Folder, Lookup, name_key},
    syntax::parse_list,
};

/// How many files are tried as a list that has an unrelated name. Without a bound, each of a
/// thousand routes in one folder would read them all.
const MOST_TRIED: usize = 16;

pub(super) struct Search<'a> {
    pub route_name: &'a str,
    pub own_folder: Option<&'a Folder>,
    /// Its own folder, then the assets.
    pub folders: &'a [Folder],
}

impl Search<'_> {
    /// The list that the user named: a name in the route's folders, or else a path.
    pub fn named(&self, path: &Path, finder: &Finder) -> Choice {
        let found = Folder::find_in(self.folders, &(*path.to_string_lossy()).into()).found();
        let file = Some(found.unwrap_or_else(|| finder.file(path)));
        Choice { file, origin: ListOrigin::Own, rivals: Vec::new() }
    }

    pub fn choose(&self, kind: ListKind) -> Result<Choice> {
        let route_file = name_key(self.route_name.rsplit('/').next().unwrap_or_default());
        let own_usual = self.own_folder.and_then(|folder| folder.find(kind.usual_name()));
        let mut named =
            self.own_folder.map_or(Vec::new(), |own| named_after(own, &route_file, kind));
        // The game reads trasa.dat with the usual lists, whatever lies beside them.
        let is_usual_route = route_file == ROUTE_FILE && own_usual.is_some();
        let (file, origin) = if !named.is_empty() && !is_usual_route {
            (Some(named.remove(0)), ListOrigin::NamedAfterRoute)
        } else if own_usual.is_some() {
            (own_usual, ListOrigin::Own)
        } else {
            (self.borrowed(kind)?, ListOrigin::Assets)
        };
        Ok(Choice { file, origin, rivals: named.iter().map(File::file_name).collect() })
    }

    fn borrowed(&self, kind: ListKind) -> Result<Option<File>> {
        let name = kind.usual_name();
        match Folder::find_in(self.folders, &name.into()) {
            Lookup::Outside => {
                let message = msg!("link-outside", name);
                Err(Error::usage(message))
            }
            lookup => Ok(lookup.found()),
        }
    }
}

/// The lists named like s80_text.dat or tekstury_s80.dat for s80.dat.
fn named_after(folder: &Folder, route_file: &str, kind: ListKind) -> Vec<File> {
    let Some(stem) = route_file.strip_suffix(".dat").filter(|stem| !stem.is_empty()) else {
        return Vec::new();
    };
    let mut files: Vec<_> = folder.dat_files(stem).collect();
    files.retain(|file| {
        let key = file.key();
        key != route_file
            && !splits_number(&key, stem.len())
            && !has_owner(folder, &key, stem.len() + 1)
    });
    let usual = kind.usual_name().trim_end_matches(".dat");
    let heads = (3..=usual.len()).map(|length| &usual[..length]);
    let names = heads.flat_map(|head| ["", "_", "-"].map(|gap| format!("{head}{gap}{stem}.dat")));
    files.extend(names.filter_map(|name| folder.find(&name)));
    files.retain(|file| file.key() != kind.usual_name() && is_list(file, kind));
    files
}

/// s80_text.dat is not named after s8.dat.
fn splits_number(name: &str, at: usize) -> bool {
    name.as_bytes()[at - 1..=at].iter().all(u8::is_ascii_digit)
}

/// Whether a file's name begins with a route's, of at least `least` bytes. s80a_text.dat belongs
/// to s80a.dat if there is one, and only otherwise to s80.dat.
fn has_owner(folder: &Folder, key: &str, least: usize) -> bool {
    let ends = least..key.len() - ".dat".len();
    let mut stems = ends.filter(|&at| !splits_number(key, at)).filter_map(|at| key.get(..at));
    stems.any(|stem| folder.find(&format!("{stem}.dat")).is_some_and(|file| is_route(&file)))
}

/// A list of this kind with an unusual name, which is no route's by that name.
pub(super) fn unclaimed(folder: &Folder, kind: ListKind) -> Option<File> {
    folder.dat_files("").take(MOST_TRIED).find(|file| {
        file.key() != kind.usual_name() && is_list(file, kind) && !has_owner(folder, &file.key(), 1)
    })
}

fn is_list(file: &File, kind: ListKind) -> bool {
    let start = SourceFile::new("", file.read_start(super::SNIFFED_BYTES).unwrap_or_default());
    let entries = parse_list(&start).items;
    entries.iter().any(|entry| entry.file.shown.to_lowercase().ends_with(kind.extension()))
        && !is_route(file)
}
