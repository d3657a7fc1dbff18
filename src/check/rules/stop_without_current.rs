use super::prelude::*;
use crate::syntax::SectionKind;

pub(super) const RULE: Rule = Rule {
    name: "stop-without-current",
    group: Group::Sections,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A stop zone that overlaps a no-current section.",
    reason: "A train that stops there has no power to start again.",
    bad: &[Route(
        "'z_jb 0 0 10000 1\n\
         'z_z 0 0 20000 1\n\
         'z_z 0 0 40000 0\n\
         'z_jb 0 0 50000 0",
    )],
    good: &[Route(
        "'z_z 0 0 20000 1\n\
         'z_z 0 0 40000 0\n\
         'z_jb 0 0 50000 1\n\
         'z_jb 0 0 60000 0",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    let dead: Vec<_> = route.world.sections.of_kind(SectionKind::NoCurrent).collect();
    for zone in
        route.world.sections.of_kind(SectionKind::StopZone).filter(|zone| zone.end.is_some())
    {
        let next = dead.get(dead.partition_point(|section| section.end_at() <= zone.start.at));
        if let Some(section) = next.filter(|section| section.start.at < zone.end_at()) {
            findings.push(route.at(zone.start.origin), || {
                say(format!(
                    "this stop zone is in the no-current section of line {}, so the train \
                     could not start again",
                    section.start.origin.line
                ))
            });
        }
    }
}
