use super::prelude::*;
use crate::world::shape::Plane;

pub(super) const RULE: Rule = Rule {
    name: "degenerate-polygon",
    group: Group::Geometry,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A polygon with no area, or whose first three corners are on one line.",
    reason: "The first cannot be seen. The second has no texture directions, since they come from \
        those three corners.",
    bad: &[Route("#t_p 0 3 0 400 0 0 400 1000 0 400 2000 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 9")],
    good: &[Route("#t_p 0 3 0 400 0 0 400 1000 1 400 2000 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 9")],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (face, plane) in route.faces() {
        if plane.is_none() {
            findings.push(route.at(face.origin), || {
                say("this polygon has no area: its corners are all on one line")
            });
        } else if Plane::of(&face.corners[..3]).is_none() {
            findings.push(route.at(face.origin), || {
                say("the first three corners are on one line, so the texture has no direction")
                    .help("begin the polygon at another corner, or drop the one that is not needed")
            });
        }
    }
}
