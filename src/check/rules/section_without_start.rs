use super::prelude::*;
use crate::world::MarkerKind;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "'z_z 0 0 40000 1\n\
         'z_z 0 0 20000 0",
    )],
    good: &[Route(
        "'z_z 0 0 40000 0\n\
         'z_z 0 0 20000 1",
    )],
    ..Rule::new("section-without-start", Group::Sections, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for marker in &route.world.sections.stray_ends {
        let MarkerKind::End(kind) = marker.kind else { continue };
        findings.push(route.at(marker.origin), || {
            msg!("section-without-start", section = kind, tag = kind.tag())
        });
    }
}
