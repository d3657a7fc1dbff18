use super::prelude::*;
use crate::syntax::ProblemKind;

pub(super) const RULE: Rule = Rule {
    name: "not-text",
    group: Group::Syntax,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::SkipsLine,
    summary: "A file or a line that is not text.",
    reason: "Zero bytes mean that the file is a bitmap or another binary file, or that it was \
        damaged. Such lines are skipped.",
    bad: &[Saved("damaged", b"'z_p 0 0 0 40\n'z_p 9\0\0\0\0 60")],
    good: &[Route(
        "'z_p 0 0 0 40\n\
         'z_p 9000 0 0 60",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in
        route.problems().filter(|(_, problem)| problem.kind == ProblemKind::NotText)
    {
        if problem.span.range().is_empty() {
            let kind = match source.bytes() {
                [b'B', b'M', ..] => "a bitmap",
                [b'R', b'I', b'F', b'F', ..] => "a sound",
                _ => "a binary file",
            };
            findings.push(Place::File(source), || {
                if !std::ptr::eq(source, &route.files.source) {
                    return say(format!("{} is {kind}, not a list", source.name()));
                }
                say(format!("{} is {kind}, not a route", source.name()))
                    .help("name the route's folder, or its trasa.dat")
            });
        } else {
            findings.push(Place::Text(source, problem.span), || {
                say("this line has zero bytes in it, so it is not text")
            });
        }
    }
}
