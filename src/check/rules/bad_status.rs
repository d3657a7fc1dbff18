use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    implies: Implies::IgnoresRecord,
    bad: &[Route(
        "'z_z 0 0 20000 1\n\
         'z_z 0 0 40000 2",
    )],
    good: &[Route(
        "'z_z 0 0 20000 1\n\
         'z_z 0 0 40000 0",
    )],
    ..Rule::new("bad-status", Group::Sections, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for record in route.records() {
        if let Body::Section { status: status @ (..0 | 2..), kind, .. } = record.body {
            findings.push(Place::Field(record, field::STATUS), || {
                msg!("bad-status", section = kind, status)
            });
        }
    }
}
