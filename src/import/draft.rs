//! Cuts the fitted pieces into a plan's stretches, and gives each its station, tracks, limit and scenery.

use std::ops::Range;

use super::{
    fit::{self, Frame, Piece},
    survey::{Kind, POST_M, Survey, Thing, post_runs},
    trace::Stop,
};
use crate::plan::curve_kmh;

/// No cut leaves a shorter stretch.
const LEAST_STRETCH_M: f64 = 14.0;
const LEAST_PLATFORM_M: f64 = 45.0;
/// A platform's middle lies no farther than this from its stop.
const OFF_CENTRE_M: f64 = 10.0;
/// Tracks and scenery change at a cut that is there already, if one is this near.
const SNAP_M: f64 = 110.0;
/// Where the map has no limit. It is an EN57's top speed, with room to spare.
const USUAL_KMH: f64 = 120.0;
/// Between two slower curves, a shorter length of line is not worth a higher limit.
const LEAST_FAST_M: f64 = 800.0;

pub(super) struct Stretch {
    /// Along the pieces as they were fitted, like the things.
    pub along_m: Range<f64>,
    /// As it is written.
    pub piece: Piece,
    pub stop: Option<Stop>,
    pub tracks: usize,
    pub limit_kmh: f64,
    pub land: [usize; 2],
}

pub(super) struct Draft {
    pub stretches: Vec<Stretch>,
    /// In order.
    pub things: Vec<Thing>,
    /// Those for which no stretch had room.
    pub lost_stops: Vec<Stop>,
}

/// `stops` are measured along the pieces, and `start` is the origin as it is written.
pub(super) fn draft(pieces: &[Piece], start: Frame, stops: &[Stop], survey: &Survey) -> Draft {
    let mut knots_m = vec![0.0];
    pieces.iter().for_each(|piece| knots_m.push(knots_m[knots_m.len() - 1] + piece.length_m));
    let mut cuts_m = knots_m.clone();
    let (mut placed, mut lost_stops) = (Vec::<(Range<f64>, &Stop)>::new(), Vec::new());
    for stop in stops {
        let last_m = placed.last().map_or(0.0, |it| it.0.end);
        match platform_m(&cuts_m, stop, last_m) {
            Some(along_m) => {
                let [start_m, end_m] = [along_m.start, along_m.end]
                    .map(|at_m| cut(&mut cuts_m, at_m, LEAST_STRETCH_M));
                placed.push((start_m..end_m, stop));
            }
            None => lost_stops.push(stop.clone()),
        }
    }
    let stop_at = |at_m: f64| {
        placed.get(placed.partition_point(|it| it.0.end <= at_m)).filter(|it| it.0.start <= at_m)
    };
    let changes = [&survey.tracks, &survey.land[0], &survey.land[1]]
        .into_iter()
        .flat_map(|values| post_runs(values).skip(1));
    for (Range { start: at_m, .. }, _) in changes.filter(|it| stop_at(it.0.start).is_none()) {
        cut(&mut cuts_m, at_m, SNAP_M);
    }

    let parts = Vec::from_iter(cuts_m.array_windows().map(|&[start_m, end_m]| {
        let index = knots_m.partition_point(|&it| it <= start_m) - 1;
        Piece {
            start: pieces[index].frame(start_m - knots_m[index]),
            length_m: end_m - start_m,
            ..pieces[index]
        }
    }));
    let mut things = survey.things.clone();
    let stretches = fit::rounded(&parts, start).into_iter().zip(cuts_m.array_windows()).map(
        |(piece, &[start_m, end_m])| {
            let commonest = |values: &[usize]| {
                let [first, last] =
                    [start_m, end_m].map(|at_m| ((at_m / POST_M) as usize).min(values.len() - 1));
                let own = &values[first..last.max(first + 1)];
                (0..8).max_by_key(|value| own.iter().filter(|it| *it == value).count()).unwrap_or(0)
            };
            Stretch {
                along_m: start_m..end_m,
                piece,
                stop: stop_at(start_m.midpoint(end_m)).map(|it| it.1.clone()),
                tracks: commonest(&survey.tracks),
                limit_kmh: USUAL_KMH,
                land: [commonest(&survey.land[0]), commonest(&survey.land[1])],
            }
        },
    );
    let mut stretches = Vec::from_iter(stretches);
    limit_by_curves(&mut stretches);
    stretches.iter_mut().for_each(|stretch| limit_by_map(stretch, &survey.limits, &mut things));
    let start_m = |thing: &Thing| match &thing.kind {
        Kind::Building(house) => thing.at_m - house.size_m.x / 2.0,
        _ => thing.at_m,
    };
    things.sort_by(|a, b| start_m(a).total_cmp(&start_m(b)));
    Draft { stretches, things, lost_stops }
}

/// As much of a stop's platform as lies between two cuts.
fn platform_m(cuts_m: &[f64], stop: &Stop, last_m: f64) -> Option<Range<f64>> {
    let Range { start, end } = stop.along_m();
    let gaps = cuts_m[cuts_m.partition_point(|&it| it <= start).max(1) - 1..]
        .array_windows()
        .take_while(|[from_m, _]| *from_m < end);
    let rooms = gaps.filter(|[_, to_m]| *to_m > last_m).map(|&[from_m, to_m]| {
        let (from_m, to_m) = (from_m.max(start), to_m.min(end));
        if !(from_m + LEAST_PLATFORM_M / 2.0..to_m - LEAST_PLATFORM_M / 2.0).contains(&stop.at_m) {
            return from_m..to_m;
        }
        let half_m = (stop.at_m - from_m).min(to_m - stop.at_m) + 2.0 * OFF_CENTRE_M;
        // The train sets out from the start of the line.
        (if from_m < LEAST_STRETCH_M { 0.0 } else { from_m.max(stop.at_m - half_m) })
            ..to_m.min(stop.at_m + half_m)
    });
    let long = rooms.filter(|it| it.end - it.start >= LEAST_PLATFORM_M);
    long.min_by_key(|it| (it.start.midpoint(it.end) - stop.at_m).abs() as u64)
}

/// Returns the place, or the cut within `snap_m` of it that serves instead.
fn cut(cuts_m: &mut Vec<f64>, at_m: f64, snap_m: f64) -> f64 {
    let next = cuts_m.partition_point(|&it| it < at_m).clamp(1, cuts_m.len() - 1);
    let [before_m, after_m] = [cuts_m[next - 1], cuts_m[next]];
    if (at_m - before_m).min(after_m - at_m) < snap_m {
        return if at_m - before_m < after_m - at_m { before_m } else { after_m };
    }
    cuts_m.insert(next, at_m);
    at_m
}

impl Stretch {
    /// What a plan allows on its curve, whatever the limit.
    pub fn curve_kmh(&self) -> f64 {
        curve_kmh(self.piece.curvature.abs().recip().round())
    }
}

/// Each stretch gets the highest limit that holds for long enough round it.
fn limit_by_curves(stretches: &mut [Stretch]) {
    let own_kmh = Vec::from_iter(stretches.iter().map(|it| it.curve_kmh().min(USUAL_KMH)));
    for index in 0..stretches.len() {
        let (mut run, mut kmh) = (index..index + 1, own_kmh[index]);
        while stretches[run.end - 1].along_m.end - stretches[run.start].along_m.start < LEAST_FAST_M
        {
            let [before, after] =
                [run.start.wrapping_sub(1), run.end].map(|it| own_kmh.get(it).copied());
            let Some(next_kmh) = [before, after].into_iter().flatten().reduce(f64::max) else {
                break;
            };
            run = if before == Some(next_kmh) {
                run.start - 1..run.end
            } else {
                run.start..run.end + 1
            };
            kmh = kmh.min(next_kmh);
        }
        stretches[index].limit_kmh = kmh;
    }
}

/// A stretch takes the highest of the map's limits in it, and the lower ones become things.
fn limit_by_map(stretch: &mut Stretch, limits: &[(Range<f64>, f64)], things: &mut Vec<Thing>) {
    let Range { start, end } = stretch.along_m;
    let near = limits[limits.partition_point(|it| it.0.end <= start)..]
        .iter()
        .take_while(|it| it.0.start < end);
    let own = near.map(|(along_m, kmh)| (along_m.start.max(start)..along_m.end.min(end), *kmh));
    let own = Vec::from_iter(own.filter(|it| it.0.end - it.0.start >= LEAST_STRETCH_M - 1.0));
    let Some(most_kmh) = own.iter().map(|it| it.1).reduce(f64::max) else { return };
    let is_covered =
        own.iter().map(|it| it.0.end - it.0.start).sum::<f64>() > end - start - LEAST_FAST_M / 2.0;
    stretch.limit_kmh = if is_covered { most_kmh } else { most_kmh.max(stretch.limit_kmh) };
    let lower = own.into_iter().filter(|it| it.1 < stretch.limit_kmh.min(stretch.curve_kmh()));
    things.extend(lower.map(|(along_m, kmh)| Thing::new(along_m, Kind::Limit { kmh })));
}
