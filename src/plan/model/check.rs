//! What is wrong with a plan as a whole, and shows before it is laid out.

use std::collections::BTreeSet;

use super::{Kind, LinePlan, Thing};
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

/// The land has one height at a place. Of two things that ask for different ones, the later is taken out.
pub(super) fn check_land(plan: &mut LinePlan) {
    const NOUNS: [&str; 3] = ["cutting", "embankment", "tunnel"];
    let class = |thing: &Thing| match thing.kind {
        Kind::Earthwork { land_m } => Some(usize::from(land_m < 0.0)),
        Kind::Tunnel => Some(2),
        _ => None,
    };
    let mut works = Vec::from_iter(plan.things().filter_map(|(_, it)| Some((class(it)?, it))));
    works.sort_by(|a, b| a.1.along_m.start.total_cmp(&b.1.along_m.start));
    let (mut last, mut mistaken) = ([None::<&Thing>; 3], BTreeSet::new());
    for (class, thing) in works {
        // A tunnel may lie in a cutting. Sums of rounded lengths may overlap a little.
        let mut rivals = (0..3).filter(|other| class + other != 2 || class == 1);
        let rival = rivals.find_map(|other| {
            Some((other, last[other].filter(|it| it.along_m.end > thing.along_m.start + 1.0)?))
        });
        let Some((other, rival)) = rival else {
            last[class] = Some(thing);
            continue;
        };
        let (owner, other, line) = (NOUNS[class], NOUNS[other], plan.line_of(rival.span));
        let by_m = (rival.along_m.end - thing.along_m.start).ceil();
        plan.mistakes.add(plan.error(thing.span, msg!("plan-overlap", owner, other, line, by_m)));
        mistaken.insert(thing.span);
    }
    for stretch in &mut plan.stretches {
        stretch.things.retain(|thing| !mistaken.contains(&thing.span));
    }
}
