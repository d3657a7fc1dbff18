//! Records and remarks back to the text of a file, with CRLF line ends as the game needs.

use rustc_hash::FxHashMap;

use super::{Item, Remark, RemarkKind};
use crate::{base::json, files::is_zip};

/// The longest run of blank lines that is kept, so that a mistyped `line` cannot fill a disk.
const MOST_BLANK_LINES: u32 = 100;

/// Writes the items in the order given, each on its original line if possible, so that line numbers
/// survive a round trip. An item with line 0 is new, and follows the previous item. A moved item
/// keeps the remarks on its line and just above it.
pub(crate) fn layout<'a, T: Item + 'a>(
    items: impl IntoIterator<Item = &'a T>,
    remarks: &[Remark],
) -> Vec<u8> {
    let items: Vec<_> = items.into_iter().collect();
    let mut lines: Vec<u32> = items.iter().map(|it| it.line()).filter(|&line| line > 0).collect();
    lines.sort_unstable();
    let (overlong, mut remarks): (Vec<&Remark>, Vec<_>) =
        remarks.iter().partition(|remark| remark.kind == RemarkKind::Overlong);
    let mut overlong: FxHashMap<_, _> = overlong.iter().map(|it| (it.line, &it.text)).collect();
    remarks.sort_by_key(|remark| (remark.line, remark.kind == RemarkKind::Comment));
    // The line of the item that a remark goes with; none after the last item.
    let owner = |remark: &Remark| lines.get(lines.partition_point(|&line| line < remark.line));
    let mut owned: FxHashMap<_, _> = remarks
        .chunk_by(|a, b| owner(a) == owner(b))
        .map(|group| (owner(group[0]).copied(), group))
        .collect();

    let mut out = LineWriter::default();
    for item in items {
        let line = item.line();
        let own = owned.remove(&Some(line)).unwrap_or_default();
        let (above, beside) = own
            .split_at(own.partition_point(|it| it.line < line || it.kind != RemarkKind::Comment));
        above.iter().for_each(|remark| out.remark(remark));
        match overlong.remove(&line).and_then(|saved| item.written_over(&saved.bytes)) {
            Some(text) => out.line(line, &text, b""),
            None => out.line(line, &item.text(), b" "),
        }
        beside.iter().for_each(|remark| out.remark(remark));
    }
    owned.remove(&None).unwrap_or_default().iter().for_each(|remark| out.remark(remark));
    out.line(0, b"", b"");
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
    /// While a comment can still be added to the line being written: its number, and what goes
    /// before the `//`.
    open_line: Option<(u32, &'static [u8])>,
    started: bool,
}

impl LineWriter {
    fn line(&mut self, line: u32, text: &[u8], gap: &'static [u8]) {
        let blank_lines = line.saturating_sub(self.line).saturating_sub(1).min(MOST_BLANK_LINES);
        (0..blank_lines + u32::from(self.started)).for_each(|_| self.text.extend(b"\r\n"));
        self.text.extend(text);
        self.line = self.line.max(line);
        self.open_line = Some((line, gap));
        self.started = true;
    }

    fn remark(&mut self, Remark { line, text, kind }: &Remark) {
        let text = &text.bytes[..];
        match kind {
            RemarkKind::Prose => self.line(*line, text, b" "),
            RemarkKind::Unread | RemarkKind::Overlong => {
                self.line(*line, text, b"");
                let inner_ends = memchr::memchr2_iter(b'\r', b'\n', text)
                    .filter(|&at| !text[at..].starts_with(b"\r\n"));
                self.line = self.line.saturating_add(inner_ends.count() as u32);
            }
            RemarkKind::Comment => {
                match self.open_line.filter(|(open, _)| open == line) {
                    // A slash at the end of the line would move the comment's start.
                    Some(_) if self.text.ends_with(b"/") => self.text.push(b' '),
                    Some((_, gap)) => self.text.extend(gap),
                    None => self.line(*line, b"", b""),
                }
                self.text.extend([b"//", text].concat());
                self.open_line = None;
            }
        }
    }
}
