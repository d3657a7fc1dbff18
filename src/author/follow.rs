//! Bends records written for straight track to follow a route's curves.
//!
//! `km + z` is taken as a place on the route, and x as the distance beside it there.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec2Swizzles, Vec3Swizzles};

use super::{Guide, arc::MOST_TURN_SPACING_UNITS};
use crate::{
    author::placed::{plan_points, reach_units, update_far_corner},
    base::{Position, UNITS_PER_METRE},
    syntax::{Body, Polygon, Record},
    world::Pose,
};

/// The heading is averaged over this distance each way, to smooth out individual turn markers.
const SMOOTHING_UNITS: f64 = MOST_TURN_SPACING_UNITS;
/// How far the middle of a piece of a long polygon may lie from the curve.
const MOST_SAG_UNITS: f64 = 0.1 * UNITS_PER_METRE;
const MOST_PIECES: u32 = 256;
const SHORTEST_PIECE_UNITS: f64 = UNITS_PER_METRE;
/// Scenery offset inwards by more than this fraction of a curve's radius would collapse, and is
/// dropped.
const MOST_INSIDE: f64 = 0.9;
/// This point is never a corner, so it can always hold the anchor.
pub(crate) const SPARE_POINT: usize = 7;

/// Returns the placed record, or its pieces if it is long. A piece too far inside a curve is
/// `None`.
pub(crate) fn follow(route: &Guide, record: Record) -> Vec<Option<Record>> {
    let pieces = split(route, &record).unwrap_or_else(|| vec![record]);
    pieces.into_iter().map(|piece| place(route, piece)).collect()
}

/// Splits a long polygon, such as a fence or a platform, into pieces short enough to follow a
/// curve. The farthest piece comes first, to match the game's paint order.
fn split(route: &Guide, record: &Record) -> Option<Vec<Record>> {
    let (polygon, reach) = (record.polygon()?, reach_units(record));
    let corners: [DVec3; 4] = polygon.corners().try_into().ok()?;
    // Each corner's neighbour at the other end, if there are two corners at either end.
    let partners = match corners.map(|corner| corner.z) {
        [a, b, c, d] if a == d && b == c => [1, 0, 3, 2],
        [a, b, c, d] if a == b && c == d => [3, 2, 1, 0],
        _ => return None,
    };
    let cuts = cuts(route, polygon, reach);
    let anchor = polygon.anchor_point()?;
    let piece = |&[near, far]: &[f64; 2]| {
        let mut piece = polygon.clone();
        for ((point, own), partner) in piece.points.iter_mut().zip(corners).zip(partners) {
            let other = corners[partner];
            *point =
                if own.z < other.z { own.lerp(other, near) } else { other.lerp(own, far) }.round();
        }
        // All pieces share one anchor, so the texture is continuous across them.
        (piece.points[SPARE_POINT - 1], piece.anchor) = (anchor, SPARE_POINT as i64);
        Record { body: Body::Polygon(Box::new(piece)), ..*record }
    };
    (cuts.len() > 2).then(|| cuts.array_windows().rev().map(piece).collect())
}

/// The cut positions, as fractions of the length from 0 to 1.
///
/// Ground is also cut where the next km's ground begins. Otherwise it would be painted over that
/// km's scenery.
fn cuts(route: &Guide, polygon: &Polygon, reach: Range<f64>) -> Vec<f64> {
    let length = reach.end - reach.start;
    let heading = |step: i32| {
        let at = Position::from_units(reach.start + length * f64::from(step) / 8.0);
        route.path.pose(at).heading_rad()
    };
    let swing_rad: f64 = (0..8).map(|step| (heading(step + 1) - heading(step)).abs()).sum();
    let count = (length * swing_rad / 8.0 / MOST_SAG_UNITS).sqrt().ceil();
    let count = (count as u32).clamp(1, MOST_PIECES);
    let mut cuts: Vec<f64> = (0..=count).map(|cut| f64::from(cut) / f64::from(count)).collect();
    let kms = route.ground_starts(reach.clone()).take(MOST_PIECES as usize);
    for km in kms.filter(|_| polygon.is_ground()) {
        let share = (km.units() - reach.start) / length;
        if cuts.iter().all(|cut| (cut - share).abs() * length >= SHORTEST_PIECE_UNITS) {
            cuts.push(share);
        }
    }
    cuts.sort_by(f64::total_cmp);
    cuts
}

fn place(route: &Guide, mut record: Record) -> Option<Record> {
    let (own_km, reach) = (record.km.units(), reach_units(&record));
    let km = host_km(route, &record, Position::from_units(reach.start));
    let (first, last) = (reach.start.min(km.units()), reach.end.max(km.units()));
    if !route.bends(first - SMOOTHING_UNITS..last + SMOOTHING_UNITS) {
        move_points(&mut record, |point| point + DVec2::Y * (own_km - km.units()));
        return Some(Record { km, ..record });
    }
    let is_squeezed = |point: DVec2| point.x * curvature(route, own_km + point.y) > MOST_INSIDE;
    let is_scenery = matches!(record.body, Body::Polygon(_) | Body::Sprite(_));
    if is_scenery && plan_points(&record).any(is_squeezed) {
        return None;
    }
    let frame = route.frame(km);
    move_points(&mut record, |point| {
        frame.local(smooth_pose(route, own_km + point.y).plan_point(point.with_y(0.0))).round()
    });
    if let Body::Polygon(polygon) = &mut record.body {
        update_far_corner(polygon);
    }
    Some(Record { km, ..record })
}

/// The km to write a record under. Inside a curve, only the curve's own km has a known frame.
/// Visible records take the km of the ground under them: the game paints far kms first, so that
/// ground would otherwise cover them.
fn host_km(route: &Guide, record: &Record, at: Position) -> Position {
    let is_seen = matches!(record.body, Body::Polygon(_) | Body::Sprite(_) | Body::Semaphore(_));
    let (a, b) = (record.km.units(), at.units());
    let keeps_km = route.curve_at(record.km).is_none() && !route.bends(a.min(b)..a.max(b));
    (route.ground_at(at).filter(|_| is_seen))
        .or_else(|| route.curve_at(at))
        .unwrap_or(if keeps_km { record.km } else { Position::from_units(b.ceil()) })
}

fn smooth_pose(route: &Guide, units: f64) -> Pose {
    let [behind, here, ahead] = [-SMOOTHING_UNITS, 0.0, SMOOTHING_UNITS]
        .map(|offset| route.path.pose(Position::from_units(units + offset)));
    let chord = here.local(ahead.place) - here.local(behind.place);
    Pose::new(here.place, here.heading_rad() + chord.x.atan2(chord.y))
}

/// In radians per unit of distance, positive to the right.
fn curvature(route: &Guide, units: f64) -> f64 {
    let heading = |offset: f64| smooth_pose(route, units + offset).heading_rad();
    (heading(SMOOTHING_UNITS) - heading(-SMOOTHING_UNITS)) / (2.0 * SMOOTHING_UNITS)
}

/// Moves a record horizontally, keeping its heights.
pub(crate) fn move_points(record: &mut Record, to: impl Fn(DVec2) -> DVec2) {
    let moved = |point: DVec3| with_plan(point, to(point.xz()));
    match &mut record.body {
        Body::Polygon(polygon) => {
            let before = polygon.points;
            let count = polygon.corners().len();
            polygon.points[..count].iter_mut().for_each(|corner| *corner = moved(*corner));
            if count > 0 && (6..=7).contains(&polygon.anchor) {
                carry_anchor(polygon, &before);
            }
        }
        Body::Sprite(sprite) => sprite.top_left = moved(sprite.top_left),
        Body::Semaphore(semaphore) => semaphore.top_left = moved(semaphore.top_left),
        Body::Sound { at, .. }
        | Body::SpeedLimit { at, .. }
        | Body::Section { at, .. }
        | Body::Magnet { at, .. }
        | Body::Turn { at, .. } => *at = to(*at),
        Body::Correction { at, toward } => (*at, *toward) = (to(*at), to(*toward)),
    }
}

/// Rotates a non-corner anchor rigidly with the polygon. Bending it along the curve would skew the
/// texture.
fn carry_anchor(polygon: &mut Polygon, before: &[DVec3; 7]) {
    let edge = |points: &[DVec3; 7], corner: usize| (points[corner] - points[0]).xz();
    let extent = |corner: usize| edge(before, corner).abs().yx().to_array();
    let last = polygon.corners().len() - 1;
    let lengthwise = if extent(last) > extent(1) { last } else { 1 };
    let (old, new) = (edge(before, lengthwise), edge(&polygon.points, lengthwise));
    let turn = DVec2::new(old.dot(new), old.perp_dot(new)).normalize_or(DVec2::X);
    let anchor = polygon.anchor as usize - 1;
    let plan = polygon.points[0].xz() + turn.rotate(edge(before, anchor));
    polygon.points[anchor] = with_plan(before[anchor], plan.round());
}

fn with_plan(point: DVec3, plan: DVec2) -> DVec3 {
    DVec3::new(plan.x, point.y, plan.y)
}
