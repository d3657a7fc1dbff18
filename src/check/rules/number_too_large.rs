use super::prelude::*;
use crate::syntax::{NumberFault, ProblemKind};

pub(super) const RULE: Rule = Rule {
    implies: Implies::PastLimit,
    bad: &[Route("'z_p 20000000000 0 0 40")],
    good: &[Route("'z_p 2000000000 0 0 40")],
    ..Rule::new("number-too-large", Group::Syntax, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in route.problems() {
        if let ProblemKind::BadNumber { field, fault: NumberFault::TooLarge } = problem.kind {
            findings.push(Place::Text(source, problem.span), || {
                super::bad_number(field, &quoted(&source.text(problem.span)), NumberFault::TooLarge)
            });
        }
    }
}
