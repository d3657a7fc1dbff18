//! From a record's number to its entry in a list, and back.

use super::{Analysis, ListKind, Word};
use crate::{
    assets::{Fault, Sounds, bitmap},
    base::{Message, Span, ToArg, msg, printable, round_to},
    files::Lookup,
    route::List,
    syntax::{
        Body, Entry, Record, SoundId,
        field::{SOUND, TEXTURE},
    },
    world::Signal,
};

/// A number in one of the lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Listed {
    pub kind: ListKind,
    pub number: i64,
}

impl Listed {
    /// It is in no list, and stops the looped sounds.
    pub const SILENCE: Self = Self { kind: ListKind::Sounds, number: SoundId::STOP.0 };
}

impl Analysis<'_> {
    pub(super) fn list(&self, kind: ListKind) -> &List {
        self.files.lists()[kind as usize]
    }

    /// The numbers in force in a list, in order, each with its file's name.
    pub fn choices(&self, kind: ListKind) -> Vec<(i64, String)> {
        let list = self.list(kind);
        let entries = list.entries().iter().filter(|&entry| list.get(entry.number) == Some(entry));
        let mut choices: Vec<_> =
            entries.map(|entry| (entry.number, self.name_of(entry))).collect();
        choices.sort();
        choices
    }

    /// The entry on a line of a list, with its span.
    pub fn entry_on(&self, kind: ListKind, line: u32) -> Option<(Listed, Span)> {
        let entry = self.list(kind).entries().iter().find(|entry| entry.line == line)?;
        Some((Listed { kind, number: entry.number }, entry.number_span.through(entry.file_span)))
    }

    /// The span in its list of the entry that counts.
    pub fn entry_span(&self, listed: Listed) -> Option<Span> {
        let entry = self.list(listed.kind).get(listed.number)?;
        Some(entry.number_span.through(entry.file_span))
    }

    /// The number that a word is; for any word of a semaphore, the pictures that it shows.
    pub fn listed_by(&self, word: &Word) -> Vec<Listed> {
        if let Some(signal) = word.record.and_then(|record| self.signal_of(record)) {
            let listed = |number| Listed { kind: ListKind::Textures, number };
            return pictures(signal).into_iter().map(listed).collect();
        }
        let kind = word.field().and_then(ListKind::numbered_by);
        let number = self.value_of(word).filter(|value| value.fract() == 0.0);
        Vec::from_iter(
            kind.zip(number).map(|(kind, number)| Listed { kind, number: number as i64 }),
        )
    }

    /// Each field that has this number, and the tag of each semaphore that shows it, in file order.
    pub fn uses_of(&self, Listed { kind, number }: Listed) -> Vec<Span> {
        let (source, records) = (&self.files.source, self.files.records());
        let fields = records.iter().filter_map(|record| {
            let (field, used) = match &record.body {
                Body::Polygon(polygon) => (TEXTURE, polygon.texture.0),
                Body::Sprite(sprite) => (TEXTURE, sprite.texture.0),
                Body::Sound { sound, .. } => (SOUND, sound.id.0),
                _ => return None,
            };
            (used == number && ListKind::numbered_by(field) == Some(kind))
                .then(|| record.field_span(source, field))
        });
        let signals = (self.world.signals.iter())
            .filter(|signal| kind == ListKind::Textures && pictures(signal).contains(&number))
            .map(|signal| records[signal.record_index()].tag_span(source));
        let mut spans: Vec<Span> = fields.chain(signals).collect();
        spans.sort();
        spans
    }

    pub(super) fn signal_of(&self, record: &Record) -> Option<&Signal> {
        self.world.signals.iter().find(|signal| signal.origin.line == record.line)
    }

    /// What a number stands for: its file and that file's size, or why there is none.
    pub(super) fn describe_number(&self, listed: Listed) -> Message {
        match self.list(listed.kind).get(listed.number) {
            _ if listed == Listed::SILENCE => msg!("hover-silence"),
            Some(entry) => self.describe_entry(listed.kind, entry),
            None => msg!("hover-unlisted", list = listed.kind.noun()),
        }
    }

    pub(super) fn describe_entry(&self, kind: ListKind, entry: &Entry) -> Message {
        let size = match kind {
            ListKind::Textures => {
                self.bitmap_size(entry).map(|[width, height]| msg!("hover-pixels", width, height))
            }
            ListKind::Sounds => {
                Sounds::new(self.files, self.cache).load(SoundId(entry.number)).map(|clip| {
                    let seconds = clip.samples.len() as f64 / f64::from(clip.rate_hz);
                    msg!("hover-clip", seconds = round_to(seconds, 2), rate_hz = clip.rate_hz)
                })
            }
        };
        let size = size.unwrap_or_else(|fault| match fault {
            Fault::Unlisted | Fault::Missing => msg!("hover-missing"),
            Fault::Outside => msg!("hover-outside"),
            Fault::Unreadable(cause) => msg!("hover-unreadable", cause),
        });
        msg!("pair", first = self.name_of(entry), second = size)
    }

    /// The file is read here, since the route has loaded only the bitmaps that are in use.
    pub(super) fn bitmap_size(&self, entry: &Entry) -> Result<[u32; 2], Fault> {
        let bytes = match self.files.find(&entry.file) {
            Lookup::Found(file, _) => file.read().map_err(|it| Fault::Unreadable(it.to_arg()))?,
            Lookup::Missing => return Err(Fault::Missing),
            Lookup::Outside => return Err(Fault::Outside),
        };
        let size = bitmap::size(bytes).map(|size| size.to_array());
        size.ok_or_else(|| Fault::Unreadable(msg!("hover-bad-bitmap").to_arg()))
    }

    /// A file that is there knows its Polish letters better than a guess at the list's code page.
    pub(super) fn name_of(&self, entry: &Entry) -> String {
        match (!entry.file.bytes.is_ascii()).then(|| self.files.find(&entry.file)) {
            Some(Lookup::Found(_, name)) => printable(&name),
            _ => printable(&entry.file.shown),
        }
    }
}

/// The numbers of the pictures that a semaphore can show, in order.
fn pictures(signal: &Signal) -> Vec<i64> {
    let aspects = [signal.first_aspect(), signal.aspect];
    let mut numbers: Vec<i64> =
        aspects.iter().flat_map(|it| it.textures()).map(|id| id.0).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
