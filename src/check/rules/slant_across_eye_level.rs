use super::prelude::*;
use crate::world::{EYE_HEIGHT_M, shape};

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "#t 0 4 -800 400 0 -1600 -200 0 -1600 -200 2000 -800 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 9",
    )],
    good: &[Route(
        "#t 0 4 -800 400 0 -1600 0 0 -1600 0 2000 -800 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 9",
    )],
    ..Rule::new("slant-across-eye-level", Group::Geometry, Severity::Warning, check)
};

/// About half a degree, for walls that lean only by rounding.
const UPRIGHT_SINE: f64 = 0.01;

fn check(route: &Context, findings: &mut Findings) {
    for (face, _) in route.solid_faces().filter(|(_, plane)| plane.normal.y.abs() > UPRIGHT_SINE) {
        let (min, max) = shape::bounds(&face.corners);
        if min.y < EYE_HEIGHT_M && EYE_HEIGHT_M < max.y {
            findings.push(route.at(face.origin), || msg!("slant-across-eye-level"));
        }
    }
}
