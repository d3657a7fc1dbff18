//! Blank lines at the end of a short route, without which OpenBVE refuses it.

use crate::check::openbve::{LEAST_LINES, line_count};
use crate::syntax::Remark;

/// It ends each run of blank lines, since rewriting a route shortens a longer run.
const COMMENT: &str = " OpenBVE opens no route of under 800 lines.";
const BLANK_LINES: usize = 99;

pub(crate) fn padded(mut text: Vec<u8>) -> Vec<u8> {
    let runs = LEAST_LINES.saturating_sub(line_count(&text)).div_ceil(BLANK_LINES + 1);
    text.extend(format!("{}//{COMMENT}\r\n", "\r\n".repeat(BLANK_LINES)).repeat(runs).bytes());
    text
}

pub(super) fn is_padding(remark: &Remark) -> bool {
    remark.text.bytes == COMMENT.as_bytes()
}

/// The offset of the line where the padding begins, or the text's length if it has none.
pub(super) fn padding_start(text: &[u8]) -> usize {
    let mut rest = text;
    while let Some(before) =
        rest.trim_ascii_end().strip_suffix(COMMENT.as_bytes()).and_then(|it| it.strip_suffix(b"//"))
    {
        rest = before;
    }
    let words_end = rest.trim_ascii_end().len();
    memchr::memchr(b'\n', &rest[words_end..])
        .filter(|_| rest.len() < text.len())
        .map_or(text.len(), |at| words_end + at + 1)
}
