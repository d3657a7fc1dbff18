use super::prelude::*;
use crate::base::UNITS_PER_METRE;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "'o 0 0 2000 5000\n\
         'o 0 0 1000 5000",
    )],
    good: &[Route(
        "'o 0 0 1000 5000\n\
         'o 0 0 2000 5000",
    )],
    ..Rule::new("marker-behind", Group::Curves, Severity::Warning, check)
};

const SLACK_M: f64 = 0.1;

fn check(route: &Context, findings: &mut Findings) {
    for steering in route.world.path.steerings() {
        let late_m = steering.late_units / UNITS_PER_METRE;
        if late_m > SLACK_M {
            findings.push(route.at(steering.origin), || {
                msg!("marker-behind", late_m = fixed(late_m, 1))
            });
        }
    }
}
