//! The texture list and the sound list of a route.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{Shelf, ShelvedFile, shelf};
use crate::{
    base::{Result, Source},
    syntax::{Entry, Parsed, layout, parse_list},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListKind {
    Textures,
    Sounds,
}

impl ListKind {
    pub fn usual_name(self) -> &'static str {
        match self {
            Self::Textures => "tekstury.dat",
            Self::Sounds => "dzwieki.dat",
        }
    }

    /// What one entry is.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Textures => "texture",
            Self::Sounds => "sound",
        }
    }
}

#[derive(Debug)]
pub(crate) struct List {
    pub kind: ListKind,
    /// None when the route has no such list.
    pub file: Option<ListFile>,
    by_number: FxHashMap<i64, usize>,
}

#[derive(Debug)]
pub(crate) struct ListFile {
    pub source: Source,
    pub parsed: Parsed<Entry>,
    /// None in a zip or in JSON.
    pub path: Option<PathBuf>,
}

impl List {
    /// The list that the user `named`, else the one that JSON `stored`, else the usual one.
    pub(super) fn open(
        kind: ListKind,
        named: Option<&Path>,
        stored: Option<Source>,
        shelves: &[Shelf],
    ) -> Result<Self> {
        let find = |name: &str| shelf::find(shelves, name).found();
        let read = |file: ShelvedFile| {
            Ok((Source::new(file.name(), file.read()?), file.path().map(Path::to_owned)))
        };
        let found = match (named, stored) {
            (Some(path), _) => Some(read(
                find(&path.to_string_lossy()).unwrap_or(ShelvedFile::Disk(path.to_owned())),
            )),
            (None, Some(source)) => Some(Ok((source, None))),
            (None, None) => find(kind.usual_name()).map(read),
        };
        let file = found.transpose()?.map(|(source, path)| ListFile {
            parsed: parse_list(&source),
            source,
            path,
        });
        let entries = file.iter().flat_map(|file| &file.parsed.items);
        let by_number = entries.enumerate().map(|(index, entry)| (entry.number, index)).collect();
        Ok(Self { kind, file, by_number })
    }

    pub fn entries(&self) -> &[Entry] {
        self.file.as_ref().map_or(&[], |file| &file.parsed.items)
    }

    /// Of a number that is listed twice, the later entry.
    pub fn get(&self, number: i64) -> Option<&Entry> {
        self.by_number.get(&number).map(|&index| &self.entries()[index])
    }
}

impl ListFile {
    /// The list as the game needs it.
    pub fn canonical(&self) -> Source {
        let entries = self
            .parsed
            .items
            .iter()
            .map(|entry| (entry.line, format!("{} {}", entry.number, entry.file)));
        let text = layout(entries, &self.parsed.remarks(&self.source));
        Source::encoded(self.source.name(), &text, self.source.encoding())
    }
}
