use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "#t 0 4 -800 400 0 -800 0 0 -800 0 2000 -700 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 9",
    )],
    good: &[Route(
        "#t 0 4 -800 400 0 -800 0 0 -800 0 2000 -799 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 9",
    )],
    ..Rule::new("non-planar-polygon", Group::Geometry, Severity::Warning, check)
};

const SLACK_M: f64 = 0.01;

fn check(route: &Context, findings: &mut Findings) {
    for (face, plane) in route.solid_faces() {
        let off_m =
            face.corners.iter().map(|&corner| plane.height(corner).abs()).fold(0.0, f64::max);
        if off_m > SLACK_M {
            findings.push(route.at(face.origin), || {
                msg!("non-planar-polygon", off_cm = fixed(off_m * 100.0, 0))
            });
        }
    }
}
