//! Routes in different code pages, joined into one file that can have only one.
//!
//! Each line keeps its bytes for as long as the stations' names read right, since a guessed code
//! page may be wrong.

use super::Part;
use crate::{
    base::{Encoding, Error, Message, Result, SourceFile, Text, msg},
    route::TextFile,
    syntax::{Record, Remark, RemarkKind, layout},
};

/// The joined route file.
pub(super) struct Written {
    pub text: Vec<u8>,
    /// Whether some comments were converted.
    pub is_recoded: bool,
    /// Whether some comments will be shown wrongly.
    pub is_mixed: bool,
}

/// A remark, and the code page of the file that it comes from.
pub(super) type Sourced = (Remark, Encoding);

/// A file that is UTF-8 is that, whatever code page was named for the others.
pub(super) fn of(source: &SourceFile) -> Encoding {
    if str::from_utf8(source.bytes()).is_ok() { Encoding::UTF_8 } else { source.encoding() }
}

pub(super) fn write(parts: &[Part], records: &[Record], remarks: &[Sourced]) -> Result<Written> {
    let mut pages: Vec<Encoding> = Vec::new();
    for (_, page) in remarks.iter().filter(|(remark, _)| !remark.text.bytes.is_ascii()) {
        pages.extend((!pages.contains(page)).then_some(*page));
    }
    let in_page = |target: Option<Encoding>| -> Vec<Remark> {
        remarks.iter().map(|sourced| recoded(sourced, target)).collect()
    };
    if pages.len() < 2 {
        let text = layout(records, &in_page(None));
        return Ok(Written { text, is_recoded: false, is_mixed: false });
    }
    // To be UTF-8 a file must be converted whole, which a guess is no ground for.
    let is_guessed = parts.iter().any(|part| part.route.files.source.is_guessed());
    pages.retain(|&page| page != Encoding::UTF_8);
    pages.extend((!is_guessed).then_some(Encoding::UTF_8));
    for target in [None].into_iter().chain(pages.into_iter().map(Some)) {
        let new = in_page(target);
        let file = SourceFile::new("", layout(records, &new));
        let misread = remarks.iter().zip(&new).filter(|((old, page), new)| {
            page.decode(&old.text.bytes) != file.encoding().decode(&new.text.bytes)
        });
        let misread: Vec<&Remark> = misread.map(|(_, new)| new).collect();
        if !misread.iter().any(|remark| names_station(remark)) {
            let (is_recoded, is_mixed) = (target.is_some(), !misread.is_empty());
            return Ok(Written { text: file.bytes().to_vec(), is_recoded, is_mixed });
        }
    }
    Err(Error::usage(msg!("join-code-pages")))
}

fn names_station(remark: &Remark) -> bool {
    remark.kind == RemarkKind::Comment && remark.text.shown.to_lowercase().contains("station")
}

fn recoded((remark, page): &Sourced, target: Option<Encoding>) -> Remark {
    let is_text = matches!(remark.kind, RemarkKind::Comment | RemarkKind::Prose);
    let is_wanted = |target: &Encoding| {
        is_text && (names_station(remark) || [*page, *target].contains(&Encoding::UTF_8))
    };
    let text = target.filter(is_wanted).and_then(|target| {
        Some(Text::decoded(&target.encode(&page.decode(&remark.text.bytes))?, target))
    });
    Remark { text: text.unwrap_or_else(|| remark.text.clone()), ..*remark }
}

/// A warning that names two of these files whose code pages differ.
pub(super) fn mixed_warning(parts: &[Part], file: TextFile) -> Option<Message> {
    let sources = parts.iter().filter_map(|part| part.route.files.text(file));
    let mut sources = sources.filter(|source| !source.bytes().is_ascii());
    let first = sources.next()?;
    let other = sources.find(|other| of(other) != of(first))?;
    Some(msg!(
        "join-mixed-pages",
        first_file = first.name(),
        first = of(first),
        other_file = other.name(),
        other = of(other)
    ))
}
