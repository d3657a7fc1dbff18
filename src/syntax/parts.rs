//! Parses a long route in parts, one for each core.
//!
//! A part begins at a line that starts with `'` or `#`. No field starts so, and so no wrapped record
//! reaches across the cut.

use std::ops::Range;

use rayon::prelude::*;

use super::{
    Comment, Parsed, Record,
    collector::Collector,
    parse::{line, parse_route},
    token::content,
};

/// A shorter part is parsed sooner than another thread is woken.
const SHORTEST_PART_BYTES: usize = 256 << 10;

/// The result is that of [`parse_route`].
pub(crate) fn parse_route_in_parallel(text: &[u8]) -> Parsed<Record> {
    match text.len() / SHORTEST_PART_BYTES {
        0 | 1 => parse_route(text),
        most => parse_in_parts(text, most.min(rayon::current_num_threads())),
    }
}

pub(super) fn parse_in_parts(text: &[u8], count: usize) -> Parsed<Record> {
    let text = content(text);
    // What a line with zero bytes is reported as depends on the rest of the file.
    if memchr::memchr(0, text).is_some() {
        return parse_route(text);
    }
    let parse = |part: &Range<usize>| Collector::run_on_part(text, part.clone(), line);
    let (parts, mut others) = (cut(text, count), Vec::new());
    // The caller takes a part too: it is awake, and its heap grows more cheaply than a worker's.
    let first = rayon::in_place_scope(|scope| {
        scope.spawn(|_| others = parts[1..].par_iter().map(parse).collect());
        parse(&parts[0])
    });
    others.into_iter().fold(first, joined).0
}

/// At most `count` ranges of about one length, which cover the text.
fn cut(text: &[u8], count: usize) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for remaining in (2..=count).rev() {
        let from = start + (text.len() - start) / remaining;
        let mut pairs = text[from..].array_windows();
        let Some(at) = pairs.position(|pair| matches!(pair, [b'\r' | b'\n', b'\'' | b'#'])) else {
            break;
        };
        start = parts.push_mut(start..from + at + 1).end;
    }
    parts.push(start..text.len());
    parts
}

/// What was read from a part, and how many line ends it has.
type Part = (Parsed<Record>, u32);

fn joined((mut all, lines): Part, (next, more_lines): Part) -> Part {
    all.items
        .par_extend(next.items.into_par_iter().map(|it| Record { line: lines + it.line, ..it }));
    all.comments.extend(next.comments.iter().map(|&it| Comment { line: lines + it.line, ..it }));
    all.problems.extend(next.problems);
    all.skipped.extend(next.skipped);
    (all, lines + more_lines)
}
