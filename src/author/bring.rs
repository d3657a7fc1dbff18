//! Bringing along the bitmaps and sounds of records that come from another route.

use std::collections::{BTreeMap, HashMap};

use super::{Additions, Pattern, Survey, lists::ListEdit};
use crate::{
    author::placed::listed_number,
    base::Result,
    files::name_key,
    route::{Checksum, ListKind, RouteFiles},
    syntax::Entry,
};

impl Survey<'_> {
    /// Gives a pattern the numbers that its files have in this route, and adds those that it lacks.
    /// A number that the pattern's `home` does not list stays as it is.
    pub fn bring(&self, pattern: &mut Pattern, home: &RouteFiles) -> Result<Additions> {
        let mut additions = Additions::default();
        for kind in [ListKind::Textures, ListKind::Sounds] {
            let numbers = pattern.records_mut().filter_map(listed_number);
            let mut by_number: BTreeMap<i64, Vec<&mut i64>> = BTreeMap::new();
            for (_, number) in numbers.filter(|(of, _)| *of == kind) {
                by_number.entry(*number).or_default().push(number);
            }
            let (mut edit, theirs) = (ListEdit::new(self, kind), home.lists()[kind as usize]);
            edit.used.extend(by_number.keys().filter(|&&number| theirs.get(number).is_none()));
            let mut known = None;
            for (number, uses) in by_number {
                let Some(entry) = theirs.get(number) else { continue };
                let (identity, bytes) = Identity::of(home, entry)?;
                let is_it = |own: &Entry| self.identities(own).contains(&identity);
                if edit.list.get(number).is_some_and(is_it) {
                    continue;
                }
                let known = known.get_or_insert_with(|| self.numbers_by_identity(kind));
                let new = *known.entry(identity).or_insert_with(|| {
                    let new = edit.free_number();
                    match bytes {
                        Some(bytes) => {
                            let name = edit.free_name(&entry.file.shown);
                            edit.set(new, name.as_bytes());
                            additions.files.push((name, bytes));
                        }
                        // The game's folder may supply it.
                        None => edit.set(new, &entry.file.bytes),
                    }
                    new
                });
                uses.into_iter().for_each(|number| *number = new);
            }
            additions.lists.extend(edit.text()?.map(|text| (kind, text)));
        }
        Ok(additions)
    }

    /// An entry of this route is known by its name, and by its content if that can be read.
    fn identities(&self, entry: &Entry) -> Vec<Identity> {
        let by_content = Identity::of(self.files, entry).ok().map(|(identity, _)| identity);
        by_content.into_iter().chain([Identity::named(entry)]).collect()
    }

    /// The lowest number of each.
    fn numbers_by_identity(&self, kind: ListKind) -> HashMap<Identity, i64> {
        let list = self.files.lists()[kind as usize];
        let mut entries: Vec<_> =
            list.entries().iter().filter(|&entry| list.get(entry.number) == Some(entry)).collect();
        entries.sort_by_key(|entry| -entry.number);
        let pairs = |entry: &Entry| self.identities(entry).into_iter().zip([entry.number; 2]);
        entries.into_iter().flat_map(pairs).collect()
    }
}

/// What tells that two entries mean one file.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Content(usize, Checksum),
    /// Of a file that is missing.
    Name(String),
}

impl Identity {
    fn named(entry: &Entry) -> Self {
        Self::Name(name_key(&entry.file.shown))
    }

    /// With the file's content, if it is there.
    fn of(route: &RouteFiles, entry: &Entry) -> Result<(Self, Option<Vec<u8>>)> {
        let bytes = route.find(&entry.file).found().map(|file| file.read()).transpose()?;
        let by_content =
            bytes.as_ref().map(|bytes| Self::Content(bytes.len(), Checksum::of(bytes)));
        Ok((by_content.unwrap_or_else(|| Self::named(entry)), bytes))
    }
}
