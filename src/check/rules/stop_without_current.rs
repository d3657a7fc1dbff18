use super::prelude::*;
use crate::syntax::SectionKind;

pub(super) const RULE: Rule = Rule {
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
    ..Rule::new("stop-without-current", Group::Sections, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    let dead: Vec<_> = route.world.sections.of_kind(SectionKind::NoCurrent).collect();
    for zone in
        route.world.sections.of_kind(SectionKind::StopZone).filter(|zone| zone.end.is_some())
    {
        let next = dead.get(dead.partition_point(|section| section.end_at() <= zone.start.at));
        if let Some(section) = next.filter(|section| section.start.at < zone.end_at()) {
            findings.push(route.at(zone.start.origin), || {
                msg!("stop-without-current", line = route.line(section.start.origin.line))
            });
        }
    }
}
