use super::prelude::*;
use crate::world::MarkerKind;

pub(super) const RULE: Rule = Rule {
    name: "nested-section",
    group: Group::Sections,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A section that begins inside another of its own kind.",
    reason: "The first end closes both, so an end is probably missing. Sections of different \
        kinds may overlap.",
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
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (marker, open) in &route.world.sections.nested_starts {
        let MarkerKind::Begin(kind) = marker.kind else { continue };
        findings.push(route.at(marker.origin), || {
            say(format!(
                "this {} begins inside the one that line {} began",
                kind.noun(),
                open.origin.line
            ))
        });
    }
}
