use super::prelude::*;
use crate::syntax::ProblemKind;

pub(super) const RULE: Rule = Rule {
    name: "extra-fields",
    group: Group::Syntax,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "Words after the last field.",
    reason: "They are ignored. Often a field is there twice, a number has a space in it, or a \
        `#t_p` has the `JAKOSC` that only the other polygons take.",
    bad: &[Route("'z_p 0 0 10 000 40")],
    good: &[Route("'z_p 0 0 10000 40 // 40 km/h")],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in
        route.problems().filter(|(_, problem)| problem.kind == ProblemKind::ExtraFields)
    {
        findings.push(Place::Text(source, problem.span), || {
            say(format!(
                "{} comes after the last field, and is ignored",
                quoted(&source.text(problem.span))
            ))
            .help("put one record on each line, and `//` before a comment")
        });
    }
}
