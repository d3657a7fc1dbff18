//! What every step of a build works on.

use super::{
    canvas::Canvas,
    claims::{Claim, Claims, Owner},
    line::Line,
    media::Media,
    model::Plan,
};
use crate::base::{Error, Result, Span};

/// So many records fill most of the largest file that a route may be.
const MOST_RECORDS: usize = 2_000_000;

pub(super) struct Site<'a> {
    pub plan: &'a Plan,
    pub line: &'a Line<'a>,
    pub canvas: Canvas<'a>,
    pub claims: Claims<'a>,
    pub media: Media<'a>,
}

impl Site<'_> {
    /// Takes ground for a thing of the plan. It fails if something else has that ground.
    pub fn claim(&mut self, claim: &Claim) -> Result<()> {
        if let Some(other) =
            self.claims.within(claim.along_m.clone(), claim.across_m.clone()).next()
        {
            return Err(self.collision(claim, other));
        }
        self.claims.add(claim);
        Ok(())
    }

    pub fn collision(&self, claim: &Claim, other: &Claim) -> Error {
        // With its margin, a claim may begin before the stretch that it is written in.
        let own = self.plan.things().find(|(_, thing)| thing.span == claim.span);
        let start_m = own.map_or(0.0, |(stretch, _)| stretch.along_m.start);
        let [own_m, from_m, to_m] = [claim.along_m.start, other.along_m.start, other.along_m.end]
            .map(|at_m| at_m.max(start_m) - start_m);
        let message = format!(
            "this {} at {own_m:.0} m collides with the {} on line {}",
            claim.owner.noun(),
            other.owner.noun(),
            self.plan.line_of(other.span)
        );
        let along = if to_m > 0.0 {
            format!("from {:.0} to {:.0} m of this stretch", from_m.floor(), to_m.ceil())
        } else {
            "the end of the stretch before".to_owned()
        };
        let across = format!(
            "`beside_m` {:.0} to {:.0}",
            other.across_m.start.floor(),
            other.across_m.end.ceil()
        );
        let taken = match other.owner {
            Owner::Track => across,
            _ if other.owner.crosses() || claim.owner.crosses() => along,
            _ => format!("{along}, at {across}"),
        };
        self.plan.error(claim.span, message).help(format!("that takes {taken}; keep clear of it"))
    }

    /// Fails if `more` records would be too many.
    pub fn check_room(&self, more: usize, span: Span) -> Result<()> {
        if self.canvas.record_count.saturating_add(more) <= MOST_RECORDS {
            return Ok(());
        }
        let message = format!("this takes the route past the limit of {MOST_RECORDS} records");
        Err(self.plan.error(span, message).help("repeat it less often"))
    }
}
