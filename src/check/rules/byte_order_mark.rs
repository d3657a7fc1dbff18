use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    fixable: Fixable::Safe,
    bad: &[Saved("marked", b"\xef\xbb\xbf'z_p 0 0 0 40")],
    good: &[Route("'z_p 0 0 0 40 // łuk")],
    ..Rule::new("byte-order-mark", Group::Syntax, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for source in route.text_files().map(|file| file.source) {
        if let Some(encoding) = source.marked_as {
            findings.push_fixable(Place::File(source), "", || {
                msg!("byte-order-mark", file = source, encoding = encoding.name())
            });
        }
    }
}
