//! A place in a text file.

use std::ops::Range;

/// A range of bytes in a [`SourceFile`](super::SourceFile). The limit on a file's size keeps it within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span(u32, u32);

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self(start as u32, end as u32)
    }

    pub fn start(self) -> usize {
        self.0 as usize
    }

    pub fn end(self) -> usize {
        self.1 as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// From this span's start to the end of `last`.
    pub fn through(self, last: Span) -> Self {
        Self(self.0, last.1)
    }
}
