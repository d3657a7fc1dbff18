//! One list of the joined route, and the numbers that each part's entries get in it.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Library, Part, library::Name, listed_number};
use crate::{
    assets::SIGNAL_TEXTURES,
    base::Result,
    route::{List, ListKind},
    syntax::{Remark, entry_line},
};

pub(super) struct Numbers {
    kind: ListKind,
    files: BTreeMap<i64, Name>,
    /// The entries of earlier parts, by their file's name in lower case.
    by_file: HashMap<String, i64>,
    /// Numbers that some part lists or uses. A renumbered entry never gets one of them.
    reserved: HashSet<i64>,
    next_free: i64,
    /// The comment on each entry's line.
    beside: HashMap<i64, Vec<u8>>,
    /// All other comments and titles, as lines.
    heading: Vec<Vec<u8>>,
}

impl Numbers {
    pub fn new(kind: ListKind, parts: &[Part]) -> Self {
        let listed = parts.iter().flat_map(|part| list(kind, part).entries()).map(|e| e.number);
        let reserved = listed.chain(parts.iter().flat_map(|part| used(kind, part))).collect();
        let (files, by_file, beside, heading) = Default::default();
        Self { kind, files, by_file, reserved, next_free: 0, beside, heading }
    }

    /// Adds a part's entries, and returns a map from old numbers to new. A number that the part
    /// uses but does not list is unchanged, since a module may rely on the list of the route that
    /// it joins.
    pub fn add(
        &mut self,
        part: &Part,
        library: &mut Library,
        warnings: &mut Vec<String>,
    ) -> Result<HashMap<i64, i64>> {
        let (list, used) = (list(self.kind, part), used(self.kind, part));
        let (mut new_numbers, mut added, mut other_signals) = (HashMap::new(), vec![], vec![]);
        for entry in list.entries().iter().filter(|&entry| list.get(entry.number) == Some(entry)) {
            let own = entry.number;
            let is_signal = self.is_signal(own);
            if is_signal && let Some(kept) = self.files.get(&own) {
                // Signal pictures have fixed numbers, so they cannot be renumbered.
                let picture = part.route.files.find(&entry.file).found();
                match (library.content(kept), picture.map(|file| file.read()).transpose()?) {
                    (None, Some(_)) => _ = self.files.remove(&own),
                    (Some(kept), Some(picture)) if kept != picture => {
                        other_signals.push(own.to_string());
                        if !used.contains(&own) {
                            continue;
                        }
                    }
                    _ => continue,
                }
            }
            let file = library.add(part, &entry.file)?;
            let key = file.key();
            let number = match (self.files.get(&own), self.by_file.get(&key)) {
                (Some(same), _) if same.key() == key => own,
                (None, _) if is_signal => own,
                (_, Some(&shared)) => shared,
                (None, None) => own,
                (Some(_), None) => self.free_number(),
            };
            self.files.entry(number).or_insert(file);
            new_numbers.insert(own, number);
            added.push((key, number));
        }
        self.keep_remarks(list, &new_numbers);
        for (key, number) in added {
            self.by_file.entry(key).or_insert(number);
        }
        if !other_signals.is_empty() {
            warnings.push(format!(
                "the signal pictures of {} differ from those before it, which are kept: {}",
                part.name,
                other_signals.join(", ")
            ));
        }
        Ok(new_numbers)
    }

    fn keep_remarks(&mut self, list: &List, new_numbers: &HashMap<i64, i64>) {
        let Some(file) = &list.file else { return };
        let numbers: HashMap<u32, i64> = list
            .entries()
            .iter()
            .filter_map(|entry| Some((entry.line, *new_numbers.get(&entry.number)?)))
            .collect();
        for Remark { line, text, bare } in file.parsed.remarks(&file.source) {
            let first = numbers
                .get(&line)
                .map(|&number| self.beside.entry(number).or_insert_with(|| text.bytes.clone()));
            if first.is_none_or(|first| *first != text.bytes) {
                self.heading.push([if bare { &b""[..] } else { b"//" }, &text.bytes].concat());
            }
        }
    }

    /// The list's name and content, or `None` if no part has such a list.
    pub fn list_file(&self, parts: &[Part]) -> Option<(String, Vec<u8>)> {
        parts.iter().find(|part| list(self.kind, part).file.is_some())?;
        let mut seen = HashSet::new();
        let heading = self.heading.iter().filter(|line| seen.insert(*line)).cloned();
        let entries = self.files.iter().map(|(&number, file)| match self.beside.get(&number) {
            Some(comment) => [&entry_line(number, &file.listed), &b" //"[..], comment].concat(),
            None => entry_line(number, &file.listed),
        });
        let text = heading.chain(entries).flat_map(|line| line.into_iter().chain(*b"\r\n"));
        Some((self.kind.usual_name().to_owned(), text.collect()))
    }

    fn is_signal(&self, number: i64) -> bool {
        self.kind == ListKind::Textures && SIGNAL_TEXTURES.contains(&number)
    }

    /// The lowest free number, since the game's upper limit is unknown.
    fn free_number(&mut self) -> i64 {
        while self.is_signal(self.next_free) || !self.reserved.insert(self.next_free) {
            self.next_free += 1;
        }
        self.next_free
    }
}

fn list<'a>(kind: ListKind, part: &Part<'a>) -> &'a List {
    match kind {
        ListKind::Textures => &part.route.files.textures,
        ListKind::Sounds => &part.route.files.sounds,
    }
}

fn used(kind: ListKind, part: &Part) -> HashSet<i64> {
    let records = part.route.files.records().iter().cloned();
    let numbers = records.filter_map(|mut record| {
        listed_number(&mut record).filter(|(of, _)| *of == kind).map(|(_, number)| *number)
    });
    numbers.collect()
}
