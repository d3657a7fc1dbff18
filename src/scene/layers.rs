//! Coplanar overlaps pulled apart, for viewers whose depth buffers would flicker on them.
//!
//! A face is lifted one step above the highest face that it covers. Pieces of track that each
//! overlap the last would climb without end that way, so at a ceiling a face is not lifted over
//! another but cut out of it.

use glam::DVec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    index::{PlanIndex, SearchBudget},
    planes::FlatPart,
};
use crate::world::{
    World,
    shape::{self, IN_PLANE_M, Plane},
};

/// A 24-bit depth buffer with a near limit of 0.5 m resolves this on the ground to the horizon, and
/// on a wall seen square on to about 130 m.
pub(crate) const STEP_M: f64 = 0.002;
const OPAQUE_CEILING: u8 = 8;
/// What shows through a masked face cannot be cut away, so it has a few steps more.
const MASKED_CEILING: u8 = 12;
/// Faces that overlap by less than this only touch.
const TOUCHING_M: f64 = 1e-4;
/// A face that is in this many pieces is cut no further.
const MOST_PIECES: usize = 64;
/// How many faces one thread searches round at a time. It is fixed, so that any thread count gives one result.
const BATCH: usize = 1024;

type Piece = Vec<DVec3>;

pub(crate) struct Layers {
    steps: Vec<u8>,
    /// Whether it covers or is covered, and so must lie exactly in the shared plane.
    overlaps: Vec<bool>,
    cut: FxHashMap<usize, Vec<Piece>>,
}

impl Layers {
    pub fn new(world: &World, parts: &[FlatPart]) -> Self {
        let mut layers = Self {
            steps: vec![0; parts.len()],
            overlaps: vec![false; parts.len()],
            cut: FxHashMap::default(),
        };
        let mut numbers: Vec<usize> = (0..parts.len()).collect();
        numbers.sort_by_key(|&part| parts[part].plane_number);
        let planes = numbers.chunk_by(|&a, &b| parts[a].plane_number == parts[b].plane_number);
        for sharing in planes.filter(|sharing| sharing.len() > 1) {
            let footprints = sharing.iter().map(|&part| parts[part].footprint(0.0));
            let search =
                Search { parts, sharing, index: PlanIndex::new(sharing.len(), footprints) };
            // A few batches at a time, so that faces piled on one spot do not fill the memory.
            for wave in sharing.chunks(16 * BATCH) {
                let found: Vec<_> =
                    wave.par_chunks(BATCH).map(|batch| search.overlaps(batch)).collect();
                for pairs in found.iter().flat_map(|pairs| pairs.chunk_by(|a, b| a.0 == b.0)) {
                    let number = pairs[0].0;
                    let masked = world.faces[parts[number].face as usize].masked;
                    layers.stack(parts, number, pairs.iter().map(|&(_, under)| under), masked);
                }
            }
        }
        layers
    }

    fn stack(
        &mut self,
        parts: &[FlatPart],
        number: usize,
        covered: impl Iterator<Item = usize> + Clone,
        masked: bool,
    ) {
        let taken = || covered.clone().map(|under| self.steps[under]);
        let Some(above) = taken().max().map(|highest| highest + 1) else { return };
        let step = match masked {
            true if above <= MASKED_CEILING => above,
            true => (0..=MASKED_CEILING)
                .rev()
                .find(|step| taken().all(|other| other != *step))
                .unwrap_or(MASKED_CEILING),
            false => above.min(OPAQUE_CEILING),
        };
        self.steps[number] = step;
        self.overlaps[number] = true;
        for under in covered {
            self.overlaps[under] = true;
            if !masked && self.steps[under] >= step {
                let pieces =
                    self.cut.entry(under).or_insert_with(|| vec![parts[under].corners.to_vec()]);
                if pieces.len() < MOST_PIECES {
                    *pieces = pieces
                        .drain(..)
                        .flat_map(|piece| subtract(piece, &parts[number]))
                        .collect();
                }
            }
        }
    }

    /// Calls `emit` with each convex piece of a part that is left, lifted towards `viewer`.
    pub fn pieces(
        &self,
        number: usize,
        part: &FlatPart,
        viewer: impl FnOnce() -> DVec3,
        mut emit: impl FnMut(&[DVec3]),
    ) {
        if !self.overlaps[number] {
            return emit(&part.corners);
        }
        let height_m = match self.steps[number] {
            0 => 0.0,
            steps => (STEP_M * f64::from(steps)).copysign(part.plane.height(viewer())),
        };
        let lift =
            |&corner: &DVec3| corner + part.plane.normal * (height_m - part.plane.height(corner));
        match self.cut.get(&number) {
            Some(pieces) => {
                pieces.iter().for_each(|piece| emit(&piece.iter().map(lift).collect::<Piece>()))
            }
            None => emit(&part.corners.iter().map(lift).collect::<arrayvec::ArrayVec<_, 5>>()),
        }
    }
}

/// Over the parts that share one plane.
struct Search<'a> {
    parts: &'a [FlatPart],
    sharing: &'a [usize],
    index: PlanIndex,
}

impl Search<'_> {
    /// Each of these parts, paired with each earlier one that it covers.
    fn overlaps(&self, numbers: &[usize]) -> Vec<(usize, usize)> {
        let (mut budget, mut stack, mut pairs) = (SearchBudget::new(), Vec::new(), Vec::new());
        for &number in numbers {
            let part = &self.parts[number];
            let margin_m =
                if part.plane.normal == DVec3::Y { -TOUCHING_M / 2.0 } else { IN_PLANE_M };
            budget.begin_search();
            self.index.visit(part.footprint(margin_m), &mut stack, |found| {
                let other = &self.parts[self.sharing[found]];
                if other.face < part.face && overlap(&other.corners, &part.corners, &part.plane) {
                    pairs.push((number, self.sharing[found]));
                }
                budget.spend()
            });
        }
        pairs
    }
}

/// Each edge of a convex polygon, as the upright plane that has the polygon in front of it.
fn fences(corners: &[DVec3], plane: &Plane) -> impl Iterator<Item = Plane> {
    let centre = shape::centre(corners);
    shape::edges(corners).filter_map(move |(point, next)| {
        let across = (next - point).cross(plane.normal).try_normalize()?;
        Some(Plane { point, normal: across * across.dot(centre - point).signum() })
    })
}

fn overlap(a: &[DVec3], b: &[DVec3], plane: &Plane) -> bool {
    // As with `fences`, but squared: this is the inner loop of a conversion, and roots are slow.
    let apart = |a: &[DVec3], b: &[DVec3]| {
        let turn: DVec3 =
            a[1..].windows(2).map(|pair| (pair[0] - a[0]).cross(pair[1] - a[0])).sum();
        let inwards = plane.normal * -turn.dot(plane.normal).signum();
        shape::edges(a).any(|(point, next)| {
            let across = (next - point).cross(inwards);
            let depth = b.iter().map(|&corner| across.dot(corner - point)).fold(0.0, f64::max);
            depth * depth < TOUCHING_M * TOUCHING_M * across.length_squared()
        })
    };
    !apart(a, b) && !apart(b, a)
}

/// What is left of a convex piece outside `cover`, as convex pieces.
fn subtract(mut piece: Piece, cover: &FlatPart) -> Vec<Piece> {
    if !overlap(&piece, &cover.corners, &cover.plane) {
        return vec![piece];
    }
    let mut outside = Vec::new();
    for fence in fences(&cover.corners, &cover.plane) {
        outside.push(in_front(&piece, &Plane { normal: -fence.normal, ..fence }));
        piece = in_front(&piece, &fence);
    }
    outside.retain(|piece| piece.len() >= 3 && Plane::of(piece).is_some());
    outside
}

fn in_front(corners: &[DVec3], fence: &Plane) -> Piece {
    let kept = shape::edges(corners).flat_map(|(a, b)| {
        let crosses = fence.height(a) * fence.height(b) < 0.0;
        [(fence.height(a) >= 0.0).then_some(a), fence.crossing(a, b).filter(|_| crosses)]
    });
    kept.flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{scene::planes::flat_parts, testing::level, world::tests::world};

    fn lifted(text: &str) -> Vec<Vec<Piece>> {
        let world = world(text);
        let parts = flat_parts(&world);
        let layers = Layers::new(&world, &parts);
        let pieces = |(number, part)| {
            let mut pieces = Vec::new();
            layers.pieces(number, part, || DVec3::Y * 2.0, |piece| pieces.push(piece.to_vec()));
            pieces
        };
        parts.iter().enumerate().map(pieces).collect()
    }

    #[test]
    fn track_is_one_step_over_its_ground_all_along_the_route() {
        let text: String = (0..500)
            .map(|n| {
                level(n * 4000, -3000..3000, 0..4000, 1) + &level(n * 4000, -500..200, 0..4000, 2)
            })
            .collect();
        for pair in lifted(&text).chunks(2) {
            assert_eq!([pair[0][0][0].y, pair[1][0][0].y], [0.0, STEP_M]);
        }
    }

    #[test]
    fn a_chain_of_overlaps_stops_climbing_and_is_cut_instead() {
        let faces =
            lifted(&(0..100).map(|n| level(n * 4000, 0..200, 0..5000, 1)).collect::<String>());
        for (n, pieces) in faces.iter().enumerate() {
            let (min, max) = shape::bounds(&pieces.concat());
            assert!((max.y - STEP_M * n.min(8) as f64).abs() < 1e-12);
            let length_m = if (8..99).contains(&n) { 20.0 } else { 25.0 };
            assert!((max.z - min.z - length_m).abs() < 1e-9, "face {n}");
        }
    }

    #[test]
    fn a_sign_comes_off_its_wall_on_the_side_of_the_track() {
        let wall = |x: i32, z: [i32; 2], top: i32| {
            let [near, far] = z;
            format!(
                "#t 0 4 {x} 400 {near} {x} {top} {near} {x} {top} {far} {x} 400 {far} 0 0 0 0 0 0 0 0 0 1 1 1 9 1 4 6\n"
            )
        };
        let faces = lifted(
            &[
                wall(800, [0, 4000], -400),
                wall(800, [900, 1200], 0),
                wall(-800, [0, 4000], -400),
                wall(-800, [900, 1200], 0),
            ]
            .concat(),
        );
        let xs: Vec<f64> = faces.iter().map(|pieces| pieces[0][0].x).collect();
        assert_eq!(xs, [4.0, 4.0 - STEP_M, -4.0, -4.0 + STEP_M]);
    }
}
