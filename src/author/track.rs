//! Track and ground as level polygons, and the straight that is made of them.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::{
    Draft,
    arc::TAIL_OVERLAP_UNITS,
    draft::check_number,
    helm::{Helm, next_km},
};
use crate::{
    author::placed::update_far_corner,
    author::placed::{PIECE_UNITS, TRACK_WIDTH_UNITS, record},
    base::{Error, Length, Result, UNITS_PER_METRE, msg},
    syntax::{Polygon, Surface, TextureId},
    world::{Pose, RAIL_Y_UNITS, TRACK_X_UNITS},
};
use crate::{
    base::Position,
    syntax::{Body, Record},
};

/// How far the ground reaches on either side of the driver.
pub(super) const GROUND_REACH_UNITS: f64 = 200.0 * UNITS_PER_METRE;
const GROUND_TEXEL_UNITS: f64 = 25.0;
/// 4 cm below the rails, so that new ground hides no track: where the line doubles back, or in OpenBVE,
/// which sinks the last track of a km by up to 3 cm.
const GROUND_Y_UNITS: f64 = RAIL_Y_UNITS + 8.0;

/// Nothing is cut this near to its end, since the sliver would round to no area.
pub(super) const SLIVER_UNITS: f64 = 100.0;
/// OpenBVE's train drops through the ground at a whole kilometre that is no polygon's km.
const KILOMETRE_UNITS: f64 = 1000.0 * UNITS_PER_METRE;

/// Where new track begins, and how the train comes there.
pub(crate) struct Start {
    pub at: Position,
    pub(super) helm: Helm,
    /// Whether nothing is known of the route that it is for.
    pub(super) is_alone: bool,
}

impl Start {
    pub fn alone(at: Position) -> Self {
        let at = Position::from_units(at.units().round());
        Self { at, helm: Helm::at(at), is_alone: true }
    }
}

/// What track and ground are covered with. The default is what the starter route has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TrackTextures {
    pub track: TextureId,
    /// The width of the track's bitmap, which is laid once across.
    pub track_pixels: u32,
    pub ground: Option<TextureId>,
}

impl Default for TrackTextures {
    fn default() -> Self {
        Self { track: TextureId(0), track_pixels: 128, ground: Some(TextureId(1)) }
    }
}

impl TrackTextures {
    /// The track between two poses of the driver in the frame of `km`.
    pub(super) fn track(&self, km: Position, ends: [Pose; 2]) -> Record {
        let half = TRACK_WIDTH_UNITS / 2.0;
        let texel_units = TRACK_WIDTH_UNITS / f64::from(self.track_pixels);
        let corners = strip(ends, TRACK_X_UNITS - half..TRACK_X_UNITS + half);
        level(km, &corners, RAIL_Y_UNITS, self.track, texel_units)
    }

    /// The ground between two poses, from `across.start` to `across.end` to the driver's right.
    pub(super) fn ground(
        &self,
        km: Position,
        ends: [Pose; 2],
        across: Range<f64>,
    ) -> Option<Record> {
        Some(level(km, &strip(ends, across), GROUND_Y_UNITS, self.ground?, GROUND_TEXEL_UNITS))
    }

    /// Ground and then track along a straight, under the km that holds at `in_km_units`.
    pub(super) fn piece(
        &self,
        helm: &Helm,
        in_km_units: f64,
        units: Range<f64>,
    ) -> impl Iterator<Item = Record> + use<> {
        let (km, frame) = helm.km_at(in_km_units);
        let ends = [units.start, units.end].map(|units| helm.pose(units).seen_from(frame));
        let ground = self.ground(km, ends, -GROUND_REACH_UNITS..GROUND_REACH_UNITS);
        ground.into_iter().chain([self.track(km, ends)])
    }

    /// Each piece has a km of its own where it can, so that the game draws only those that are near.
    pub(super) fn straight(&self, helm: &mut Helm, units: Range<f64>) -> Vec<Record> {
        let (mut records, mut near) = (Vec::new(), units.start);
        let mut follows_turn = helm.has_turned;
        while near < units.end {
            let has_own_km = helm.begin_km(near);
            let kilometre = ((near + SLIVER_UNITS) / KILOMETRE_UNITS).ceil() * KILOMETRE_UNITS;
            let far = if has_own_km {
                kilometre.min(near + PIECE_UNITS)
            } else {
                next_km(near + SLIVER_UNITS)
            };
            let spare_units = if far == near + PIECE_UNITS && kilometre > units.end {
                PIECE_UNITS / 10.0
            } else {
                SLIVER_UNITS
            };
            let far = if far + spare_units >= units.end { units.end } else { far };
            let overlap = if follows_turn || !has_own_km { TAIL_OVERLAP_UNITS } else { 0.0 };
            records.extend(self.piece(helm, near, near - overlap..far));
            (near, follows_turn) = (far, !has_own_km);
        }
        records
    }
}

/// Clockwise from the near left, in whole units. A side that has shrunk to a point is one corner.
fn strip([near, far]: [Pose; 2], across: Range<f64>) -> Vec<DVec2> {
    let corners =
        [(near, across.start), (far, across.start), (far, across.end), (near, across.end)];
    let mut corners = corners.map(|(pose, x)| pose.plan_point(DVec2::X * x).round()).to_vec();
    corners.dedup();
    corners
}

fn level(km: Position, corners: &[DVec2], y: f64, texture: TextureId, texel_size: f64) -> Record {
    let point = |index| corners.get(index).map_or(DVec3::ZERO, |c: &DVec2| DVec3::new(c.x, y, c.y));
    let mut polygon = Polygon {
        surface: Surface::Level,
        corner_count: corners.len() as i64,
        points: std::array::from_fn(point),
        anchor: 1,
        scale_v: 1.0,
        scale_u: 1.0,
        texel_size,
        texture,
        quality: None,
        far_corner: 0,
    };
    update_far_corner(&mut polygon);
    record(km, Body::Polygon(Box::new(polygon)))
}

pub(crate) fn straight(
    Start { at, mut helm, .. }: Start,
    length: Length,
    textures: &TrackTextures,
) -> Result<Draft> {
    let (start, units) = (at.units(), length.units().round());
    if units < 1.0 {
        return Err(Error::usage(msg!("straight-too-short")));
    }
    check_number(start).and(check_number(start + units))?;
    let records = textures.straight(&mut helm, start..start + units);
    let title = format!("Straight of {} m", units / UNITS_PER_METRE);
    Ok(Draft::of_track(title, records, helm.markers, at..Position::from_units(start + units)))
}
