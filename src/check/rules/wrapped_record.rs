use super::prelude::*;
use crate::syntax::ProblemKind;

pub(super) const RULE: Rule = Rule {
    name: "wrapped-record",
    group: Group::Syntax,
    level: Severity::Note,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A record that goes on over several lines.",
    reason: "We read on while the lines begin with a number. Mail programs wrap long lines so, \
        and other readers may not follow.",
    bad: &[Route(
        "'sem 0 500 -240 9000\n\
         5 5 3",
    )],
    good: &[Route("'sem 0 500 -240 9000 5 5 3")],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in
        route.problems().filter(|(_, problem)| problem.kind == ProblemKind::Wrapped)
    {
        findings.push(Place::Text(source, problem.span), || {
            say("this record goes on over the next line")
        });
    }
}
