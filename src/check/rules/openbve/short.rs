use crate::{
    check::openbve::{LEAST_LINES, line_count},
    check::rules::prelude::*,
};

pub(in crate::check::rules) const RULE: Rule = Rule {
    bad: &[Route("'z_p 0 0 0 40")],
    good: &[Long("'z_p 0 0 0 40")],
    ..Rule::new("openbve-short", Group::OpenBve, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    let count = line_count(route.files.source.bytes());
    if count < LEAST_LINES {
        findings.push(Place::File(&route.files.source), || {
            msg!("openbve-short", count, least = LEAST_LINES)
        });
    }
}
