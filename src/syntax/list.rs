//! The grammar of tekstury.dat and dzwieki.dat.
//!
//! ```text
//! line  = entry | other
//! entry = number name extra?
//! name  = word* media | word     it may have spaces, so it runs to its extension
//! other = word+                  a title, or an entry whose number is wrong
//! ```

use nom::{
    Offset, Parser,
    branch::alt,
    combinator::{consumed, opt, peek, recognize, verify},
    multi::many_till,
};

use super::{
    NumberFault, Parsed, ProblemKind,
    collector::Collector,
    token::{Bytes, Parse, next_word, number, prose, remaining_words, separator_in, word, words},
};
use crate::base::Encoding;
use crate::base::{SourceFile, Span, Text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub line: u32,
    pub number: i64,
    pub number_span: Span,
    pub file: Text,
    pub file_span: Span,
}

impl Entry {
    /// One that is in no file yet.
    pub fn new(line: u32, number: i64, file: &[u8]) -> Self {
        let (number_span, file_span) = Default::default();
        Self { line, number, number_span, file: Text::decoded(file, Encoding::UTF_8), file_span }
    }

    /// Whether it names a bitmap or a sound. This tells entries from prose that starts with a
    /// number.
    pub fn names_media(&self) -> bool {
        is_media(&self.file.bytes)
    }
}

type Entries<'a> = Collector<'a, Entry>;

pub(crate) fn parse_list(source: &SourceFile) -> Parsed<Entry> {
    Collector::run(source.bytes(), |out, input| line(out, source, input))
        .unless_binary(Entry::names_media)
}

fn line<'a>(
    out: &mut Entries<'a>,
    source: &SourceFile,
    input: Bytes<'a>,
) -> Parse<'a, Option<Entry>> {
    let (after_number, first) = word(input)?;
    out.note_minus(first);
    let number = match number(first, true) {
        Ok(number) => number as i64,
        Err(fault) => return other(out, input, first, fault).map(|(rest, ())| (rest, None)),
    };
    let (rest, named) = opt((name, opt(consumed(remaining_words)))).parse(after_number)?;
    let Some((name, extra)) = named else {
        out.report(first, ProblemKind::NoFileName);
        return Ok((rest, None));
    };
    out.note_gaps(&after_number[..after_number.offset(name)]);
    // 0xA0 is a letter in code page 852, so it must not be reported and fixed as a no-break space.
    if !name.contains(&0xa0) || str::from_utf8(name).is_ok() {
        out.note_gaps(name);
    }
    extra.iter().for_each(|(with_blanks, _)| out.note_gaps(with_blanks));
    if let Some(fault) = separator_in(&name[..1]) {
        out.report(word(name)?.1, ProblemKind::BadNumber { field: None, fault });
        return Ok((rest, None));
    }
    extra.iter().for_each(|(_, words)| out.report(words, ProblemKind::ExtraFields));
    let entry = Entry {
        line: out.line,
        number,
        number_span: out.span(first),
        file: source.copy(out.span(unquoted(name))),
        file_span: out.span(name),
    };
    Ok((rest, Some(entry)))
}

fn name(input: Bytes<'_>) -> Parse<'_, Bytes<'_>> {
    let (_, first) = peek(next_word).parse(input)?;
    let to_extension = recognize(many_till(next_word.map(drop), verify(next_word, is_media)));
    alt((to_extension, word)).parse(&input[input.offset(first)..])
}

/// Windows' "Copy as path" adds quotes.
fn unquoted(name: Bytes<'_>) -> Bytes<'_> {
    let inside = name.strip_prefix(b"\"").and_then(|name| name.strip_suffix(b"\""));
    let is_name =
        |name: &Bytes| word(name).is_ok() && !b",;\"".contains(&name[0]) && is_media(name);
    inside.filter(is_name).unwrap_or(name)
}

/// Reports a line that is not an entry: as a bad number if it ends in a file name, or else as
/// prose.
fn other<'a>(
    out: &mut Entries<'a>,
    input: Bytes<'a>,
    first: Bytes<'a>,
    fault: NumberFault,
) -> Parse<'a, ()> {
    let (rest, line) = prose(input)?;
    let is_short = words(line, Span::new(0, line.len())).count() <= 2;
    if is_media(line) && (is_short || fault != NumberFault::NotANumber) {
        out.report(first, ProblemKind::BadNumber { field: None, fault });
    } else {
        out.report(line, ProblemKind::StrayLine);
    }
    Ok((rest, ()))
}

pub(crate) fn is_media(word: &[u8]) -> bool {
    let word = word.strip_suffix(b"\"").unwrap_or(word);
    word.last_chunk::<4>()
        .is_some_and(|end| [b".bmp", b".wav"].iter().any(|e| end.eq_ignore_ascii_case(*e)))
}
