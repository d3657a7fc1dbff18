//! tekstury.dat and dzwieki.dat: `number file` on each line.

use super::{NumberFault, Parsed, ProblemKind, Scanner};
use crate::base::{Source, Span};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub line: u32,
    pub number: i64,
    pub number_span: Span,
    pub file: String,
    pub file_span: Span,
}

impl Entry {
    /// Whether it names a bitmap or a sound, as a line of prose that begins with a number does not.
    pub fn names_media(&self) -> bool {
        is_file_name(self.file.as_bytes())
    }
}

pub(crate) fn parse_list(source: &Source) -> Parsed<Entry> {
    let mut scanner = Scanner::new(source.bytes());
    let mut entries = Vec::new();
    while scanner.seek_word() {
        entries.extend(read_entry(&mut scanner, source));
    }
    scanner.finish(entries).unless_binary(Entry::names_media)
}

fn read_entry(scanner: &mut Scanner, source: &Source) -> Option<Entry> {
    let (line, start) = (scanner.line(), scanner.offset());
    let number = match scanner.number(true)? {
        Ok(number) => number as i64,
        Err((word, fault)) => {
            // Prose may begin with anything. A line that ends in a file's name is meant as an entry.
            let whole = scanner.skip_prose(word);
            let words = Scanner::words_in(source.bytes(), whole).count();
            let meant = is_file_name(scanner.bytes(whole))
                && (words <= 2 || fault != NumberFault::NotANumber);
            match meant {
                true => scanner.report(word, ProblemKind::BadNumber { field: None, fault }),
                false => scanner.report(whole, ProblemKind::StrayLine),
            }
            return None;
        }
    };
    let number_span = Span::new(start, scanner.offset());
    let words: Vec<Span> = std::iter::from_fn(|| scanner.word()).collect();
    let Some(&first) = words.first() else {
        scanner.report(number_span, ProblemKind::NoFileName);
        return None;
    };
    if let Some(fault) = super::scanner::separator_in(&scanner.bytes(first)[..1]) {
        scanner.report(first, ProblemKind::BadNumber { field: None, fault });
        return None;
    }
    // A name may have spaces, so it runs to its extension.
    let last = words.iter().position(|&word| is_file_name(scanner.bytes(word))).unwrap_or(0);
    if let [extra, ..] = words[last + 1..] {
        scanner.report(extra.through(words[words.len() - 1]), ProblemKind::ExtraFields);
    }
    let file_span = first.through(words[last]);
    let written = source.text(file_span);
    // Windows' "Copy as path" adds quotes.
    let unquoted = written.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
    let is_name = |name: &&str| {
        !name.starts_with([' ', '\t', ',', ';', '"']) && is_file_name(name.as_bytes())
    };
    let file = unquoted.filter(is_name).unwrap_or(&written).to_owned();
    Some(Entry { line, number, number_span, file, file_span })
}

fn is_file_name(word: &[u8]) -> bool {
    let word = word.strip_suffix(b"\"").unwrap_or(word);
    word.last_chunk::<4>()
        .is_some_and(|end| [b".bmp", b".wav"].iter().any(|e| end.eq_ignore_ascii_case(*e)))
}
