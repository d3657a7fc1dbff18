//! Making, measuring and moving records: what the authoring commands and plans share.

use std::ops::Range;

use glam::{DVec2, Vec3Swizzles};

use crate::{
    base::{Error, MAX_FILE_BYTES, Result, msg},
    base::{Position, Span},
    route::ListKind,
    syntax::{Body, Polygon, Record, SoundId},
};

/// A polygon's corners, or the place of any other record, in its km's plan.
pub(crate) fn plan_points(record: &Record) -> impl Iterator<Item = DVec2> {
    let corners = record.polygon().map_or(&[][..], Polygon::corners);
    corners.iter().map(|corner| corner.xz()).chain([record.plan_point()])
}

/// The odometer readings that a record would span on straight track.
pub(crate) fn reach_units(record: &Record) -> Range<f64> {
    let along = || plan_points(record).map(|point| record.km.units() + point.y);
    along().fold(f64::INFINITY, f64::min)..along().fold(f64::NEG_INFINITY, f64::max)
}

/// Recomputes `nr_konca` from the current corners.
pub(crate) fn update_far_corner(polygon: &mut Polygon) {
    let corners = (1..).zip(polygon.corners());
    let farthest = corners.reduce(|best, other| if other.1.z > best.1.z { other } else { best });
    polygon.far_corner = farthest.map_or(polygon.far_corner, |(number, _)| 3 * number);
}

/// The texture or the sound that a record names.
pub(crate) fn listed_number(record: &mut Record) -> Option<(ListKind, &mut i64)> {
    match &mut record.body {
        Body::Polygon(polygon) => Some((ListKind::Textures, &mut polygon.texture.0)),
        Body::Sprite(sprite) => Some((ListKind::Textures, &mut sprite.texture.0)),
        Body::Sound { sound, .. } if sound.id != SoundId::STOP => {
            Some((ListKind::Sounds, &mut sound.id.0))
        }
        _ => None,
    }
}

pub(crate) fn check_size(bytes: f64) -> Result<()> {
    if bytes <= MAX_FILE_BYTES as f64 {
        return Ok(());
    }
    let limit = MAX_FILE_BYTES >> 20;
    Err(Error::limit(msg!("records-too-many", limit)))
}

/// Any bitmap of up to 256 pixels spans this with a whole number of units to the texel.
pub(crate) const TRACK_WIDTH_UNITS: f64 = 768.0;

/// 96 m: a whole number of repeats of both textures, so that pieces meet without a seam.
pub(super) const PIECE_UNITS: f64 = 25.0 * TRACK_WIDTH_UNITS;

/// Cuts a length into pieces of `step`. A very short remainder is merged into the last piece.
pub(crate) fn pieces(length: f64, step: f64) -> impl Iterator<Item = Range<f64>> {
    let count = (length / step - 0.1).ceil().max(f64::from(length > 0.0)) as u64;
    let cut = move |index: u64| if index == count { length } else { index as f64 * step };
    (0..count).map(move |index| cut(index)..cut(index + 1))
}

pub(crate) fn record(km: Position, body: Body) -> Record {
    Record { line: 0, span: Span::default(), km, body }
}
