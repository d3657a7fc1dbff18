//! What a map has along a line: bridges and roads, other tracks, the land, and buildings.

mod buildings;
mod land;
mod tracks;
mod works;

use std::ops::Range;

use glam::DVec2;

pub(super) use self::buildings::House;
use super::{
    polyline::Polyline,
    read::{Feature, Land, Tags},
    trace::{Stop, Trace},
};

/// The line is looked at in steps of this, each from a post in its middle.
pub(super) const POST_M: f64 = 20.0;

type Shape = Feature<DVec2>;

/// What is to stand along the line, from `at_m`.
#[derive(Clone)]
pub(super) struct Thing {
    pub at_m: f64,
    pub length_m: f64,
    pub kind: Kind,
}

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    Crossing,
    Overbridge,
    Bridge { is_over_road: bool },
    Tunnel,
    Cutting,
    Embankment,
    Limit { kmh: f64 },
    Siding { is_on_left: bool },
    Junction { is_on_left: bool },
    Building(House),
}

impl Thing {
    pub fn new(along_m: Range<f64>, kind: Kind) -> Self {
        Self { at_m: along_m.start, length_m: along_m.end - along_m.start, kind }
    }

    fn along_m(&self) -> Range<f64> {
        self.at_m..self.at_m + self.length_m
    }
}

pub(super) struct Survey {
    pub things: Vec<Thing>,
    /// In order, where the map has them.
    pub limits: Vec<(Range<f64>, f64)>,
    /// These have a value for each post. The land is an index of [`Land::NAMES`], on the left and the right.
    pub tracks: Vec<usize>,
    pub land: [Vec<usize>; 2],
    /// Whether the map tells of the land at all, and of buildings.
    pub has_land: bool,
    pub has_buildings: bool,
}

struct Surveyor<'a> {
    trace: &'a Trace,
    /// The track as it was fitted, along which everything is measured.
    track: &'a Polyline,
    /// The part of the trace that it follows.
    within_m: &'a Range<f64>,
    shapes: &'a [Shape],
}

pub(super) fn survey(
    trace: &Trace,
    within_m: &Range<f64>,
    track: &Polyline,
    shapes: &[Shape],
    stops: &[Stop],
) -> Survey {
    let surveyor = Surveyor { trace, track, within_m, shapes };
    let mut things = surveyor.works();
    let tracks = surveyor.tracks(&mut things);
    let houses = surveyor.buildings();
    let has_land =
        !houses.is_empty() || shapes.iter().any(|it| it.tags.land.is_some() || it.tags.is_coast);
    let land = if has_land { surveyor.land(&houses) } else { surveyor.towns_at(stops) };
    let has_buildings = !houses.is_empty();
    things.extend(buildings::placed(houses, &things, &tracks, &land));
    let limits = surveyor
        .runs(|tags, is_forward| Some(tags.limit_kmh(is_forward)?.round().clamp(10.0, 200.0)));
    Survey { things, limits, tracks, land, has_land, has_buildings }
}

/// Gives each stop the length and the side of the platform that lies nearest the track.
pub(super) fn find_platforms(trace: &mut Trace, shapes: &[Shape]) {
    const BESIDE_M: f64 = 12.0;
    /// A station stays this near its own point.
    const MOST_SHIFT_M: f64 = 12.0;
    let platforms = shapes.iter().filter(|it| it.tags.is_platform()).filter_map(|shape| {
        let corners = Vec::from_iter(
            shape.parts.iter().flatten().filter_map(|&it| trace.line.locate(it, BESIDE_M)),
        );
        let beside_m = corners.iter().map(|it| it.1).min_by(|a, b| a.abs().total_cmp(&b.abs()))?;
        let along_m = corners
            .iter()
            .fold(f64::MAX..f64::MIN, |all, it| all.start.min(it.0)..all.end.max(it.0));
        (along_m.end - along_m.start > 20.0).then_some((along_m, beside_m))
    });
    let platforms = Vec::from_iter(platforms);
    for stop in &mut trace.stops {
        let near = platforms.iter().filter(|(along_m, _)| {
            (along_m.start - 100.0..along_m.end + 100.0).contains(&stop.at_m)
        });
        if let Some((Range { start, end }, beside_m)) =
            near.min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
        {
            stop.at_m += (start.midpoint(*end) - stop.at_m).clamp(-MOST_SHIFT_M, MOST_SHIFT_M);
            (stop.platform_m, stop.is_on_left) =
                (Some((end - start).clamp(80.0, 400.0)), *beside_m < 0.0);
        }
    }
}

/// Where a place of the trace lies on the track that was fitted to a part of it.
pub(super) fn fitted_m(trace: &Trace, within_m: &Range<f64>, track: &Polyline, at_m: f64) -> f64 {
    let point = trace.line.point(at_m.clamp(within_m.start, within_m.end), 0.0);
    let found = [40.0, 2000.0].into_iter().find_map(|reach_m| track.locate(point, reach_m));
    found.map_or(at_m - within_m.start, |it| it.0)
}

impl Surveyor<'_> {
    fn posts_m(&self) -> impl Iterator<Item = f64> + use<> {
        let length_m = self.track.length_m();
        (0..(length_m / POST_M).ceil() as u32)
            .map(move |post| ((f64::from(post) + 0.5) * POST_M).min(length_m))
    }

    /// The lengths of line over which its own ways say one thing.
    fn runs<T: PartialEq>(&self, says: impl Fn(&Tags, bool) -> Option<T>) -> Vec<(Range<f64>, T)> {
        let (Trace { line, ways, .. }, mut first) = (self.trace, 0);
        let runs = ways.chunk_by(|a, b| says(&a.0, a.1) == says(&b.0, b.1)).filter_map(|run| {
            let ends = [first, first + run.len()];
            first += run.len();
            // The line may be longer than its ways, which then go on as they ended.
            let ends_m = ends.map(|end| {
                if end == 0 {
                    f64::MIN
                } else if end == ways.len() {
                    f64::MAX
                } else {
                    line.along_m[end]
                }
            });
            let [start_m, end_m] =
                ends_m.map(|at_m| fitted_m(self.trace, self.within_m, self.track, at_m));
            Some((start_m..end_m, says(&run[0].0, run[0].1)?)).filter(|_| end_m > start_m + 0.5)
        });
        runs.collect()
    }

    /// With no word on the land, a station is taken to have a town.
    fn towns_at(&self, stops: &[Stop]) -> [Vec<usize>; 2] {
        let mut land = vec![Land::Fields as usize; self.posts_m().count()];
        for Range { start, end } in stops.iter().filter(|it| !it.is_halt).map(Stop::along_m) {
            let [first, last] =
                [start - 200.0, end + 200.0].map(|at_m| ((at_m / POST_M) as usize).min(land.len()));
            land[first..last].fill(Land::Town as usize);
        }
        [land.clone(), land]
    }
}

/// For each post, the choice that gets the most votes, where each change of choice loses so many (Viterbi).
fn steadied<const N: usize>(votes: &[[f64; N]], change: f64) -> Vec<usize> {
    let best = |totals: &[f64; N]| {
        (0..N).rev().max_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(0)
    };
    let (mut totals, mut came_from) = ([0.0; N], Vec::new());
    for own in votes {
        let leader = best(&totals);
        let from: [usize; N] =
            std::array::from_fn(
                |it| if totals[it] >= totals[leader] - change { it } else { leader },
            );
        totals = std::array::from_fn(|it| totals[it].max(totals[leader] - change) + own[it]);
        came_from.push(from);
    }
    let back = came_from
        .iter()
        .rev()
        .scan(best(&totals), |choice, from| Some(std::mem::replace(choice, from[*choice])));
    let mut choices = Vec::from_iter(back);
    choices.reverse();
    choices
}

/// Each run of equal values, as a range of the line.
pub(super) fn post_runs(values: &[usize]) -> impl Iterator<Item = (Range<f64>, usize)> {
    values.chunk_by(|a, b| a == b).scan(0.0, |start_m, run| {
        let end_m = *start_m + run.len() as f64 * POST_M;
        Some((std::mem::replace(start_m, end_m)..end_m, run[0]))
    })
}
