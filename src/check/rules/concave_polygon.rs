use super::prelude::*;
use crate::world::shape;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "#t_p 0 4 -400 400 0 0 400 2000 400 400 0 0 400 500 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    good: &[Route(
        "#t_p 0 4 -400 400 0 0 400 2000 400 400 0 0 400 -500 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    ..Rule::new("concave-polygon", Group::Geometry, Severity::Warning, check)
};

const SLACK_M: f64 = 0.01;

fn check(route: &Context, findings: &mut Findings) {
    for (face, plane) in route.not_convex_faces() {
        if !shape::is_convex(&face.corners, plane, SLACK_M)
            && !shape::crosses_itself(&face.corners, plane)
        {
            findings.push(route.at(face.origin), || msg!("concave-polygon"));
        }
    }
}
