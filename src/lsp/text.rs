//! A buffer's text, and positions in it as the editor counts them.

use std::ops::Range;

use gen_lsp_types::{Position, PositionEncodingKind};
use serde::Deserialize;

/// What the editor counts along a line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Unit {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Unit {
    pub const ALL: [Self; 3] = [Self::Utf8, Self::Utf16, Self::Utf32];

    pub fn name(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    pub fn count(self, text: &str) -> u32 {
        text.chars().map(|letter| self.width(letter)).sum()
    }

    /// The byte of a line at which a column is. A column past the end means the end.
    pub fn offset(self, line: &str, column: u32) -> usize {
        let mut counted = 0;
        let mut letters = line.char_indices();
        let found = letters.find(|&(_, letter)| {
            counted += self.width(letter);
            counted > column
        });
        found.map_or(line.len(), |(offset, _)| offset)
    }

    /// A part of a line, from its bytes.
    pub fn range(self, number: u32, line: &str, bytes: Range<usize>) -> gen_lsp_types::Range {
        let position =
            |offset| Position::new(number, self.count(&line[..line.floor_char_boundary(offset)]));
        gen_lsp_types::Range::new(position(bytes.start), position(bytes.end))
    }

    fn width(self, letter: char) -> u32 {
        match self {
            Self::Utf8 => letter.len_utf8() as u32,
            Self::Utf16 => letter.len_utf16() as u32,
            Self::Utf32 => 1,
        }
    }
}

/// The protocol's own type would take a change with a faulty range for the buffer's whole text.
#[derive(Deserialize)]
pub(super) struct Change {
    range: Option<gen_lsp_types::Range>,
    text: String,
}

/// Lines are counted from 0, and end with LF, CRLF or CR.
pub(super) struct Text {
    text: String,
    line_starts: Vec<usize>,
}

impl Text {
    pub fn new(text: String) -> Self {
        let line_starts = [0].into_iter().chain(starts_after(&text, 0..text.len())).collect();
        Self { text, line_starts }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Without its line end. A line past the last is empty.
    pub fn line(&self, number: u32) -> &str {
        self.text[self.start_of(number as usize)..self.start_of(number as usize + 1)]
            .trim_end_matches(['\r', '\n'])
    }

    /// The line that a byte is on, and the byte's offset in it.
    pub fn locate(&self, offset: usize) -> (u32, usize) {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        (line as u32, offset - self.line_starts[line])
    }

    pub fn apply(&mut self, change: Change, unit: Unit) {
        let Some(range) = change.range else { return *self = Self::new(change.text) };
        let [start, end] = [range.start, range.end].map(|position| {
            let in_line = unit.offset(self.line(position.line), position.character);
            self.start_of(position.line as usize) + in_line
        });
        let end = end.max(start);
        self.text.replace_range(start..end, &change.text);

        // The byte before is looked at again, since the edit may have joined or split a CRLF.
        let (from, new_end) = (start.saturating_sub(1), start + change.text.len());
        let [first, after] = [from, end].map(|at| self.line_starts.partition_point(|&it| it <= at));
        self.line_starts[after..].iter_mut().for_each(|later| *later = *later - end + new_end);
        self.line_starts.splice(first..after, starts_after(&self.text, from..new_end));
    }

    fn start_of(&self, line: usize) -> usize {
        self.line_starts.get(line).copied().unwrap_or(self.text.len())
    }
}

/// The start of the line after each line end that finishes in a part of the text.
fn starts_after(text: &str, part: Range<usize>) -> impl Iterator<Item = usize> {
    let (text, start) = (text.as_bytes(), part.start);
    let ends = memchr::memchr2_iter(b'\r', b'\n', &text[part]).map(move |at| start + at);
    ends.filter(|&at| !text[at..].starts_with(b"\r\n")).map(|at| at + 1)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn change(from: (u32, u32), to: (u32, u32), text: &str) -> Change {
        let range =
            gen_lsp_types::Range::new(Position::new(from.0, from.1), Position::new(to.0, to.1));
        Change { range: Some(range), text: text.into() }
    }

    #[test]
    fn each_unit_counts_its_own_way() {
        for (unit, column) in Unit::ALL.into_iter().zip([9, 4, 3]) {
            let mut text = Text::new("a\r\nż‘😀x\r\nb".into());
            text.apply(change((1, column), (1, 99), "y"), unit);
            assert_eq!(text.as_str(), "a\r\nż‘😀y\r\nb");
            assert_eq!(unit.count("ż‘😀"), column);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_edits_keep_the_lines_right(
            start in "[aż😀\r\n]{0,12}",
            edits in prop::collection::vec(((0..6u32, 0..5u32), (0..6u32, 0..5u32), "[aż\r\n]{0,3}"), 1..8),
        ) {
            let mut text = Text::new(start);
            for (from, to, new) in edits {
                text.apply(change(from, to, &new), Unit::Utf16);
                prop_assert_eq!(&text.line_starts, &Text::new(text.text.clone()).line_starts);
            }
        }
    }
}
