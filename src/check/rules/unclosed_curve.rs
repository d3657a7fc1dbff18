use super::prelude::*;
use crate::world::Steering;

pub(super) const RULE: Rule = Rule {
    name: "unclosed-curve",
    group: Group::Curves,
    level: Severity::Warning,
    fixable: false,
    implies: Implies::Nothing,
    summary: "A run of `'o` with no `'k` after it.",
    reason: "The game's turns are not exact, and without a correction the train drifts off the \
        track. A run ends at a straight of over 200 m.",
    bad: &[Route("'o 0 0 1000 100000")],
    good: &[Route(
        "'o 0 0 1000 100000\n\
         'k 0 100 1995 1098 11945",
    )],
    check,
};

const STRAIGHT_M: f64 = 200.0;

fn check(route: &Context, findings: &mut Findings) {
    let same_run = |a: &Steering, b: &Steering| {
        !a.is_correction && (b.is_correction || b.at.metres() - a.at.metres() <= STRAIGHT_M)
    };
    for run in route.world.path.steerings().chunk_by(same_run) {
        let last = &run[run.len() - 1];
        if !last.is_correction {
            findings.push(route.at(last.origin), || {
                say(format!(
                    "no `'k` closes this curve of {}, which begins on line {}",
                    count(run.len(), "turn"),
                    run[0].origin.line
                ))
                .help("end it with `'k km x1 z1 x2 z2`: a point on the track, and one ahead of it")
            });
        }
    }
}
