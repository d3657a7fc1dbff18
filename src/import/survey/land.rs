//! What the land is on each side: woods, water, towns and fields.

use glam::DVec2;

use super::{POST_M, Shape, Surveyor, buildings::Footprint, steadied};
use crate::import::{polyline::Segments, read::Land};

/// Where the land is looked at beside each post, and how much that counts. What is near fills the view.
const LOOKOUTS_M: [(f64, f64); 4] = [(20.0, 0.3), (45.0, 0.3), (80.0, 0.25), (130.0, 0.15)];
/// A change of scenery must win this many posts, so a patch under twice that is passed over.
const CHANGE_POSTS: f64 = 3.5;
/// Land of which the map says nothing counts for so much of a field.
const UNKNOWN: f64 = 0.35;
const COAST_REACH_M: f64 = 600.0;

impl Surveyor<'_> {
    pub(super) fn land(&self, houses: &[Footprint]) -> [Vec<usize>; 2] {
        let coasts = self.shapes.iter().filter(|it| it.tags.is_coast).flat_map(|it| &it.parts);
        let coasts = Segments::new(coasts.flat_map(|part| part.array_windows().copied()).collect());
        [-1.0, 1.0].map(|sign: f64| {
            let lookouts = self
                .posts_m()
                .flat_map(|at_m| LOOKOUTS_M.map(|it| self.track.point(at_m, sign * it.0)));
            let lookouts = Vec::from_iter(lookouts);
            let mut votes = vec![[0.0; Land::NAMES.len()]; lookouts.len() / LOOKOUTS_M.len()];
            for (index, land) in lands(&lookouts, self.shapes).into_iter().enumerate() {
                let is_sea = coasts
                    .nearest(lookouts[index], COAST_REACH_M)
                    .is_some_and(|it| it.beside_m > 0.0);
                let land = if is_sea { Some(Land::Water) } else { land };
                let weight = LOOKOUTS_M[index % LOOKOUTS_M.len()].1
                    * if land.is_some() { 1.0 } else { UNKNOWN };
                votes[index / LOOKOUTS_M.len()][land.unwrap_or(Land::Fields) as usize] += weight;
            }
            for house in houses.iter().filter(|it| it.beside_m * sign > 0.0) {
                let post = (house.at_m / POST_M) as usize;
                for votes in votes.iter_mut().take(post + 2).skip(post.saturating_sub(1)) {
                    votes[Land::Town as usize] += 0.15;
                    // A plan's water comes up to the track.
                    votes[Land::Water as usize] -= 0.15;
                }
            }
            steadied(&votes, CHANGE_POSTS)
        })
    }
}

/// For each point, the land of the smallest area that holds it. An area holds the points from which a ray
/// to the east crosses its outlines an odd number of times.
fn lands(points: &[DVec2], shapes: &[Shape]) -> Vec<Option<Land>> {
    let index = Segments::new(points.iter().map(|&point| [point; 2]).collect());
    let mut found = vec![(f64::MAX, None); points.len()];
    for shape in shapes.iter().filter(|it| it.tags.land.is_some()) {
        let [min, max] = shape
            .parts
            .iter()
            .flatten()
            .fold([DVec2::MAX, DVec2::MIN], |[min, max], &it| [min.min(it), max.max(it)]);
        let near =
            index.near(min.midpoint(max), min.distance(max) / 2.0).map(|it| (it.segment, false));
        let mut near = Vec::from_iter(near);
        near.sort_by(|a, b| points[a.0].y.total_cmp(&points[b.0].y));
        for [from, to] in edges(shape) {
            let [first, last] = [from.y.min(to.y), from.y.max(to.y)]
                .map(|y| near.partition_point(|it| points[it.0].y < y));
            for (point, is_inside) in &mut near[first..last] {
                let DVec2 { x, y } = points[*point];
                *is_inside ^= x < from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            }
        }
        let size_m2 = (max - min).element_product();
        for (point, _) in near.into_iter().filter(|it| it.1) {
            if size_m2 < found[point].0 {
                found[point] = (size_m2, shape.tags.land);
            }
        }
    }
    found.into_iter().map(|it| it.1).collect()
}

/// With an edge across each gap that the border of an extract has left.
fn edges(shape: &Shape) -> Vec<[DVec2; 2]> {
    let mut edges =
        Vec::from_iter(shape.parts.iter().flat_map(|part| part.array_windows().copied()));
    let mut ends = Vec::from_iter(
        shape.parts.iter().flat_map(|part| part.first().into_iter().chain(part.last()).copied()),
    );
    ends.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut loose =
        Vec::from_iter(ends.chunk_by(|a, b| a == b).filter(|it| it.len() % 2 == 1).map(|it| it[0]));
    while let Some(end) = loose.pop() {
        let near = (loose.len().saturating_sub(100)..loose.len())
            .min_by_key(|&it| loose[it].distance(end) as u64);
        edges.extend(near.map(|other| [end, loose.remove(other)]));
    }
    edges
}
