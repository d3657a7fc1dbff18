//! Adding to the lists of an existing route, with every old byte kept.

use std::collections::HashSet;

use super::Survey;
use crate::{
    assets::SIGNAL_TEXTURES,
    author::placed::listed_number,
    base::{Error, Result, msg},
    files::{Lookup, dos_stem, name_key},
    route::{List, ListKind, SKY_FILE},
    syntax::{end_of_text, entry_line, line_ending},
};

/// One of a route's lists, with changes that are not written yet.
pub(super) struct ListEdit<'a> {
    route: &'a Survey<'a>,
    pub list: &'a List,
    /// The numbers that records use.
    pub used: HashSet<i64>,
    /// No lower number is free.
    next_free: i64,
    /// The keys of all names that are listed, old and new.
    names: HashSet<String>,
    entries: Vec<(i64, Vec<u8>)>,
}

impl<'a> ListEdit<'a> {
    pub fn new(route: &'a Survey<'a>, kind: ListKind) -> Self {
        let list = route.files.lists()[kind as usize];
        let used = route.files.records().iter().cloned().filter_map(|mut record| {
            listed_number(&mut record).filter(|it| it.0 == kind).map(|it| *it.1)
        });
        let names = list.entries().iter().map(|entry| name_key(&entry.file.shown));
        let names = names.chain([SKY_FILE.into()]).collect();
        Self { route, list, used: used.collect(), next_free: 0, names, entries: Vec::new() }
    }

    /// The lowest number that nothing lists or uses, and that it has not given out before.
    pub fn free_number(&mut self) -> i64 {
        let is_free = |number: &i64| {
            let is_signal =
                self.list.kind == ListKind::Textures && SIGNAL_TEXTURES.contains(number);
            !(is_signal || self.used.contains(number) || self.list.get(*number).is_some())
        };
        self.next_free = (self.next_free..).find(is_free).unwrap_or_default() + 1;
        self.next_free - 1
    }

    /// A DOS name like this one, which no file or entry has.
    pub fn free_name(&self, like: &str) -> String {
        let extension = self.list.kind.extension();
        let is_taken = |stem: &str| {
            let name = format!("{stem}{extension}");
            self.names.contains(&name)
                || !matches!(self.route.files.find(&name.as_str().into()), Lookup::Missing)
        };
        dos_stem(like, 2, is_taken) + extension
    }

    /// Lists a file, in place of any that has this number.
    pub fn set(&mut self, number: i64, name: &[u8]) {
        self.names.insert(name_key(&String::from_utf8_lossy(name)));
        self.entries.push((number, name.into()));
    }

    /// The list's new content; none if nothing was set.
    pub fn text(&self) -> Result<Option<Vec<u8>>> {
        let source = self.list.file.as_ref().map(|file| &file.source);
        match source {
            _ if self.entries.is_empty() => return Ok(None),
            None if !self.used.is_empty() => {
                let message = msg!(
                    "list-would-hide",
                    file = self.route.files.source,
                    list = self.list.kind.noun()
                );
                return Err(Error::usage(message));
            }
            Some(source) if source.is_damaged => {
                return Err(Error::route(msg!("damaged-utf16", file = source)));
            }
            _ => {}
        }
        let mut text = source.map_or(Vec::new(), |source| source.bytes().to_vec());
        let (end, line_end) = (end_of_text(&text), line_ending(&text).as_bytes());
        let (mut replaced, mut added) = (Vec::new(), Vec::new());
        for (number, name) in &self.entries {
            match self.list.get(*number) {
                Some(old) => replaced.push((old.file_span, name)),
                None => added.extend([&entry_line(*number, name), line_end].concat()),
            }
        }
        if !added.is_empty() && text[..end].last().is_some_and(|byte| !b"\r\n".contains(byte)) {
            added.splice(..0, line_end.iter().copied());
        }
        text.splice(end..end, added);
        replaced.sort();
        for (span, name) in replaced.into_iter().rev() {
            text.splice(span.range(), name.iter().copied());
        }
        Ok(Some(match source {
            Some(source) => source.saved_alike(text),
            None => text,
        }))
    }
}

/// What a command adds to a route beside records.
#[derive(Default)]
pub(crate) struct Additions {
    /// Each new file's name and content.
    pub files: Vec<(String, Vec<u8>)>,
    /// The new content of each list that changes.
    pub lists: Vec<(ListKind, Vec<u8>)>,
}
