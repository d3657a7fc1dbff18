//! A key and its value in a TOML file, read as one kind of thing or refused where it stands.
//!
//! The document is walked rather than deserialized, because a value keeps its place this way for
//! the checks that span several keys, and messages can speak of trains and rules rather than of Rust types.

use std::{
    collections::BTreeSet,
    ops::{Range, RangeInclusive},
};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{
    Diagnostic, Encoding, Error, Message, Result, SourceFile, Span, all_of, msg, one_of, quoted,
    slip_for,
};

pub(crate) const MOST_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub source: &'a SourceFile,
    pub key: &'a str,
    pub key_span: Span,
    value: &'a Spanned<DeValue<'a>>,
}

/// Reads a `kind` of file of up to `version`, and hands its other top-level entries to `read`.
pub(crate) fn read<T>(
    saved: &SourceFile,
    kind: &str,
    version: usize,
    read: impl FnOnce(&SourceFile, Vec<Entry>) -> Result<T>,
) -> Result<T> {
    if saved.bytes().len() > MOST_BYTES {
        return Err(Error::limit(msg!("toml-too-large", name = saved, kind)));
    }
    // TOML's spans count bytes of UTF-8, so diagnostics must quote the decoded text.
    // Text that is copied from a web page has no-break spaces, which TOML does not take for spaces.
    let text = saved.text(saved.whole()).replace('\u{a0}', " ");
    let source = &SourceFile::in_encoding(saved.name(), text.clone().into(), Encoding::UTF_8);
    let document = DeTable::parse(&text).map_err(|error| {
        let at = error.span().map(span).unwrap_or_default();
        let line = source.text(source.line_span(source.line_of(at.start())));
        // The parser speaks only English, and in its own terms.
        match likely_slip(&line, error.message()) {
            Some(slip) => source.error(at, msg!("toml-slip")).help(slip),
            None => source.error(at, msg!("toml-invalid", cause = error.message())),
        }
    })?;
    let (versions, others): (Vec<_>, _) =
        entries(source, document.get_ref()).into_iter().partition(|entry| entry.key == "version");
    // First of all, since a later version may have keys that this one does not know.
    if let [entry] = versions[..]
        && let newer = entry.whole_number()?
        && newer > version
    {
        return Err(entry.error(msg!("toml-newer", kind, newer, version)));
    }
    read(source, others)
}

/// Advice for a line that is not valid TOML.
fn likely_slip(line: &str, cause: &str) -> Option<Message> {
    let value = line.rsplit('=').next().unwrap_or_default().trim();
    let is_decimal_comma =
        |&[a, b, c]: &[u8; 3]| a.is_ascii_digit() && b == b',' && c.is_ascii_digit();
    if cause.contains("duplicate key") {
        let is_heading = line.trim_start().starts_with('[');
        Some(if is_heading { msg!("toml-needs-heading") } else { msg!("toml-twice") })
    } else if value.starts_with(|c: char| c.is_ascii_digit())
        && value.ends_with(char::is_alphabetic)
    {
        Some(msg!("toml-no-unit"))
    } else if line.contains(['„', '“', '”']) {
        Some(msg!("toml-plain-quotes"))
    } else if line.as_bytes().array_windows().any(is_decimal_comma) {
        Some(msg!("toml-decimal-point"))
    } else if line.contains('\\') {
        Some(msg!("toml-backslash"))
    } else if cause.contains("must be quoted") {
        Some(msg!("toml-needs-quotes"))
    } else {
        (line.matches('"').count() % 2 == 1).then(|| msg!("toml-open-quote"))
    }
}

/// The key that `typed` is a slip for, or else all of them.
pub(crate) fn key_hint<'k>(typed: &str, known: impl IntoIterator<Item = &'k str>) -> Message {
    let known = BTreeSet::from_iter(known);
    match slip_for(typed, known.iter().copied()) {
        Some(meant) => msg!("nearest-key", meant),
        None => msg!("known-keys", keys = all_of(known.into_iter().map(quoted))),
    }
}

fn span(range: Range<usize>) -> Span {
    Span::new(range.start, range.end)
}

/// In the file's order, so that the first mistake is the one reported.
fn entries<'a>(source: &'a SourceFile, table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries: Vec<_> = table
        .iter()
        .map(|(key, value)| Entry { source, key: key.get_ref(), key_span: span(key.span()), value })
        .collect();
    entries.sort_by_key(|entry| entry.key_span);
    entries
}

impl<'a> Entry<'a> {
    pub fn span(self) -> Span {
        span(self.value.span())
    }

    pub fn error(self, message: impl Into<Diagnostic>) -> Error {
        self.source.error(self.span(), message)
    }

    pub fn must_be(self, what: Message) -> Error {
        self.error(msg!("must-be", key = quoted(self.key), what))
    }

    pub fn unknown<'k>(self, place: Message, known: impl IntoIterator<Item = &'k str>) -> Error {
        let help = key_hint(self.key, known);
        self.source
            .error(self.key_span, msg!("unknown-key", key = quoted(self.key), place))
            .help(help)
    }

    /// TOML tells 40 from 40.0, but people do not.
    fn any_number(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Integer(n) => {
                i128::from_str_radix(n.as_str(), n.radix()).ok().map(|n| n as f64)
            }
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        }
    }

    pub fn number(self, range: &RangeInclusive<f64>) -> Result<f64> {
        self.any_number().filter(|number| range.contains(number)).ok_or_else(|| {
            self.must_be(msg!(
                "expected-range",
                start = range.start().to_string(),
                end = range.end().to_string()
            ))
        })
    }

    pub fn whole_number(self) -> Result<usize> {
        let whole = self.any_number().filter(|number| *number >= 1.0 && number.fract() == 0.0);
        whole.map(|number| number as usize).ok_or_else(|| self.must_be(msg!("expected-count")))
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be(msg!("expected-text")))
    }

    pub fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be(msg!("expected-flag")))
    }

    /// One of two names, in any case.
    pub fn either<T: Copy>(self, choices: [(&str, T); 2]) -> Result<T> {
        Ok(choices[self.choice(&choices.map(|(name, _)| name))?].1)
    }

    /// The index of one of several names, in any case.
    pub fn choice(self, names: &[&str]) -> Result<usize> {
        let text = self.value.get_ref().as_str().unwrap_or_default();
        names.iter().position(|name| text.eq_ignore_ascii_case(name)).ok_or_else(|| {
            self.error(msg!(
                "takes-one-of",
                key = quoted(self.key),
                choices = one_of(names.iter().map(|it| format!("\"{it}\"")))
            ))
        })
    }

    pub fn parsed<T: std::str::FromStr<Err = Error>>(self) -> Result<T> {
        self.text()?.parse().map_err(|error: Error| self.error(error.diagnostic().clone()))
    }

    /// The items of a list, each under the list's key.
    pub fn items(self, what: Message) -> Result<impl Iterator<Item = Self>> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.must_be(what))?;
        Ok(items.iter().map(move |value| Self { value, ..self }))
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn table(self, what: Message) -> Result<Vec<Self>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.must_be(what))?;
        Ok(entries(self.source, table))
    }
}
