//! Applies a line grammar to a whole file, and collects what the grammar skips: line numbers,
//! comments, unusual whitespace and binary lines.

use std::ops::Range;

use nom::Offset;

use super::{
    Comment, Lookalike, Parsed, Problem, ProblemKind,
    token::{Bytes, Parse, Token, content, first_gap, gap, line_end, odd_minus, tokens},
};
use crate::base::Span;

pub(super) struct Collector<'a, T> {
    text: Bytes<'a>,
    parsed: Parsed<T>,
    /// The number of the line that has been reached.
    pub line: u32,
    /// A stretch of UTF-16 is reported once, and not at each of its lines.
    reported_utf16: bool,
}

impl<'a, T> Collector<'a, T> {
    /// Calls `line` at the first word of each unconsumed line. `line` must consume all the words on
    /// the last line that it reads.
    #[inline(always)]
    pub fn run(
        text: Bytes<'a>,
        line: impl FnMut(&mut Self, Bytes<'a>) -> Parse<'a, Option<T>>,
    ) -> Parsed<T> {
        let text = content(text);
        Self::run_on_part(text, 0..text.len(), line).0
    }

    /// The same for some whole lines, which are counted from 1. Also returns how many line ends
    /// they have.
    #[inline(always)]
    pub fn run_on_part(
        text: Bytes<'a>,
        part: Range<usize>,
        mut line: impl FnMut(&mut Self, Bytes<'a>) -> Parse<'a, Option<T>>,
    ) -> (Parsed<T>, u32) {
        let part = &text[part];
        let mut collector =
            Self { text, parsed: Parsed::default(), line: 1, reported_utf16: false };
        let has_binary = memchr::memchr(0, part).is_some();
        let mut input = collector.skip(part, first_gap);
        while let Ok((rest, item)) = line(&mut collector, input) {
            match item {
                Some(item) => collector.parsed.items.push(item),
                None => collector.parsed.skipped.push(collector.span(&input[..input.offset(rest)])),
            }
            input = match line_end(rest) {
                // Fast path: the gap before most records is one line end.
                Ok((next @ [b'\'' | b'#', ..], _)) if !has_binary => {
                    collector.line += 1;
                    next
                }
                _ => collector.skip(rest, gap),
            };
        }
        debug_assert!(input.is_empty(), "a line's grammar must accept any words");
        (collector.parsed, collector.line - 1)
    }

    #[inline(always)]
    fn skip(&mut self, input: Bytes<'a>, gap: impl Fn(Bytes<'a>) -> Parse<'a, ()>) -> Bytes<'a> {
        let rest = gap(input).map_or(input, |(rest, ())| rest);
        self.note_gaps(&input[..input.offset(rest)]);
        rest
    }

    /// `part` is a slice of the file.
    pub fn span(&self, part: Bytes<'a>) -> Span {
        let start = self.text.offset(part);
        Span::new(start, start + part.len())
    }

    pub fn report(&mut self, part: Bytes<'a>, kind: ProblemKind) {
        self.parsed.problems.push(Problem { span: self.span(part), kind });
    }

    /// Reports a typographic minus at the start of a word that is read as a number.
    pub fn note_minus(&mut self, word: Bytes<'a>) {
        if let Ok((_, minus)) = odd_minus(word) {
            self.report(minus, ProblemKind::Lookalike(Lookalike::Minus));
        }
    }

    /// Records the line ends, comments, unusual whitespace and binary lines in a part of the file.
    pub fn note_gaps(&mut self, part: Bytes<'a>) {
        let text = self.text;
        for (token, span) in tokens(text, self.span(part)) {
            match token {
                Token::Word | Token::Blanks => {}
                Token::LineEnd => self.line += 1,
                Token::OddBlank(kind) => {
                    self.report(&text[span.range()], ProblemKind::Lookalike(kind))
                }
                Token::Comment => {
                    let span = Span::new(span.start() + "//".len(), span.end());
                    self.parsed.comments.push(Comment { line: self.line, span });
                }
                Token::Binary => self.report_binary(span),
            }
        }
    }

    fn report_binary(&mut self, line: Span) {
        self.parsed.skipped.push(line);
        if self.reported_utf16 {
            return;
        }
        let mut from_zero = self.text[line.start() + 1..].iter().skip_while(|&&byte| byte != 0);
        self.reported_utf16 =
            matches!([(); 3].map(|()| from_zero.next()), [Some(0), Some(1..), Some(0)]);
        let kind = if self.reported_utf16 { ProblemKind::Utf16 } else { ProblemKind::NotText };
        self.parsed.problems.push(Problem { span: line, kind });
    }
}
