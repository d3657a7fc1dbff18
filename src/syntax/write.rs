//! Records and comments back to the text of a file, with CRLF line ends as the game needs.

use rustc_hash::FxHashMap;

use super::{Parsed, ProblemKind, Record};
use crate::{
    base::{SourceFile, Text, json},
    files::is_zip,
};

/// The longest run of blank lines that is kept, so that a mistyped `line` cannot fill a disk.
const MOST_BLANK_LINES: u32 = 100;

/// A comment, or a line of prose such as a title.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Remark {
    pub line: u32,
    /// What follows `//`, or the whole of a bare line.
    pub text: Text,
    /// Whether it is a line of prose with no `//`.
    pub bare: bool,
}

impl<T> Parsed<T> {
    /// The file's comments and prose, in order.
    pub fn remarks(&self, source: &SourceFile) -> Vec<Remark> {
        let prose = self.problems.iter().filter(|problem| problem.kind == ProblemKind::StrayLine);
        let mut remarks: Vec<Remark> = prose
            .map(|problem| (source.line_of(problem.span.start()), problem.span, true))
            .chain(self.comments.iter().map(|comment| (comment.line, comment.span, false)))
            .map(|(line, span, bare)| Remark { line, text: source.copy(span), bare })
            .collect();
        remarks.sort_by_key(|remark| remark.line);
        remarks
    }
}

pub(crate) fn layout_records<'a>(
    records: impl IntoIterator<Item = &'a Record>,
    remarks: &[Remark],
) -> Vec<u8> {
    layout(records.into_iter().map(|record| (record.line, record.to_string())), remarks)
}

/// A line of a list, without its end.
pub(crate) fn entry_line(number: i64, file: &[u8]) -> Vec<u8> {
    [format!("{number} ").as_bytes(), file].concat()
}

/// Writes the items in the order given, each on its original line if possible, so that line numbers
/// survive a round trip. An item with line 0 is new, and follows the previous item. A moved item
/// keeps the remarks on its line and just above it.
pub(crate) fn layout(
    items: impl Iterator<Item = (u32, impl AsRef<[u8]>)>,
    remarks: &[Remark],
) -> Vec<u8> {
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

    let mut out = LineWriter::default();
    for (line, item) in items {
        let own = owned.remove(&Some(line)).unwrap_or_default();
        let (above, beside) = own.split_at(own.partition_point(|r| r.line < line || r.bare));
        above.iter().for_each(|remark| out.remark(remark));
        out.start_line(line);
        out.text.extend(item.as_ref());
        beside.iter().for_each(|remark| out.remark(remark));
    }
    owned.remove(&None).unwrap_or_default().iter().for_each(|remark| out.remark(remark));
    out.start_line(0);
    with_harmless_start(out.text)
}

/// A title becomes a comment where the file would be taken for JSON, a zip or UTF-16 by it.
fn with_harmless_start(mut text: Vec<u8>) -> Vec<u8> {
    let has_mark = encoding_rs::Encoding::for_bom(&text).is_some();
    if has_mark || is_zip(&text) || json::starts_as_object(&text) {
        let start = text.len() - text.trim_ascii_start().len();
        text.splice(start..start, *b"//");
    }
    text
}

#[derive(Default)]
struct LineWriter {
    text: Vec<u8>,
    /// The highest line number written so far.
    line: u32,
    /// The number of the line being written, while a comment can still be added to it.
    open_line: Option<u32>,
    started: bool,
}

impl LineWriter {
    fn start_line(&mut self, line: u32) {
        let blank_lines = line.saturating_sub(self.line).saturating_sub(1).min(MOST_BLANK_LINES);
        (0..blank_lines + u32::from(self.started)).for_each(|_| self.text.extend(b"\r\n"));
        self.line = self.line.max(line);
        self.open_line = Some(line);
        self.started = true;
    }

    fn remark(&mut self, remark: &Remark) {
        if remark.bare {
            self.start_line(remark.line);
        } else {
            if self.open_line == Some(remark.line) {
                self.text.push(b' ')
            } else {
                self.start_line(remark.line)
            }
            self.text.extend(b"//");
            self.open_line = None;
        }
        self.text.extend(&remark.text.bytes);
    }
}
