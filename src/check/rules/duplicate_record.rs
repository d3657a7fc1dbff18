use super::prelude::*;
use crate::syntax::Record;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::{BuildHasher, Hash, Hasher};

pub(super) const RULE: Rule = Rule {
    name: "duplicate-record",
    group: Group::Geometry,
    level: Severity::Warning,
    fixable: false,
    implies: Implies::Nothing,
    summary: "A record that repeats an earlier one exactly.",
    reason: "It costs the game time, or acts twice. Usually a block was pasted and its km was not \
        changed.",
    bad: &[Route(
        "'s 0 900 -600 5000 2 7\n\
         's 0 900 -600 5000 2 7",
    )],
    good: &[Route(
        "'s 0 900 -600 5000 2 7\n\
         's 1 900 -600 5000 2 7",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    let mut seen = FxHashSet::with_capacity_and_hasher(route.records().len(), FxBuildHasher);
    for record in route.records() {
        if let Some(earlier) = seen.replace(Content::of(record)) {
            findings.push(Place::Record(record), || {
                say(format!("this record repeats line {}", earlier.record.line))
            });
        }
    }
}

/// A record, compared without regard to where it is written.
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
        self.hash == other.hash
            && self.record.km == other.record.km
            && self.record.body == other.record.body
    }
}

impl Eq for Content<'_> {}
