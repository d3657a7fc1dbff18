//! New records that are in no file yet.

use std::{ops::Range, rc::Rc};

use crate::{
    base::{Error, MAX_FILE_BYTES, Position, Result, SourceFile, Text, printable},
    syntax::{MAX_NUMBER, Polygon, Record},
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

/// The order in which the records of one km are best written, since the game paints in file order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Layer {
    Ground,
    /// Of two things on one line of sight, the one that hides the other has the greater nearness.
    Standing {
        nearness: f64,
    },
    Invisible,
}

impl Draft {
    /// Of records that are ground or invisible, and in order.
    pub(super) fn of_track(title: String, records: Vec<Record>, stretch: Range<Position>) -> Self {
        let line = |record: Record| Line {
            layer: if record.polygon().is_some() { Layer::Ground } else { Layer::Invisible },
            comment: None,
            record,
        };
        let title = format!("{title}, from {} to {}u", stretch.start, stretch.end.units());
        Self { title, lines: records.into_iter().map(line).collect(), stretch, is_guessed: false }
    }

    pub fn record_count(&self) -> usize {
        self.lines.len()
    }

    /// The lines of a route file, ended as the game needs.
    pub fn text(&self) -> Result<Vec<u8>> {
        self.check_numbers()?;
        let text = self.text_of(0..self.lines.len(), "\r\n", None);
        check_size(text.len() as f64).map(|()| text)
    }

    /// Some of its lines, for the file `target` if they are added to one.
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

    /// A comment keeps its bytes, unless its letters are certain and the target has another code
    /// page for them. A target with a byte-order mark can hold only Unicode.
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

/// Printed records may end on a terminal. Only control characters change, in any code page.
fn printable_bytes(bytes: &[u8]) -> Vec<u8> {
    let chunks = bytes.utf8_chunks();
    chunks
        .flat_map(|chunk| [printable(chunk.valid()).as_bytes(), chunk.invalid()].concat())
        .collect()
}

/// Refuses a km or a coordinate that no route may hold.
pub(super) fn check_number(units: f64) -> Result<()> {
    if units.abs() <= MAX_NUMBER {
        return Ok(());
    }
    Err(Error::limit(format!(
        "the records would reach past the limit for a number in a route: ±{MAX_NUMBER} units, or {}",
        Position::from_units(MAX_NUMBER)
    )))
}

pub(super) fn check_size(bytes: f64) -> Result<()> {
    if bytes <= MAX_FILE_BYTES as f64 {
        return Ok(());
    }
    let limit = MAX_FILE_BYTES >> 20;
    Err(Error::limit(format!("the records would pass the limit of {limit} MiB for a file")))
}

/// Sets `nr_konca` for the corners as they now are.
pub(super) fn name_far_corner(polygon: &mut Polygon) {
    let corners = (1..).zip(polygon.corners());
    let farthest = corners.reduce(|best, other| if other.1.z > best.1.z { other } else { best });
    polygon.far_corner = farthest.map_or(polygon.far_corner, |(number, _)| 3 * number);
}
