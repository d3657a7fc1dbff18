use super::prelude::*;
use crate::syntax::ProblemKind;

pub(super) const RULE: Rule = Rule {
    bad: &[Route("'z_p 0 0 10 000 40")],
    good: &[Route("'z_p 0 0 10000 40 // 40 km/h")],
    ..Rule::new("extra-fields", Group::Syntax, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in
        route.problems().filter(|(_, problem)| problem.kind == ProblemKind::ExtraFields)
    {
        findings.push(Place::Text(source, problem.span), || {
            msg!("extra-fields", words = quoted(&source.text(problem.span)))
        });
    }
}
