use super::prelude::*;
use crate::world::MarkerKind;

pub(super) const RULE: Rule = Rule {
    name: "section-without-start",
    group: Group::Sections,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "The end of a stop zone, horn section or no-current section that never began.",
    reason: "Markers pair up in the order in which the train meets them, whatever their order in \
        the file.",
    bad: &[Route(
        "'z_z 0 0 40000 1\n\
         'z_z 0 0 20000 0",
    )],
    good: &[Route(
        "'z_z 0 0 40000 0\n\
         'z_z 0 0 20000 1",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for marker in &route.world.sections.stray_ends {
        let MarkerKind::End(kind) = marker.kind else { continue };
        findings.push(route.at(marker.origin), || {
            say(format!("this ends a {}, but none has begun", kind.noun()))
                .help(format!("begin it earlier with `{} km x z 1`", kind.tag()))
        });
    }
}
