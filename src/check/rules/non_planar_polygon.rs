use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "non-planar-polygon",
    group: Group::Geometry,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A polygon whose corners are not in one plane.",
    reason: "The format's authors require it for the texture to be right. Up to 1 cm passes, for \
        rounding.",
    bad: &[Route(
        "#t 0 4 -800 400 0 -800 0 0 -800 0 2000 -700 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 9",
    )],
    good: &[Route(
        "#t 0 4 -800 400 0 -800 0 0 -800 0 2000 -799 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 9",
    )],
    check,
};

const SLACK_M: f64 = 0.01;

fn check(route: &Context, findings: &mut Findings) {
    for (face, plane) in route.solid_faces() {
        let off_m =
            face.corners.iter().map(|&corner| plane.height(corner).abs()).fold(0.0, f64::max);
        if off_m > SLACK_M {
            findings.push(route.at(face.origin), || {
                say(format!("a corner is {:.0} cm out of this polygon's plane", off_m * 100.0))
                    .help("move it, or make the polygon of triangles")
            });
        }
    }
}
