use crate::{check::openbve::drifts, check::rules::prelude::*};

pub(in crate::check::rules) const RULE: Rule = Rule {
    bad: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6\n\
         'o 0 0 19000 100000\n\
         'o 0 0 19001 0\n\
         #t_p 20000 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    good: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6\n\
         'o 0 0 19000 100000\n\
         'o 0 0 19001 0\n\
         #t_p 20000 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6\n\
         'k 20000 0 0 0 2000",
    )],
    ..Rule::new("openbve-path", Group::OpenBve, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for drift in drifts(route.records(), route.world) {
        findings.push(route.at(drift.origin), || {
            msg!(
                "openbve-path",
                from = drift.stretch.start,
                to = drift.stretch.end,
                worst_m = fixed(drift.worst_m, 1)
            )
        });
    }
}
