use super::prelude::*;
use crate::world::shape::Plane;

pub(super) const RULE: Rule = Rule {
    bad: &[Route("#t_p 0 3 0 400 0 0 400 1000 0 400 2000 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 9")],
    good: &[Route("#t_p 0 3 0 400 0 0 400 1000 1 400 2000 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 9")],
    ..Rule::new("degenerate-polygon", Group::Geometry, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (face, plane) in route.faces() {
        if plane.is_none() {
            findings.push(route.at(face.origin), || msg!("no-area"));
        } else if Plane::of(&face.corners[..3]).is_none() {
            findings.push(route.at(face.origin), || msg!("no-texture-direction"));
        }
    }
}
