use super::prelude::*;
use crate::base::UNITS_PER_METRE;

pub(super) const RULE: Rule = Rule {
    name: "marker-behind",
    group: Group::Curves,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "An `'o` or `'k` that the train has already passed when its turn comes.",
    reason: "They act in order of km and then of the file, and one that is behind acts at once, \
        in the wrong place. Up to 10 cm passes.",
    bad: &[Route(
        "'o 0 0 2000 5000\n\
         'o 0 0 1000 5000",
    )],
    good: &[Route(
        "'o 0 0 1000 5000\n\
         'o 0 0 2000 5000",
    )],
    check,
};

const SLACK_M: f64 = 0.1;

fn check(route: &Context, findings: &mut Findings) {
    for steering in route.world.path.steerings() {
        let late_m = steering.late_units / UNITS_PER_METRE;
        if late_m > SLACK_M {
            findings.push(route.at(steering.origin), || {
                say(format!(
                    "this marker is already {late_m:.1} m behind the train when its turn comes"
                ))
                .help("write a curve's markers in the order in which the train meets them")
            });
        }
    }
}
