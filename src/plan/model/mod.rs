//! A plan as it was read. Every `_m` along the line is measured from the line's start.

mod check;
pub(super) mod keys;
mod mistakes;
mod read;
mod table;

pub(crate) use mistakes::Mistakes;
#[cfg(test)]
pub(crate) mod schema;

use std::ops::Range;

pub(super) use self::read::read;
use crate::{
    author::Dice,
    base::{Diagnostic, Error, Result, SourceFile, Span, msg},
};

/// Sums of metres differ by less than this from one edit of a plan to the next.
pub(super) const SAME_PLACE_M: f64 = 1e-7;
/// The width of the road's bitmap.
pub(super) const ROAD_M: f64 = 6.4;
pub(super) const OVERBRIDGE_M: f64 = 10.0;

pub(super) struct LinePlan {
    /// As decoded, which is what the spans count in.
    pub source: SourceFile,
    pub name: Option<String>,
    pub is_double: bool,
    pub block_m: f64,
    pub block_span: Option<Span>,
    pub textures: Vec<NamedFile>,
    pub sounds: Vec<NamedFile>,
    /// There is at least one, if it `is_certain`.
    pub stretches: Vec<Stretch>,
    /// False if a mistake leaves the line's shape or its limits in doubt.
    pub is_certain: bool,
    pub mistakes: Mistakes,
}

/// Text from the plan, with its place there.
#[derive(Clone)]
pub(super) struct Word {
    pub text: String,
    pub span: Span,
}

pub(super) struct NamedFile {
    pub name: Word,
    pub file: Word,
}

pub(super) struct Stretch {
    /// Of the value that gives its length.
    pub span: Span,
    /// Both ends are whole route units.
    pub along_m: Range<f64>,
    pub shape: Shape,
    pub limit_kmh: f64,
    pub scenery: Scenery,
    /// Seeded by what the stretch is, not by where it lies, so edits elsewhere leave its scenery alone.
    pub dice: Dice,
    pub things: Vec<Thing>,
}

pub(super) enum Shape {
    Station { name: Word, platform: Side, has_loop: bool },
    Straight,
    Curve { angle_deg: f64, radius_m: f64 },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scenery {
    Fields,
    Forest,
    Town,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn of(beside_m: f64) -> Self {
        if beside_m < 0.0 { Self::Left } else { Self::Right }
    }

    pub fn sign(self) -> f64 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }
}

pub(super) struct Thing {
    pub span: Span,
    /// What the first copy covers.
    pub along_m: Range<f64>,
    pub kind: Kind,
}

pub(super) enum Kind {
    Crossing,
    NoCurrent,
    Bridge,
    Overbridge,
    Building(Building),
    Limit { kmh: f64 },
    Semaphore,
    Sound { file: Word, is_looped: bool, volume: i64 },
    Part { file: Word, repeat: Repeat },
}

pub(super) struct Building {
    pub texture: Option<Word>,
    pub beside_m: f64,
    pub depth_m: f64,
    pub height_m: f64,
    pub is_pitched: Option<bool>,
    pub repeat: Repeat,
}

#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub every_m: Option<f64>,
    pub count: Option<f64>,
}

impl Repeat {
    /// With no count, a row is as full as there is room for, and leaves a gap at a road or a river.
    pub fn may_skip(self) -> bool {
        self.every_m.is_some() && self.count.is_none()
    }
    /// Where each copy begins. Without a count, as many as end by `until_m`, and at least one.
    pub fn starts(
        self,
        first_m: &Range<f64>,
        until_m: f64,
    ) -> impl ExactSizeIterator<Item = f64> + use<> {
        let fitting =
            |every_m: f64| ((until_m - first_m.end) / every_m + 1e-9).floor().max(0.0) + 1.0;
        let count = self.count.or(self.every_m.map(fitting)).unwrap_or(1.0);
        let start_m = first_m.start;
        (0..count as usize).map(move |copy| start_m + copy as f64 * self.every_m.unwrap_or(0.0))
    }
}

impl LinePlan {
    pub fn length_m(&self) -> f64 {
        self.stretches.last().map_or(0.0, |last| last.along_m.end)
    }

    pub fn things(&self) -> impl Iterator<Item = (&Stretch, &Thing)> {
        self.stretches.iter().flat_map(|stretch| stretch.things.iter().map(move |it| (stretch, it)))
    }

    /// The last one for the end of the line.
    pub fn stretch_at(&self, at_m: f64) -> &Stretch {
        let passed = self.stretches.partition_point(|stretch| stretch.along_m.end <= at_m);
        &self.stretches[passed.min(self.stretches.len() - 1)]
    }

    pub fn error(&self, span: Span, message: impl Into<Diagnostic>) -> Error {
        self.source.error(span, message)
    }

    pub fn past_the_end(&self, span: Span) -> Error {
        self.error(span, msg!("plan-past-end"))
    }

    /// Fails with the mistakes that have been found so far, if there is any.
    pub fn raise_mistakes(&self) -> Result<()> {
        self.mistakes.raise(self.source.name())
    }

    pub fn line_of(&self, span: Span) -> u32 {
        self.source.line_of(span.start())
    }
}
