//! A route resolved once: the path, and where every face, sprite, signal and marker is.
//!
//! The path and the texture mapping exist only here, so the exporter, the rasterizer, the checks and
//! the authoring commands cannot disagree.

mod approach;
mod curve;
mod earth;
mod face;
mod leg;
mod limit;
mod marker;
mod moment;
mod object;
mod path;
mod pose;
mod search;
pub(crate) mod shape;
mod signal;
mod station;
#[cfg(test)]
pub(crate) mod tests;

use std::{cmp::Ordering, ops::Range, sync::Arc};

use glam::{DVec2, DVec3, Vec3Swizzles};
use rayon::prelude::*;

pub(crate) use approach::Approach;
pub(crate) use curve::Bend;
pub(crate) use curve::Curve;
pub(crate) use earth::Bearings;
pub(crate) use face::Face;
pub(crate) use face::texture_directions;
pub(crate) use leg::{Leg, Steering};
pub(crate) use limit::TOP_SPEED_KMH;
pub(crate) use limit::marker_limit_kmh;
pub use marker::{Marker, SoundCue};
pub(crate) use marker::{MarkerKind, Section, Sections};
pub use moment::Moment;
pub(crate) use object::{object, successor};
pub(crate) use path::{Frames, Path};
pub(crate) use pose::{EYE_HEIGHT_M, Pose, RAIL_Y_UNITS, TRACK_X_UNITS};
pub(crate) use signal::SpeedCode;
pub use signal::{Aspect, Signal};
pub(crate) use station::{station_comment, station_name_span};

use crate::{
    base::{Error, Position, Result, UNITS_PER_METRE, msg},
    route::SourceMap,
    syntax::{Body, Record, TextureId},
};

/// The side of a texel of a sprite of scale 1.
pub(crate) const SPRITE_TEXEL_M: f64 = 5.0 / UNITS_PER_METRE;

/// Fewer records are placed sooner than another thread is woken.
const LEAST_FOR_A_THREAD: usize = 2048;

/// The record that something was made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RecordId {
    index: u32,
    pub line: u32,
}

impl RecordId {
    /// The record's index, in file order.
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// An upright picture that always faces the viewer.
#[derive(Clone, Debug)]
pub(crate) struct Sprite {
    pub origin: RecordId,
    pub km: Position,
    pub texture: TextureId,
    pub top_left: DVec3,
    pub texel_m: f64,
}

/// Points are in world space: metres, Y up from the rails, the start heading along -Z.
#[derive(Debug)]
pub(crate) struct World {
    pub path: Path,
    pub length: Position,
    /// In file order.
    pub faces: Vec<Face>,
    /// In file order.
    pub sprites: Vec<Sprite>,
    /// In the order in which the train meets them.
    pub signals: Vec<Signal>,
    /// In the order in which the train meets them. Turns and corrections are in the path.
    pub markers: Vec<Marker>,
    pub sections: Sections,
    pub sources: Arc<SourceMap>,
    station_names: station::StationNames,
}

impl World {
    /// Records with invalid codes, such as a polygon of nine corners, are skipped.
    pub fn new(records: &[Record]) -> Self {
        let path = Path::new(records);
        let faces = || faces(&path, records);
        let rest = || (Points::of(&path, records), length(&path, records));
        let (faces, (points, length)) = if records.len() < LEAST_FOR_A_THREAD {
            (faces(), rest())
        } else {
            rayon::join(faces, rest)
        };
        let Points { sprites, signals, markers } = points;
        let (sections, station_names) = (Sections::pair(&markers), Default::default());
        Self {
            path,
            length,
            faces,
            sprites,
            signals,
            markers,
            sections,
            sources: Arc::default(),
            station_names,
        }
        .with_signal_limits()
    }

    /// Rejects a position off the route. Up to half a metre past the end is clamped, since the
    /// printed length is rounded.
    pub fn on_route(&self, at: Position) -> Result<Position> {
        if !(Position::START..=self.length.plus_metres(0.5)).contains(&at) {
            return Err(Error::usage(msg!("off-route", at, length = self.length)));
        }
        Ok(if at < self.length { at } else { self.length })
    }

    /// The part of the route between two positions. `until` is clamped to the route's end.
    pub fn stretch(
        &self,
        from: Option<Position>,
        until: Option<Position>,
    ) -> Result<Range<Position>> {
        let start = self.on_route(from.unwrap_or(Position::START))?;
        match until {
            Some(until) if until.partial_cmp(&start).is_none_or(Ordering::is_le) => {
                Err(Error::usage(msg!("backward-stretch", start, until)))
            }
            _ => Ok(start..until.filter(|&until| until < self.length).unwrap_or(self.length)),
        }
    }

    /// Where the train passes a point of world space that a record of this km has placed.
    pub fn position_at(&self, km: Position, point: DVec3) -> Position {
        self.path.passing_point(km, self.path.frame(km), point)
    }

    /// Where the train passes a record: for a polygon, its nearest corner.
    pub fn position_of(&self, record: &Record) -> Position {
        let steering = record.steers();
        match steering.then(|| self.path.steering_on(record)).flatten() {
            Some(steering) => steering.at,
            None => self.path.passing(record.km, self.path.frame(record.km), record.plan_point()),
        }
    }
}

/// Everything that is placed at one point.
struct Points {
    sprites: Vec<Sprite>,
    signals: Vec<Signal>,
    markers: Vec<Marker>,
}

impl Points {
    fn of(path: &Path, records: &[Record]) -> Self {
        let (mut sprites, mut signals, mut markers) = (Vec::new(), Vec::new(), Vec::new());
        let mut frames = Frames::new(path);
        for (origin, record) in with_origins(records) {
            let (km, frame) = (record.km, frames.of(record.km));
            let at = || path.passing(km, frame, record.plan_point());
            match &record.body {
                Body::Polygon(_) => {}
                Body::Sprite(sprite) if sprite.scale < 0.0 => {}
                Body::Sprite(sprite) => sprites.push(Sprite {
                    origin,
                    km,
                    texture: sprite.texture,
                    top_left: frame.world_point(sprite.top_left),
                    texel_m: SPRITE_TEXEL_M * sprite.scale,
                }),
                Body::Semaphore(semaphore) => {
                    signals.extend(Signal::new(origin, km, at(), frame, semaphore));
                }
                body => markers.extend(MarkerKind::of(body).map(|kind| Marker {
                    origin,
                    at: at(),
                    kind,
                })),
            }
        }
        signals.sort_by(|a, b| a.at.order(&b.at));
        markers.sort_by(|a, b| a.at.order(&b.at));
        Self { sprites, signals, markers }
    }
}

fn with_origins(records: &[Record]) -> impl Iterator<Item = (RecordId, &Record)> {
    (0..).zip(records).map(|(index, record)| (RecordId { index, line: record.line }, record))
}

/// In file order. Each is written straight to its place in the list, on any core.
fn faces(path: &Path, records: &[Record]) -> Vec<Face> {
    let is_face = |(_, record): &(_, &Record)| record.polygon().is_some_and(Face::is_possible);
    let polygons: Vec<RecordId> = with_origins(records).filter(is_face).map(|it| it.0).collect();
    let place = |frames: &mut Frames, origin: RecordId| {
        let record = &records[origin.index()];
        let polygon = record.polygon().expect("only polygons were chosen");
        Face::new(origin, record.km, frames.of(record.km), polygon)
    };
    let polygons = polygons.into_par_iter().with_min_len(LEAST_FOR_A_THREAD);
    polygons.map_init(|| Frames::new(path), place).collect()
}

fn length(path: &Path, records: &[Record]) -> Position {
    let mut length = path.steerings().last().map_or(Position::START, |steering| steering.at);
    let mut frames = Frames::new(path);
    // In reverse: the farthest point is usually near the end, so most others then need no search.
    for record in records.iter().rev() {
        let mut extend_to = |point: DVec2| {
            if record.km.units() + search::reach_units(point) > length.units() {
                let at = path.passing(record.km, frames.of(record.km), point);
                length = if at > length { at } else { length };
            }
        };
        match &record.body {
            Body::Polygon(polygon) => {
                polygon.corners().iter().for_each(|corner| extend_to(corner.xz()))
            }
            Body::Turn { .. } | Body::Correction { .. } => {}
            _ => extend_to(record.plan_point()),
        }
    }
    length
}
