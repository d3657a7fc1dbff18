use super::prelude::*;
use crate::world::MarkerKind;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "'z_s 0 0 10000 1\n\
         'z_s 0 0 20000 1\n\
         'z_s 0 0 40000 0",
    )],
    good: &[Route(
        "'z_s 0 0 10000 1\n\
         'z_z 0 0 20000 1\n\
         'z_z 0 0 40000 0\n\
         'z_s 0 0 50000 0",
    )],
    ..Rule::new("nested-section", Group::Sections, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (marker, open) in &route.world.sections.nested_starts {
        let MarkerKind::Begin(kind) = marker.kind else { continue };
        findings.push(route.at(marker.origin), || {
            msg!("nested-section", section = kind, line = route.line(open.origin.line))
        });
    }
}
