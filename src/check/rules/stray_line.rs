use super::prelude::*;
use crate::syntax::ProblemKind;

pub(super) const RULE: Rule = Rule {
    name: "stray-line",
    group: Group::Syntax,
    level: Severity::Note,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A title or another line that is no record.",
    reason: "The game skips it, and so do we. Marked as a comment, it cannot be mistaken for a \
        record.",
    bad: &[Route(
        "Route 1\n\
         'z_p 0 0 0 40",
    )],
    good: &[Route(
        "// Route 1\n\
         'z_p 0 0 0 40",
    )],
    check,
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
            say("this line is no record, and is skipped").help("begin a comment with `//`")
        });
    }
}
