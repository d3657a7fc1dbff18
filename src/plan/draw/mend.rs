//! Rounds a polygon to whole units, and makes of it what the format allows: flat, convex, and
//! on one side of eye level unless it is upright. Only after rounding can that be told.

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::{
    author::{follow::SPARE_POINT, placed::update_far_corner},
    base::UNITS_PER_METRE,
    check::facing::{shows_only_its_back, side_from},
    syntax::{Polygon, Surface},
    world::{
        Pose,
        shape::{self, Plane},
    },
};

/// Just under what `validate` lets pass.
const SLACK_UNITS: f64 = 1.8;
const UPRIGHT_SINE: f64 = 0.009;
/// A face that is edge-on from its cell's start, or behind it, is turned to a driver this far back.
const LOOK_BACK_UNITS: f64 = 10.0 * UNITS_PER_METRE;

type Corners = ArrayVec<DVec3, 5>;

/// Whether the corners go clockwise for a driver in a pose. None if they have no area.
pub(super) fn faces_driver(points: &[DVec3], driver: Pose) -> Option<bool> {
    let seen: Corners = points.iter().map(|&point| Pose::START.world_point(point)).collect();
    let plane = Plane::of(&seen)?;
    let heights_m = [0.0, -LOOK_BACK_UNITS].map(|z| plane.height(driver.advanced(z).eye()));
    let is_ahead = seen.iter().any(|&point| driver.ahead(Pose::plan_of(point)) > UNITS_PER_METRE);
    Some(heights_m[usize::from(heights_m[0].abs() <= 0.1 || !is_ahead)] > 0.0)
}

/// Where a polygon is seen from. Poses are in the frame of its km.
pub(super) struct Approach<'a> {
    /// The place where its cell begins, and the pose there.
    pub cell: (f64, Pose),
    /// Whether the line is straight for some way before it.
    pub is_straight: bool,
    pub pose: &'a dyn Fn(f64) -> Pose,
}

impl Approach<'_> {
    /// A face that is nearly edge-on may show its front at its cell's start and nowhere else.
    fn misses(&self, corners: &[DVec3]) -> bool {
        let seen: Corners = corners.iter().map(|&point| Pose::START.world_point(point)).collect();
        let least_sine = if self.is_straight { UPRIGHT_SINE } else { 0.0 };
        let plane = Plane::of(&seen).filter(|it| (least_sine..1.0).contains(&it.normal.y.abs()));
        plane.is_some_and(|plane| {
            side_from(&seen, &plane, Pose::START) != Some(true) && {
                let centre = Pose::plan_of(shape::centre(&seen));
                let closer =
                    |at_m: f64, _| at_m + 0.6 * (self.pose)(at_m).ahead(centre) / UNITS_PER_METRE;
                let at_m = (0..12).fold(self.cell.0, closer);
                // The rule may place it a little differently.
                [-40.0, -4.0, 4.0, 40.0].into_iter().map(|it| at_m + it).any(|at_m| {
                    shows_only_its_back(&seen, &plane, |before_m| (self.pose)(at_m - before_m))
                })
            }
        })
    }
}

/// Calls `keep` with the polygon or its pieces.
pub(super) fn mend(
    mut polygon: Box<Polygon>,
    approach: &Approach,
    keep: &mut dyn FnMut(Box<Polygon>),
) {
    let anchor = polygon.anchor_point().unwrap_or_default().round();
    let first_edge = (polygon.points[1] - polygon.points[0]).normalize_or_zero();
    let mut pieces = Vec::new();
    split(polygon.corners(), &mut pieces);
    let is_cut = pieces.len() > 1;
    for mut corners in pieces.iter().cloned() {
        if is_cut && faces_driver(&corners, approach.cell.1) == Some(false) {
            corners.reverse();
        }
        if approach.misses(&corners) {
            corners.reverse();
        }
        // The first three corners give the texture its directions, so a piece begins along the whole's first edge.
        let fit = |first: usize| {
            let three = [0, 1, 2].map(|step| corners[(first + step) % corners.len()]);
            let along = (three[1] - three[0]).normalize().dot(first_edge).abs();
            (area_units(&three) > 0.0, if is_cut { (along * 1e3) as u32 } else { 0 })
        };
        let first = (0..corners.len()).rev().max_by_key(|&first| fit(first)).unwrap_or(0);
        corners.rotate_left(first);
        let index = corners.iter().position(|&it| it == anchor).unwrap_or(SPARE_POINT - 1);
        polygon.points =
            std::array::from_fn(|index| corners.get(index).copied().unwrap_or_default());
        (polygon.points[index], polygon.anchor) = (anchor, index as i64 + 1);
        polygon.corner_count = corners.len() as i64;
        update_far_corner(&mut polygon);
        if !is_cut {
            return keep(levelled(polygon));
        }
        keep(levelled(polygon.clone()));
    }
}

fn levelled(mut polygon: Box<Polygon>) -> Box<Polygon> {
    if polygon.surface == Surface::Opaque && is_level(polygon.corners()) {
        (polygon.surface, polygon.quality) = (Surface::Level, None);
    }
    polygon
}

fn is_level(corners: &[DVec3]) -> bool {
    corners.iter().all(|corner| corner.y == corners[0].y)
}

/// Twice that of the triangle of the first three.
fn area_units(corners: &[DVec3]) -> f64 {
    (corners[1] - corners[0]).cross(corners[2] - corners[0]).length()
}

fn split(outline: &[DVec3], pieces: &mut Vec<Corners>) {
    let mut corners = Corners::new();
    for corner in outline.iter().map(|it| it.round()) {
        if corners.iter().all(|other| other.distance_squared(corner) > 2.0) {
            corners.push(corner);
        }
    }
    let Some(plane) = Plane::of(&corners) else { return };
    let is_sound = corners.iter().all(|&it| plane.height(it).abs() <= SLACK_UNITS)
        && shape::is_convex(&corners, &plane, 0.0);
    if corners.len() > 3 && !is_sound {
        let triangles = shape::triangles(&corners, &plane);
        return triangles.iter().for_each(|it| split(&it.map(|index| corners[index]), pieces));
    }
    let (min, max) = shape::bounds(&corners);
    if plane.normal.y.abs() <= UPRIGHT_SINE || min.y >= 0.0 || max.y <= 0.0 {
        return pieces.push(corners);
    }
    if corners.len() == 5 {
        return [&corners[..3], &[corners[0], corners[2], corners[3], corners[4]]]
            .iter()
            .for_each(|it| split(it, pieces));
    }
    for sign in [1.0, -1.0] {
        split(&shape::clip(&corners, |point| sign * point.y), pieces);
    }
}
