use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "'z_jb 0 0 20000 1\n\
         'z_s 0 0 40000 0",
    )],
    good: &[Route(
        "'z_jb 0 0 20000 1\n\
         'z_jb 0 0 40000 0",
    )],
    ..Rule::new("section-without-end", Group::Sections, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for section in route.world.sections.all.iter().filter(|section| section.end.is_none()) {
        findings.push(route.at(section.start.origin), || {
            msg!("section-without-end", section = section.kind, tag = section.kind.tag())
        });
    }
}
