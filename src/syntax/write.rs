//! Records and comments back to the text of a file, with CRLF line ends as the game needs.

use std::fmt::{Display, Write};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Parsed, ProblemKind};
use crate::base::{Source, json};

/// A gap in line numbers is kept up to this, so that a mistyped `line` cannot fill a disk.
const MOST_BLANK_LINES: u32 = 100;

/// A comment, or a line of prose such as a title.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Remark {
    /// It follows the record with this line number, or else stands before the one with the next higher.
    #[serde(deserialize_with = "json::whole")]
    pub line: u32,
    /// What follows `//`, or the whole of a bare line.
    pub text: String,
    /// A line that is no record and has no `//`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bare: bool,
}

impl<T> Parsed<T> {
    /// Everything in the file that is meant for people, in order.
    pub fn remarks(&self, source: &Source) -> Vec<Remark> {
        let prose = self.problems.iter().filter(|problem| problem.kind == ProblemKind::StrayLine);
        let mut remarks: Vec<Remark> = prose
            .map(|problem| (source.line_of(problem.span.start()), problem.span, true))
            .chain(self.comments.iter().map(|comment| (comment.line, comment.span, false)))
            .map(|(line, span, bare)| Remark { line, text: source.text(span).into_owned(), bare })
            .collect();
        remarks.sort_by_key(|remark| remark.line);
        remarks
    }
}

/// Writes the items in the order given, each on its old line where that can be, so that line
/// numbers survive a round trip. An item with line 0 is new, and goes after the one before it.
/// An item that has been moved takes along the remarks on its line and just above it.
pub(crate) fn layout(
    items: impl Iterator<Item = (u32, impl Display)>,
    remarks: &[Remark],
) -> String {
    let items: Vec<_> = items.collect();
    let mut lines: Vec<u32> = items.iter().map(|item| item.0).filter(|&line| line > 0).collect();
    lines.sort_unstable();
    let mut remarks: Vec<&Remark> = remarks.iter().collect();
    remarks.sort_by_key(|remark| (remark.line, !remark.bare));
    // The line of the item that a remark goes with; none after the last item.
    let owner = |remark: &Remark| lines.get(lines.partition_point(|&line| line < remark.line));
    let mut owned: FxHashMap<_, _> = remarks
        .chunk_by(|a, b| owner(a) == owner(b))
        .map(|group| (owner(group[0]).copied(), group))
        .collect();

    let mut page = Page::default();
    for (line, item) in items {
        let own = owned.remove(&Some(line)).unwrap_or_default();
        let (above, beside) = own.split_at(own.partition_point(|r| r.line < line || r.bare));
        above.iter().for_each(|remark| page.remark(remark));
        page.start_line(line);
        write!(page.text, "{item}").expect("writing to a string cannot fail");
        beside.iter().for_each(|remark| page.remark(remark));
    }
    owned.remove(&None).unwrap_or_default().iter().for_each(|remark| page.remark(remark));
    page.start_line(0);
    page.text
}

#[derive(Default)]
struct Page {
    text: String,
    /// The highest line number written so far.
    line: u32,
    /// The number of the line being written, while a comment can still be added to it.
    open_line: Option<u32>,
    started: bool,
}

impl Page {
    fn start_line(&mut self, line: u32) {
        let blank_lines = line.saturating_sub(self.line).saturating_sub(1).min(MOST_BLANK_LINES);
        (0..blank_lines + u32::from(self.started)).for_each(|_| self.text.push_str("\r\n"));
        self.line = self.line.max(line);
        self.open_line = Some(line);
        self.started = true;
    }

    fn remark(&mut self, remark: &Remark) {
        if remark.bare {
            self.start_line(remark.line);
        } else {
            match self.open_line == Some(remark.line) {
                true => self.text.push(' '),
                false => self.start_line(remark.line),
            }
            self.text.push_str("//");
            self.open_line = None;
        }
        self.text.push_str(&remark.text);
    }
}
