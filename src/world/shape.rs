//! Plain geometry of polygons with three to five corners, in world space.

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec3Swizzles};
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use crate::base::UNITS_PER_METRE;

/// The coplanarity tolerance. It covers the rounding of whole-number coordinates on a slanted wall,
/// but stays under one unit, which would be a deliberate offset.
pub(crate) const IN_PLANE_M: f64 = 0.9 / UNITS_PER_METRE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub point: DVec3,
    /// A unit vector towards the side from which the corners run clockwise.
    pub normal: DVec3,
}

impl Plane {
    /// The plane of the largest triangle among the corners; none if they are all on one line.
    pub fn of(corners: &[DVec3]) -> Option<Self> {
        let mut largest = DVec3::ZERO;
        let mut total = DVec3::ZERO;
        for (index, &second) in corners.iter().enumerate().skip(1) {
            for (gap, &third) in corners[index + 1..].iter().enumerate() {
                let area = (third - corners[0]).cross(second - corners[0]);
                largest =
                    if area.length_squared() > largest.length_squared() { area } else { largest };
                total += if gap == 0 { area } else { DVec3::ZERO };
            }
        }
        // An area under a hundredth of a square unit is rounding error from rotating collinear
        // points.
        let size = largest.length();
        (size > 0.01 / UNITS_PER_METRE.powi(2)).then(|| Self {
            point: corners[0],
            normal: largest / size.copysign(largest.dot(total)),
        })
    }

    /// The signed distance of a point in front of the plane.
    pub fn height(&self, point: DVec3) -> f64 {
        (point - self.point).dot(self.normal)
    }

    pub fn holds(&self, points: &[DVec3]) -> bool {
        points.iter().all(|&point| self.height(point).abs() <= IN_PLANE_M)
    }

    /// Where the segment from `a` to `b` goes through the plane.
    pub fn crossing(&self, a: DVec3, b: DVec3) -> Option<DVec3> {
        crossing(a, b, self.height(a), self.height(b))
    }

    /// How far `point` is on the inner side of the clockwise edge from `a` to `b`, times its length.
    pub fn inside_edge(&self, a: DVec3, b: DVec3, point: DVec3) -> f64 {
        (point - a).cross(b - a).dot(self.normal)
    }
}

/// Each corner with the one after it.
pub(crate) fn edges(corners: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> + Clone {
    (0..corners.len()).map(|index| (corners[index], *corners.get(index + 1).unwrap_or(&corners[0])))
}

pub(crate) fn centre(corners: &[DVec3]) -> DVec3 {
    corners.iter().sum::<DVec3>() / corners.len() as f64
}

/// The lowest and the highest of each coordinate.
pub(crate) fn bounds(corners: &[DVec3]) -> (DVec3, DVec3) {
    corners
        .iter()
        .fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(min, max), &c| (min.min(c), max.max(c)))
}

/// A spatial index of `count` boxes on the plan, each given as its minimum and maximum.
pub(crate) fn index_of(
    count: usize,
    node_size: usize,
    boxes: impl Iterator<Item = (DVec2, DVec2)>,
) -> StaticAABB2DIndex<f64> {
    let mut builder = StaticAABB2DIndexBuilder::new_with_node_size(count, node_size);
    boxes.for_each(|(min, max)| _ = builder.add(min.x, min.y, max.x, max.y));
    builder.build().expect("there are `count` boxes, all finite")
}

/// Whether no corner is more than `slack_m` outside any edge.
pub(crate) fn is_convex(corners: &[DVec3], plane: &Plane, slack_m: f64) -> bool {
    edges(corners).all(|(a, b)| {
        let inward = (b - a).cross(plane.normal);
        let least = corners.iter().map(|&corner| (corner - a).dot(inward)).fold(0.0, f64::min);
        least * least <= slack_m * slack_m * inward.length_squared()
    })
}

/// Whether two edges that are not neighbours cross.
pub(crate) fn crosses_itself(corners: &[DVec3], plane: &Plane) -> bool {
    let splits = |(a, b): (DVec3, DVec3), (c, d): (DVec3, DVec3)| {
        let (first, second) = (plane.inside_edge(a, b, c), plane.inside_edge(a, b, d));
        first * second < 0.0 && first.abs().min(second.abs()) > 1e-9
    };
    edges(corners).any(|one| edges(corners).any(|other| splits(one, other) && splits(other, one)))
}

/// Triangulates the polygon, as corner indices with the same winding. Degenerate triangles are
/// dropped.
///
/// Any simple polygon of up to five corners is a fan from one of them, concave or not.
pub(crate) fn triangles(corners: &[DVec3], plane: &Plane) -> ArrayVec<[usize; 3], 3> {
    let count = corners.len();
    let fan = |apex: usize| {
        (1..count - 1).map(move |step| [apex, (apex + step) % count, (apex + step + 1) % count])
    };
    let area = |&[a, b, c]: &[usize; 3]| plane.inside_edge(corners[a], corners[b], corners[c]);
    let apex = (0..count).find(|&apex| fan(apex).all(|triangle| area(&triangle) >= -1e-9));
    fan(apex.unwrap_or(0)).filter(|triangle| area(triangle).abs() > 1e-9).collect()
}

/// Where the segment from `a` to `b` goes through the polygon.
pub(crate) fn segment_hit(corners: &[DVec3], plane: &Plane, a: DVec3, b: DVec3) -> Option<DVec3> {
    plane.crossing(a, b).filter(|&point| {
        triangles(corners, plane).iter().any(|triangle| {
            edges(&triangle.map(|index| corners[index]))
                .all(|(a, b)| plane.inside_edge(a, b, point) >= 0.0)
        })
    })
}

/// Parts of a face that are each flat and convex: the face itself, or else its triangles.
pub(crate) fn convex_parts(corners: &[DVec3]) -> ArrayVec<(ArrayVec<DVec3, 5>, Plane), 3> {
    let Some(plane) = Plane::of(corners) else { return ArrayVec::new() };
    if plane.holds(corners) && is_convex(corners, &plane, 1e-7) {
        return [(corners.iter().copied().collect(), plane)].into_iter().collect();
    }
    let parts =
        triangles(corners, &plane).into_iter().map(|triangle| triangle.map(|index| corners[index]));
    parts.filter_map(|part| Some((part.into_iter().collect(), Plane::of(&part)?))).collect()
}

/// The part of a convex outline in which `height` is not negative.
pub(crate) fn clip(outline: &[DVec3], height: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (a, b) in edges(outline) {
        let (from, to) = (height(a), height(b));
        kept.extend((from >= 0.0).then_some(a));
        kept.extend(crossing(a, b, from, to).filter(|_| from * to < 0.0));
    }
    kept
}

/// Where a height that runs from `from` at `a` to `to` at `b` is zero.
fn crossing(a: DVec3, b: DVec3, from: f64, to: f64) -> Option<DVec3> {
    (from * to <= 0.0 && (from - to).abs() > 1e-9).then(|| a.lerp(b, from / (from - to)))
}

/// Whether two convex polygons in one plane overlap by `slack_m` or more.
pub(crate) fn overlap(a: &[DVec3], b: &[DVec3], plane: &Plane, slack_m: f64) -> bool {
    // A separating-axis test, on squared lengths to avoid roots in a hot loop.
    let apart = |a: &[DVec3], b: &[DVec3]| {
        let turn: DVec3 =
            a[1..].windows(2).map(|pair| (pair[0] - a[0]).cross(pair[1] - a[0])).sum();
        let inwards = plane.normal * -turn.dot(plane.normal).signum();
        edges(a).any(|(point, next)| {
            let across = (next - point).cross(inwards);
            let depth = b.iter().map(|&corner| across.dot(corner - point)).fold(0.0, f64::max);
            depth * depth < slack_m * slack_m * across.length_squared()
        })
    };
    !apart(a, b) && !apart(b, a)
}

/// The same for any two polygons, seen from above. A concave one may count as its convex hull.
pub(crate) fn overlap_from_above(first: &[DVec3], second: &[DVec3], slack_m: f64) -> bool {
    let sides = edges(first).chain(edges(second)).map(|(a, b)| (b - a).xz());
    sides.filter_map(DVec2::try_normalize).all(|along| {
        let [(a_min, a_max), (b_min, b_max)] = [first, second].map(|it| extent(it, along.perp()));
        a_max - b_min > slack_m && b_max - a_min > slack_m
    })
}

/// The least and the greatest distance of the corners along a direction (X, Z).
pub(crate) fn extent(corners: &[DVec3], direction: DVec2) -> (f64, f64) {
    let distances = corners.iter().map(|corner| corner.xz().dot(direction));
    distances.fold((f64::MAX, f64::MIN), |(min, max), at| (min.min(at), max.max(at)))
}
