//! What closes a line at its ends, and must go at a seam: a wall across it, and buffer stops.

use std::ops::Range;

use crate::{
    author::Survey,
    base::{Position, UNITS_PER_METRE},
    world::{
        Face, Pose, RecordId, Sprite, TRACK_X_UNITS,
        shape::{self, Plane},
    },
};

/// They stand this near to the end, where the `obstacle` rule allows them.
const NEAR_M: f64 = 1.0;
/// The height of the wall of trees that ends a built route. Any other face with clear texels may be
/// an arch, and stays.
const TREES_M: f64 = 19.2;
/// Half a wall begins within the first, even from a loop, and reaches past the second.
const HALF_M: Range<f64> = 10.0..25.0;
/// How high a buffer stop's picture is, and how far left of the track's middle it begins.
const BUFFER_HEIGHT_M: Range<f64> = 0.5..3.0;
const BUFFER_LEFT_M: Range<f64> = 0.3..2.0;

/// The records that bar the line at a place.
pub(super) fn at(route: &Survey, end: Position) -> Vec<RecordId> {
    let (world, pose) = (route.world, route.world.path.pose(end));
    let [from, to] =
        [-NEAR_M, NEAR_M].map(|ahead_m| pose.advanced(ahead_m * UNITS_PER_METRE).eye());
    let is_wall = |face: &&Face| {
        let (min, max) = shape::bounds(&face.corners);
        let places_m =
            || face.corners.iter().map(|&it| pose.local(Pose::plan_of(it)) / UNITS_PER_METRE);
        // A built route's wall has a half on each side of the through track.
        let is_half = places_m().all(|it| it.y.abs() <= NEAR_M)
            && places_m().any(|it| it.x.abs() < HALF_M.start)
            && places_m().any(|it| it.x.abs() > HALF_M.end);
        let is_across = || {
            (min.cmple(from.max(to)) & max.cmpge(from.min(to))).all()
                && Plane::of(&face.corners)
                    .and_then(|plane| shape::segment_hit(&face.corners, &plane, from, to))
                    .is_some()
        };
        let is_trees = (max.y - min.y - TREES_M).abs() < 0.01;
        is_half && (!face.masked || max.y - min.y > TREES_M - 0.01)
            || (!face.masked || is_trees) && is_across()
    };
    let place_m = |sprite: &Sprite| pose.local(Pose::plan_of(sprite.top_left)) / UNITS_PER_METRE;
    let near = || world.sprites.iter().filter(|sprite| place_m(sprite).y.abs() <= NEAR_M);
    let on_track = near().find(|sprite| {
        BUFFER_HEIGHT_M.contains(&sprite.top_left.y)
            && BUFFER_LEFT_M.contains(&(TRACK_X_UNITS / UNITS_PER_METRE - place_m(sprite).x))
    });
    // Those of the other tracks have the same picture.
    let buffers = near().filter(|sprite| on_track.is_some_and(|own| own.texture == sprite.texture));
    world
        .faces
        .iter()
        .filter(is_wall)
        .map(|face| face.origin)
        .chain(buffers.map(|it| it.origin))
        .collect()
}
