//! The grammar of a route file.
//!
//! ```text
//! line   = record | other
//! record = tag field* extra?     as many fields as the tag has, or as there are
//! field  = blanks word           on this line
//!        | gap word              on a later line, if the word starts as a number does
//! extra  = word+
//! other  = word+                 a title, or a record whose tag is wrong
//! ```
//!
//! Any word is accepted as a field and validated afterwards. This gives error recovery: a faulty
//! record ends where a valid one would, and the next is read normally.

use nom::{
    Offset, Parser,
    branch::alt,
    combinator::{consumed, not, opt, peek},
    sequence::preceded,
};

use super::{
    Field, Lookalike, NumberFault, Parsed, ProblemKind, Record, Tag,
    collector::Collector,
    token::{
        Bytes, Parse, blanks, gap, line_end, next_word, number, number_ahead, odd_apostrophe,
        plain_integer, prose, remaining_words, separator_in, word,
    },
};

type Records<'a> = Collector<'a, Record>;

pub(crate) fn parse_route(text: &[u8]) -> Parsed<Record> {
    Collector::run(text, line).unless_binary(|_| true)
}

#[inline(always)]
pub(super) fn line<'a>(out: &mut Records<'a>, input: Bytes<'a>) -> Parse<'a, Option<Record>> {
    match word.map_opt(tag).parse(input) {
        Ok((rest, (tag, odd_apostrophe))) => {
            if let Some(apostrophe) = odd_apostrophe {
                out.report(apostrophe, ProblemKind::Lookalike(Lookalike::Apostrophe));
            }
            record(out, tag, input, rest)
        }
        Err(_) => other(out, input).map(|(rest, ())| (rest, None)),
    }
}

/// The tag that a word spells, and the look-alike that stands for its apostrophe, if any.
#[inline]
fn tag(word: Bytes<'_>) -> Option<(Tag, Option<Bytes<'_>>)> {
    Tag::from_text(word).map(|tag| (tag, None)).or_else(|| {
        let (name, apostrophe) = odd_apostrophe(word).ok()?;
        let tag = Tag::from_name(name).filter(|tag| tag.text().starts_with('\''))?;
        Some((tag, Some(apostrophe)))
    })
}

#[derive(Clone, Copy)]
enum FieldText<'a> {
    Integer(i32),
    /// Any other word, or one that comes after more than plain blanks.
    Word {
        before: Bytes<'a>,
        word: Bytes<'a>,
    },
}

#[inline(always)]
fn field(input: Bytes<'_>) -> Parse<'_, FieldText<'_>> {
    // Fast path: nearly every field is one space and an integer.
    match input.strip_prefix(b" ").map(plain_integer) {
        Some(Ok((rest, integer))) => Ok((rest, FieldText::Integer(integer))),
        _ => any_field(input),
    }
}

#[inline(never)]
fn any_field(input: Bytes<'_>) -> Parse<'_, FieldText<'_>> {
    let on_later_line = preceded((gap, number_ahead), word);
    let text = |word| FieldText::Word { before: &input[..input.offset(word)], word };
    let integer = preceded(blanks, plain_integer).map(FieldText::Integer);
    alt((integer, alt((next_word, on_later_line)).map(text))).parse(input)
}

/// The fields of one record, as far as they have been read.
struct Fields<'a> {
    expected: &'static [Field],
    values: [f64; 30],
    found: usize,
    first_fault: Option<(Bytes<'a>, &'static Field, NumberFault)>,
}

impl<'a> Fields<'a> {
    #[inline(always)]
    fn push(&mut self, out: &mut Records<'a>, text: FieldText<'a>) {
        match text {
            FieldText::Integer(integer) => self.values[self.found] = f64::from(integer),
            FieldText::Word { before, word } => self.push_word(out, before, word),
        }
        self.found += 1;
    }

    #[inline(never)]
    fn push_word(&mut self, out: &mut Records<'a>, before: Bytes<'a>, word: Bytes<'a>) {
        out.note_gaps(before);
        out.note_minus(word);
        let field = &self.expected[self.found];
        match number(word, field.whole) {
            Ok(value) => self.values[self.found] = value,
            Err(fault) => _ = self.first_fault.get_or_insert((word, field, fault)),
        }
    }
}

/// `start` is at the tag, and `input` just after it.
#[inline(always)]
fn record<'a>(
    out: &mut Records<'a>,
    tag: Tag,
    start: Bytes<'a>,
    input: Bytes<'a>,
) -> Parse<'a, Option<Record>> {
    let (line, expected) = (out.line, tag.fields());
    let mut fields = Fields { expected, values: [0.0; 30], found: 0, first_fault: None };
    let mut after_fields = input;
    while fields.found < expected.len()
        && let Ok((rest, text)) = field(after_fields)
    {
        fields.push(out, text);
        after_fields = rest;
    }
    let (tag_word, whole) = (&start[..start.offset(input)], &start[..start.offset(after_fields)]);
    // Most records end their line, which is quicker to see than the lack of a word.
    let (rest, extra) =
        opt(preceded(not(line_end), consumed(remaining_words))).parse(after_fields)?;
    extra.iter().for_each(|(with_blanks, _)| out.note_gaps(with_blanks));

    if let Some((word, field, fault)) = fields.first_fault {
        out.report(word, ProblemKind::BadNumber { field: Some(field), fault });
        return Ok((rest, None));
    }
    if fields.found < expected.len() {
        out.report(whole, ProblemKind::TooFewFields { tag, found: fields.found as u8 });
        return Ok((rest, None));
    }
    if out.line != line {
        out.report(tag_word, ProblemKind::Wrapped);
    }
    extra.iter().for_each(|(_, words)| out.report(words, ProblemKind::ExtraFields));
    let record = Record::from_values(tag, &fields.values[..fields.found]);
    Ok((rest, Some(Record { line, span: out.span(whole), ..record })))
}

/// Reports a line that is not a record, guessing what it was meant to be.
#[cold]
fn other<'a>(out: &mut Records<'a>, input: Bytes<'a>) -> Parse<'a, ()> {
    let (_, (first, number)) = peek((word, opt(number_ahead))).parse(input)?;
    let (rest, line) = prose(input)?;
    // Spreadsheets drop a leading apostrophe, add quotes, and put separators after the tag.
    let head = first.split(|byte| b",;".contains(byte)).next().unwrap_or(first);
    let name: Vec<u8> =
        head.iter().copied().filter(|&b| b.is_ascii_alphanumeric() || b == b'_').collect();
    let meant = Tag::from_name(&name);
    let starts_as_tag = b"'#".contains(&first[0]) || odd_apostrophe(first).is_ok();
    match (meant, separator_in(first)) {
        (Some(tag), Some(fault)) if line.iter().any(u8::is_ascii_digit) => {
            out.report(first, ProblemKind::BadNumber { field: Some(&tag.fields()[0]), fault });
        }
        _ if starts_as_tag || (meant.is_some() && number.is_some()) => {
            out.report(first, ProblemKind::UnknownTag);
        }
        _ => out.report(line, ProblemKind::StrayLine),
    }
    Ok((rest, ()))
}
