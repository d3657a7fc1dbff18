//! The ground that is taken, so that things do not collide and scenery keeps out of their way.

use std::ops::Range;

use super::{line::Line, model::Side};
use crate::base::Span;

/// Every distance beside the line.
pub(super) const RIGHT_ACROSS: Range<f64> = f64::NEG_INFINITY..f64::INFINITY;

#[derive(Clone)]
pub(super) struct Claim {
    pub along_m: Range<f64>,
    pub across_m: Range<f64>,
    pub owner: Owner,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Track,
    Station,
    Crossing,
    Bridge,
    Overbridge,
    Building,
    Part,
    Scenery,
}

impl Owner {
    /// Whether it takes the ground from one edge to the other.
    pub fn crosses(self) -> bool {
        matches!(self, Self::Crossing | Self::Bridge | Self::Overbridge)
    }
    pub fn noun(self) -> &'static str {
        match self {
            Self::Track => "track",
            Self::Station => "station",
            Self::Crossing => "crossing",
            Self::Bridge => "bridge",
            Self::Overbridge => "overbridge",
            Self::Building => "building",
            Self::Part => "part",
            Self::Scenery => "scenery",
        }
    }
}

pub(super) struct Claims<'a> {
    line: &'a Line<'a>,
    by_cell: Vec<Vec<Claim>>,
}

pub(super) fn overlap(a: &Range<f64>, b: &Range<f64>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The range between two numbers, whichever is the greater.
pub(super) fn between(a: f64, b: f64) -> Range<f64> {
    a.min(b)..a.max(b)
}

impl<'a> Claims<'a> {
    pub fn new(line: &'a Line<'a>) -> Self {
        Self { line, by_cell: vec![Vec::new(); line.cells.len()] }
    }

    pub fn add(&mut self, claim: &Claim) {
        for cell in self.cells(&claim.along_m) {
            self.by_cell[cell].push(claim.clone());
        }
    }

    /// Those that a rectangle reaches into. One that spans several cells comes once for each.
    pub fn within(
        &self,
        along_m: Range<f64>,
        across_m: Range<f64>,
    ) -> impl Iterator<Item = &Claim> {
        let near = self.by_cell[self.cells(&along_m)].iter().flatten();
        near.filter(move |it| overlap(&it.along_m, &along_m) && overlap(&it.across_m, &across_m))
    }

    /// Whether a rectangle is unclaimed, and on the ground.
    pub fn is_free(&self, along_m: Range<f64>, across_m: Range<f64>) -> bool {
        self.has_ground(&along_m, &across_m) && self.within(along_m, across_m).next().is_none()
    }

    pub fn has_ground(&self, along_m: &Range<f64>, across_m: &Range<f64>) -> bool {
        let [left, right] = Side::BOTH.map(|side| self.least_reach_m(along_m, side));
        -left <= across_m.start && across_m.end <= right
    }

    pub fn least_reach_m(&self, along_m: &Range<f64>, side: Side) -> f64 {
        let ends = self.line.cells[self.cells(along_m)].iter().flat_map(|cell| cell.reach_m);
        ends.map(|reach_m| reach_m[side as usize]).fold(f64::INFINITY, f64::min)
    }

    /// The parts of a range that no river crosses.
    pub fn dry(&self, along_m: Range<f64>) -> Vec<Range<f64>> {
        let rivers = self.within(along_m.clone(), 0.0..0.1).filter(|it| it.owner == Owner::Bridge);
        let mut banks_m: Vec<f64> =
            rivers.flat_map(|it| [it.along_m.start, it.along_m.end]).collect();
        banks_m.sort_by(f64::total_cmp);
        let ends_m = [&[along_m.start], &banks_m[..], &[along_m.end]].concat();
        let parts = ends_m.as_chunks().0.iter().map(|&[start, end]| start..end);
        parts.filter(|part| part.end - part.start > 0.1).collect()
    }

    fn cells(&self, along_m: &Range<f64>) -> Range<usize> {
        let first = self.line.cell_at(along_m.start);
        first..self.line.cell_at(along_m.end - 1e-6).max(first) + 1
    }
}
