//! One list of the joined route, and the numbers that each part's entries get in it.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Library, Part, library::Name};
use crate::{
    assets::SIGNAL_TEXTURES,
    author::placed::listed_number,
    base::{Message, Result, msg},
    export::{OutputFile, Role},
    route::{List, ListKind},
    syntax::{Entry, Remark, RemarkKind, layout},
};

pub(super) struct Numbers {
    kind: ListKind,
    files: BTreeMap<i64, Name>,
    /// The entries of earlier parts, by their file's name in lower case.
    by_file: HashMap<String, i64>,
    /// Numbers that some part lists or uses. A renumbered entry never gets one of them.
    reserved: HashSet<i64>,
    next_free: i64,
    /// The comment and any extra fields on each entry's line.
    beside: HashMap<i64, Vec<Remark>>,
    /// All other comments, titles and unread lines.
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
        warnings: &mut Vec<Message>,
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
            warnings.push(msg!(
                "join-other-signals",
                name = part.name,
                numbers = other_signals.join(", ")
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
        for remarks in file.parsed.remarks(&file.source).chunk_by(|a, b| a.line == b.line) {
            let text = whole_line(remarks);
            let Some(&number) = numbers.get(&remarks[0].line) else {
                self.heading.push(text);
                continue;
            };
            if whole_line(self.beside.entry(number).or_insert_with(|| remarks.to_vec())) != text {
                self.heading.push(text);
            }
        }
    }

    /// `None` if no part has such a list.
    pub fn list_file(&self, parts: &[Part]) -> Option<OutputFile> {
        parts.iter().find(|part| list(self.kind, part).file.is_some())?;
        let mut seen = HashSet::new();
        let heading = self.heading.iter().filter(|line| seen.insert(*line)).cloned();
        let entries = self.files.iter().flat_map(|(&number, file)| {
            let beside = self.beside.get(&number).into_iter().flatten();
            let beside: Vec<_> = beside.map(|it| Remark { line: 1, ..it.clone() }).collect();
            layout([&Entry::new(1, number, &file.listed)], &beside)
        });
        let text = heading.flat_map(|line| line.into_iter().chain(*b"\r\n")).chain(entries);
        Some(OutputFile::new(self.kind.usual_name(), text.collect(), Role::List))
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

/// The remarks of one line, as a line that lists nothing.
fn whole_line(remarks: &[Remark]) -> Vec<u8> {
    let parts = remarks.iter().flat_map(|remark| match remark.kind {
        RemarkKind::Comment | RemarkKind::Overlong => [&b"//"[..], &remark.text.bytes],
        RemarkKind::Prose | RemarkKind::Unread => [&[][..], &remark.text.bytes],
    });
    parts.flatten().copied().collect()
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
