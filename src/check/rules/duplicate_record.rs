use super::prelude::*;
use crate::{
    base::{SourceFile, Span},
    syntax::Record,
    world::Steering,
};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::{BuildHasher, Hash, Hasher};

pub(super) const RULE: Rule = Rule {
    fixable: Fixable::Safe,
    bad: &[Route(
        "'s 0 900 -600 5000 2 7\n\
         's 0 900 -600 5000 2 7",
    )],
    good: &[Route(
        "'s 0 900 -600 5000 2 7\n\
         's 1 900 -600 5000 2 7",
    )],
    ..Rule::new("duplicate-record", Group::Geometry, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    let corrections = std::cell::LazyCell::new(|| {
        Vec::from_iter(route.world.path.steerings().iter().filter(|it| it.is_correction))
    });
    let source = &route.files.source;
    for (record, earlier) in repeats(route.records()) {
        let fix = deletion(source, record).map(|span| {
            let is_doubtful = record.steers() && may_be_meant(route, record, &corrections);
            findings.fix(source, vec![(span, String::new())]).unsafe_if(is_doubtful)
        });
        findings.push_with(Place::Record(record), fix, || {
            msg!("duplicate-record", line = route.line(earlier.line))
        });
    }
}

/// Each repeat in file order, with the last record before it that is the same.
fn repeats(records: &[Record]) -> Vec<(&Record, &Record)> {
    // A set for each km stays in the cache, as one for the whole route would not.
    let mut by_km = Vec::from_iter(records);
    by_km.sort_by(|a, b| a.km.order(&b.km));
    let mut repeats = Vec::new();
    for own in by_km.chunk_by(|a, b| a.km == b.km).filter(|own| own.len() > 1) {
        let mut seen = FxHashSet::with_capacity_and_hasher(own.len(), FxBuildHasher);
        for &record in own {
            repeats.extend(seen.replace(Content::of(record)).map(|last| (record, last.record)));
        }
    }
    repeats.sort_by_key(|(record, _)| record.line);
    repeats
}

/// The record's lines, or only its words if it has a comment. None if one is among its fields.
fn deletion(source: &SourceFile, record: &Record) -> Option<Span> {
    let (bytes, span) = (source.bytes(), record.span);
    if bytes[span.range()].contains(&b'/') {
        return None;
    }
    let start = source.line_span(record.line).start();
    let after = &bytes[span.end()..];
    let blanks = after.iter().take_while(|byte| b" \t".contains(byte)).count();
    let line_end = match after[blanks..] {
        _ if !bytes[start..span.start()].trim_ascii().is_empty() => 0,
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    };
    Some(Span::new(if line_end > 0 { start } else { span.start() }, span.end() + blanks + line_end))
}

/// Whether it is a turn that the next `'k` does not take back.
fn may_be_meant(route: &Context, record: &Record, corrections: &[&Steering]) -> bool {
    let Body::Turn { angle_microrad, .. } = record.body else { return false };
    let (at, turn_deg) = (route.world.position_of(record), (angle_microrad / 1e6).to_degrees());
    let next = corrections.get(corrections.partition_point(|correction| correction.at < at));
    turn_deg != 0.0 && next.is_none_or(|next| next.turn_deg() / turn_deg > -0.5)
}

/// A record, compared with others of its km without regard to where it is written.
struct Content<'a> {
    record: &'a Record,
    hash: u64,
}

impl<'a> Content<'a> {
    fn of(record: &'a Record) -> Self {
        Self {
            record,
            hash: FxBuildHasher.hash_one(bytemuck::cast_slice::<f64, u8>(&record.values())),
        }
    }
}

impl Hash for Content<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl PartialEq for Content<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.record.body == other.record.body
    }
}

impl Eq for Content<'_> {}
