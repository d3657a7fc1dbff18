//! What is wrong with a plan as a whole, and shows before it is laid out.

use super::{Kind, LinePlan};
use crate::base::{Span, msg};

const LEAST_LINE_M: f64 = 100.0;

/// The things that are mistaken are taken out.
pub(super) fn check_lengths(plan: &mut LinePlan) {
    let length_m = plan.length_m();
    if length_m < LEAST_LINE_M {
        plan.is_certain = false;
        return plan.mistakes.add(match plan.stretches.last() {
            Some(last) => plan.error(last.span, msg!("plan-too-short", least_m = LEAST_LINE_M)),
            None => plan.error(Span::default(), msg!("plan-no-stretch")),
        });
    }
    for stretch in &mut plan.stretches {
        let (end_m, limit_kmh) = (stretch.along_m.end, stretch.limit_kmh);
        stretch.things = plan.mistakes.each(std::mem::take(&mut stretch.things), |thing| {
            let mistake = match thing.kind {
                _ if thing.along_m.start < 0.0 || thing.along_m.end > length_m => {
                    msg!("plan-past-end")
                }
                Kind::Limit { kmh } if thing.along_m.end <= end_m && kmh > limit_kmh => {
                    msg!("plan-raised-limit", limit_kmh)
                }
                _ => return Ok(thing),
            };
            Err(plan.source.error(thing.span, mistake))
        });
    }
}
