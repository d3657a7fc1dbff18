use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "correction-jump",
    group: Group::Curves,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A `'k` that moves the train by over 5 m.",
    reason: "The train has left the track before it. Turns are missing or go the wrong way, or \
        the correction is written for another km.",
    bad: &[Route("'k 0 1100 2000 1100 9000")],
    good: &[Route("'k 0 900 2000 900 9000")],
    check,
};

pub(super) const MOST_M: f64 = 5.0;

fn check(route: &Context, findings: &mut Findings) {
    for correction in
        route.world.path.steerings().iter().filter(|steering| steering.shift_m() > MOST_M)
    {
        findings.push(route.at(correction.origin), || {
            say(format!(
                "this `'k` throws the train by {:.0} cm and {:.2}°",
                correction.shift_m() * 100.0,
                correction.turn_deg().abs()
            ))
            .help("the route's map shows where the train runs")
        });
    }
}
