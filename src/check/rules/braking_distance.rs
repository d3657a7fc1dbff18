use super::prelude::*;
use crate::base::KMH_PER_MPS;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "'sem 400000 500 -240 0 5 1 3\n\
         'sem 440000 500 -240 0 1 0 3",
    )],
    good: &[Route(
        "'sem 400000 500 -240 0 5 1 3\n\
         'sem 560000 500 -240 0 1 0 3",
    )],
    ..Rule::new("braking-distance", Group::Signals, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for approach in route.world.approaches(route.train) {
        let Some(warning) = approach.warning else { continue };
        let needed_m = approach.needed_m(route.train, warning.speed_mps);
        let room_m = approach.room_m(warning.at);
        if needed_m > room_m && room_m > 0.0 {
            findings.push(route.at(approach.limit.origin), || {
                msg!(
                    "braking-distance",
                    needed_m = fixed(needed_m, 0),
                    from = fixed(warning.speed_mps * KMH_PER_MPS, 0),
                    to = fixed(approach.target_mps * KMH_PER_MPS, 0),
                    line = route.line(warning.origin.line),
                    room_m = fixed(room_m, 0)
                )
            });
        }
    }
}
