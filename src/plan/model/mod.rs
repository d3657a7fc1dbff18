//! A plan as it was read. Every `_m` along the line is measured from the line's start.

mod check;
pub(super) mod keys;
mod mistakes;
mod read;
mod reverse;
mod table;
mod things;

pub(crate) use mistakes::Mistakes;
pub(crate) use things::OVERBRIDGE_M;
#[cfg(test)]
pub(crate) mod schema;

use std::ops::Range;

pub(super) use self::{
    read::read,
    things::{Building, CAR_M, Kind, Thing, WAGON_M},
};
use crate::{
    author::Dice,
    base::{Diagnostic, Error, Result, SourceFile, Span, UNITS_PER_METRE, msg},
    world::Bearings,
};

/// Sums of metres differ by less than this from one edit of a plan to the next.
pub(super) const SAME_PLACE_M: f64 = 1e-7;

pub(super) struct LinePlan {
    /// As decoded, which is what the spans count in.
    pub source: SourceFile,
    pub name: Option<String>,
    pub credit: Option<String>,
    /// Of the start as it is written, whichever end the train sets out from.
    pub origin: Option<Bearings>,
    pub start_km: Option<f64>,
    /// Stretches and things are then in the order and on the sides that the driver finds them.
    pub is_reversed: bool,
    pub block_m: f64,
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
    /// Positive to the right, and 0 on a straight.
    pub turn_rad: f64,
    /// Infinite on a straight.
    pub radius_m: f64,
    pub station: Option<StationPlan>,
    pub tracks: usize,
    pub limit_kmh: f64,
    /// By [`Side`].
    pub scenery: [Scenery; 2],
    pub has_houses: bool,
    /// Seeded by what the stretch is, not by where it lies, so edits elsewhere leave its scenery alone.
    pub dice: Dice,
    pub things: Vec<Thing>,
}

pub(super) struct StationPlan {
    pub name: Word,
    /// As it is written, also in a reversed plan.
    pub platform: Side,
    pub platform_m: Option<f64>,
    pub has_loop: bool,
    pub has_signals: bool,
    pub is_stop: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scenery {
    Fields,
    Forest,
    Town,
    Water,
    Meadow,
    Industry,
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

    pub fn other(self) -> Self {
        Self::of(-self.sign())
    }
}

/// Sums of decimals may pass a stretch's end by a rounding error.
fn whole_units(at_m: f64) -> f64 {
    (at_m * UNITS_PER_METRE).round() / UNITS_PER_METRE
}

impl LinePlan {
    pub fn length_m(&self) -> f64 {
        self.stretches.last().map_or(0.0, |last| last.along_m.end)
    }

    /// 1 if the train runs as the plan is written, and -1 if against that.
    pub fn forward(&self) -> f64 {
        if self.is_reversed { -1.0 } else { 1.0 }
    }

    /// A place as the plan has it, or the other way about.
    pub fn written(&self, at_m: f64) -> f64 {
        if self.is_reversed { self.length_m() - at_m } else { at_m }
    }

    pub fn written_range(&self, along_m: &Range<f64>) -> Range<f64> {
        let [a, b] = [along_m.start, along_m.end].map(|at_m| self.written(at_m));
        a.min(b)..a.max(b)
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
