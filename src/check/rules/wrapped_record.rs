use super::prelude::*;
use crate::syntax::ProblemKind;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "'sem 0 500 -240 9000\n\
         5 5 3",
    )],
    good: &[Route("'sem 0 500 -240 9000 5 5 3")],
    ..Rule::new("wrapped-record", Group::Syntax, Severity::Note, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in
        route.problems().filter(|(_, problem)| problem.kind == ProblemKind::Wrapped)
    {
        findings.push(Place::Text(source, problem.span), || msg!("wrapped-record"));
    }
}
