//! New records that are in no file yet.

use std::{fmt, ops::Range, rc::Rc};

use crate::{
    base::{Error, MAX_FILE_BYTES, Position, Result},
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
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub record: Record,
    /// What follows `//` after the record.
    pub comment: Option<Rc<str>>,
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
        Self { title, lines: records.into_iter().map(line).collect(), stretch }
    }

    pub fn record_count(&self) -> usize {
        self.lines.len()
    }

    /// The lines of a route file, ended as the game needs.
    pub fn text(&self) -> Result<String> {
        self.check_numbers()?;
        let text = self.text_of(0..self.lines.len(), "\r\n");
        check_size(text.len() as f64).map(|()| text)
    }

    pub(super) fn text_of(&self, lines: Range<usize>, line_end: &str) -> String {
        let title = (lines.start == 0).then(|| format!("// {}{line_end}", self.title));
        let lines = self.lines[lines].iter().map(|line| format!("{line}{line_end}"));
        title.into_iter().chain(lines).collect()
    }

    pub(super) fn check_numbers(&self) -> Result<()> {
        self.lines.iter().flat_map(|line| line.record.values()).try_for_each(check_number)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.record)?;
        self.comment.iter().try_for_each(|comment| write!(f, " //{comment}"))
    }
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
