use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    implies: Implies::NoRecords,
    bad: &[Route("// Route 1, to be written")],
    good: &[Route("'z_p 0 0 0 40")],
    ..Rule::new("no-records", Group::Syntax, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    let parsed = &route.files.parsed;
    if parsed.items.is_empty() && !parsed.problems.iter().any(|problem| problem.kind.is_malformed())
    {
        let source = &route.files.source;
        findings.push(Place::File(source), || {
            if route.files.is_a_list() {
                return msg!("is-a-list", name = source);
            }
            let is_empty = source.bytes().trim_ascii().is_empty();
            msg!("no-records", file = source, is_empty)
        });
    }
}
