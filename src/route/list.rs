//! The texture list and the sound list of a route.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{Lookup, Shelf, ShelvedFile, shelf};
use crate::{
    base::{Error, Result, Source},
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

    pub fn extension(self) -> &'static str {
        match self {
            Self::Textures => ".bmp",
            Self::Sounds => ".wav",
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
        let read = |file: ShelvedFile| {
            let source = Source::new(file.name(), file.read()?);
            Ok::<_, Error>(ListFile::new(source, file.path().map(Path::to_owned)))
        };
        let file = match (named, stored) {
            (Some(path), _) => {
                let shelved = shelf::find(shelves, &path.to_string_lossy()).found();
                Some(read(shelved.unwrap_or(ShelvedFile::Disk(path.to_owned())))?)
            }
            (None, Some(source)) => Some(ListFile::new(source, None)),
            (None, None) => match shelf::find(shelves, kind.usual_name()) {
                Lookup::Found(file) => Some(read(file)?),
                Lookup::Missing => None,
                Lookup::Outside => {
                    let name = kind.usual_name();
                    let message = format!("{name} is a link that leads outside the route's folder");
                    return Err(Error::usage(message).help("name its folder with --assets"));
                }
            },
        };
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
    pub fn new(source: Source, path: Option<PathBuf>) -> Self {
        Self { parsed: parse_list(&source), source, path }
    }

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
