use super::prelude::*;
use crate::syntax::{Field, NumberFault, ProblemKind};

pub(super) const RULE: Rule = Rule {
    name: "number-too-large",
    group: Group::Syntax,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::PastLimit,
    summary: "A number beyond ±2147483648.",
    reason: "That is over 10,000 km, and more than the game's numbers hold. It is one of our \
        limits, so every command refuses the route with exit code 2.",
    bad: &[Route("'z_p 20000000000 0 0 40")],
    good: &[Route("'z_p 2000000000 0 0 40")],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in route.problems() {
        if let ProblemKind::BadNumber { field, fault: NumberFault::TooLarge } = problem.kind {
            findings.push(Place::Text(source, problem.span), || {
                let field = field.map_or("the entry's number".into(), Field::to_string);
                say(format!(
                    "{field} is {}, beyond the limit of ±2147483648",
                    quoted(&source.text(problem.span))
                ))
            });
        }
    }
}
