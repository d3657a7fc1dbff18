//! From a drawn line or a recorded ride to a trace: without wild points and jitter, and with its stops.

use std::ops::Range;

use glam::DVec2;

use super::{
    Request, names,
    place::{Place, Plane, RoughPlane},
    polyline::{Foot, Polyline},
    read::{Drawing, Fix},
    trace::{Accuracy, DEVIATIONS, Stop, Trace, median, noise_m},
};
use crate::base::{Error, Position, Result, file_name, msg};

const MOST_POINTS: usize = 2_000_000;
/// Drawn lines whose ends are nearer than this are one line.
const JOINED_M: f64 = 500.0;
/// Points nearer together than this become one.
const LEAST_STEP_M: f64 = 9.0;
const MOST_WILD_RUN: usize = 3;
const FASTEST_MPS: f64 = 120.0;
/// A train stands if its mean place moves slower than this, from so long before to so long after.
const STANDING_MPS: f64 = 0.9;
const MEAN_S: f64 = 6.0;
const LEAST_STAND_S: f64 = 12.0;
/// Nobody walks faster.
const RIDING_MPS: f64 = 5.0;
/// A named point is a station if it lies so near the line. Two stops so near each other are one.
const STATION_REACH_M: f64 = 200.0;
/// Turning back is judged over strides that no jitter reaches.
const STRIDE_M: f64 = 60.0;

#[derive(Clone, Copy)]
struct Point {
    place: Place,
    /// On a rough plane.
    point: DVec2,
    /// Since the first.
    time_s: f64,
    is_stand: bool,
}

pub(super) fn trace(name: &str, drawing: Drawing, request: &Request) -> Result<Trace> {
    let name = file_name(name);
    let no_line = || Error::usage(msg!("ride-no-line", name));
    let Drawing { mut lines, points: mut marks, .. } = drawing;
    lines.retain(|line| !line.is_empty());
    let count = lines.iter().map(Vec::len).sum::<usize>();
    if count + marks.len() > MOST_POINTS {
        return Err(Error::limit(msg!("ride-many-points", name, most = MOST_POINTS)));
    }
    let longest = lines.iter().max_by_key(|line| line.len()).ok_or_else(no_line)?;
    let rough = RoughPlane::about(longest[longest.len() / 2].place);
    let mut times_s = lines.iter().flatten().filter_map(|fix| fix.time_s);
    let is_timed = 2 * times_s.clone().count() > count
        && times_s.next().is_some_and(|first_s| times_s.any(|it| it != first_s));
    let fixes = if is_timed {
        lines.concat()
    } else {
        joined(lines, rough).ok_or_else(|| Error::usage(msg!("ride-several-lines", name)))?
    };

    let mut points = timed(&fixes, rough);
    (1..=MOST_WILD_RUN).chain([1]).for_each(|run| drop_wild(&mut points, run));
    if is_timed {
        drop_wild_ends(&mut points);
        points = with_stands(&points);
    }
    let points = thinned(&points);
    let plane =
        Plane::about(points.first().filter(|_| points.len() > 1).ok_or_else(no_line)?.place);
    let flat = Vec::from_iter(points.iter().map(|it| plane.point(it.place)));
    let line = Polyline::through(&flat);

    // Receivers and planners name points by themselves, with a number or the time.
    marks.retain(|(name, _)| {
        name.chars().filter(char::is_ascii_digit).count() < 3
            && name.chars().any(char::is_alphabetic)
    });
    if 4 * marks.len() > count.max(400) {
        marks.clear();
    }
    let locate = |place: Place| Some(line.locate(plane.point(place), STATION_REACH_M)?.0);
    let named =
        Vec::from_iter(marks.iter().filter_map(|(name, place)| Some((locate(*place)?, name))));
    if named.is_empty()
        && marks.iter().any(|it| it.1.swapped().is_on_earth() && locate(it.1.swapped()).is_some())
    {
        return Err(Error::usage(msg!("ride-swapped", name)));
    }
    let stands_m = points.iter().zip(&line.along_m).filter(|it| it.0.is_stand).map(|it| *it.1);
    let stops = stops(named, stands_m);
    let noise_m = noise_m(&flat);
    // A receiver's error drifts slowly too, which no neighbours show.
    let tolerance_m = if is_timed {
        (DEVIATIONS * noise_m).clamp(8.0, 25.0)
    } else {
        (DEVIATIONS * noise_m).clamp(4.0, 15.0)
    };
    let accuracy = Accuracy {
        tolerance_m,
        is_recorded: is_timed,
        is_noisy: is_timed || noise_m > 1.0 && line.is_dense(),
    };
    let whole = Trace { plane, line, ways: Vec::new(), stops, ends_at_stop: [false; 2], accuracy };
    chosen(whole, &flat, request)
}

/// Lines that were drawn one by one, in any order and direction. None if they do not meet.
fn joined(mut lines: Vec<Vec<Fix>>, rough: RoughPlane) -> Option<Vec<Fix>> {
    const MOST_LINES: usize = 1000;
    if lines.len() > MOST_LINES {
        return None;
    }
    let mut all = lines.remove(0);
    for _ in 0..2 {
        loop {
            let end = rough.point(all[all.len() - 1].place);
            let ends = lines.iter().enumerate().flat_map(|(index, line)| {
                [(line[0], false), (line[line.len() - 1], true)]
                    .map(|(fix, is_last)| (rough.point(fix.place).distance(end), index, is_last))
            });
            let Some((_, index, is_last)) =
                ends.filter(|it| it.0 < JOINED_M).min_by(|a, b| a.0.total_cmp(&b.0))
            else {
                break;
            };
            let mut line = lines.remove(index);
            if is_last {
                line.reverse();
            }
            all.extend(line);
        }
        all.reverse();
    }
    // What is left may be the same line after a gap, if it leads on in the order of the file.
    for line in lines {
        let point = |fix: &Fix| rough.point(fix.place);
        let [before, last, first, after] = [
            &all[all.len().saturating_sub(8)],
            &all[all.len() - 1],
            &line[0],
            &line[7.min(line.len() - 1)],
        ]
        .map(point);
        let leads_on = |step: DVec2| step.angle_to(first - last).abs() < 1.0;
        (leads_on(last - before)
            && leads_on(after - first)
            && first.distance(last) < 20.0 * JOINED_M)
            .then_some(())?;
        all.extend(line);
    }
    Some(all)
}

fn timed(fixes: &[Fix], rough: RoughPlane) -> Vec<Point> {
    const DAY_S: f64 = 86_400.0;
    let (mut time_s, mut clock_s) = (0.0, None::<f64>);
    let point = |fix: &Fix| {
        let step_s = fix
            .time_s
            .zip(clock_s)
            .map_or(0.0, |(now_s, then_s)| (now_s - then_s).rem_euclid(DAY_S));
        // A clock that steps back has not gone round a day.
        time_s += if step_s < DAY_S / 2.0 { step_s } else { 0.0 };
        clock_s = fix.time_s.or(clock_s);
        Point { place: fix.place, point: rough.point(fix.place), time_s, is_stand: false }
    };
    fixes.iter().map(point).collect()
}

/// Takes out each `run` of points that leaps aside and comes back, as no curve could.
fn drop_wild(points: &mut Vec<Point>, run: usize) {
    let leap_m = |first: usize| {
        let Some([before, inner @ .., after]) =
            first.checked_sub(1).and_then(|it| points.get(it..=first + run))
        else {
            return 0.0;
        };
        let (chord, chord_m) = ([before.point, after.point], before.point.distance(after.point));
        let off_m = inner
            .iter()
            .map(|it| Foot::on(chord, 0, it.point).beside_m.abs())
            .fold(f64::MAX, f64::min);
        // A line that turns back has come a long way from where it was a few points before.
        let [earlier, later] = [first.saturating_sub(4), (first + run + 3).min(points.len() - 1)]
            .map(|it| points[it].point);
        let is_turning_back = (before.point - earlier).dot(later - after.point) < -STRIDE_M;
        if off_m > 18.0 + chord_m * chord_m / 1000.0 && !is_turning_back { off_m } else { 0.0 }
    };
    let leaps_m = Vec::from_iter((0..points.len()).map(leap_m));
    let mut is_wild = vec![false; points.len()];
    for (first, &own_m) in leaps_m.iter().enumerate().filter(|it| *it.1 > 0.0) {
        // A wild point makes its neighbours look wild too, but less so.
        if leaps_m[first.saturating_sub(run)..leaps_m.len().min(first + run + 1)]
            .iter()
            .all(|&it| it <= own_m)
        {
            is_wild[first..first + run].fill(true);
        }
    }
    let mut is_wild = is_wild.into_iter();
    points.retain(|_| is_wild.next() == Some(false));
}

/// A receiver's first and last places may be anywhere.
fn drop_wild_ends(points: &mut Vec<Point>) {
    for _ in 0..2 {
        let is_leap = |[a, b]: &[Point; 2]| {
            a.point.distance(b.point) > FASTEST_MPS * (a.time_s - b.time_s).abs().max(1.0)
        };
        let wild = points
            .array_windows()
            .take(10.min(points.len() / 4))
            .enumerate()
            .rfind(|it| is_leap(it.1));
        points.drain(..wild.map_or(0, |it| it.0 + 1));
        points.reverse();
    }
}

/// Each standstill becomes one point. A walk to the train and from it is left out.
fn with_stands(points: &[Point]) -> Vec<Point> {
    // Sums of the places and the times, for the mean of any range.
    let mut sums = vec![(DVec2::ZERO, 0.0)];
    points.iter().for_each(|it| {
        sums.push((
            sums[sums.len() - 1].0 + it.point - points[0].point,
            sums[sums.len() - 1].1 + it.time_s,
        ))
    });
    let mean = |Range { start, end }: Range<usize>| {
        (
            (sums[end].0 - sums[start].0) / (end - start) as f64,
            (sums[end].1 - sums[start].1) / (end - start) as f64,
        )
    };
    let speeds_mps = Vec::from_iter((1..points.len()).map(|next| {
        let before =
            mean(points.partition_point(|it| it.time_s < points[next - 1].time_s - MEAN_S)..next);
        let after =
            mean(next..points.partition_point(|it| it.time_s <= points[next].time_s + MEAN_S));
        before.0.distance(after.0) / (after.1 - before.1).max(1.0)
    }));
    let mut stands = Vec::<Range<usize>>::new();
    for step in (0..speeds_mps.len()).filter(|&step| speeds_mps[step] < STANDING_MPS) {
        match stands.last_mut() {
            Some(last) if points[step].time_s - points[last.end - 1].time_s < MEAN_S => {
                last.end = step + 2
            }
            _ => stands.push(step..step + 2),
        }
    }
    let is_at_end = |stand: &Range<usize>| stand.start == 0 || stand.end == points.len();
    stands.retain(|it| {
        points[it.end - 1].time_s - points[it.start].time_s
            >= LEAST_STAND_S / if is_at_end(it) { 2.0 } else { 1.0 }
    });

    let is_riding = |speed_mps: &f64| *speed_mps > RIDING_MPS;
    let (first, last) =
        (speeds_mps.iter().position(is_riding), speeds_mps.iter().rposition(is_riding));
    let start = first
        .and_then(|first| stands.iter().rfind(|it| it.start <= first))
        .map_or(0, |it| it.start);
    let end = last
        .and_then(|last| stands.iter().find(|it| it.end > last + 1))
        .map_or(points.len(), |it| it.end);
    let (mut all, mut next) = (Vec::new(), start);
    for stand in stands.into_iter().filter(|it| it.start >= start && it.end <= end) {
        let still = &points[stand.clone()];
        let [x, y] =
            [0, 1].map(|axis| median(&mut Vec::from_iter(still.iter().map(|it| it.point[axis]))));
        let middle =
            still.iter().min_by_key(|it| (it.point.distance(DVec2::new(x, y)) * 100.0) as u64);
        all.extend(&points[next.min(stand.start)..stand.start]);
        all.extend(middle.map(|&it| Point { is_stand: true, ..it }));
        next = stand.end;
    }
    all.extend(&points[next.min(end)..end]);
    all
}

/// Each point is the mean of those that follow one within a short step.
fn thinned(points: &[Point]) -> Vec<Point> {
    let (mut all, mut rest) = (Vec::<Point>::new(), points);
    while let Some(first) = rest.first() {
        let count =
            rest.iter().take_while(|it| it.point.distance(first.point) < LEAST_STEP_M).count();
        let near;
        (near, rest) = rest.split_at(count);
        let degrees = near.iter().map(|it| it.place.degrees()).sum::<DVec2>() / count as f64;
        let point = near.iter().map(|it| it.point).sum::<DVec2>() / count as f64;
        let is_stand = near.iter().any(|it| it.is_stand);
        match all.last_mut() {
            Some(last) if last.point.distance(point) < LEAST_STEP_M => last.is_stand |= is_stand,
            _ => all.push(Point {
                place: Place::new(degrees.y, degrees.x),
                point,
                is_stand,
                ..*first
            }),
        }
    }
    all
}

/// In order. A standstill at a named point is that station.
fn stops(mut named: Vec<(f64, &String)>, stands_m: impl Iterator<Item = f64>) -> Vec<Stop> {
    named.sort_by(|a, b| a.0.total_cmp(&b.0));
    named.dedup_by(|next, last| next.0 - last.0 < STATION_REACH_M / 2.0);
    let is_named = |at_m: &f64| {
        let next = named.get(named.partition_point(|it| it.0 < at_m - STATION_REACH_M));
        next.is_some_and(|it| it.0 < at_m + STATION_REACH_M)
    };
    let mut stands_m = Vec::from_iter(stands_m.filter(|it| !is_named(it)));
    stands_m.dedup_by(|next_m, last_m| *next_m - *last_m < STATION_REACH_M);
    let stands = stands_m.into_iter().map(|at_m| Stop { at_m, is_halt: true, ..Stop::default() });
    let mut all = Vec::from_iter(
        named
            .iter()
            .map(|&(at_m, name)| Stop { names: vec![name.clone()], at_m, ..Stop::default() })
            .chain(stands),
    );
    all.sort_by(|a, b| a.at_m.total_cmp(&b.at_m));
    all
}

/// The part that was asked for, in that direction.
fn chosen(mut trace: Trace, points: &[DVec2], request: &Request) -> Result<Trace> {
    let (line, stops) = (&trace.line, &trace.stops);
    let find = |typed: &String| {
        let found = stops
            .iter()
            .find(|stop| stop.names.iter().any(|it| names::key(it) == names::key(typed)));
        found.map(|it| it.at_m).ok_or_else(|| {
            names::unknown(typed, stops.iter().flat_map(|it| &it.names).map(String::as_str))
        })
    };
    request.via.iter().try_for_each(|typed| find(typed).map(drop))?;
    let [from_m, to_m] = [&request.from, &request.to].map(|it| it.as_ref().map(find).transpose());
    let (from_m, to_m) = (from_m?.unwrap_or(0.0), to_m?.unwrap_or(line.length_m()));
    let (start_m, end_m) = (from_m.min(to_m), from_m.max(to_m));
    let mut kept = line.segment_at(start_m)..line.segment_at(end_m) + 2;

    let mut strides = vec![kept.start];
    for index in kept.clone() {
        if points[index].distance(points[strides[strides.len() - 1]]) >= STRIDE_M {
            strides.push(index);
        }
    }
    for &[a, b, c] in strides.array_windows() {
        if (points[b] - points[a]).angle_to(points[c] - points[b]).abs().to_degrees() < 125.0 {
            continue;
        }
        // A few steps along the platform are no turning back.
        match line.along_m[b] {
            at_m if at_m < start_m + STATION_REACH_M => kept.start = b,
            at_m if at_m > end_m - STATION_REACH_M => {
                kept.end = kept.end.min(b + 1).max(kept.start + 2)
            }
            at_m => {
                return Err(Error::usage(msg!(
                    "ride-doubles-back",
                    at = Position::from_metres(at_m)
                )));
            }
        }
    }
    let (first_m, last_m) = (line.along_m[kept.start], line.along_m[kept.end - 1]);
    let mut points = points[kept].to_vec();
    trace.stops.retain(|it| (start_m..=end_m).contains(&it.at_m));
    trace.stops.iter_mut().for_each(|it| it.at_m = it.at_m.clamp(first_m, last_m) - first_m);
    if from_m > to_m {
        points.reverse();
        trace.stops.reverse();
        trace.stops.iter_mut().for_each(|it| it.at_m = last_m - first_m - it.at_m);
    }
    trace.line = Polyline::through(&points);
    let [first, last] =
        [trace.stops.first(), trace.stops.last()].map(|it| it.map(|stop| stop.at_m));
    let is_near = |at_m: Option<f64>, end_m: f64| {
        at_m.is_some_and(|at_m| (at_m - end_m).abs() < STATION_REACH_M)
    };
    trace.ends_at_stop = [
        request.from.is_some() || is_near(first, 0.0),
        request.to.is_some() || is_near(last, trace.line.length_m()),
    ];
    Ok(trace)
}
