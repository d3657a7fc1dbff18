use super::prelude::*;
use crate::syntax::Surface;

pub(super) const RULE: Rule = Rule {
    name: "could-be-level",
    group: Group::Geometry,
    level: Severity::Note,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A level `#t` that could be a `#t_p`.",
    reason: "The game draws a `#t_p` faster, and its authors ask for one wherever it will do.",
    bad: &[Route(
        "#t 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 6",
    )],
    good: &[Route(
        "#t_prz 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 6",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (record, polygon) in
        route.polygons().filter(|(_, polygon)| polygon.surface == Surface::Opaque)
    {
        if polygon
            .corners()
            .split_first()
            .is_some_and(|(first, rest)| rest.iter().all(|corner| corner.y == first.y))
        {
            findings.push(Place::Record(record), || {
                say("this `#t` is level, and the game would draw a `#t_p` faster")
                    .help("change the tag, and drop `JAKOSC`")
            });
        }
    }
}
