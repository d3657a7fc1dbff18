//! Lines, words and numbers, as people save them. Routes, lists and run files all read through it.
//!
//! It works on bytes: everything but comments and file names is ASCII, or one of a few look-alikes
//! that are matched in both UTF-8 and the Windows code pages.

use nom::{
    IResult, Parser,
    branch::alt,
    bytes::complete::{tag, take_till},
    combinator::{all_consuming, value},
    number::complete::double,
};

use super::{Comment, Lookalike, MAX_NUMBER, NumberFault, Parsed, Problem, ProblemKind};
use crate::base::Span;

type Bytes<'a> = &'a [u8];
type Scanned<'a, T> = IResult<Bytes<'a>, T, ()>;

const DOS_END_OF_FILE: u8 = 0x1a;

/// The first of `spellings` that the input starts with.
fn any_of<'a>(
    spellings: &'static [Bytes<'static>],
) -> impl Fn(Bytes<'a>) -> Scanned<'a, Bytes<'a>> {
    move |input| {
        let mut matches = spellings.iter().map(|spelling| tag(*spelling).parse(input));
        matches.find(Scanned::is_ok).unwrap_or(Err(nom::Err::Error(())))
    }
}

/// ‘ ’ ′ ´ in UTF-8, ‘ ’ ´ in Windows code pages, and the backtick.
pub(super) fn odd_apostrophe(input: Bytes<'_>) -> Scanned<'_, Bytes<'_>> {
    const SPELLINGS: &[Bytes] = &[
        b"\xe2\x80\x98",
        b"\xe2\x80\x99",
        b"\xe2\x80\xb2",
        b"\xc2\xb4",
        b"\x91",
        b"\x92",
        b"\xb4",
        b"`",
    ];
    any_of(SPELLINGS)(input)
}

/// The minus sign, and the en dash that word processors make of a hyphen.
fn odd_minus(input: Bytes<'_>) -> Scanned<'_, Bytes<'_>> {
    any_of(&[b"\xe2\x88\x92", b"\xe2\x80\x93", b"\x96"])(input)
}

fn odd_blank(input: Bytes<'_>) -> Scanned<'_, Lookalike> {
    const NO_BREAK: &[Bytes] = &[b"\xc2\xa0", b"\xe2\x80\xaf", b"\xe2\x80\x87", b"\xa0"];
    const INVISIBLE: &[Bytes] = &[b"\xef\xbb\xbf", b"\xe2\x80\x8b", &[DOS_END_OF_FILE]];
    alt((value(Lookalike::Space, any_of(NO_BREAK)), value(Lookalike::Invisible, any_of(INVISIBLE))))
        .parse(input)
}

fn rest_of_line(input: Bytes<'_>) -> Scanned<'_, Bytes<'_>> {
    take_till(is_line_end).parse(input)
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0b | 0x0c | 0)
}

/// An integer of up to nine digits, ended by white space: nearly every number of a real route.
#[inline(always)]
fn plain_integer(input: Bytes<'_>) -> Scanned<'_, i32> {
    let negative = input.first() == Some(&b'-');
    let digits = &input[usize::from(negative)..];
    let mut number = 0;
    for (length, &byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' if length < 9 => number = number * 10 + i32::from(byte - b'0'),
            b' ' | b'\t' | b'\r' | b'\n' if length > 0 => {
                return Ok((&digits[length..], if negative { -number } else { number }));
            }
            _ => break,
        }
    }
    Err(nom::Err::Error(()))
}

pub(crate) struct Scanner<'a> {
    text: Bytes<'a>,
    rest: Bytes<'a>,
    line: u32,
    /// Set when the file has zero bytes, so that each line must be looked at for them.
    has_zeros: bool,
    comments: Vec<Comment>,
    problems: Vec<Problem>,
    reported_utf16: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: Bytes<'a>) -> Self {
        // DOS ends a file with its mark, and old disks pad it with zeros.
        let is_padding =
            |byte: &u8| matches!(byte, 0 | &DOS_END_OF_FILE) || byte.is_ascii_whitespace();
        let content = text.len() - text.iter().rev().take_while(|byte| is_padding(byte)).count();
        let text = &text[..content];
        Self { has_zeros: memchr::memchr(0, text).is_some(), ..Self::at(text, 0) }
    }

    fn at(text: Bytes<'a>, start: usize) -> Self {
        let (comments, problems) = (Vec::new(), Vec::new());
        let rest = &text[start..];
        Self { text, rest, line: 1, has_zeros: false, comments, problems, reported_utf16: false }
    }

    /// A scanner that looks ahead from here, and whose problems are not reported.
    pub(super) fn peek(&self) -> Self {
        Self::at(self.text, self.offset())
    }

    /// Every word in a stretch of a file, over line ends and comments.
    pub fn words_in(text: Bytes<'a>, span: Span) -> impl Iterator<Item = Span> {
        let mut scanner = Self::at(&text[..span.end()], span.start());
        std::iter::from_fn(move || scanner.seek_word().then(|| scanner.word()).flatten())
    }

    pub fn finish<T>(self, items: Vec<T>) -> Parsed<T> {
        Parsed { items, comments: self.comments, problems: self.problems }
    }

    pub fn line(&self) -> u32 {
        self.line
    }

    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub fn bytes(&self, span: Span) -> Bytes<'a> {
        &self.text[span.range()]
    }

    pub(super) fn report(&mut self, span: Span, kind: ProblemKind) {
        self.problems.push(Problem { span, kind });
    }

    /// Moves to the next word, on this line or a later one. False at the end of the file.
    #[inline]
    pub fn seek_word(&mut self) -> bool {
        loop {
            if self.has_zeros {
                self.skip_binary_line();
            }
            if self.at_word() {
                return true;
            }
            if let Some(comment) = self.rest.strip_prefix(b"//") {
                let start = self.offset() + 2;
                self.rest = rest_of_line(comment).map_or(&[], |(rest, _)| rest);
                self.comments
                    .push(Comment { line: self.line, span: Span::new(start, self.offset()) });
            }
            self.rest = match self.rest {
                [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
                [] => return false,
            };
            self.line += 1;
        }
    }

    /// Skips blanks, and tells whether a word follows on this line.
    #[inline(always)]
    fn at_word(&mut self) -> bool {
        loop {
            let rest = self.rest;
            match rest {
                [byte, rest @ ..] if is_blank(*byte) => self.rest = rest,
                [] | [b'\r' | b'\n', ..] | [b'/', b'/', ..] => return false,
                [0x80.. | DOS_END_OF_FILE, ..] if self.skip_odd_blank() => {}
                _ => return true,
            }
        }
    }

    #[cold]
    fn skip_odd_blank(&mut self) -> bool {
        let Ok((rest, lookalike)) = odd_blank(self.rest) else { return false };
        let start = self.offset();
        self.rest = rest;
        self.report(Span::new(start, self.offset()), ProblemKind::Lookalike(lookalike));
        true
    }

    /// The next word on this line.
    pub fn word(&mut self) -> Option<Span> {
        if !self.at_word() {
            return None;
        }
        let ends_word = |at: usize| match self.rest[at] {
            b'/' => self.rest[at..].starts_with(b"//"),
            // After another high byte, this is the end of a UTF-8 letter and no space.
            0xa0 => self.rest[at - 1].is_ascii(),
            0x80.. | DOS_END_OF_FILE => odd_blank(&self.rest[at..]).is_ok(),
            byte => is_blank(byte) || is_line_end(byte),
        };
        let length = (1..self.rest.len()).find(|&at| ends_word(at)).unwrap_or(self.rest.len());
        let start = self.offset();
        self.rest = &self.rest[length..];
        Some(Span::new(start, start + length))
    }

    /// The remaining words of this line, as one span.
    pub fn remaining_words(&mut self) -> Option<Span> {
        let first = self.word()?;
        Some(first.through(std::iter::from_fn(|| self.word()).last().unwrap_or(first)))
    }

    /// Passes over a line of prose that began with `first`. Odd spaces are no fault there.
    pub(super) fn skip_prose(&mut self, first: Span) -> Span {
        let known = self.problems.len();
        let last = self.remaining_words().unwrap_or(first);
        self.problems.truncate(known);
        first.through(last)
    }

    /// Whether the next word on this line starts as a number does.
    pub(super) fn at_number(&mut self) -> bool {
        self.at_word() && {
            let unsigned = odd_minus(self.rest).or_else(|_| any_of(&[b"-", b"+", b""])(self.rest));
            matches!(unsigned, Ok(([b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..], _)))
        }
    }

    /// The next word on this line as a number, or its place and what is wrong with it.
    #[inline(always)]
    pub(super) fn number(&mut self, whole: bool) -> Option<Result<f64, (Span, NumberFault)>> {
        if let [b' ', word @ ..] = self.rest
            && let Ok((rest, number)) = plain_integer(word)
        {
            self.rest = rest;
            return Some(Ok(f64::from(number)));
        }
        self.any_number(whole)
    }

    fn any_number(&mut self, whole: bool) -> Option<Result<f64, (Span, NumberFault)>> {
        if !self.at_word() {
            return None;
        }
        if let Ok((rest, number)) = plain_integer(self.rest) {
            self.rest = rest;
            return Some(Ok(f64::from(number)));
        }
        let span = self.word()?;
        let word = self.bytes(span);
        let (digits, sign) = match odd_minus(word) {
            Ok((digits @ [b'0'..=b'9' | b'.', ..], minus)) => {
                let minus = Span::new(span.start(), span.start() + minus.len());
                self.report(minus, ProblemKind::Lookalike(Lookalike::Minus));
                (digits, -1.0)
            }
            _ => (word, 1.0),
        };
        let spelled_out =
            |name: &[u8]| word.to_ascii_lowercase().ends_with(name) && word.len() <= name.len() + 1;
        let fault = match all_consuming(double::<_, ()>).parse(digits) {
            _ if [&b"nan"[..], b"inf", b"infinity"].into_iter().any(spelled_out) => {
                NumberFault::NotFinite
            }
            Ok((_, number)) if number.abs() > MAX_NUMBER => NumberFault::TooLarge,
            Ok((_, number)) if whole && number.fract() != 0.0 => NumberFault::Fraction,
            Ok((_, number)) => return Some(Ok(sign * number + 0.0)),
            Err(_) => separator_in(word).unwrap_or(NumberFault::NotANumber),
        };
        Some(Err((span, fault)))
    }

    /// Skips the rest of this line if it has zero bytes, and says why once for a stretch of UTF-16.
    #[cold]
    fn skip_binary_line(&mut self) {
        let at_line_start = self.text[..self.offset()].last().is_none_or(|&byte| is_line_end(byte));
        let Some((rest, line)) = at_line_start.then(|| rest_of_line(self.rest).ok()).flatten()
        else {
            return;
        };
        // A leading zero is only the second half of a UTF-16 line end.
        let Some(zero) = line.iter().skip(1).position(|&byte| byte == 0) else { return };
        let span = Span::new(self.offset(), self.offset() + line.len());
        if !self.reported_utf16 {
            self.reported_utf16 = matches!(self.rest[zero + 1..], [0, 1..=255, 0, ..]);
            self.report(
                span,
                if self.reported_utf16 { ProblemKind::Utf16 } else { ProblemKind::NotText },
            );
        }
        self.rest = rest;
    }
}

pub(super) fn separator_in(word: Bytes<'_>) -> Option<NumberFault> {
    [(b';', NumberFault::Semicolon), (b',', NumberFault::Comma)]
        .into_iter()
        .find_map(|(separator, fault)| word.contains(&separator).then_some(fault))
}
