//! Which field each word of a route is, also in a record that is only half typed.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{Analysis, ListKind};
use crate::{
    base::Span,
    syntax::{
        Field, ProblemKind, Record, Tag, Token,
        field::{self, POINTS_KEY},
        parse_route, tokens,
    },
};

/// The language in which fields are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FieldNames {
    #[default]
    Polish,
    English,
}

impl FieldNames {
    pub(super) fn of(self, field: Field) -> &'static str {
        if self == Self::Polish || field.english == POINTS_KEY {
            field.polish
        } else {
            field.english
        }
    }

    /// What is written for each of a new record's fields, and whether the author must replace it.
    pub fn template(self, tag: Tag) -> impl Iterator<Item = (&'static str, bool)> {
        tag.fields().iter().map(move |&field| match field {
            field::RESERVED => ("5", false),
            field::STATUS if tag == Tag::Magnet => ("1", false),
            // Nearly every polygon has four corners.
            field::CORNERS => ("4", true),
            _ if field.english == POINTS_KEY && &field.polish[1..] > "4" => ("0", false),
            _ => (self.of(field), true),
        })
    }
}

/// A record's tag, or one of its fields.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub span: Span,
    pub(super) tag: Tag,
    /// Its index among the tag's fields; none for the tag.
    pub(super) index: Option<usize>,
    /// None if the record cannot be read.
    pub(super) record: Option<&'a Record>,
}

impl Word<'_> {
    pub(super) fn field(&self) -> Option<Field> {
        Some(self.tag.fields()[self.index?])
    }

    /// A short name to show before it. A point's three coordinates share one.
    pub fn hint(&self, names: FieldNames) -> Option<String> {
        match self.field()? {
            Field { english: POINTS_KEY, polish, .. } => {
                polish.strip_prefix('x').map(|number| format!("p{number}"))
            }
            field => Some(names.of(field).into()),
        }
    }
}

impl<'a> Analysis<'a> {
    /// The tags and fields on some lines of the route file, counted from 1.
    pub fn words_on(&self, lines: RangeInclusive<u32>) -> Vec<Word<'a>> {
        let (source, records) = (&self.files.source, self.files.records());
        let last = source.line_of(source.bytes().len()).min(*lines.end());
        let (mut line, mut words) = (*lines.start(), Vec::new());
        while line <= last {
            let whole = source.line_span(line);
            let next = records.partition_point(|record| record.span.end() <= whole.start());
            let record = records.get(next).filter(|record| record.line <= line);
            let span = record.map_or(whole, |record| record.span);
            words.extend(self.words_of(span, record));
            line = source.line_of(span.end()) + 1;
        }
        // A record may be wrapped over the first line or the last.
        words.retain(|word| lines.contains(&source.line_of(word.span.start())));
        words
    }

    fn words_of(&self, span: Span, record: Option<&'a Record>) -> Vec<Word<'a>> {
        let text = self.files.source.bytes();
        let mut spans = words(text, span).peekable();
        let typed = || tag_of(&text[spans.peek()?.range()]);
        let Some(tag) = record.map(Record::tag).or_else(typed) else { return Vec::new() };
        let indices = [None].into_iter().chain((0..tag.fields().len()).map(Some));
        indices.zip(spans).map(|(index, span)| Word { span, tag, index, record }).collect()
    }

    /// A field's number, whether or not the rest of its record can be read.
    pub(super) fn value_of(&self, word: &Word) -> Option<f64> {
        match word.record {
            Some(record) => Some(record.values()[word.index?]),
            None => {
                let text = self.files.source.text(word.span);
                text.parse().ok().filter(|value: &f64| value.is_finite())
            }
        }
    }
}

/// What is being typed at a place in a line of a route file.
#[derive(Debug, PartialEq)]
pub(crate) enum Typing {
    /// With whether fields already follow it.
    Tag {
        has_fields: bool,
    },
    Number(ListKind),
}

impl Typing {
    /// With the span of the word, which is empty if it is not begun.
    pub fn at(line: &str, cursor: usize) -> Option<(Self, Span)> {
        let (text, whole) = (line.as_bytes(), Span::new(0, line.len()));
        if line[..cursor].contains("//") {
            return None;
        }
        let words: Vec<Span> = words(text, whole).collect();
        let position = words.partition_point(|word| word.end() < cursor);
        let begun = words.get(position).copied().filter(|word| word.start() <= cursor);
        let span = begun.unwrap_or(Span::new(cursor, cursor));
        let Some(index) = position.checked_sub(1) else {
            // A line that begins with a number goes on with the record above.
            let is_number =
                line[span.range()].starts_with(|c: char| c.is_ascii_digit() || c == '-');
            let has_fields = words.len() > usize::from(begun.is_some());
            return (!is_number).then_some((Self::Tag { has_fields }, span));
        };
        let field = tag_of(&text[words[0].range()])?.fields().get(index)?;
        Some((Self::Number(ListKind::numbered_by(*field)?), span))
    }

    /// The km of a line's record, as it is written.
    pub fn km_in(line: &str) -> Option<&str> {
        let mut words = words(line.as_bytes(), Span::new(0, line.len()));
        tag_of(&line.as_bytes()[words.next()?.range()])?;
        line.get(words.next()?.range()).filter(|km| km.parse::<i64>().is_ok())
    }
}

fn words(text: &[u8], part: Span) -> impl Iterator<Item = Span> {
    tokens(text, part).filter(|(token, _)| *token == Token::Word).map(|(_, span)| span)
}

/// The parser is asked, since it knows every look-alike of the apostrophe.
fn tag_of(word: &[u8]) -> Option<Tag> {
    parse_route(word).problems.iter().find_map(|problem| match problem.kind {
        ProblemKind::TooFewFields { tag, .. } => Some(tag),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` is the cursor.
    fn typing(line: &str) -> Option<(Typing, String)> {
        let text = line.replace('|', "");
        let (typing, span) = Typing::at(&text, line.find('|').unwrap())?;
        Some((typing, text[span.range()].into()))
    }

    #[test]
    fn the_cursor_is_in_a_tag_a_listed_number_or_neither() {
        let (texture, sound) =
            (Typing::Number(ListKind::Textures), Typing::Number(ListKind::Sounds));
        assert_eq!(typing("  |"), Some((Typing::Tag { has_fields: false }, "".into())));
        assert_eq!(typing("‘z|_p 0"), Some((Typing::Tag { has_fields: true }, "‘z_p".into())));
        assert_eq!(typing("‘s 0 0 0 0 1 |// ż"), Some((texture, "".into())));
        assert_eq!(typing("'z_d 0 0 0 1|2 5"), Some((sound, "12".into())));
        for line in ["'s 0 0 0 0 1|", "'s 0 0 0 0 1 7 |", "// |", "'x 0 0 0 0 1 |", "40|"] {
            assert_eq!(typing(line), None, "{line}");
        }
    }

    #[test]
    fn each_template_is_a_record_once_its_names_are_replaced() {
        for tag in Tag::ALL {
            let fields =
                FieldNames::Polish.template(tag).map(|(text, own)| if own { "4" } else { text });
            let line = format!("{tag} {}", fields.collect::<Vec<_>>().join(" "));
            assert_eq!(line.parse::<Record>().unwrap().tag(), tag);
        }
    }
}
