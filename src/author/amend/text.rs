//! Changes to a route file that leave every other byte as it was.

use crate::{
    base::{Error, Result, SourceFile, Span, msg, printable},
    syntax::{Record, words},
};

pub(super) struct Patch<'a> {
    source: &'a SourceFile,
    /// No two overlap.
    changes: Vec<(Span, Vec<u8>)>,
}

impl<'a> Patch<'a> {
    pub fn new(source: &'a SourceFile) -> Self {
        Self { source, changes: Vec::new() }
    }

    pub fn replace(&mut self, span: Span, bytes: impl Into<Vec<u8>>) {
        self.changes.push((span, bytes.into()));
    }

    /// Users' text on one line, in the file's code page.
    pub fn encoded(&self, text: &str) -> Result<Vec<u8>> {
        let (text, encoding) = (
            text.split('\t').map(printable).collect::<Vec<_>>().join("\t"),
            self.source.encoding(),
        );
        Ok(encoding
            .encode(&text)
            .ok_or_else(|| Error::usage(msg!("not-in-code-page", encoding)))?
            .into())
    }

    fn line_end(&self) -> &'static [u8] {
        crate::syntax::line_ending(self.source.bytes()).as_bytes()
    }

    /// Where the line after the one with this byte begins.
    pub fn next_line(&self, offset: usize) -> usize {
        let (bytes, end) =
            (self.source.bytes(), self.source.line_span(self.source.line_of(offset)).end());
        (end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 }).min(bytes.len())
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.source.line_span(self.source.line_of(offset)).start()
    }

    /// A record with the comment after it, or alone if it shares its line with another.
    fn own_text(&self, record: &Record) -> (Span, bool) {
        let (bytes, span) = (self.source.bytes(), record.span);
        let (start, end) = (
            self.line_start(span.start()),
            self.source.line_span(self.source.line_of(span.end() - 1)).end(),
        );
        let after = bytes[span.end()..end].trim_ascii();
        let is_alone = bytes[start..span.start()].trim_ascii().is_empty()
            && (after.is_empty() || after.starts_with(b"//"));
        (if is_alone { Span::new(start, end) } else { span }, is_alone)
    }

    pub fn remove(&mut self, record: &Record) {
        let (span, is_alone) = self.own_text(record);
        self.replace(
            if is_alone { Span::new(span.start(), self.next_line(span.end())) } else { span },
            "",
        );
    }

    /// Only the numbers that differ are written anew.
    pub fn rewrite(&mut self, old: &Record, new: &Record) {
        let numbers = words(self.source.bytes(), old.span)
            .skip(1)
            .zip(old.values().into_iter().zip(new.values()));
        for (span, (_, value)) in numbers.filter(|(_, (old, new))| old != new) {
            self.replace(span, (value + 0.0).to_string());
        }
    }

    /// The line of a record, with its comment, and with the numbers of another.
    pub fn line_like(&self, old: &Record, new: &Record) -> Vec<u8> {
        let mut patch = Self::new(self.source);
        patch.rewrite(old, new);
        patch.part(self.own_text(old).0)
    }

    /// `offset` is the start of a line, or the end of the file.
    pub fn insert_line(&mut self, offset: usize, line: &[u8]) {
        let is_unended =
            self.source.bytes()[..offset].last().is_some_and(|it| !b"\r\n".contains(it));
        let parts = if is_unended { [self.line_end(), line] } else { [line, self.line_end()] };
        self.replace(Span::new(offset, offset), parts.concat());
    }

    fn part(mut self, part: Span) -> Vec<u8> {
        self.changes.sort_by_key(|(span, _)| (span.start(), span.end()));
        let (mut text, mut copied) = (Vec::new(), part.start());
        for (span, bytes) in &self.changes {
            text.extend(&self.source.bytes()[copied..span.start().max(copied)]);
            text.extend(bytes);
            copied = copied.max(span.end());
        }
        text.extend(&self.source.bytes()[copied..part.end()]);
        text
    }

    /// The whole file, as it is to be saved.
    pub fn saved(self) -> Vec<u8> {
        let source = self.source;
        source.saved_alike(self.part(source.whole()))
    }
}
