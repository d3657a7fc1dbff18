//! Inserts lines into a route file, in its own encoding, leaving the existing bytes unchanged.

use std::ops::Range;

use super::{Draft, Survey, draft::Line, padding::padding_start};
use crate::{
    author::placed::check_size,
    base::{Error, Result, msg},
    syntax::{Record, end_of_text, line_ending},
};

/// The new content of the route's file.
pub(crate) fn splice(route: &Survey, draft: &Draft) -> Result<Vec<u8>> {
    let source = &route.files.source;
    if source.is_damaged {
        let message = msg!("damaged-utf16", file = source);
        return Err(Error::route(message));
    }
    draft.check_numbers()?;
    let (old, line_end) = (source.bytes(), line_ending(source.bytes()));
    let (mut new, mut copied) = (Vec::with_capacity(old.len()), 0);
    for (offset, lines) in insertions(route, draft) {
        new.extend_from_slice(&old[copied..offset]);
        if new.last().is_some_and(|byte| !b"\r\n".contains(byte)) {
            new.extend_from_slice(line_end.as_bytes());
        }
        new.extend(draft.text_of(lines, line_end, Some(source)));
        copied = offset;
    }
    new.extend_from_slice(&old[copied..]);
    let new = source.saved_alike(new);
    check_size(new.len() as f64).map(|()| new)
}

/// Where in the file each run of the draft's lines goes, in order.
fn insertions(route: &Survey, draft: &Draft) -> Vec<(usize, Range<usize>)> {
    let (source, records) = (&route.files.source, route.files.records());
    let end = padding_start(&source.bytes()[..end_of_text(source.bytes())]);
    let goes_after = |record: &Record, line: &Line| {
        record.km > line.record.km
            || (record.km == line.record.km && route.layer_of(record) > line.layer)
    };
    // The index of the old record that the next new line will stand before.
    let shares_km = draft.lines.first().is_some_and(|it| it.record.km < draft.stretch.start);
    let mut next = if draft.stretch.start < route.end || shares_km { 0 } else { records.len() };
    let mut runs: Vec<(usize, Range<usize>)> = Vec::new();
    for (index, line) in draft.lines.iter().enumerate() {
        next += records[next..].iter().take_while(|record| !goes_after(record, line)).count();
        // Insert directly after the previous record, so that comments stay with the record below
        // them.
        let offset = match next {
            _ if next == records.len() => end,
            0 => source.line_span(records[0].line).start(),
            _ => source.line_span(source.line_of(records[next - 1].span.end() - 1) + 1).start(),
        };
        match runs.last_mut() {
            Some((last, lines)) if *last == offset => lines.end = index + 1,
            _ => runs.push((offset, index..index + 1)),
        }
    }
    runs
}
