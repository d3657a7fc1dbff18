//! The texture list and the sound list of a route.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use crate::{
    base::{Encoding, Result, SourceFile, Text},
    files::File,
    syntax::{Entry, Parsed, is_media, layout, parse_list},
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ListOrigin {
    /// It has its usual name and lies beside the route, or the user named it, or it is in JSON.
    Own,
    NamedAfterRoute,
    /// It has its usual name, and is borrowed from the assets.
    Assets,
}

pub(super) struct Choice {
    pub file: Option<File>,
    pub origin: ListOrigin,
    /// The names of other files that could have been meant.
    pub rivals: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct List {
    pub kind: ListKind,
    /// None when the route has no such list.
    pub file: Option<ListFile>,
    pub origin: ListOrigin,
    /// The names of other files that could have been meant.
    pub rivals: Vec<String>,
    by_number: FxHashMap<i64, usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct ListFile {
    pub source: SourceFile,
    pub parsed: Parsed<Entry>,
    /// None in a zip or in JSON.
    pub path: Option<PathBuf>,
}

impl List {
    pub(super) fn read(kind: ListKind, choice: Choice, encoding: Option<Encoding>) -> Result<Self> {
        let Choice { file, origin, rivals } = choice;
        let mut list = Self { kind, file: None, origin, rivals, by_number: FxHashMap::default() };
        if let Some(file) = file {
            let source = SourceFile::new(file.name(), file.read()?).declared(encoding);
            list.set_file(ListFile::new(source, file.path().map(PathBuf::from)));
        }
        Ok(list)
    }

    /// A list from JSON.
    pub(super) fn stored(kind: ListKind, source: SourceFile) -> Self {
        let (rivals, by_number) = Default::default();
        let mut list = Self { kind, file: None, origin: ListOrigin::Own, rivals, by_number };
        list.set_text(source);
        list
    }

    pub(super) fn set_text(&mut self, source: SourceFile) {
        let path = self.file.take().and_then(|file| file.path);
        self.set_file(ListFile::new(source, path));
    }

    fn set_file(&mut self, file: ListFile) {
        let entries = file.parsed.items.iter().enumerate();
        self.by_number = entries.map(|(index, entry)| (entry.number, index)).collect();
        self.file = Some(file);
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
    pub fn new(source: SourceFile, path: Option<PathBuf>) -> Self {
        Self { parsed: parse_list(&source), source, path }
    }

    /// The list as the game needs it.
    pub fn canonical(&self) -> Vec<u8> {
        self.with_entries(&self.parsed.items)
    }

    /// The same with other entries, each on the line that it has.
    pub fn with_entries(&self, entries: &[Entry]) -> Vec<u8> {
        layout(entries, &self.parsed.remarks(&self.source))
    }

    /// The bitmaps and sounds that its unread lines were meant to list.
    pub fn unread_names(&self) -> Vec<Text> {
        let lines = self.parsed.unread(&self.source);
        let is_separator = |byte: &u8| b" \t,;\"".contains(byte);
        let words = lines.iter().flat_map(|line| line.text.bytes.split(is_separator));
        let names = words.filter(|word| is_media(word));
        names.map(|name| Text::decoded(name, self.source.encoding())).collect()
    }
}
