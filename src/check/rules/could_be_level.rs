use super::prelude::*;
use crate::syntax::Surface;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "#t 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 6",
    )],
    good: &[Route(
        "#t_prz 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 6",
    )],
    ..Rule::new("could-be-level", Group::Geometry, Severity::Note, check)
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
            findings.push(Place::Record(record), || msg!("could-be-level"));
        }
    }
}
