use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "section-without-end",
    group: Group::Sections,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A stop zone, horn section or no-current section that begins and never ends.",
    reason: "A horn or a stop is then never asked for, and a train in a no-current section never \
        gets its power back.",
    bad: &[Route(
        "'z_jb 0 0 20000 1\n\
         'z_s 0 0 40000 0",
    )],
    good: &[Route(
        "'z_jb 0 0 20000 1\n\
         'z_jb 0 0 40000 0",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for section in route.world.sections.all.iter().filter(|section| section.end.is_none()) {
        findings.push(route.at(section.start.origin), || {
            say(format!("this {} never ends", section.kind.noun()))
                .help(format!("end it with `{} km x z 0`", section.kind.tag()))
        });
    }
}
