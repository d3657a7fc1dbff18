//! New records that have not been written to a file yet.

use std::{ops::Range, rc::Rc};

use crate::{
    author::placed::check_size,
    base::{Error, Position, Result, SourceFile, Text, msg, printable},
    syntax::{MAX_NUMBER, Record},
};

#[derive(Debug)]
pub(crate) struct Draft {
    /// The comment above the first record.
    pub(super) title: String,
    /// In order of km.
    pub(super) lines: Vec<Line>,
    /// The part of the route that it is meant for.
    pub stretch: Range<Position>,
    /// Whether the code page of its comments was guessed.
    pub(super) is_guessed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub record: Record,
    /// What follows `//` after the record.
    pub comment: Option<Rc<Text>>,
    pub layer: Layer,
}

/// The order in which to write the records of one km. The game paints them in file order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Layer {
    /// New ground that lies below the rails.
    Base,
    Ground,
    /// Scenery above the ground. A greater `nearness` is closer to the viewer and is written later.
    Standing {
        nearness: f64,
    },
    Invisible,
}

impl Draft {
    /// `ground` is in the order in which it is to be painted.
    pub(super) fn of_track(
        title: String,
        ground: Vec<Record>,
        steering: Vec<Record>,
        stretch: Range<Position>,
    ) -> Self {
        let mut records = [ground, steering].concat();
        let layer = |record: &Record| match record.polygon() {
            Some(polygon) if polygon.points[0].y > crate::world::RAIL_Y_UNITS => Layer::Base,
            Some(_) => Layer::Ground,
            None => Layer::Invisible,
        };
        records.sort_by_key(|record| layer(record) != Layer::Base);
        records.sort_by(|a, b| a.km.order(&b.km));
        let line = |record: Record| Line { layer: layer(&record), comment: None, record };
        let title = format!("{title}, from {} to {}u", stretch.start, stretch.end.units());
        Self { title, lines: records.into_iter().map(line).collect(), stretch, is_guessed: false }
    }

    pub fn record_count(&self) -> usize {
        self.lines.len()
    }

    /// The draft as route file text, with the CRLF line ends that the game needs.
    pub fn text(&self) -> Result<Vec<u8>> {
        self.check_numbers()?;
        let text = self.text_of(0..self.lines.len(), "\r\n", None);
        check_size(text.len() as f64).map(|()| text)
    }

    /// The text of a range of lines. `target` is the file that they will be added to, if any.
    pub(super) fn text_of(
        &self,
        lines: Range<usize>,
        line_end: &str,
        target: Option<&SourceFile>,
    ) -> Vec<u8> {
        let mut text = Vec::new();
        if lines.start == 0 {
            text.extend(format!("// {}{line_end}", self.title).bytes());
        }
        for Line { record, comment, .. } in &self.lines[lines] {
            text.extend(record.to_string().bytes());
            if let Some(comment) = comment {
                text.extend(b" //");
                text.extend(self.comment_for(comment, target));
            }
            text.extend(line_end.bytes());
        }
        text
    }

    /// A comment is re-encoded only if its own encoding is known and the target has non-ASCII text,
    /// or if the target has a byte-order mark and so must be Unicode. Otherwise its bytes are kept.
    fn comment_for(&self, comment: &Text, target: Option<&SourceFile>) -> Vec<u8> {
        if target.is_none() {
            return printable_bytes(&comment.bytes);
        }
        let target = target.filter(|target| {
            target.marked_as.is_some()
                || (!self.is_guessed && !comment.bytes.is_ascii() && !target.bytes().is_ascii())
        });
        let recoded = target.and_then(|target| target.encoding().encode(&comment.shown));
        recoded.map_or_else(|| comment.bytes.clone(), Into::into)
    }

    pub(super) fn check_numbers(&self) -> Result<()> {
        self.lines.iter().flat_map(|line| line.record.values()).try_for_each(check_number)
    }
}

/// Replaces control characters, since the output may go to a terminal. Works in any code page.
fn printable_bytes(bytes: &[u8]) -> Vec<u8> {
    let chunks = bytes.utf8_chunks();
    chunks
        .flat_map(|chunk| [printable(chunk.valid()).as_bytes(), chunk.invalid()].concat())
        .collect()
}

/// Rejects a km or a coordinate beyond the format's limit.
pub(super) fn check_number(units: f64) -> Result<()> {
    if units.abs() <= MAX_NUMBER {
        return Ok(());
    }
    Err(Error::limit(msg!(
        "records-too-far",
        most = MAX_NUMBER,
        farthest = Position::from_units(MAX_NUMBER)
    )))
}
