//! What an editor asks of a route: what a file is, what a word means, and where things are.
//!
//! Places are spans of the route's [`SourceFile`]s, and all text is plain.

mod explain;
mod lists;
mod outline;
mod saved;
mod words;

use std::path::Path;

pub(crate) use explain::Explanation;
pub(crate) use lists::Listed;
pub(crate) use outline::{Landmark, LandmarkKind};
pub(crate) use saved::SavedFile;
pub(crate) use words::{FieldNames, Typing, Word};

pub(crate) use crate::route::ListKind;
use crate::{
    assets::MediaCache,
    base::{SourceFile, json},
    files::name_key,
    route::{ROUTE_FILE, RouteFiles, TextFile, is_plan},
    syntax::{Field, Tag, field, parse_list, parse_route},
    world::World,
};

pub(crate) const TAGS: [Tag; 13] = Tag::ALL;

/// A loaded route, to ask questions of.
#[derive(Clone, Copy)]
pub(crate) struct Analysis<'a> {
    pub files: &'a RouteFiles,
    pub world: &'a World,
    pub cache: &'a MediaCache,
}

/// What an open file is, by its name and its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Route,
    List(ListKind),
    Plan,
    /// A .dat file with no record yet. It may be a new route, or another program's file.
    Blank,
    Other,
}

impl Role {
    pub fn of(path: &Path, text: &str) -> Self {
        let name = name_key(&path.file_name().unwrap_or_default().to_string_lossy());
        if name == ROUTE_FILE {
            Self::Route
        } else if let Some(kind) = ListKind::BOTH.into_iter().find(|kind| kind.usual_name() == name)
        {
            Self::List(kind)
        } else if name.ends_with(".toml") {
            if is_plan(&name, text) { Self::Plan } else { Self::Other }
        } else if json::starts_as_object(text.as_bytes()) {
            Self::Other
        } else {
            let start = &text.as_bytes()[..text.len().min(crate::route::SNIFFED_BYTES as usize)];
            let found = Self::by_content(start).or_else(|| Self::by_content(text.as_bytes()));
            found.unwrap_or(if name.ends_with(".dat") { Self::Blank } else { Self::Other })
        }
    }

    fn by_content(text: &[u8]) -> Option<Self> {
        let parsed = parse_route(text);
        if !parsed.items.is_empty() || parsed.problems.iter().any(|it| it.kind.is_begun_record()) {
            return Some(Self::Route);
        }
        let entries = parse_list(&SourceFile::new("", text.to_vec())).items;
        let name = entries.iter().find(|entry| entry.names_media())?.file.shown.to_lowercase();
        ListKind::BOTH.into_iter().find(|kind| name.ends_with(kind.extension())).map(Self::List)
    }
}

impl ListKind {
    const BOTH: [Self; 2] = [Self::Textures, Self::Sounds];

    pub fn text_file(self) -> TextFile {
        match self {
            Self::Textures => TextFile::Textures,
            Self::Sounds => TextFile::Sounds,
        }
    }

    pub fn of(file: TextFile) -> Option<Self> {
        Self::BOTH.into_iter().find(|kind| kind.text_file() == file)
    }

    fn numbered_by(field: Field) -> Option<Self> {
        match field {
            field::TEXTURE => Some(Self::Textures),
            field::SOUND => Some(Self::Sounds),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_name_or_else_by_its_text() {
        let long_title = "// a remark\n".repeat(9000) + "'z_p 0 0 0 40";
        for (name, text, role) in [
            ("TRASA.DAT", "", Role::Route),
            ("Dzwieki.dat", "", Role::List(ListKind::Sounds)),
            ("s80.dat", "Title\n'z_p 0 0", Role::Route),
            ("s80.dat", &long_title, Role::Route),
            ("s80_text.dat", "1997 edition\n0 TOR.BMP", Role::List(ListKind::Textures)),
            ("s80.dat", "'", Role::Blank),
            ("notes.txt", "'tis nothing", Role::Other),
            ("route.json", "{\"a\":\n1}", Role::Other),
            ("LINE.TOML", "", Role::Plan),
            ("a.toml", "name = \n [[ line ]]", Role::Plan),
            ("a.toml", "line = [{ straight_m = 5 }]", Role::Plan),
            ("Cargo.toml", "[[bin]]\nline-length = [1]", Role::Other),
        ] {
            assert_eq!(Role::of(Path::new(name), text), role, "{name}");
        }
    }
}
