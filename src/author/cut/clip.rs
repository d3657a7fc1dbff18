//! Cutting a polygon by upright planes, with its texture left where it was.
//!
//! A texture's direction is that of its polygon's first edge. So each piece must begin with an edge
//! parallel to the old first one, and a piece that has none is split along such a line.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::{
    author::follow::SPARE_POINT,
    author::placed::update_far_corner,
    syntax::Polygon,
    world::{Pose, shape, texture_directions},
};

const MOST_CORNERS: usize = 5;
/// The tolerance for merging two corners, and for taking two edges as parallel.
const SAME_UNITS: f64 = 1e-6;

/// [`shape::clip`], with a corner that is all but on the cut taken to be on it.
pub(super) fn clip(outline: &[DVec3], distance: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    shape::clip(outline, |at| Some(distance(at)).filter(|it| it.abs() > SAME_UNITS).unwrap_or(0.0))
}

/// Polygons that cover `outline`, a part of `whole`, and show the same texels there. `place` takes
/// their points to whole units in the frame that they are written in.
pub(super) fn cover(
    whole: &Polygon,
    outline: Vec<DVec3>,
    place: &impl Fn(DVec3) -> DVec3,
) -> Vec<Polygon> {
    let (along, across) = texture_directions(whole.corners());
    let (mut waiting, mut pieces) = (vec![outline], Vec::new());
    while let Some(outline) = waiting.pop() {
        if outline.len() < 3 {
            continue;
        }
        let edges = || shape::edges(&outline).map(|(a, b)| b - a).enumerate();
        let parallel = edges().filter(|(_, edge)| edge.dot(across).abs() <= 100.0 * SAME_UNITS);
        let longest = parallel.max_by(|a, b| {
            // Where the lengths are alike, the edge that runs the old way needs no mirroring.
            let merit = |edge: DVec3| edge.dot(along).max(-0.5 * edge.dot(along));
            merit(a.1).total_cmp(&merit(b.1))
        });
        match longest {
            Some((first, edge)) if outline.len() <= MOST_CORNERS => {
                let corners = outline.iter().cycle().skip(first).take(outline.len());
                pieces.extend(piece(
                    whole,
                    corners.map(|&it| place(it)).collect(),
                    edge.dot(along) < 0.0,
                    place,
                ));
            }
            _ => {
                let mut offsets: Vec<f64> =
                    outline.iter().map(|corner| corner.dot(across)).collect();
                offsets.sort_by(f64::total_cmp);
                let inner = offsets[0] + 0.01..offsets[offsets.len() - 1] - 0.01;
                offsets.retain(|offset| inner.contains(offset));
                let Some(&middle) = offsets.get(offsets.len() / 2) else { continue };
                waiting.extend(
                    [1.0, -1.0].map(|sign| clip(&outline, |it| sign * (it.dot(across) - middle))),
                );
            }
        }
    }
    pieces
}

/// None if rounding has left it no area. `is_reversed` if its first edge runs against the old one.
fn piece(
    whole: &Polygon,
    mut corners: Vec<DVec3>,
    is_reversed: bool,
    place: &impl Fn(DVec3) -> DVec3,
) -> Option<Polygon> {
    let is_bent = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - b) != DVec3::ZERO;
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    while corners.len() >= 3 && !is_bent([corners[0], corners[1], corners[2]]) {
        corners.remove(1);
    }
    if corners.len() < 3 {
        return None;
    }
    let (mut piece, sign) = (whole.clone(), if is_reversed { -1.0 } else { 1.0 });
    piece.points = std::array::from_fn(|index| corners.get(index).copied().unwrap_or_default());
    (piece.corner_count, piece.scale_u, piece.scale_v) =
        (corners.len() as i64, sign * whole.scale_u, sign * whole.scale_v);
    let anchor = place(whole.anchor_point()?);
    let index = corners.iter().position(|&corner| corner == anchor).unwrap_or(SPARE_POINT - 1);
    (piece.points[index], piece.anchor) = (anchor, index as i64 + 1);
    update_far_corner(&mut piece);
    Some(piece)
}

/// Takes points from one frame to another.
#[derive(Clone, Copy)]
pub(super) struct Reframe {
    pub from: Pose,
    pub to: Pose,
}

impl Reframe {
    pub fn is_turned(self) -> bool {
        self.from.heading_rad() != self.to.heading_rad()
    }

    /// A turned point is rounded to whole units. A shifted one keeps any decimals that it has.
    pub fn plan_point(self, point: DVec2) -> DVec2 {
        let moved = self.to.local(self.from.plan_point(point));
        if self.is_turned() { moved.round() } else { point + (moved - point).round() }
    }

    pub fn point(self, point: DVec3) -> DVec3 {
        let plan = self.plan_point(point.xz());
        DVec3::new(plan.x, point.y, plan.y)
    }
}
