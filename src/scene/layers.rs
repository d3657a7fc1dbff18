//! Separates overlapping coplanar faces, to prevent z-fighting in other viewers.
//!
//! A face is lifted one step above the highest face that it covers. A chain of overlapping track
//! pieces would rise without limit, so at a maximum height the covered area is cut out of the lower
//! face instead.

use std::sync::OnceLock;

use arrayvec::ArrayVec;
use glam::DVec3;
use rayon::prelude::*;

use super::{
    history::History,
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
/// A face under a masked one stays visible and cannot be cut away, so masked faces get more steps.
const MASKED_CEILING: u8 = 12;
/// Overlaps smaller than this are ignored.
const TOUCHING_M: f64 = 1e-4;
/// A face that is in this many pieces is cut no further.
const MOST_PIECES: usize = 64;
/// The number of faces in one parallel task. It is fixed, so that the result is independent of the
/// thread count.
const BATCH: usize = 1024;

/// How many boxes one search in file order may look at.
const MOST_BOXES: usize = 1000;
/// How far towards its centre a face's corners are moved, to test whether they are covered.
const PROBE_INSET: f64 = 0.05;

type Piece = Vec<DVec3>;

pub(crate) struct Layers {
    steps: Vec<u8>,
    /// Whether it covers or is covered, and so must lie exactly in the shared plane.
    overlaps: Vec<bool>,
    /// Sorted pairs of a part and a covering part to subtract from it.
    cuts: Vec<(u32, u32)>,
}

impl Layers {
    pub fn new(world: &World, parts: &[FlatPart]) -> Self {
        let mut layers = Self {
            steps: vec![0; parts.len()],
            overlaps: vec![false; parts.len()],
            cuts: Vec::new(),
        };
        let mut numbers: Vec<usize> = (0..parts.len()).collect();
        numbers.sort_by_key(|&part| parts[part].plane_number);
        let planes = numbers.chunk_by(|&a, &b| parts[a].plane_number == parts[b].plane_number);
        for sharing in planes.filter(|sharing| sharing.len() > 1) {
            let footprints = sharing.iter().map(|&part| parts[part].footprint(0.0));
            let history = History::new(footprints.collect());
            let search = Search { world, parts, sharing, history, index: OnceLock::new() };
            // Process a few batches at a time, to bound memory when many faces overlap.
            for start in (0..sharing.len()).step_by(16 * BATCH) {
                let wave = (start..sharing.len().min(start + 16 * BATCH)).into_par_iter();
                let found: Vec<_> =
                    wave.chunks(BATCH).map(|batch| search.overlaps(&batch)).collect();
                for pairs in found.iter().flat_map(|pairs| pairs.chunk_by(|a, b| a.0 == b.0)) {
                    let number = pairs[0].0;
                    let masked = world.faces[parts[number].face as usize].masked;
                    layers.stack(number, pairs.iter().map(|&(_, under)| under), masked);
                }
            }
        }
        layers.cuts.sort_unstable();
        layers
    }

    fn stack(&mut self, number: usize, covered: impl Iterator<Item = usize> + Clone, masked: bool) {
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
                self.cuts.push((under as u32, number as u32));
            }
        }
    }

    /// Calls `emit` with each convex piece of a part that remains after cutting, lifted towards
    /// `viewer`.
    pub fn pieces(
        &self,
        parts: &[FlatPart],
        number: usize,
        viewer: impl FnOnce() -> DVec3,
        mut emit: impl FnMut(&[DVec3]),
    ) {
        let part = &parts[number];
        if !self.overlaps[number] {
            return emit(&part.corners);
        }
        let height_m = match self.steps[number] {
            0 => 0.0,
            steps => (STEP_M * f64::from(steps)).copysign(part.plane.height(viewer())),
        };
        let lift =
            |&corner: &DVec3| corner + part.plane.normal * (height_m - part.plane.height(corner));
        let from_own = &self.cuts[self.cuts.partition_point(|&(cut, _)| (cut as usize) < number)..];
        let mut covers = from_own.iter().take_while(|&&(cut, _)| cut as usize == number).peekable();
        if covers.peek().is_none() {
            return emit(&part.corners.iter().map(lift).collect::<ArrayVec<_, 5>>());
        }
        let mut pieces = vec![part.corners.to_vec()];
        for &(_, cover) in covers {
            if pieces.len() < MOST_PIECES {
                pieces = pieces
                    .into_iter()
                    .flat_map(|piece| subtract(piece, &parts[cover as usize]))
                    .collect();
            }
        }
        pieces.iter().for_each(|piece| emit(&piece.iter().map(lift).collect::<Piece>()));
    }
}

/// An overlap search among the parts that share one plane.
struct Search<'a> {
    world: &'a World,
    parts: &'a [FlatPart],
    /// Their numbers, in file order.
    sharing: &'a [usize],
    history: History,
    /// The fallback for when `history` exceeds its budget.
    index: OnceLock<PlanIndex>,
}

impl Search<'_> {
    /// The parts at these indices of `sharing`, each paired with the earlier ones that it covers.
    fn overlaps(&self, indices: &[usize]) -> Vec<(usize, usize)> {
        let (mut budget, mut stack, mut pairs) = (SearchBudget::new(), Vec::new(), Vec::new());
        for &own in indices {
            let (number, known) = (self.sharing[own], pairs.len());
            let part = &self.parts[number];
            let area = part.footprint(if part.plane.normal == DVec3::Y {
                -TOUCHING_M / 2.0
            } else {
                IN_PLANE_M
            });
            let covered = |found: usize| {
                let other = &self.parts[self.sharing[found]];
                (other.face < part.face && overlaps(part, &other.corners)).then_some(other)
            };

            // Anything under an opaque face is already lower than it, or cut. So the search can
            // stop once opaque faces lie under all of this one, however many older faces there are.
            let mut uncovered = probes(part);
            let searched = self.history.visit(own, area, MOST_BOXES, |found| {
                let Some(other) = covered(found) else { return true };
                pairs.push((number, self.sharing[found]));
                if !self.world.faces[other.face as usize].masked {
                    uncovered.retain(|&mut probe| !contains(other, probe));
                }
                !uncovered.is_empty()
            });
            if searched.is_err() {
                pairs.truncate(known);
                budget.begin_search();
                self.index().visit(area, &mut stack, |found| {
                    pairs.extend(covered(found).map(|_| (number, self.sharing[found])));
                    budget.spend()
                });
            }
        }
        pairs
    }

    fn index(&self) -> &PlanIndex {
        let footprints = self.sharing.iter().map(|&part| self.parts[part].footprint(0.0));
        self.index.get_or_init(|| PlanIndex::new(self.sharing.len(), footprints))
    }
}

/// A part's centre, and points just inside its corners.
fn probes(part: &FlatPart) -> ArrayVec<DVec3, 6> {
    let centre = shape::centre(&part.corners);
    part.corners.iter().map(|corner| corner.lerp(centre, PROBE_INSET)).chain([centre]).collect()
}

fn contains(part: &FlatPart, point: DVec3) -> bool {
    let mut sides = shape::edges(&part.corners).map(|(a, b)| part.plane.inside_edge(a, b, point));
    sides.clone().all(|side| side >= 0.0) || sides.all(|side| side <= 0.0)
}

/// For each edge of a convex polygon, the perpendicular plane through it, facing inwards.
fn edge_planes(corners: &[DVec3], plane: &Plane) -> impl Iterator<Item = Plane> {
    let centre = shape::centre(corners);
    shape::edges(corners).filter_map(move |(point, next)| {
        let across = (next - point).cross(plane.normal).try_normalize()?;
        Some(Plane { point, normal: across * across.dot(centre - point).signum() })
    })
}

fn overlaps(part: &FlatPart, corners: &[DVec3]) -> bool {
    shape::overlap(corners, &part.corners, &part.plane, TOUCHING_M)
}

/// What is left of a convex piece outside `cover`, as convex pieces.
fn subtract(mut piece: Piece, cover: &FlatPart) -> Vec<Piece> {
    if !overlaps(cover, &piece) {
        return vec![piece];
    }
    let mut outside = Vec::new();
    for edge_plane in edge_planes(&cover.corners, &cover.plane) {
        outside.push(shape::clip(&piece, |corner| -edge_plane.height(corner)));
        piece = shape::clip(&piece, |corner| edge_plane.height(corner));
    }
    outside.retain(|piece| piece.len() >= 3 && Plane::of(piece).is_some());
    outside
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{scene::planes::flat_parts, testing::level, world::tests::world};

    fn lifted(text: &str) -> Vec<Vec<Piece>> {
        let world = world(text);
        let parts = flat_parts(&world);
        let layers = Layers::new(&world, &parts);
        let pieces = |number| {
            let mut pieces = Vec::new();
            layers.pieces(&parts, number, || DVec3::Y * 2.0, |piece| pieces.push(piece.to_vec()));
            pieces
        };
        (0..parts.len()).map(pieces).collect()
    }

    #[test]
    fn of_many_passes_over_one_place_only_the_first_few_and_the_last_are_left() {
        let lap: String = (0..20).map(|n| level(0, 0..800, n * 800..n * 800 + 800, 1)).collect();
        let heights: Vec<Option<f64>> =
            lifted(&lap.repeat(500)).iter().map(|pieces| Some(pieces.first()?[0].y)).collect();
        for (lap, heights) in heights.chunks(20).enumerate() {
            let expected = (lap < 8 || lap == 499).then_some(STEP_M * lap.min(8) as f64);
            assert_eq!(heights, [expected; 20], "lap {lap}");
        }
    }

    #[test]
    fn a_file_in_no_order_has_all_its_overlaps_found() {
        let scattered = |x: i64, texture| -> String {
            (0..6000)
                .map(|n| n * 2711 % 6000 * 4000)
                .map(|z| level(0, -x..x, z..z + 4000, texture))
                .collect()
        };
        let faces = lifted(&(scattered(3000, 1) + &scattered(300, 2)));
        assert!(faces[6000..].iter().all(|pieces| pieces[0][0].y == STEP_M));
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
