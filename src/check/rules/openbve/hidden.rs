use glam::DVec3;

use crate::{
    check::openbve::SINKING_M,
    check::rules::prelude::*,
    world::{
        EYE_HEIGHT_M, Face,
        shape::{self, Plane},
    },
};

pub(in crate::check::rules) const RULE: Rule = Rule {
    bad: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 1 6\n\
         #t_p 0 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    good: &[Route(
        "#t_p 0 4 -400 404 0 -400 404 20000 400 404 20000 400 404 0 0 0 0 0 0 0 0 0 0 1 1 1 25 1 6\n\
         #t_p 0 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    ..Rule::new("openbve-hidden", Group::OpenBve, Severity::Warning, check)
};

/// Each polygon is compared with so many before it.
const COMPARED: usize = 500;
/// Pieces often overlap a little, to hide the seam between them.
const SEAM_M: f64 = 0.1;

fn check(route: &Context, findings: &mut Findings) {
    let faces = &route.world.faces;
    let boxes = Vec::from_iter(faces.iter().map(|face| shape::bounds(&face.corners)));
    for (index, (face, (min, max))) in faces.iter().zip(&boxes).enumerate() {
        let is_over = |&earlier: &usize| {
            let (sunk_m, (its_min, its_max)) =
                ((index - earlier) as f64 * SINKING_M, boxes[earlier]);
            let reach = DVec3::new(SEAM_M, sunk_m + SEAM_M, SEAM_M);
            (its_min - reach).cmplt(*max).all()
                && (*min - reach).cmplt(its_max).all()
                && faces[earlier].texture != face.texture
                && covers(&faces[earlier], face, sunk_m)
        };
        if let Some(earlier) = (index.saturating_sub(COMPARED)..index).rev().find(is_over) {
            findings.push(route.at(face.origin), || {
                msg!("openbve-hidden", line = route.line(faces[earlier].origin.line))
            });
        }
    }
}

/// Whether the later face is meant to show over the earlier one, and may not once it has sunk.
fn covers(earlier: &Face, later: &Face, sunk_m: f64) -> bool {
    let Some(plane) = Plane::of(&earlier.corners) else { return false };
    let height_m = |face: &Face| {
        face.corners.iter().all(|it| it.y == face.corners[0].y).then_some(face.corners[0].y)
    };
    let is_in_the_way = match height_m(earlier).zip(height_m(later)) {
        // From below, the lower one shows, and that is the later one.
        Some((under_m, over_m)) => {
            over_m < EYE_HEIGHT_M && (0.0..sunk_m).contains(&(over_m - under_m))
        }
        None => plane.holds(&later.corners),
    };
    is_in_the_way && shape::overlap(&later.corners, &earlier.corners, &plane, SEAM_M)
}
