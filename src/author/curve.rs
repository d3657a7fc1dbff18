//! Curves and crossovers: the markers that steer the train, and the track under its path.
//!
//! Everything up to the closing `'k` is written in the frame of the km where it starts.

#[cfg(feature = "cli")]
use std::ops::Range;
use std::ops::RangeInclusive;

use glam::DVec2;

use super::placed::{PIECE_UNITS, TRACK_WIDTH_UNITS, record};
#[cfg(feature = "cli")]
use super::{
    Draft, TrackTextures,
    draft::check_number,
    placed::pieces,
    track::{GROUND_REACH_UNITS, ahead},
};
use crate::{
    base::{Error, Length, Position, Result, UNITS_PER_METRE, msg},
    syntax::{Body, Record},
    world::{Leg, Pose, RecordId},
};

const RADII_M: RangeInclusive<f64> = 10.0..=100_000.0;
/// Closer to 180°, the exit runs alongside the entry and the train passes the same markers again.
const MOST_ANGLE_DEG: f64 = 170.0;
/// On a shorter arc, a piece's corners round to the same whole units.
const SHORTEST_ARC_M: f64 = 0.25;
/// The angle of each turn marker in the only published curve.
const MOST_TURN_DEG: f64 = 0.5;
/// Limits marker spacing on wide curves, where the full angle would show as a kink.
pub(super) const MOST_TURN_SPACING_UNITS: f64 = 4.0 * UNITS_PER_METRE;
/// How far a straight piece of track may lie from the arc.
const MOST_SAG_UNITS: f64 = 4.0;
#[cfg(feature = "cli")]
const MOST_GROUND_DEG: f64 = 5.0;
/// The distance to the `'k`'s second point. Rounding that point then changes the heading by under
/// 0.001°.
const AIM_UNITS: f64 = 100_000.0;
/// The game draws the first polygon after a curve wrongly, so its authors advise keeping it this
/// short.
pub(crate) const TAIL_UNITS: f64 = 800.0;
/// Hides the gap left by rounding: the tail's frame starts up to a unit past the `'k`.
pub(crate) const TAIL_OVERLAP_UNITS: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve {
    /// Measured along the driver's path.
    pub radius: Length,
    pub bend: Bend,
    /// Straight track before it.
    pub lead: Length,
}

/// Positive is to the right.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) enum Bend {
    Turn {
        angle_deg: f64,
    },
    /// Two opposite arcs, which end parallel to the start.
    Crossover {
        shift: Length,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub start: Pose,
    /// Negative to the left.
    pub radius_units: f64,
    pub length_units: f64,
}

impl Arc {
    pub fn pose(&self, along_units: f64) -> Pose {
        let turn = along_units / self.radius_units;
        let local = DVec2::new(1.0 - turn.cos(), turn.sin()) * self.radius_units;
        Pose::new(self.start.plan_point(local), self.start.heading_rad() + turn)
    }

    pub fn end(&self) -> Pose {
        self.pose(self.length_units)
    }

    #[cfg(feature = "cli")]
    fn pieces(self, step_units: f64) -> impl Iterator<Item = [Pose; 2]> {
        pieces(self.length_units, step_units).map(move |s| [self.pose(s.start), self.pose(s.end)])
    }

    /// Whole repeats of the track's bitmap where the curve is wide enough, to keep sleepers even.
    pub fn track_step_units(&self) -> f64 {
        let longest = (8.0 * self.radius_units.abs() * MOST_SAG_UNITS).sqrt().min(PIECE_UNITS);
        match (longest / TRACK_WIDTH_UNITS).floor() {
            0.0 => TRACK_WIDTH_UNITS / (TRACK_WIDTH_UNITS / longest).ceil(),
            repeats => TRACK_WIDTH_UNITS * repeats,
        }
    }

    /// The intersections of tangents at short equal steps. A path through them has the arc's entry
    /// and exit headings.
    fn corners(self) -> impl Iterator<Item = DVec2> {
        let radius = self.radius_units.abs();
        let longest = (radius * MOST_TURN_DEG.to_radians()).min(MOST_TURN_SPACING_UNITS);
        let count = (self.length_units / longest - 1e-9).ceil();
        let step = self.length_units / count;
        let tangent = radius * (step / radius / 2.0).tan();
        (0..count as u64).map(move |index| self.pose(index as f64 * step).advanced(tangent).place)
    }

    /// The ground's lateral extent. On the inside it ends at the curve's centre if that is within
    /// or just beyond its reach.
    #[cfg(feature = "cli")]
    fn ground_across(&self) -> Range<f64> {
        let radius = self.radius_units.abs();
        let inside = if radius < 1.1 * GROUND_REACH_UNITS { radius } else { GROUND_REACH_UNITS };
        if self.radius_units > 0.0 {
            -GROUND_REACH_UNITS..inside
        } else {
            -inside..GROUND_REACH_UNITS
        }
    }
}

impl Curve {
    #[cfg(feature = "cli")]
    pub fn draft(&self, at: Position, textures: &TrackTextures) -> Result<Draft> {
        if at < Position::START {
            return Err(Error::usage(msg!("curve-before-start", at)));
        }
        let km = Position::from_units(at.units().round());
        let arcs = self.arcs()?;
        let lead_units = arcs[0].start.place.y;
        let length_units = lead_units + arcs.iter().map(|arc| arc.length_units).sum::<f64>();
        check_number(km.units() + length_units + TAIL_UNITS)?;

        let lead = pieces(lead_units, PIECE_UNITS).map(ahead);
        let track = lead.chain(arcs.iter().flat_map(|arc| arc.pieces(arc.track_step_units())));
        let (markers, exit) = steer(km, &arcs);
        let tail_km = Position::from_units((km.units() + exit.from_units).ceil());
        let records = (ground(km, &arcs, textures).into_iter())
            .chain(track.map(|ends| textures.track(km, ends)))
            .chain(markers)
            .chain(textures.piece(tail_km, -TAIL_OVERLAP_UNITS..TAIL_UNITS));
        let end = Position::from_units(tail_km.units() + TAIL_UNITS);
        Ok(Draft::of_track(self.title(), records.collect(), km..end))
    }

    #[cfg(feature = "cli")]
    fn title(&self) -> String {
        let (what, amount, unit) = match self.bend {
            Bend::Turn { angle_deg } => ("Curve", angle_deg, "degrees"),
            Bend::Crossover { shift } => ("Crossover", shift.metres(), "m"),
        };
        let side = if amount > 0.0 { "right" } else { "left" };
        format!(
            "{what} of {} {unit} to the {side}, radius {} m",
            amount.abs(),
            self.radius.metres()
        )
    }

    /// The driver's path, in the frame of the km where the curve begins.
    pub fn arcs(&self) -> Result<Vec<Arc>> {
        let (radius_m, radius_units) = (self.radius.metres(), self.radius.units().round());
        if !RADII_M.contains(&radius_m) {
            let (least, most) = RADII_M.into_inner();
            let error = Error::usage(msg!("curve-radius", least, most));
            return Err(if radius_m < 0.0 { error.help(msg!("curve-go-left")) } else { error });
        }
        if self.lead < Length::ZERO {
            return Err(Error::usage(msg!("curve-negative-lead")));
        }
        let turn_rad = self.turn_rad(radius_units)?;
        let length_units = radius_units * turn_rad.abs();
        if length_units < SHORTEST_ARC_M * UNITS_PER_METRE {
            let message = msg!("curve-too-short", least_m = SHORTEST_ARC_M);
            return Err(Error::usage(message));
        }
        let start = Pose::START.advanced(self.lead.units().round());
        let first = Arc { start, radius_units: radius_units.copysign(turn_rad), length_units };
        let back = Arc { start: first.end(), radius_units: -first.radius_units, length_units };
        Ok(match self.bend {
            Bend::Turn { .. } => vec![first],
            Bend::Crossover { .. } => vec![first, back],
        })
    }

    /// How far the first arc turns.
    fn turn_rad(&self, radius_units: f64) -> Result<f64> {
        match self.bend {
            Bend::Turn { angle_deg } if angle_deg != 0.0 && angle_deg.abs() <= MOST_ANGLE_DEG => {
                Ok(angle_deg.to_radians())
            }
            Bend::Turn { .. } => Err(Error::usage(msg!("curve-angle", most_deg = MOST_ANGLE_DEG))),
            Bend::Crossover { shift } => match shift.units().abs() / (2.0 * radius_units) {
                share if share > 0.0 && share <= 1.0 => {
                    Ok((1.0 - share).acos().copysign(shift.units()))
                }
                _ => Err(Error::usage(msg!("curve-shift", most_m = 2.0 * self.radius.metres()))),
            },
        }
    }
}

/// A curve gets a fan of polygons. A crossover keeps its heading, so plain rectangles cover it.
#[cfg(feature = "cli")]
fn ground(km: Position, arcs: &[Arc], textures: &TrackTextures) -> Vec<Record> {
    let end = arcs[arcs.len() - 1].end().place;
    let (straight_units, fan, across) = match arcs {
        [arc] => {
            let step = (arc.radius_units.abs() * MOST_GROUND_DEG.to_radians()).min(PIECE_UNITS);
            let even_step = arc.length_units / (arc.length_units / step).ceil();
            (arc.start.place.y, Some(arc.pieces(even_step)), arc.ground_across())
        }
        _ => {
            (end.y, None, end.x.min(0.0) - GROUND_REACH_UNITS..end.x.max(0.0) + GROUND_REACH_UNITS)
        }
    };
    (pieces(straight_units, PIECE_UNITS).map(ahead).chain(fan.into_iter().flatten()))
        .filter_map(|ends| textures.ground(km, ends, across.clone()))
        .collect()
}

/// The `'o` markers and the `'k`, with the train's leg after them, in the km's frame.
///
/// Each turn is aimed from the train's actual pose after the rounded markers before it, so rounding
/// errors do not accumulate.
pub(crate) fn steer(km: Position, arcs: &[Arc]) -> (Vec<Record>, Leg) {
    let end = arcs[arcs.len() - 1].end();
    // The path is followed in the curve's own frame, so its km counts as 0.
    let drive_over = |leg: Leg, body: &Body| {
        let marker = record(Position::START, body.clone());
        Leg::after(&leg.steer(RecordId::default(), &marker, Pose::START))
    };
    let (mut leg, mut markers) = (Leg::FIRST, Vec::new());
    let mut corners = arcs.iter().flat_map(|arc| arc.corners()).peekable();
    while let Some(corner) = corners.next() {
        let at = corner.round();
        let train = leg.pose(leg.abreast(at));
        let turn_rad = match corners.peek().map(|&next| train.local(next)) {
            Some(next) => next.x.atan2(next.y),
            None => end.heading_rad() - train.heading_rad(),
        };
        let turn = Body::Turn { at, angle_microrad: (turn_rad * 1e6).round() };
        leg = drive_over(leg, &turn);
        markers.push(record(km, turn));
    }
    let correction = correction_to(end);
    let exit = drive_over(leg, &correction);
    markers.push(record(km, correction));
    (markers, exit)
}

/// The `'k` that puts the train in a pose, in whole units.
pub(super) fn correction_to(pose: Pose) -> Body {
    let at = pose.place.round();
    let toward = Pose::new(at, pose.heading_rad()).advanced(AIM_UNITS).place.round();
    Body::Correction { at, toward }
}
