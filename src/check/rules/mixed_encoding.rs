use super::prelude::*;
use crate::syntax::ProblemKind;

pub(super) const RULE: Rule = Rule {
    name: "mixed-encoding",
    group: Group::Syntax,
    level: Severity::Error,
    fixable: false,
    summary: "UTF-16 text in a file that is not marked as UTF-16.",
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
    for (source, problem) in
        route.problems().filter(|(_, problem)| problem.kind == ProblemKind::Utf16)
    {
        findings.push(Place::Text(source, problem.span), || {
            say("the text from here on is UTF-16, as Windows PowerShell's `>>` appends it")
                .help("delete that part, and add it with `--append` or `| Add-Content` instead")
        });
    }
}
