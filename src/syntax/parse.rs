//! The records of a route file.

use super::{
    Lookalike, Parsed, ProblemKind, Record, Scanner, Tag,
    scanner::{odd_apostrophe, separator_in},
};
use crate::base::Span;

pub(crate) fn parse_route(text: &[u8]) -> Parsed<Record> {
    let mut scanner = Scanner::new(text);
    let mut records = Vec::new();
    while scanner.seek_word() {
        let line = scanner.line();
        if let Some(word) = scanner.word()
            && let Some(tag) = read_tag(&mut scanner, word)
            && let Some(record) = read_fields(&mut scanner, tag, word)
        {
            records.push(Record { line, ..record });
        }
    }
    scanner.finish(records).unless_binary(|_| true)
}

/// The tag that `word` spells. Any other line is reported and passed over.
fn read_tag(scanner: &mut Scanner, word: Span) -> Option<Tag> {
    let text = scanner.bytes(word);
    if let Some(tag) = Tag::from_text(text) {
        return Some(tag);
    }
    let odd = odd_apostrophe(text).ok();
    if let Some((name, apostrophe)) = odd
        && let Some(tag) = Tag::from_name(name).filter(|tag| tag.text().starts_with('\''))
    {
        let span = Span::new(word.start(), word.start() + apostrophe.len());
        scanner.report(span, ProblemKind::Lookalike(Lookalike::Apostrophe));
        return Some(tag);
    }

    // Spreadsheets drop a leading apostrophe, add quotes, and put separators after the tag.
    let head = text.split(|byte| b",;".contains(byte)).next().unwrap_or(text);
    let name: Vec<u8> =
        head.iter().copied().filter(|&b| b.is_ascii_alphanumeric() || b == b'_').collect();
    let meant = Tag::from_name(&name);
    let before_number = scanner.peek().at_number();
    let line = scanner.skip_prose(word);
    let has_digits = scanner.bytes(line).iter().any(u8::is_ascii_digit);
    match (meant, separator_in(text)) {
        (Some(tag), Some(fault)) if has_digits => {
            scanner.report(word, ProblemKind::BadNumber { field: Some(&tag.fields()[0]), fault });
        }
        _ if odd.is_some() || b"'#".contains(&text[0]) || (meant.is_some() && before_number) => {
            scanner.report(word, ProblemKind::UnknownTag);
        }
        _ => scanner.report(line, ProblemKind::StrayLine),
    }
    None
}

#[inline]
fn read_fields(scanner: &mut Scanner, tag: Tag, tag_span: Span) -> Option<Record> {
    let fields = tag.fields();
    let mut values = [0.0; 30];
    let mut fault = None;
    let mut wrapped = false;
    let mut end = tag_span.end();
    let mut found = 0;
    while let Some(field) = fields.get(found) {
        match scanner.number(field.whole) {
            Some(Ok(value)) => values[found] = value,
            // Reading goes on, so that the rest of a wrapped record is not taken for prose.
            Some(Err((span, cause))) => {
                fault.get_or_insert((
                    span,
                    ProblemKind::BadNumber { field: Some(field), fault: cause },
                ));
            }
            None if scanner.seek_word() && scanner.at_number() => {
                wrapped = true;
                continue;
            }
            None => {
                let kind = ProblemKind::TooFewFields { tag, found: found as u8 };
                let (span, kind) = fault.unwrap_or((Span::new(tag_span.start(), end), kind));
                scanner.report(span, kind);
                return None;
            }
        }
        found += 1;
        end = scanner.offset();
    }

    let extra = scanner.remaining_words();
    if let Some((span, kind)) = fault {
        scanner.report(span, kind);
        return None;
    }
    if wrapped {
        scanner.report(tag_span, ProblemKind::Wrapped);
    }
    if let Some(extra) = extra {
        scanner.report(extra, ProblemKind::ExtraFields);
    }
    let span = Span::new(tag_span.start(), end);
    Some(Record { span, ..Record::from_values(tag, &values[..found]) })
}
