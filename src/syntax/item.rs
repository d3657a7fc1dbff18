//! What the writer needs of a record or of a list's entry.

use super::{Entry, Record, parse_list, parse_route, token::words};
use crate::base::{Encoding, SourceFile};

pub(crate) trait Item {
    /// The line on which it begins; 0 if it is in no file yet.
    fn line(&self) -> u32;

    /// The offset in its file just after its last field.
    fn end(&self) -> usize;

    /// As the game reads it, without a line end.
    fn text(&self) -> Vec<u8>;

    /// A line of an earlier state of this item, with only the fields that differ written anew. None
    /// if the line holds no such item.
    fn written_over(&self, line: &[u8]) -> Option<Vec<u8>>;
}

impl Item for Record {
    fn line(&self) -> u32 {
        self.line
    }

    fn end(&self) -> usize {
        self.span.end()
    }

    fn text(&self) -> Vec<u8> {
        self.to_string().into()
    }

    fn written_over(&self, line: &[u8]) -> Option<Vec<u8>> {
        let (old, mut text) = (parse_route(line).items.pop()?, line.to_vec());
        if old.tag() != self.tag() {
            text.splice(old.span.range(), self.text());
            return Some(text);
        }
        let spans: Vec<_> = words(line, old.span).skip(1).collect();
        for ((span, old), &new) in spans.iter().zip(&old.values()).zip(&self.values()).rev() {
            if *old != new {
                text.splice(span.range(), new.to_string().into_bytes());
            }
        }
        Some(text)
    }
}

impl Item for Entry {
    fn line(&self) -> u32 {
        self.line
    }

    fn end(&self) -> usize {
        self.file_span.end()
    }

    fn text(&self) -> Vec<u8> {
        entry_line(self.number, &self.file.bytes)
    }

    fn written_over(&self, line: &[u8]) -> Option<Vec<u8>> {
        let source = SourceFile::in_encoding("", line.to_vec(), Encoding::UTF_8);
        let old = parse_list(&source).items.pop()?;
        Some(if old.text() == self.text() {
            line.to_vec()
        } else {
            [&self.text(), &line[old.end()..]].concat()
        })
    }
}

/// A line of a list, without its end.
pub(crate) fn entry_line(number: i64, file: &[u8]) -> Vec<u8> {
    [format!("{number} ").as_bytes(), file].concat()
}
