//! The ground that is taken, so that things do not collide and scenery keeps out of their way.

use std::ops::Range;

use super::alignment::Line;
use crate::{
    base::{Error, Result, Span, fixed, msg},
    plan::model::Side,
};

/// From the middle of a track to the nearest scenery. Masts, signals and boards stand within it.
pub(crate) const CLEARANCE_M: f64 = 4.5;
/// Every distance beside the line.
pub(crate) const RIGHT_ACROSS: Range<f64> = f64::NEG_INFINITY..f64::INFINITY;

#[derive(Clone)]
pub(crate) struct Claim {
    pub along_m: Range<f64>,
    pub across_m: Range<f64>,
    pub owner: Owner,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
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

pub(crate) struct Claims<'a> {
    pub line: &'a Line<'a>,
    by_cell: Vec<Vec<Claim>>,
}

pub(super) fn overlap(a: &Range<f64>, b: &Range<f64>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The range between two numbers, whichever is the greater.
pub(crate) fn between(a: f64, b: f64) -> Range<f64> {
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

    pub fn add_tracks(&mut self) {
        for cell in &self.line.cells {
            let Range { start, end } = cell.along_m;
            let [left_m, right_m] = Side::BOTH.map(|side| {
                let out_m = |at_m| self.line.outer_track(at_m, side).beside_m.abs();
                side.sign() * (out_m(start).max(out_m(end - 0.01)) + CLEARANCE_M)
            });
            let span = self.line.plan.stretches[cell.stretch].span;
            let across_m = left_m..right_m;
            self.add(&Claim { along_m: start..end, across_m, owner: Owner::Track, span });
        }
    }

    /// Takes ground for a thing of the plan. It fails if something else has that ground.
    pub fn take(&mut self, claim: &Claim) -> Result<()> {
        if let Some(other) = self.within(claim.along_m.clone(), claim.across_m.clone()).next() {
            return Err(self.collision(claim, other));
        }
        self.add(claim);
        Ok(())
    }

    pub fn collision(&self, claim: &Claim, other: &Claim) -> Error {
        let plan = self.line.plan;
        // With its margin, a claim may begin before the stretch that it is written in.
        let own = plan.things().find(|(_, thing)| thing.span == claim.span);
        let start_m = own.map_or(0.0, |(stretch, _)| stretch.along_m.start);
        let [own_m, from_m, to_m] = [claim.along_m.start, other.along_m.start, other.along_m.end]
            .map(|at_m| at_m.max(start_m) - start_m);

        let along = if to_m > 0.0 {
            msg!("taken-along", from_m = fixed(from_m.floor(), 0), to_m = fixed(to_m.ceil(), 0))
        } else {
            msg!("taken-before")
        };
        let across = msg!(
            "taken-across",
            from_m = fixed(other.across_m.start.floor(), 0),
            to_m = fixed(other.across_m.end.ceil(), 0)
        );
        let taken = match other.owner {
            Owner::Track => across,
            _ if other.owner.crosses() || claim.owner.crosses() => along,
            _ => msg!("taken-both", along, across),
        };
        let (owner, line) = (claim.owner.noun(), plan.line_of(other.span));
        plan.error(
            claim.span,
            msg!(
                "plan-collision",
                owner,
                at_m = fixed(own_m, 0),
                other = other.owner.noun(),
                line,
                taken
            ),
        )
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
