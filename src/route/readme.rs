//! The texts that come with an add-on, and go wherever its route is copied to.

use super::MANIFEST_FILE;
use crate::files::{File, Folder, name_key};

const EXTENSIONS: [&str; 12] =
    ["txt", "me", "1st", "nfo", "diz", "md", "doc", "wri", "rtf", "pdf", "htm", "html"];
/// How a readme's name begins, in English, Polish and German.
const NAMES: [&str; 14] = [
    "readme", "read.me", "read_me", "licen", "copying", "file_id", "info", "czytaj", "przeczyt",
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

/// All that is in a zip came with the add-on, so there every document beside the route or above it
/// counts. A folder may hold anything of its owner's, and there the name must tell.
pub(super) fn find(folder: &Folder, route_file: &str) -> Vec<File> {
    let mut files: Vec<File> = if folder.is_in_zip() {
        let above = std::iter::successors(Some(folder.clone()), Folder::parent);
        above.flat_map(|folder| folder.files("").collect::<Vec<_>>()).collect()
    } else {
        let stem = route_file.rsplit_once('.').map_or(route_file, |(stem, _)| stem);
        let own = ["txt", "nfo"].map(|extension| name_key(&format!("{stem}.{extension}")));
        let named = NAMES.iter().copied().chain(own.iter().map(String::as_str));
        let found = named.flat_map(|start| folder.files(start));
        // `find` refuses a link that leads out of the folder.
        found.filter(|file| folder.find(&file.file_name()).is_some()).collect()
    };
    let mut seen = std::collections::HashSet::new();
    files.retain(|file| is_document(&file.file_name()) && seen.insert(file.key()));
    files
}
