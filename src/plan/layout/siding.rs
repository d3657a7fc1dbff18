//! A track that swings out from its line and back again, through two turnouts.

use std::ops::Range;

use crate::{
    author::{Bend, Curve, arc::Arc},
    base::{Length, Result, UNITS_PER_METRE},
};

/// The usual radius of a turnout that is taken at 40 km/h.
const TURNOUT_RADIUS_M: f64 = 190.0;
/// Spare units in a turnout's length, so that it ends on straight track.
const SPARE_UNITS: f64 = 2.0;

/// Where a track lies at some place on the line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Offset {
    pub beside_m: f64,
    /// To the right of the line's own direction.
    pub angle_rad: f64,
}

/// Two opposite arcs that end parallel to their start.
#[derive(Clone)]
pub(crate) struct Turnout {
    pub arcs: Vec<Arc>,
    pub shift_m: f64,
    /// Along the arcs, in whole route units.
    pub length_m: f64,
}

impl Turnout {
    pub fn new(shift_m: f64) -> Result<Self> {
        let bend = Bend::Crossover { shift: Length::from_metres(shift_m) };
        let curve =
            Curve { radius: Length::from_metres(TURNOUT_RADIUS_M), bend, lead: Length::ZERO };
        let arcs = curve.arcs()?;
        let length_m = (2.0 * arcs[0].length_units + SPARE_UNITS).ceil() / UNITS_PER_METRE;
        Ok(Self { arcs, shift_m, length_m })
    }

    /// How much of the straight line it takes, for each metre along the arcs.
    pub fn foreshortening(&self) -> f64 {
        (self.arcs[1].end().place.y + SPARE_UNITS) / UNITS_PER_METRE / self.length_m
    }

    /// `share` runs from 0 to 1 along the straight line.
    fn offset(&self, share: f64) -> Offset {
        let (first, share) = (&self.arcs[0], share.clamp(0.0, 1.0));
        let radius = first.radius_units.abs();
        let from_end_units = share.min(1.0 - share) * self.arcs[1].end().place.y;
        let pose = first.pose(radius * (from_end_units / radius).asin());
        let out_m = pose.place.x / UNITS_PER_METRE;
        let beside_m = if share < 0.5 { out_m } else { self.shift_m - out_m };
        Offset { beside_m, angle_rad: pose.heading_rad() }
    }
}

#[derive(Clone)]
pub(crate) struct Siding {
    /// The turnout that leads out. The one back is its mirror image.
    pub turnout: Turnout,
    /// From the start of one turnout to the end of the other. It may begin before the line does.
    pub along_m: Range<f64>,
}

impl Siding {
    pub fn turnouts(&self) -> [Range<f64>; 2] {
        let (Range { start, end }, length_m) = (self.along_m.clone(), self.turnout.length_m);
        [start..start + length_m, end - length_m..end]
    }

    pub fn offset(&self, at_m: f64) -> Offset {
        let (since_m, until_m) = (at_m - self.along_m.start, self.along_m.end - at_m);
        let offset = self.turnout.offset(since_m.min(until_m) / self.turnout.length_m);
        if since_m < until_m { offset } else { Offset { angle_rad: -offset.angle_rad, ..offset } }
    }
}
