use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "bad-status",
    group: Group::Sections,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::IgnoresRecord,
    summary: "A section marker whose status is neither 1 nor 0.",
    reason: "1 begins a section and 0 ends it. We ignore a marker with any other value.",
    bad: &[Route(
        "'z_z 0 0 20000 1\n\
         'z_z 0 0 40000 2",
    )],
    good: &[Route(
        "'z_z 0 0 20000 1\n\
         'z_z 0 0 40000 0",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for record in route.records() {
        if let Body::Section { status: status @ (..0 | 2..), kind, .. } = record.body {
            findings.push(Place::Field(record, field::STATUS), || {
                say(format!(
                    "`status` must be 1 to begin a {} or 0 to end it, not {status}",
                    kind.noun()
                ))
            });
        }
    }
}
