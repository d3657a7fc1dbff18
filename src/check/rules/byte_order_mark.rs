use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "byte-order-mark",
    group: Group::Syntax,
    level: Severity::Warning,
    fixable: Fixable::Safe,
    implies: Implies::Nothing,
    summary: "A file saved with a byte-order mark, or as UTF-16.",
    reason: "Notepad and PowerShell do this. The game takes the mark for part of the first line, \
        and cannot read UTF-16 at all. The fix saves the file as UTF-8 with no mark.",
    bad: &[Saved("saved as UTF-8 with a mark", b"\xef\xbb\xbf'z_p 0 0 0 40")],
    good: &[Route("'z_p 0 0 0 40 // łuk")],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for source in route.text_files().map(|file| file.source) {
        if let Some(encoding) = source.marked_as {
            findings.push_fixable(Place::File(source), "", || {
                say(format!(
                    "{} is saved as {} with a byte-order mark, which the game will not read",
                    source.name(),
                    encoding.name()
                ))
            });
        }
    }
}
