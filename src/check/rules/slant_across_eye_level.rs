use super::prelude::*;
use crate::world::{EYE_HEIGHT_M, shape};

pub(super) const RULE: Rule = Rule {
    name: "slant-across-eye-level",
    group: Group::Geometry,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A slanted polygon that reaches both above and below the driver's eye.",
    reason: "The format's authors forbid a polygon that is not vertical to cross the y axis, \
        which we read as spanning y = 0.",
    bad: &[Route(
        "#t 0 4 -800 400 0 -1600 -200 0 -1600 -200 2000 -800 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 9",
    )],
    good: &[Route(
        "#t 0 4 -800 400 0 -1600 0 0 -1600 0 2000 -800 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 9",
    )],
    check,
};

/// About half a degree, for walls that lean only by rounding.
const UPRIGHT_SINE: f64 = 0.01;

fn check(route: &Context, findings: &mut Findings) {
    for (face, _) in route.solid_faces().filter(|(_, plane)| plane.normal.y.abs() > UPRIGHT_SINE) {
        let (min, max) = shape::bounds(&face.corners);
        if min.y < EYE_HEIGHT_M && EYE_HEIGHT_M < max.y {
            findings.push(route.at(face.origin), || {
                say("this polygon is slanted and spans the driver's eye level")
                    .help("split it in two at y = 0")
            });
        }
    }
}
