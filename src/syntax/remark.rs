//! All that a file holds beside its records or entries, so that writing it again loses nothing.

use std::collections::BTreeSet;

use super::{Item, Parsed, ProblemKind, Record, Token, content, parse_route, tokens};
use crate::base::{SourceFile, Span, Text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Remark {
    pub line: u32,
    pub text: Text,
    pub kind: RemarkKind,
}

/// The text of each but a comment ends where a comment on its line begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RemarkKind {
    /// What follows `//`.
    Comment,
    /// A line with no `//`, such as a title.
    Prose,
    /// A line that was meant as a record or an entry. Adjacent lines with zero bytes are one
    /// remark, since their line ends may be halves of UTF-16 letters.
    Unread,
    /// The line of an item that has extra fields. It is written only with that item.
    Overlong,
}

impl Remark {
    pub fn comment(line: u32, text: Text) -> Self {
        Self { line, text, kind: RemarkKind::Comment }
    }

    /// The record that an unread line gives if its commas are decimal points.
    pub fn likely_record(&self) -> Option<Record> {
        let point = |&byte: &u8| if byte == b',' { b'.' } else { byte };
        parse_route(&self.text.bytes.iter().map(point).collect::<Vec<_>>()).items.pop()
    }
}

impl<T: Item> Parsed<T> {
    /// In order of their lines.
    pub fn remarks(&self, source: &SourceFile) -> Vec<Remark> {
        let mut remarks = self.unread(source);
        for problem in &self.problems {
            let line = source.line_of(problem.span.start());
            remarks.extend(match problem.kind {
                ProblemKind::StrayLine => {
                    Some(Remark { line, text: source.copy(problem.span), kind: RemarkKind::Prose })
                }
                ProblemKind::ExtraFields => self.overlong(source, line),
                _ => None,
            });
        }
        let comments = self.comments.iter();
        remarks.extend(comments.map(|it| Remark::comment(it.line, source.copy(it.span))));
        remarks.sort_by_key(|remark| remark.line);
        remarks
    }

    /// The remarks of the kind [`RemarkKind::Unread`].
    pub fn unread(&self, source: &SourceFile) -> Vec<Remark> {
        let lines = self.skipped.iter().flat_map(|span| {
            source.line_of(span.start())..=source.line_of(span.end().saturating_sub(1))
        });
        let mut lines: BTreeSet<u32> = lines.collect();
        for prose in self.problems.iter().filter(|it| it.kind == ProblemKind::StrayLine) {
            lines.remove(&source.line_of(prose.span.start()));
        }
        let has_zero = |line: &u32| source.bytes()[source.line_span(*line).range()].contains(&0);
        let mut remarks = Vec::new();
        while let Some(line) = lines.pop_first() {
            let mut span = before_comment(source, line);
            // A lone zero at the start of a line is read as a blank.
            let is_binary = |line: &u32| has_zero(line) && !has_text_on(source, *line);
            for next in (line..=source.line_of(source.bytes().len())).take_while(is_binary) {
                span = span.through(source.line_span(next));
                lines.remove(&next);
            }
            if !source.bytes()[span.range()].trim_ascii().is_empty() {
                remarks.push(Remark { line, text: source.copy(span), kind: RemarkKind::Unread });
            }
        }
        remarks
    }

    /// For the item that ends on this line.
    fn overlong(&self, source: &SourceFile, line: u32) -> Option<Remark> {
        let span = before_comment(source, line);
        let item = self.items[..self.items.partition_point(|it| it.line() <= line)].last()?;
        let text = if item.line() == line {
            source.copy(span)
        } else {
            // A wrapped record is put on one line.
            let extra = &source.bytes()[item.end()..span.end()];
            Text::decoded(&[&item.text(), extra].concat(), source.encoding())
        };
        Some(Remark { line: item.line(), text, kind: RemarkKind::Overlong })
    }
}

fn has_text_on(source: &SourceFile, line: u32) -> bool {
    let mut tokens = tokens(source.bytes(), source.line_span(line));
    tokens.any(|(token, _)| matches!(token, Token::Word | Token::Comment))
}

/// A line up to its comment, and without the mark that ends a DOS file.
fn before_comment(source: &SourceFile, line: u32) -> Span {
    let (text, whole) = (source.bytes(), source.line_span(line));
    let comment = tokens(text, whole).find(|(token, _)| *token == Token::Comment);
    let end = comment.map_or(whole.end(), |(_, comment)| comment.start());
    let words_end = whole.start() + content(&text[whole.start()..end]).len();
    let blanks = text[words_end..end].iter().take_while(|byte| byte.is_ascii_whitespace());
    Span::new(whole.start(), words_end + blanks.count())
}
