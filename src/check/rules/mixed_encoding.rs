use super::prelude::*;
use crate::{check::context::is_8_bit_in_utf16, syntax::ProblemKind};

pub(super) const RULE: Rule = Rule {
    implies: Implies::SkipsLine,
    bad: &[Saved("appended", b"'z_p 0 0 0 40\r\n'\0o\0 \x000\0")],
    good: &[Route(
        "'z_p 0 0 0 40\n\
         'z_p 9000 0 0 60",
    )],
    ..Rule::new("mixed-encoding", Group::Syntax, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in route.problems() {
        let message = match problem.kind {
            ProblemKind::Utf16 if problem.span.start() <= 1 => msg!("unmarked-utf16"),
            ProblemKind::Utf16 => msg!("appended-utf16"),
            _ if is_8_bit_in_utf16(source, problem) => msg!("appended-8-bit"),
            _ => continue,
        };
        findings.push(Place::Text(source, problem.span), || message);
    }
}
