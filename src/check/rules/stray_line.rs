use super::prelude::*;
use crate::syntax::ProblemKind;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "Route 1\n\
         'z_p 0 0 0 40",
    )],
    good: &[Route(
        "// Route 1\n\
         'z_p 0 0 0 40",
    )],
    ..Rule::new("stray-line", Group::Syntax, Severity::Note, check)
};

fn check(route: &Context, findings: &mut Findings) {
    // A file with no records gets a single finding, instead of one for each line.
    if route.records().is_empty() {
        return;
    }
    for (source, problem) in
        route.problems().filter(|(_, problem)| problem.kind == ProblemKind::StrayLine)
    {
        findings.push(Place::Text(source, problem.span), || {
            let is_list = !std::ptr::eq(source, &route.files.source);
            if is_list { msg!("stray-list-line") } else { msg!("stray-line") }
        });
    }
}
