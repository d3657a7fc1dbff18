//! Level polygons that ground is painted over.

use glam::{DVec3, Vec3Swizzles};

use crate::{
    check::{ground, rules::prelude::*},
    world::{
        Face,
        shape::{IN_PLANE_M, extent, overlap_from_above},
    },
};

/// Pieces often overlap a little, to hide the seam between them.
const SEAM_M: f64 = 0.5;
/// How many faces each one is compared with, at most: of nearer kms, and of its own.
const MOST_NEARER: usize = 256;
const MOST_IN_KM: usize = 64;

pub(super) fn check(route: &Context, findings: &mut Findings) {
    let faces = route.ground();
    // The indices of the nearer kms' faces that reach into this km.
    let mut reaching: Vec<usize> = Vec::new();
    let (mut previous, mut start) = (0, 0);
    for own in faces.chunk_by(|a, b| a.km == b.km) {
        let frame = route.world.path.frame(own[0].km);
        let ahead = frame.world_direction(DVec3::Z).xz();
        let begins_m =
            own.iter().map(|face| extent(&face.corners, ahead).0).fold(f64::MAX, f64::min);
        let reaches_back = begins_m < frame.eye().xz().dot(ahead) - SEAM_M;
        let from = if reaches_back {
            previous.min(start.max(MOST_NEARER) - MOST_NEARER)
        } else {
            previous
        };
        reaching.retain(|&face| face < from);
        reaching.extend(from..start);
        let kept_m = begins_m.min(frame.eye().xz().dot(ahead)) + SEAM_M;
        reaching.retain(|&face| extent(&faces[face].corners, ahead).1 > kept_m);
        reaching.drain(..reaching.len().saturating_sub(MOST_NEARER));

        let lowest_m = own.iter().map(|face| face.corners[0].y).fold(f64::MAX, f64::min);
        for (index, face) in own.iter().enumerate() {
            let later = if face.corners[0].y > lowest_m { &own[index + 1..] } else { &[] };
            let nearer = reaching.iter().map(|&face| &faces[face]);
            let mut painted_after = nearer.chain(later.iter().take(MOST_IN_KM));
            if let Some(painter) = painted_after.find(|painter| paints_over(painter, face)) {
                findings.push(route.at(face.origin), || wording(route, painter, face));
            }
        }
        (previous, start) = (start, start + own.len());
    }
}

/// Whether `painter`, which the game paints after `face`, hides what ought to show.
fn paints_over(painter: &Face, face: &Face) -> bool {
    let rise_m = face.corners[0].y - painter.corners[0].y;
    // In one plane, the later record is meant to show, unless it is the ground under an earlier track.
    let is_under = || {
        rise_m > IN_PLANE_M
            || (painter.km < face.km
                && painter.origin < face.origin
                && !ground::is_broader(face, painter))
    };
    let is_level = |it: &Face| it.corners.iter().all(|corner| corner.y == it.corners[0].y);
    let boxes_meet = || {
        let [(a_min, a_max), (b_min, b_max)] = [painter, face].map(ground::footprint);
        (a_min + SEAM_M).cmplt(b_max).all() && (b_min + SEAM_M).cmplt(a_max).all()
    };
    rise_m >= -IN_PLANE_M
        && !painter.masked
        && painter.texture != face.texture
        && boxes_meet()
        && is_level(painter)
        && is_level(face)
        && is_under()
        && overlap_from_above(&painter.corners, &face.corners, SEAM_M)
}

fn wording(route: &Context, painter: &Face, face: &Face) -> Message {
    let line = route.line(painter.origin.line);
    if painter.km == face.km {
        msg!("ground-painted-last", line)
    } else {
        msg!("nearer-ground", line)
    }
}
