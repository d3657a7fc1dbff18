use super::prelude::*;
use crate::syntax::ProblemKind;

pub(super) const RULE: Rule = Rule {
    implies: Implies::SkipsLine,
    bad: &[Saved("damaged", b"'z_p 0 0 0 40\n'z_p 9\0\0\0\0 60")],
    good: &[Route(
        "'z_p 0 0 0 40\n\
         'z_p 9000 0 0 60",
    )],
    ..Rule::new("not-text", Group::Syntax, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in
        route.problems().filter(|(_, problem)| problem.kind == ProblemKind::NotText)
    {
        if problem.span.range().is_empty() {
            let kind = match source.bytes() {
                [b'B', b'M', ..] => "bitmap",
                [b'R', b'I', b'F', b'F', ..] => "sound",
                _ => "binary",
            };
            findings.push(Place::File(source), || {
                if !std::ptr::eq(source, &route.files.source) {
                    return msg!("not-a-list", file = source, kind);
                }
                msg!("not-a-route", file = source, kind)
            });
        } else {
            findings.push(Place::Text(source, problem.span), || msg!("zero-bytes"));
        }
    }
}
