//! Which faces lie in one plane.
//!
//! A sign and its wall are coplanar only to within rounding. Giving both the same plane makes their
//! depths bit-identical, so the later one wins at every pixel from any viewpoint.

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::index::{PlanIndex, SearchBudget};
use crate::world::{
    World,
    shape::{self, IN_PLANE_M, Plane},
};

const UNNUMBERED: u32 = u32::MAX;

/// A face, or a part of one, that is flat and convex.
pub(crate) struct FlatPart {
    /// Its face's index in the world.
    pub face: u32,
    pub corners: ArrayVec<DVec3, 5>,
    /// The same for all parts with one `plane_number`, so its normal may point either way.
    pub plane: Plane,
    pub plane_number: u32,
}

impl FlatPart {
    /// Its extent on the plan, grown by `margin_m`.
    pub(super) fn footprint(&self, margin_m: f64) -> (DVec2, DVec2) {
        let (min, max) = shape::bounds(&self.corners);
        (min.xz() - margin_m, max.xz() + margin_m)
    }
}

/// In file order. A face with no area has no part.
pub(crate) fn flat_parts(world: &World) -> Vec<FlatPart> {
    let mut parts = Vec::with_capacity(world.faces.len());
    let mut levels = FxHashMap::default();
    for (face, placed) in (0..).zip(&world.faces) {
        for (corners, mut plane) in shape::convex_parts(&placed.corners) {
            let mut plane_number = UNNUMBERED;
            // Rotating a frame leaves heights exact, so horizontal faces can be grouped by height
            // alone.
            if corners.iter().all(|corner| corner.y == corners[0].y) {
                plane = Plane { point: DVec3::Y * corners[0].y, normal: DVec3::Y };
                plane_number = *levels.entry(corners[0].y.to_bits()).or_insert(parts.len() as u32);
            }
            parts.push(FlatPart { face, corners, plane, plane_number });
        }
    }
    share_planes(&mut parts);
    parts
}

/// Flood-fills each part's plane to the coplanar parts connected to it.
fn share_planes(parts: &mut [FlatPart]) {
    let tilted: Vec<usize> =
        (0..parts.len()).filter(|&part| parts[part].plane_number == UNNUMBERED).collect();
    let index = PlanIndex::new(tilted.len(), tilted.iter().map(|&part| parts[part].footprint(0.0)));
    // Largest first, since a plane fitted to a small face is too imprecise for a large one.
    let size = |part: usize| {
        shape::edges(&parts[part].corners).map(|(a, b)| a.distance(b)).sum::<f64>() as u64
    };
    let mut seeds: Vec<(u64, usize)> = tilted.iter().map(|&part| (!size(part), part)).collect();
    seeds.sort_unstable();

    let (mut budget, mut stack, mut reached) = (SearchBudget::new(), Vec::new(), Vec::new());
    for (_, seed) in seeds {
        if parts[seed].plane_number != UNNUMBERED {
            continue;
        }
        let plane = parts[seed].plane;
        parts[seed].plane_number = seed as u32;
        reached.push(seed);
        while let Some(member) = reached.pop() {
            budget.begin_search();
            let (min, max) = parts[member].footprint(IN_PLANE_M);
            index.visit((min, max), &mut stack, |found| {
                let other = &mut parts[tilted[found]];
                let parallel = || other.plane.normal.dot(plane.normal).abs() > 0.999;
                if other.plane_number == UNNUMBERED && parallel() && plane.holds(&other.corners) {
                    (other.plane, other.plane_number) = (plane, seed as u32);
                    // A part inside the current search box has no new neighbours, so it is not
                    // queued.
                    let (its_min, its_max) = other.footprint(0.0);
                    if !(its_min.cmpge(min) & its_max.cmple(max)).all() {
                        reached.push(tilted[found]);
                    }
                }
                budget.spend()
            });
        }
    }
}
