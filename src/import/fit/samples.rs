//! The points that a fit is drawn to: the source's own, and weaker ones in between.

use std::ops::Range;

use glam::DVec2;

use crate::import::{polyline::Polyline, trace::Accuracy};

const STEP_M: f64 = 20.0;
/// The weight of a point between two of the source's, and of one in a gap of a ride.
const BETWEEN_WEIGHT: f64 = 0.15;
const GAP_WEIGHT: f64 = 0.01;
/// A ride has a gap where two points are so many times as far apart as usual.
const GAP_STEPS: f64 = 8.0;
/// The direction of a noisy line is taken over this length.
const LEAD_M: f64 = 120.0;
/// What a square metre costs outside the tolerance, where one inside costs 1.
const STEEP: f64 = 30.0;

/// At a distance d from the line, it costs `weight` d² + `beyond` (d - `slack_m`)².
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub point: DVec2,
    pub weight: f64,
    pub slack_m: f64,
    pub beyond: f64,
    /// The middle and half the length of a platform here, along which no piece may end.
    pub platform: Option<(DVec2, f64)>,
}

/// The first and the last lie at the ends of `within_m`. `platforms_m` are in order.
pub(super) fn sample(
    source: &Polyline,
    within_m: &Range<f64>,
    accuracy: Accuracy,
    platforms_m: &[Range<f64>],
) -> Vec<Sample> {
    let Accuracy { tolerance_m, is_recorded, is_noisy } = accuracy;
    let own = |point| Sample {
        point,
        weight: 1.0,
        slack_m: 0.85 * tolerance_m,
        // A receiver's worst errors must count for less, and a mapper's corners must be followed.
        beyond: if is_recorded {
            -0.8
        } else if is_noisy {
            0.0
        } else {
            STEEP
        },
        platform: None,
    };
    let between = |point, bulge_m: f64, weight| Sample {
        weight,
        slack_m: 2.0 * (tolerance_m + bulge_m.abs()),
        beyond: if is_noisy { 0.0 } else { 1.0 },
        ..own(point)
    };
    let mut steps_m = Vec::from_iter(source.along_m.array_windows().map(|[a, b]| b - a));
    let gap_m = GAP_STEPS * crate::import::trace::median(&mut steps_m);
    // The line at a place, with the weight of that guess.
    let guess = |at_m: f64| {
        let end_m = at_m.clamp(0.0, source.length_m());
        if is_noisy && at_m != end_m {
            // Its last two points do not tell which way it goes on.
            let inner_m = (end_m - LEAD_M.copysign(at_m - end_m)).clamp(0.0, source.length_m());
            let [inner, end] = [inner_m, end_m].map(|it| source.point(it, 0.0));
            return between(
                end + (end - inner).normalize_or_zero() * (at_m - end_m).abs(),
                0.0,
                GAP_WEIGHT,
            );
        }
        let segment = source.segment_at(at_m);
        let (start_m, end_m) = (source.along_m[segment], source.along_m[segment + 1]);
        let (length_m, share) =
            (end_m - start_m, ((at_m - start_m) / (end_m - start_m)).clamp(0.0, 1.0));
        let is_gap = is_recorded && length_m > gap_m;
        let [entry_rad, exit_rad] =
            if is_gap { gap_angles(source, segment) } else { [bulge_rad(source, segment); 2] };
        let right_m =
            length_m * share * (1.0 - share) * (entry_rad * (1.0 - share) + exit_rad * share);
        between(
            source.point(at_m, right_m),
            right_m,
            if is_gap { GAP_WEIGHT } else { BETWEEN_WEIGHT },
        )
    };

    let end = |at_m: f64| {
        let is_own = (0.0..=source.length_m()).contains(&at_m);
        if is_own { Sample { weight: 1.0, ..guess(at_m) } } else { guess(at_m) }
    };
    let inner = source
        .along_m
        .iter()
        .copied()
        .filter(|at_m| (within_m.start + 1.0..within_m.end - 1.0).contains(at_m));
    let mut all = vec![(within_m.start, end(within_m.start))];
    for at_m in inner.chain([within_m.end]) {
        let last_m = all[all.len() - 1].0;
        let count = ((at_m - last_m) / STEP_M).round();
        let places_m =
            (1..count as u32).map(|step| last_m + (at_m - last_m) * f64::from(step) / count);
        all.extend(places_m.map(|at_m| (at_m, guess(at_m))));
        let sample = if at_m < within_m.end { own(source.point(at_m, 0.0)) } else { end(at_m) };
        all.push((at_m, sample));
    }
    for Range { start, end } in platforms_m {
        let [first, last] = [start - STEP_M, end + 2.0 * STEP_M]
            .map(|it| all.partition_point(|(at_m, _)| *at_m < it));
        let [from, middle, to] =
            [*start, start.midpoint(*end), *end].map(|at_m| source.point(at_m, 0.0));
        all[first..last]
            .iter_mut()
            .for_each(|it| it.1.platform = Some((middle, from.distance(to) / 2.0)));
    }
    all.into_iter().map(|it| it.1).collect()
}

/// The angle between a segment and the curve that it stands for, positive where that turns left.
///
/// Mappers set points closer where the line bends, so the turn at a point belongs mostly to the shorter
/// of its two segments. Only a turn that goes on at both ends bends a segment.
fn bulge_rad(source: &Polyline, segment: usize) -> f64 {
    let segments = &source.segments;
    if segment == 0 || segment + 1 == segments.all.len() {
        return 0.0;
    }
    let length_m = |index: usize| source.along_m[index + 1] - source.along_m[index];
    let [entry_rad, exit_rad] =
        [(segment - 1, segment - 1), (segment, segment + 1)].map(|(before, other)| {
            let share = length_m(other) / (length_m(other) + length_m(segment));
            segments.direction(before).angle_to(segments.direction(before + 1))
                * share.min(1.0 - share)
        });
    if entry_rad * exit_rad > 0.0 {
        entry_rad.abs().min(exit_rad.abs()).copysign(exit_rad)
    } else {
        0.0
    }
}

/// The turns into a gap and out of it, as from a tunnel's mouth to the other.
fn gap_angles(source: &Polyline, segment: usize) -> [f64; 2] {
    let ([start, end], ahead) = (source.segments.all[segment], source.segments.direction(segment));
    let before = start - source.point(source.along_m[segment] - LEAD_M, 0.0);
    let after = source.point(source.along_m[segment + 1] + LEAD_M, 0.0) - end;
    [before.angle_to(ahead), ahead.angle_to(after)].map(|angle_rad| angle_rad.clamp(-1.0, 1.0))
}
