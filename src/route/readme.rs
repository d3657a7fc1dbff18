//! The texts that come with an add-on, and go wherever its route is copied to.

use std::collections::BTreeSet;

use super::{MANIFEST_FILE, Manifest};
use crate::files::{File, Folder, dos_stem, name_key};

const EXTENSIONS: [&str; 12] =
    ["txt", "me", "1st", "nfo", "diz", "md", "doc", "wri", "rtf", "pdf", "htm", "html"];
/// How a readme's name begins, in English, Polish and German.
const NAMES: [&str; 14] = [
    "readme", "read.me", "read_me", "licen", "copying", "file_id", "info.", "czytaj", "przeczyt",
    "opis", "uwagi", "autor", "instrukc", "liesmich",
];

/// Whether a file may be a readme by its name. No program or file of the game's may.
pub(super) fn is_document(name: &str) -> bool {
    let key = name_key(name);
    let is_text = match key.rsplit_once('.') {
        Some((_, extension)) => EXTENSIONS.contains(&extension),
        None => NAMES.iter().any(|start| key.starts_with(start)),
    };
    is_text && key != MANIFEST_FILE && !key.contains(['/', '\\', ':'])
}

/// Each with the name for a copy. All that is in a zip came with the add-on, so there every document
/// beside the route or above it counts. A folder may hold anything of its owner's, so there the name
/// must tell, or the manifest.
pub(super) fn find(folder: &Folder, route_file: &str) -> Vec<(String, File)> {
    let files: Vec<File> = if folder.is_in_zip() {
        let above = std::iter::successors(Some(folder.clone()), Folder::parent);
        above.flat_map(|folder| folder.files("")).collect()
    } else {
        let stem = route_file.rsplit_once('.').map_or(route_file, |(stem, _)| stem);
        let by_name = NAMES.iter().flat_map(|start| folder.files(start)).map(|it| it.file_name());
        let own = ["txt", "nfo"].map(|extension| format!("{stem}.{extension}"));
        let manifest = Manifest::in_folder(folder);
        let names = by_name.chain(own).chain(manifest.files().map(|file| file.name.clone()));
        let names: BTreeSet<String> = names.map(|name| name_key(&name)).collect();
        // `find` refuses a link that leads out of the folder.
        names.iter().filter_map(|name| folder.find(name)).collect()
    };
    let mut taken = BTreeSet::new();
    let documents = files.into_iter().filter(|file| is_document(&file.file_name()));
    let named = documents.map(|file| {
        let name = file.file_name();
        let extension = name.rfind('.').map_or("", |dot| &name[dot..]);
        let is_taken = |stem: &str| taken.contains(&name_key(&format!("{stem}{extension}")));
        let free = taken.contains(&file.key()).then(|| dos_stem(&name, 2, is_taken) + extension);
        let name = free.unwrap_or(name);
        taken.insert(name_key(&name));
        (name, file)
    });
    named.collect()
}
