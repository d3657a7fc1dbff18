//! The comment above an unread line whose km is no longer right, since its route was cut or joined.

use super::{Remark, RemarkKind, token::number_ahead};
use crate::base::Length;
use crate::base::SourceFile;

const START: &str = " moved: add ";
const MIDDLE: &str = " to the km of the next line";
const NUMBERS: &str = ", and check its texture or sound number";

/// The remarks of a file whose kms change by `shift`. Each unread line that begins a record gets one
/// note, with its own line number, for all its moves so far.
pub(crate) fn with_moved_notes(
    old: Vec<Remark>,
    shift: Length,
    is_renumbered: bool,
) -> Vec<Remark> {
    let mut remarks = Vec::with_capacity(old.len());
    for remark in old {
        let (line, bytes) = (remark.line, &remark.text.bytes);
        if remark.kind == RemarkKind::Unread
            && bytes.iter().any(u8::is_ascii_digit)
            && number_ahead(bytes).is_err()
        {
            let earlier = remarks.pop_if(|above| read_note(above).is_some());
            let (units, was_renumbered) = earlier.as_ref().and_then(read_note).unwrap_or_default();
            let units = units + shift.units();
            let numbers = if is_renumbered || was_renumbered { NUMBERS } else { "" };
            if units != 0.0 || !numbers.is_empty() {
                let text = format!("//{START}{units}{MIDDLE}{numbers}").as_str().into();
                remarks.push(Remark { line, text, kind: RemarkKind::Prose });
            }
        }
        remarks.push(remark);
    }
    remarks
}

/// The shift in units, and whether the lists were renumbered.
fn read_note(remark: &Remark) -> Option<(f64, bool)> {
    let (units, rest) = remark.text.shown.strip_prefix(START)?.split_once(MIDDLE)?;
    Some((units.parse().ok()?, rest == NUMBERS)).filter(|_| ["", NUMBERS].contains(&rest))
}

/// Whether a line has such a note above it.
pub(crate) fn is_moved(source: &SourceFile, line: u32) -> bool {
    let above = (line > 1).then(|| &source.bytes()[source.line_span(line - 1).range()]);
    above.and_then(|it| it.strip_prefix(b"//")).is_some_and(|it| it.starts_with(START.as_bytes()))
}
