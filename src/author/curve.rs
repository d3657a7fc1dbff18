//! Curves and crossovers: the markers that steer the train, and the track under its path.

use std::ops::{Range, RangeInclusive};

use super::{
    Draft, Start, TrackTextures,
    arc::{Arc, TAIL_OVERLAP_UNITS, TAIL_UNITS},
    draft::check_number,
    helm::{Helm, next_km},
    placed::{PIECE_UNITS, pieces},
    track::{GROUND_REACH_UNITS, SLIVER_UNITS},
};
use crate::{
    base::{Error, Length, Position, Result, UNITS_PER_METRE, msg},
    syntax::Record,
    world::Pose,
};

const RADII_M: RangeInclusive<f64> = 10.0..=100_000.0;
/// Closer to 180°, the exit runs alongside the entry and the train passes the same markers again.
const MOST_ANGLE_DEG: f64 = 170.0;
/// On a shorter arc, a piece's corners round to the same whole units.
const SHORTEST_ARC_M: f64 = 0.25;
const MOST_GROUND_DEG: f64 = 5.0;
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
pub(crate) enum Bend {
    Turn {
        angle_deg: f64,
    },
    /// Two opposite arcs, which end parallel to the start.
    Crossover {
        shift: Length,
    },
}

impl Arc {
    /// The ground's lateral extent. On the inside it ends at the curve's centre if that is within
    /// or just beyond its reach.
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
    pub fn draft(&self, start: Start, textures: &TrackTextures) -> Result<Draft> {
        let Start { at, mut helm, is_alone } = start;
        if at < Position::START {
            return Err(Error::usage(msg!("curve-before-start", at)));
        }
        let arcs = self.arcs()?;
        let course = Course { arcs: &arcs, start_units: at.units() };
        check_number(course.spans().last().map_or(0.0, |(_, span)| span.end) + TAIL_UNITS)?;
        helm.follow(&arcs);
        helm.close(helm.abreast(arcs[arcs.len() - 1].end()));

        let mut records = [course.ground(&helm, textures), course.track(&helm, textures)].concat();
        let tail = course
            .spans()
            .last()
            .map_or(0.0, |(_, span)| span.end)
            .max(helm.steered_units())
            .ceil();
        let mut end = helm.steered_units().round() + TAIL_UNITS;
        let near = helm.abreast(arcs[arcs.len() - 1].end()).min(tail) - TAIL_OVERLAP_UNITS;
        helm.pass(tail);
        records.extend(textures.piece(&helm, tail, near..end));
        if is_alone {
            // Whatever comes next will know nothing of the curve, and so must begin at a reset.
            let reset = next_km(end + SLIVER_UNITS);
            records.extend(textures.straight(&mut helm, end..reset));
            helm.pass(reset);
            end = reset;
        }
        Ok(Draft::of_track(self.title(), records, helm.markers, at..Position::from_units(end)))
    }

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
    fn arcs(&self) -> Result<Vec<Arc>> {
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

/// The driver's path from the start of a draft, and where its pieces are cut.
struct Course<'a> {
    arcs: &'a [Arc],
    start_units: f64,
}

impl Course<'_> {
    /// The odometer's readings on each arc.
    fn spans(&self) -> impl Iterator<Item = (&Arc, Range<f64>)> {
        self.arcs.iter().scan(self.start_units + self.arcs[0].start.place.y, |from, arc| {
            Some((arc, std::mem::replace(from, *from + arc.length_units)..*from))
        })
    }

    fn pose(&self, units: f64) -> Pose {
        match self.spans().take_while(|(_, span)| span.start < units).last() {
            Some((arc, span)) => arc.pose(units - span.start),
            None => Pose::START.advanced(units - self.start_units),
        }
    }

    /// The lead and then the arcs, each in pieces of its own `step`.
    fn pieces(&self, step: impl Fn(&Arc) -> f64) -> impl Iterator<Item = Range<f64>> {
        let from = |start: f64| move |piece: Range<f64>| start + piece.start..start + piece.end;
        let lead = pieces(self.arcs[0].start.place.y, PIECE_UNITS).map(from(self.start_units));
        lead.chain(
            self.spans().flat_map(move |(arc, span)| {
                pieces(arc.length_units, step(arc)).map(from(span.start))
            }),
        )
    }

    /// A curve gets a fan of polygons. A crossover keeps its heading, so plain rectangles cover it.
    fn ground(&self, helm: &Helm, textures: &TrackTextures) -> Vec<Record> {
        let even_step = |arc: &Arc| {
            let step = (arc.radius_units.abs() * MOST_GROUND_DEG.to_radians()).min(PIECE_UNITS);
            arc.length_units / (arc.length_units / step).ceil()
        };
        let shift = self.arcs[self.arcs.len() - 1].end().place.x;
        let across = match self.arcs {
            [arc] => arc.ground_across(),
            _ => shift.min(0.0) - GROUND_REACH_UNITS..shift.max(0.0) + GROUND_REACH_UNITS,
        };
        let pose = |units: f64| match self.arcs {
            [_] => self.pose(units),
            _ => Pose::START.advanced(self.pose(units).place.y),
        };
        let piece = |span: Range<f64>| {
            let (km, frame) =
                helm.km_at(span.start + SLIVER_UNITS.min((span.end - span.start) / 2.0));
            let is_first = span.start - km.units() < SLIVER_UNITS && span.start > self.start_units;
            let near = span.start - if is_first { TAIL_OVERLAP_UNITS } else { 0.0 };
            let ends = [near, span.end].map(|units| pose(units).seen_from(frame));
            textures.ground(km, ends, across.clone())
        };
        self.pieces(even_step).flat_map(cut_at_kms).filter_map(piece).collect()
    }

    /// No piece is cut, so that the sleepers stay even.
    fn track(&self, helm: &Helm, textures: &TrackTextures) -> Vec<Record> {
        let mut last_km = helm.km_at(self.start_units).0;
        let piece = |span: Range<f64>| {
            let (km, frame) = helm.km_at(span.start);
            let is_first = std::mem::replace(&mut last_km, km) != km;
            let near = span.start - if is_first { TAIL_OVERLAP_UNITS } else { 0.0 };
            textures.track(km, [near, span.end].map(|units| self.pose(units).seen_from(frame)))
        };
        self.pieces(Arc::track_step_units).map(piece).collect()
    }
}

/// A piece is shorter than a km, so it reaches into two at most.
fn cut_at_kms(Range { start, end }: Range<f64>) -> impl Iterator<Item = Range<f64>> {
    let cut = Some(next_km(start + SLIVER_UNITS)).filter(|&km| km < end - SLIVER_UNITS);
    [start..cut.unwrap_or(end)].into_iter().chain(cut.map(|km| km..end))
}
