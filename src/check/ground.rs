//! The faces that lie below the driver's eye, seen from above: track, ground and platforms.

use arrayvec::ArrayVec;
use glam::{DVec2, Vec3Swizzles};

use crate::world::{EYE_HEIGHT_M, Face, World, shape};

/// By km, and in file order within one.
pub(super) fn faces(world: &World) -> Vec<&Face> {
    let is_ground = |face: &&Face| {
        face.corners.iter().all(|corner| corner.y < EYE_HEIGHT_M) && area_m2(face) > 0.01
    };
    let mut faces: Vec<&Face> = world.faces.iter().filter(is_ground).collect();
    if !faces.is_sorted_by(|a, b| a.km <= b.km) {
        faces.sort_by(|a, b| a.km.order(&b.km));
    }
    faces
}

fn edges(face: &Face) -> impl Iterator<Item = (DVec2, DVec2)> {
    shape::edges(&face.corners).map(|(a, b)| (a.xz(), b.xz()))
}

fn area_m2(face: &Face) -> f64 {
    let first = face.corners[0].xz();
    let fan = face.corners[1..].array_windows();
    fan.map(|[a, b]| (a.xz() - first).perp_dot(b.xz() - first)).sum::<f64>().abs() / 2.0
}

/// The minimum and maximum (X, Z).
pub(super) fn footprint(face: &Face) -> (DVec2, DVec2) {
    let (min, max) = shape::bounds(&face.corners);
    (min.xz(), max.xz())
}

/// Whether the face lies over or under a point (X, Z).
pub(crate) fn covers(face: &Face, point: DVec2) -> bool {
    let crossed = edges(face).filter(|&(a, b)| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
    });
    crossed.count() % 2 == 1
}

/// Whether `first` is clearly the broader, as a field is beside a track of any length.
pub(super) fn is_broader(first: &Face, second: &Face) -> bool {
    let breadth_m = |face: &Face| {
        let across: ArrayVec<DVec2, 5> =
            edges(face).filter_map(|(a, b)| (b - a).perp().try_normalize()).collect();
        across
            .iter()
            .map(|&way| shape::extent(&face.corners, way))
            .map(|(min, max)| max - min)
            .fold(f64::MAX, f64::min)
    };
    breadth_m(first) > 1.2 * breadth_m(second)
}
