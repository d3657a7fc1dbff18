//! Two routes compared by what they mean, and not by how they are written.
//!
//! Each becomes a list of `things` along its line. `align` finds how far the second is shifted at each
//! place, `twins` pairs what has not changed, and `changes` names the rest. A `Sketch` is enough to tell
//! copies and versions among many routes without holding them.

mod align;
mod changes;
mod files;
mod sketch;
#[cfg(test)]
mod tests;
mod things;
mod twins;

use serde::Serialize;

pub(crate) use changes::limit_message;
pub(crate) use sketch::{Kin, Register, Sketch};

use crate::{
    assets::{MediaCache, Textures},
    base::{Message, Position, round_to},
    route::RouteFiles,
    world::World,
};
use align::Alignment;
use files::Contents;
use things::Things;

/// One of the two routes.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub files: &'a RouteFiles,
    pub world: &'a World,
    pub textures: &'a Textures,
    pub cache: &'a MediaCache,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Subject {
    /// A length of the line, with all that is on it.
    Stretch,
    Curve,
    Signal,
    Limit,
    Station,
    Section,
    Magnet,
    Sound,
    Sprite,
    Polygon,
    /// A bitmap or a sound.
    File,
    /// Lines that cannot be read, or that the game cannot use.
    FaultyLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verb {
    Removed,
    Added,
    Moved,
    Changed,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Change {
    pub kind: Subject,
    pub change: Verb,
    #[serde(flatten)]
    pub place: Option<Place>,
    /// How many things it is about.
    pub count: usize,
    /// Of a stretch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length_m: Option<f64>,
    /// The bitmap or the sound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The source line of its first thing in the first route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub a_line: Option<u32>,
    /// The same in the second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub b_line: Option<u32>,
    /// For people. It is empty until a front says `message`.
    pub text: String,
    #[serde(skip)]
    pub message: Message,
    /// In each route, the indices of its records, or of one that uses its file.
    #[serde(skip)]
    pub records: [Vec<usize>; 2],
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Place {
    /// Where it begins, along the first route.
    pub at_m: f64,
    /// Where it ends there.
    pub end_m: f64,
    /// Where it begins, along the second route.
    pub b_at_m: f64,
    /// Where it ends there.
    pub b_end_m: f64,
}

impl Place {
    fn new([a, b]: [[Position; 2]; 2]) -> Self {
        let [[at_m, end_m], [b_at_m, b_end_m]] =
            [a, b].map(|ends| ends.map(|at| round_to(at.metres(), 3)));
        Self { at_m, end_m, b_at_m, b_end_m }
    }
}

impl Change {
    fn new(kind: Subject, change: Verb, place: Option<Place>, message: Message) -> Self {
        let (length_m, file, a_line, b_line, text, records) = Default::default();
        Self {
            kind,
            change,
            place,
            count: 1,
            length_m,
            file,
            a_line,
            b_line,
            text,
            message,
            records,
        }
    }

    /// Whether a run can differ for it.
    pub fn bears_on_run(&self) -> bool {
        use Subject::*;
        matches!(self.kind, Stretch | Curve | Signal | Limit | Station | Section | Magnet)
    }
}

/// Along the line, and then those with no place. None if the routes mean the same.
pub(crate) fn changes(sides: [Side; 2]) -> Vec<Change> {
    let (first, mut second) = rayon::join(|| Contents::of(sides[0]), || Contents::of(sides[1]));
    let files = second.reconcile(&first);
    let (a, b) = rayon::join(|| Things::of(sides[0], &first), || Things::of(sides[1], &second));
    let mut changes = changes::along_line([&a, &b], Alignment::of(&a.all, &b.all));
    changes.extend(files);
    changes.extend(changes::of_faulty_lines(sides));
    for change in &mut changes {
        [change.a_line, change.b_line] = [0, 1].map(|side| {
            let Side { files, .. } = sides[side];
            Some(files.sources.line(files.records()[*change.records[side].first()?].line).line)
        });
    }
    changes
}

fn hash(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&foldhash::quality::FixedState::default(), value)
}
