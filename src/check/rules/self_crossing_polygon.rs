use super::prelude::*;
use crate::world::shape;

pub(super) const RULE: Rule = Rule {
    name: "self-crossing-polygon",
    group: Group::Geometry,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A polygon whose edges cross.",
    reason: "Two of its corners are swapped.",
    bad: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 0 400 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    good: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    let unusual = route.not_convex_faces().iter();
    for (face, _) in unusual.filter(|(face, plane)| shape::crosses_itself(&face.corners, plane)) {
        findings.push(route.at(face.origin), || {
            say("the edges of this polygon cross").help("list the corners clockwise")
        });
    }
}
