use super::prelude::*;
use crate::{
    base::Span,
    syntax::{MAX_NUMBER, Record, Tag, content},
    world::Steering,
};

pub(super) const RULE: Rule = Rule {
    fixable: Fixable::Unsafe,
    bad: &[Route("'o 0 0 1000 100000")],
    good: &[Route(
        "'o 0 0 1000 100000\n\
         'k 0 100 1995 1098 11945",
    )],
    ..Rule::new("unclosed-curve", Group::Curves, Severity::Warning, check)
};

const STRAIGHT_M: f64 = 200.0;
/// The distance to the `'k`'s second point, at which rounding no longer changes the heading.
const AIM_UNITS: f64 = 100_000.0;

fn check(route: &Context, findings: &mut Findings) {
    let same_run = |a: &Steering, b: &Steering| {
        !a.is_correction && (b.is_correction || b.at.metres() - a.at.metres() <= STRAIGHT_M)
    };
    for run in route.world.path.steerings().chunk_by(same_run) {
        let last = &run[run.len() - 1];
        if !last.is_correction {
            let fix =
                closing(route, last).map(|change| findings.fix(&route.files.source, vec![change]));
            findings.push_with(route.at(last.origin), fix, || {
                msg!("unclosed-curve", turns = run.len(), line = route.line(run[0].origin.line))
            });
        }
    }
}

/// A line with a `'k` that leaves the path as it is, and the place for it: after the last turn's.
fn closing(route: &Context, last: &Steering) -> Option<(Span, String)> {
    let frame = route.world.path.frame(last.km);
    // One unit on, so that rounding cannot put it behind the train.
    let [at, toward] =
        [1.0, AIM_UNITS].map(|units| frame.local(last.after.advanced(units).place).round());
    if at.abs().max(toward.abs()).max_element() > MAX_NUMBER {
        return None;
    }
    let record =
        Record::from_values(Tag::Correction, &[last.km.units(), at.x, at.y, toward.x, toward.y]);
    let source = &route.files.source;
    let line = source.line_span(source.line_of(route.record(last.origin).span.end()));
    let end = line.end().min(content(source.bytes()).len());
    let line_end = crate::syntax::line_ending(source.bytes());
    Some((Span::new(end, end), format!("{line_end}{record}")))
}
