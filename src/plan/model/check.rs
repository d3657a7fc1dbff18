//! What is wrong with a plan as a whole, and shows before it is laid out.

use super::{Kind, LinePlan, Thing};
use crate::base::{Result, Span};

const LEAST_LINE_M: f64 = 100.0;

pub(super) fn check_lengths(plan: &LinePlan) -> Result<()> {
    let Some(last) = plan.stretches.last() else {
        let error = plan.error(Span::default(), "this plan has no stretch");
        return Err(error.help("add `[[line]]`, and under it `straight_m = 1000`"));
    };
    if plan.length_m() < LEAST_LINE_M {
        return Err(plan.error(last.span, format!("a line must be at least {LEAST_LINE_M} m long")));
    }
    let is_outside = |it: &Thing| it.along_m.start < 0.0 || it.along_m.end > plan.length_m();
    for (stretch, thing) in plan.things() {
        if is_outside(thing) {
            return Err(plan.past_the_end(thing.span));
        }
        let is_within = thing.along_m.end <= stretch.along_m.end;
        if matches!(thing.kind, Kind::Limit { kmh } if is_within && kmh > stretch.limit_kmh) {
            let error = plan.error(
                thing.span,
                format!("a `limit` cannot raise this stretch's {} km/h", stretch.limit_kmh),
            );
            return Err(error.help("make that part a stretch with its own `limit_kmh`"));
        }
    }
    Ok(())
}
