use super::prelude::*;
use crate::world::shape;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 0 400 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    good: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    ..Rule::new("self-crossing-polygon", Group::Geometry, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    let unusual = route.not_convex_faces().iter();
    for (face, _) in unusual.filter(|(face, plane)| shape::crosses_itself(&face.corners, plane)) {
        findings.push(route.at(face.origin), || msg!("self-crossing-polygon"));
    }
}
