//! The ground that is taken, so that things do not collide and scenery keeps out of their way.

use std::ops::Range;

use glam::DVec2;

use super::{
    line::Line,
    swing::{between, overlap},
};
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
    /// A building's corners along the line and beside it, as the plan has them. It may take less than the ranges do.
    pub outline: Option<Box<[DVec2; 4]>>,
}

impl Claim {
    pub fn new(owner: Owner, span: Span, along_m: Range<f64>, across_m: Range<f64>) -> Self {
        Self { along_m, across_m, owner, span, outline: None }
    }

    /// Whether an edge of one outline has all of the other beyond it.
    fn is_apart_from(&self, other: &Self) -> bool {
        let (Some(a), Some(b)) = (&self.outline, &other.outline) else { return false };
        [a, b].into_iter().flat_map(|it| [it[1] - it[0], it[2] - it[1]]).any(|edge| {
            let [a, b] = [a, b].map(|corners| {
                let places = corners.map(|corner| corner.dot(edge.perp().normalize()));
                places.into_iter().fold(f64::MAX, f64::min) + 0.001
                    ..places.into_iter().fold(f64::MIN, f64::max)
            });
            !overlap(&a, &b)
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    Track,
    /// The part of a station's through track where no other semaphore may stand.
    Works,
    Platform,
    Crossing,
    Bridge,
    Overbridge,
    Tunnel,
    Siding,
    Junction,
    Train,
    Building,
    Part,
    /// A semaphore or a board.
    Sign,
    Scenery,
}

impl Owner {
    /// Whether it is a road or a river, from one edge of the ground to the other.
    pub fn crosses(self) -> bool {
        matches!(self, Self::Crossing | Self::Bridge | Self::Overbridge)
    }

    /// Whether it cannot be built on ground that the other has.
    fn is_blocked_by(self, other: Self) -> bool {
        match self {
            Self::Crossing | Self::Bridge | Self::Overbridge => {
                other.crosses() || other == Self::Tunnel
            }
            Self::Junction => matches!(other, Self::Platform | Self::Siding | Self::Tunnel),
            Self::Train => other == Self::Train,
            Self::Building => other != Self::Tunnel,
            _ => false,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Track => "track",
            Self::Works | Self::Platform => "station",
            Self::Crossing => "crossing",
            Self::Bridge => "bridge",
            Self::Overbridge => "overbridge",
            Self::Tunnel => "tunnel",
            Self::Siding => "siding",
            Self::Junction => "junction",
            Self::Train => "train",
            Self::Building => "building",
            Self::Part => "part",
            Self::Sign | Self::Scenery => "scenery",
        }
    }
}

pub(crate) struct Claims<'a> {
    pub line: &'a Line<'a>,
    by_cell: Vec<Vec<Claim>>,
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

    /// Takes ground for a thing of the plan. It fails if something else is in its way.
    pub fn take(&mut self, claim: &Claim) -> Result<()> {
        let near = self.within(claim.along_m.clone(), claim.across_m.clone());
        let mut rivals =
            near.filter(|it| claim.owner.is_blocked_by(it.owner) && !claim.is_apart_from(it));
        if let Some(other) = rivals.next() {
            return Err(self.collision(claim, other));
        }
        drop(rivals);
        self.add(claim);
        Ok(())
    }

    pub fn collision(&self, claim: &Claim, other: &Claim) -> Error {
        let plan = self.line.plan;
        // With its margin, a claim may begin before the stretch that it is written in.
        let own = plan.things().find(|(_, thing)| thing.span == claim.span);
        let start_m = own.map_or(0.0, |(stretch, _)| plan.written_range(&stretch.along_m).start);
        let [own_m, other_m] = [claim, other].map(|it| plan.written_range(&it.along_m));
        let [own_m, from_m, to_m] =
            [own_m.start, other_m.start, other_m.end].map(|at_m| at_m.max(start_m) - start_m);

        let along = if to_m > 0.0 {
            msg!("taken-along", from_m = fixed(from_m.floor(), 0), to_m = fixed(to_m.ceil(), 0))
        } else {
            msg!("taken-before")
        };
        let shift_m = self.line.written_shift_m(&other.along_m);
        let [a, b] =
            [other.across_m.start, other.across_m.end].map(|it| (it - shift_m) * plan.forward());
        let across_m = between(a, b);
        let across = msg!(
            "taken-across",
            from_m = fixed(across_m.start.floor(), 0),
            to_m = fixed(across_m.end.ceil(), 0)
        );
        let taken = match other.owner {
            Owner::Track => across,
            Owner::Train => along,
            _ if other.across_m == RIGHT_ACROSS || claim.across_m == RIGHT_ACROSS => along,
            _ => msg!("taken-both", along, across),
        };
        let (owner, line) = (claim.owner.noun(), plan.line_of(other.span));
        let (at_m, other) = (fixed(own_m, 0), other.owner.noun());
        plan.error(claim.span, msg!("plan-collision", owner, at_m, other, line, taken))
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

    /// A level crossing in a range, with its margin.
    pub fn road_in(&self, along_m: Range<f64>) -> Option<&Claim> {
        self.within(along_m, RIGHT_ACROSS).find(|claim| claim.owner == Owner::Crossing)
    }

    /// The parts of a range that no road crosses on the level.
    pub fn off_road(&self, along_m: Range<f64>) -> Vec<Range<f64>> {
        let roads =
            self.within(along_m.clone(), RIGHT_ACROSS).filter(|it| it.owner == Owner::Crossing);
        let mut roads_m = Vec::from_iter(roads.map(|it| [it.along_m.start, it.along_m.end]));
        roads_m.sort_by(|a, b| a[0].total_cmp(&b[0]));
        roads_m.dedup();
        let ends_m = [&[along_m.start], roads_m.as_flattened(), &[along_m.end]].concat();
        let parts = ends_m.as_chunks().0.iter().map(|&[start, end]| start..end);
        parts.filter(|part| part.end - part.start > 1.0).collect()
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

    fn cells(&self, along_m: &Range<f64>) -> Range<usize> {
        let first = self.line.cell_at(along_m.start);
        first..self.line.cell_at(along_m.end - 1e-6).max(first) + 1
    }
}
