use super::prelude::*;
use crate::{check::context::is_8_bit_in_utf16, syntax::ProblemKind};

pub(super) const RULE: Rule = Rule {
    name: "mixed-encoding",
    group: Group::Syntax,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::SkipsLine,
    summary: "UTF-16 text in a file that is not marked as UTF-16, or the reverse.",
    reason: "Windows PowerShell's `>>` appends UTF-16 to any file. Neither the game nor an editor \
        can read the result, and the records in that part are lost.",
    bad: &[Saved("after `>>` in Windows PowerShell", b"'z_p 0 0 0 40\r\n'\0o\0 \x000\0")],
    good: &[Route(
        "'z_p 0 0 0 40\n\
         'z_p 9000 0 0 60",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (source, problem) in route.problems() {
        let (message, help) = match problem.kind {
            ProblemKind::Utf16 if problem.span.start() <= 1 => {
                ("this file is UTF-16 with no byte-order mark", "save it as ANSI or UTF-8")
            }
            ProblemKind::Utf16 => (
                "the text from here on is UTF-16, as Windows PowerShell's `>>` appends it",
                "delete that part, and add it with `| Add-Content` instead",
            ),
            _ if is_8_bit_in_utf16(source, problem) => (
                "the text from here on is 8-bit, but the file is UTF-16",
                "delete that part, save the file as ANSI or UTF-8, and add it again",
            ),
            _ => continue,
        };
        findings.push(Place::Text(source, problem.span), || say(message).help(help));
    }
}
