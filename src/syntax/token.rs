//! The tokenizer for routes, lists and run files.
//!
//! The parsers work on bytes: everything but comments and file names is ASCII, or one of a few
//! look-alikes that are matched in both UTF-8 and the Windows code pages.

use nom::{
    IResult, Parser,
    branch::alt,
    bytes::complete::{tag, take_till, take_while1},
    combinator::{all_consuming, not, opt, peek, recognize, value},
    multi::many0_count,
    number::complete::double,
    sequence::{preceded, terminated},
};

use super::{Lookalike, NumberFault};
use crate::base::Span;

pub(super) type Bytes<'a> = &'a [u8];
pub(super) type Parse<'a, T> = IResult<Bytes<'a>, T, ()>;

/// The largest magnitude of a number in a route.
pub(crate) const MAX_NUMBER: f64 = 2_147_483_648.0;
const DOS_END_OF_FILE: u8 = 0x1a;
const NO_MATCH: nom::Err<()> = nom::Err::Error(());

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token {
    Word,
    Blanks,
    OddBlank(Lookalike),
    /// With its `//`.
    Comment,
    LineEnd,
    /// A line with zero bytes in it.
    Binary,
}

/// The tokens in a part of a file.
pub(crate) fn tokens(text: Bytes<'_>, part: Span) -> impl Iterator<Item = (Token, Span)> {
    let mut start = part.start();
    std::iter::from_fn(move || {
        let input = &text[start..part.end()];
        let starts_line = text[..start].last().is_none_or(|&byte| is_line_end(byte));
        let (rest, token) = match starts_line.then(|| binary_line(input)) {
            Some(Ok((rest, _))) => (rest, Token::Binary),
            _ => token(input).ok()?,
        };
        let end = part.end() - rest.len();
        Some((token, Span::new(std::mem::replace(&mut start, end), end)))
    })
}

/// Every word in a part of a file, over line ends and comments.
pub(crate) fn words(text: Bytes<'_>, part: Span) -> impl Iterator<Item = Span> {
    tokens(text, part).filter(|(token, _)| *token == Token::Word).map(|(_, span)| span)
}

fn token(input: Bytes<'_>) -> Parse<'_, Token> {
    alt((
        value(Token::LineEnd, line_end),
        value(Token::Blanks, blanks),
        value(Token::Comment, comment),
        odd_blank.map(Token::OddBlank),
        value(Token::Word, word),
    ))
    .parse(input)
}

/// A file without its padding: DOS ends a file with its mark, and old disks fill it with zeros.
pub(crate) fn content(text: Bytes<'_>) -> Bytes<'_> {
    let is_padding = |byte: &u8| matches!(byte, 0 | &DOS_END_OF_FILE) || byte.is_ascii_whitespace();
    &text[..text.len() - text.iter().rev().take_while(|byte| is_padding(byte)).count()]
}

/// The offset of DOS's end-of-file mark or the trailing zeros. The game stops reading there.
pub(crate) fn end_of_text(text: Bytes<'_>) -> usize {
    let start = content(text).len();
    memchr::memchr2(0, DOS_END_OF_FILE, &text[start..]).map_or(text.len(), |mark| start + mark)
}

/// The first line's ending, or CRLF if there is none.
pub(crate) fn line_ending(text: Bytes<'_>) -> &'static str {
    match memchr::memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
        None | Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        Some(_) => "\n",
    }
}

/// The first of `spellings` that the input starts with.
fn any_of<'a>(spellings: &'static [Bytes<'static>]) -> impl Fn(Bytes<'a>) -> Parse<'a, Bytes<'a>> {
    move |input| {
        let mut matches = spellings.iter().map(|spelling| tag(*spelling).parse(input));
        matches.find(Parse::is_ok).unwrap_or(Err(NO_MATCH))
    }
}

/// ‘ ’ ′ ´ in UTF-8, ‘ ’ ´ in Windows code pages, and the backtick.
pub(super) fn odd_apostrophe(input: Bytes<'_>) -> Parse<'_, Bytes<'_>> {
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

/// The minus sign, or the en dash that word processors make of a hyphen, in front of a number.
pub(super) fn odd_minus(input: Bytes<'_>) -> Parse<'_, Bytes<'_>> {
    let minus = any_of(&[b"\xe2\x88\x92", b"\xe2\x80\x93", b"\x96"]);
    terminated(minus, peek(take_while1(|byte| matches!(byte, b'0'..=b'9' | b'.')))).parse(input)
}

#[inline]
fn odd_blank(input: Bytes<'_>) -> Parse<'_, Lookalike> {
    const NO_BREAK: &[Bytes] = &[b"\xc2\xa0", b"\xe2\x80\xaf", b"\xe2\x80\x87", b"\xa0"];
    const INVISIBLE: &[Bytes] = &[b"\xef\xbb\xbf", b"\xe2\x80\x8b", &[DOS_END_OF_FILE]];
    // Fast path: the first byte rules out nearly every input.
    let [0x80.. | DOS_END_OF_FILE, ..] = input else { return Err(NO_MATCH) };
    alt((value(Lookalike::Space, any_of(NO_BREAK)), value(Lookalike::Invisible, any_of(INVISIBLE))))
        .parse(input)
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0b | 0x0c | 0)
}

#[inline(always)]
pub(super) fn blanks(input: Bytes<'_>) -> Parse<'_, Bytes<'_>> {
    take_while1(is_blank).parse(input)
}

#[inline(always)]
pub(super) fn line_end(input: Bytes<'_>) -> Parse<'_, Bytes<'_>> {
    match input {
        [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..] => {
            Ok((rest, &input[..input.len() - rest.len()]))
        }
        _ => Err(NO_MATCH),
    }
}

#[inline]
fn comment(input: Bytes<'_>) -> Parse<'_, Bytes<'_>> {
    preceded(tag("//"), take_till(is_line_end)).parse(input)
}

/// Matches a line with a NUL byte. A leading NUL is ignored, as it is the second half of a UTF-16
/// line end.
#[inline]
fn binary_line(input: Bytes<'_>) -> Parse<'_, Bytes<'_>> {
    let after_first = input.strip_prefix(b"\0").unwrap_or(input);
    match memchr::memchr3(0, b'\r', b'\n', after_first) {
        Some(at) if after_first[at] == 0 => take_till(is_line_end).parse(input),
        _ => Err(NO_MATCH),
    }
}

/// Everything up to a blank, a comment or the line's end.
#[inline]
pub(super) fn word(input: Bytes<'_>) -> Parse<'_, Bytes<'_>> {
    let ends_word = |at: usize| match input[at] {
        b'/' => input[at..].starts_with(b"//"),
        // After another high byte, 0xA0 is a UTF-8 continuation byte instead of a no-break space.
        0xa0 => at == 0 || input[at - 1].is_ascii(),
        0x80.. | DOS_END_OF_FILE => odd_blank(&input[at..]).is_ok(),
        byte => is_blank(byte) || is_line_end(byte),
    };
    match (0..input.len()).find(|&at| ends_word(at)).unwrap_or(input.len()) {
        0 => Err(NO_MATCH),
        length => Ok((&input[length..], &input[..length])),
    }
}

/// Any blanks within a line.
#[inline]
fn space(input: Bytes<'_>) -> Parse<'_, ()> {
    value((), many0_count(alt((value((), blanks), value((), odd_blank))))).parse(input)
}

/// The next word on this line.
#[inline]
pub(super) fn next_word(input: Bytes<'_>) -> Parse<'_, Bytes<'_>> {
    preceded(space, word).parse(input)
}

/// From the next word on this line to its last.
#[inline]
pub(super) fn remaining_words(input: Bytes<'_>) -> Parse<'_, Bytes<'_>> {
    preceded(space, recognize((word, many0_count(next_word)))).parse(input)
}

/// The words of a line of prose. Unusual whitespace is harmless there, so any that trails is
/// consumed too.
pub(super) fn prose(input: Bytes<'_>) -> Parse<'_, Bytes<'_>> {
    terminated(remaining_words, space).parse(input)
}

/// Everything up to the next word, on this line or a later one.
#[inline]
pub(super) fn gap(input: Bytes<'_>) -> Parse<'_, ()> {
    let line_tail = || (space, opt(comment));
    let next_line = (line_end, opt(binary_line), line_tail());
    value((), (line_tail(), many0_count(next_line))).parse(input)
}

/// The same at the start of a file.
pub(super) fn first_gap(input: Bytes<'_>) -> Parse<'_, ()> {
    preceded(opt(binary_line), gap).parse(input)
}

/// Matches, without consuming anything, where a word starts as a number does.
pub(super) fn number_ahead(input: Bytes<'_>) -> Parse<'_, ()> {
    let sign = alt((odd_minus, tag("-"), tag("+")));
    let digit = take_while1(|byte: u8| byte.is_ascii_digit());
    value((), peek((space, opt(sign), opt(tag(".")), digit))).parse(input)
}

/// An integer of up to nine digits, ended by white space: nearly every number of a real route.
/// It is a loop of its own because nom's `i32` checks each digit for overflow.
#[inline(always)]
pub(super) fn plain_integer(input: Bytes<'_>) -> Parse<'_, i32> {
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
    Err(NO_MATCH)
}

/// The value of a word, which must be `whole` for a code or a count.
pub(super) fn number(word: Bytes<'_>, whole: bool) -> Result<f64, NumberFault> {
    let is_name =
        |name: &[u8]| word.len() <= name.len() + 1 && word.to_ascii_lowercase().ends_with(name);
    let negated = preceded(odd_minus, double).map(|number| -number);
    let signed = preceded(not(odd_minus), double);
    match all_consuming(alt((signed, negated))).parse(word) {
        _ if [&b"nan"[..], b"inf", b"infinity"].into_iter().any(is_name) => {
            Err(NumberFault::NotFinite)
        }
        Ok((_, number)) if number.abs() > MAX_NUMBER => Err(NumberFault::TooLarge),
        Ok((_, number)) if whole && number.fract() != 0.0 => Err(NumberFault::Fraction),
        Ok((_, number)) => Ok(number + 0.0),
        Err(_) => Err(separator_in(word).unwrap_or(NumberFault::NotANumber)),
    }
}

pub(super) fn separator_in(word: Bytes<'_>) -> Option<NumberFault> {
    [(b';', NumberFault::Semicolon), (b',', NumberFault::Comma)]
        .into_iter()
        .find_map(|(separator, fault)| word.contains(&separator).then_some(fault))
}
