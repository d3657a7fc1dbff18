//! What every step of a build works on.

use super::{
    canvas::Canvas,
    claims::{Claim, Claims},
    line::Line,
    media::Media,
    model::Plan,
};
use crate::base::{Result, Span};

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
        let Some(other) = self.claims.within(claim.along_m.clone(), claim.across_m.clone()).next()
        else {
            self.claims.add(claim);
            return Ok(());
        };
        let start_m = self.plan.stretch_at(claim.along_m.start).along_m.start;
        let [own_m, from_m, to_m] = [claim.along_m.start, other.along_m.start, other.along_m.end]
            .map(|at_m| at_m - start_m);
        let message = format!(
            "this {} at {own_m:.0} m collides with the {} on line {}",
            claim.owner.noun(),
            other.owner.noun(),
            self.plan.line_of(other.span)
        );
        let mut help = format!(
            "that takes from {:.0} to {:.0} m of this stretch",
            from_m.floor(),
            to_m.ceil()
        );
        if other.across_m.start.is_finite() && claim.across_m.start.is_finite() {
            help += &format!(
                ", and `beside_m` {:.0} to {:.0}",
                other.across_m.start.floor(),
                other.across_m.end.ceil()
            );
        }
        Err(self.plan.error(claim.span, message).help(help + "; keep clear of it"))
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
