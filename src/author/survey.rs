//! Queries on an existing route, for placing new records in it.

use std::ops::Range;

use glam::{DVec3, UVec2, Vec3Swizzles};

use super::{
    Guide, Start, TrackTextures,
    draft::Layer,
    guide::Ground,
    helm::{Helm, KM_UNITS},
};
use crate::{
    assets::bitmap,
    author::placed::{plan_points, reach_units},
    base::{Error, Position, Result, UNITS_PER_METRE, msg},
    route::RouteFiles,
    syntax::{Body, Record, TextureId},
    world::{
        Pose, TRACK_X_UNITS, World,
        shape::{self, Plane},
    },
};

/// Distances to look back for track, which may end before the scenery does.
const LOOKS_BACK_M: [f64; 4] = [0.5, 20.0, 100.0, 300.0];
/// A lateral offset well clear of a single track's bitmap.
const BESIDE_UNITS: f64 = 6.0 * UNITS_PER_METRE;
/// Where the ground is sampled: clear of a second track and its ballast.
const GROUND_X_UNITS: f64 = 15.0 * UNITS_PER_METRE;

pub(crate) struct Survey<'a> {
    pub(super) files: &'a RouteFiles,
    pub(super) world: &'a World,
    /// The first whole unit at which the route can be extended.
    pub end: Position,
    pub(super) guide: Guide<'a>,
}

impl<'a> Survey<'a> {
    pub fn new(files: &'a RouteFiles, world: &'a World) -> Self {
        let mut pieces: Vec<Ground> = (files.records().iter())
            .filter(|record| record.polygon().is_some_and(|it| it.is_ground()))
            .map(|record| {
                let Range { start, end } = reach_units(record);
                let [start, end] = [start.max(record.km.units()), end].map(Position::from_units);
                Ground { km: record.km, reach: start..end }
            })
            .collect();
        pieces.sort_by(|a, b| a.km.order(&b.km).then(a.reach.start.order(&b.reach.start)));
        let whole = |own: &[Ground]| {
            let end = own.iter().map(|it| it.reach.end).max_by(Position::order);
            Ground { km: own[0].km, reach: own[0].reach.start..end.unwrap_or_default() }
        };
        let mut grounds = Vec::from_iter(pieces.chunk_by(|a, b| a.km == b.km).map(whole));
        grounds.sort_by(|a, b| a.reach.start.order(&b.reach.start));
        let guide = Guide::new(&world.path, grounds);
        let end = end(files.records(), world, guide.curves.last());
        Self { files, world, end, guide }
    }

    /// How new track begins at a place. Soon after a curve, it goes on under that curve's last km.
    pub fn start(&self, at: Position) -> Start {
        let Start { at, helm, .. } = Start::alone(at);
        let path = &self.world.path;
        let before = &path.steerings()[..path.steerings_before(at.units() + 1.0)];
        let own = before.last().map(|last| &before[before.partition_point(|it| it.km < last.km)..]);
        let turned = own.filter(|own| {
            let last = &own[own.len() - 1];
            own.iter().any(|it| it.is_turn())
                && at.since(last.at).units() < 2.0 * KM_UNITS
                && !self.files.records().iter().any(|it| it.km > last.km && it.km <= at)
        });
        let helm = turned.map_or(helm, |own| {
            let (km, last) = (own[0].km, own[own.len() - 1].at);
            Helm::after_turn(at, km, path.frame(km).seen_from(path.pose(at)), last)
        });
        Start { at, helm, is_alone: false }
    }

    /// Fails if the stretch overlaps an existing curve.
    pub fn check_straight(&self, stretch: &Range<Position>) -> Result<()> {
        let overlaps = |c: &&Range<Position>| {
            c.start < c.end && c.start < stretch.end && stretch.start < c.end
        };
        // One curve may have several kms.
        let mut curves = self.guide.curves.chunk_by(|a, b| b.start.since(a.end).metres() < 5.0);
        let Some(kms) = curves.find(|kms| kms.iter().any(|it| overlaps(&it))) else {
            return Ok(());
        };
        let curve = kms[0].start..kms[kms.len() - 1].end;
        Err(Error::usage(msg!(
            "curve-in-the-way",
            file = self.files.source,
            start = curve.start,
            end = curve.end,
            from = stretch.start,
            to = stretch.end,
            name = "at"
        )))
    }

    pub(super) fn layer_of(&self, record: &Record) -> Layer {
        let middle = match &record.body {
            Body::Polygon(polygon) if polygon.is_ground() => return Layer::Ground,
            Body::Polygon(p) if !p.corners().is_empty() => shape::centre(p.corners()).xz(),
            Body::Sprite(_) | Body::Semaphore(_) => record.plan_point(),
            _ => return Layer::Invisible,
        };
        let (path, frame) = (&self.world.path, self.world.path.frame(record.km));
        let at = path.passing(record.km, frame, middle);
        let aside = path.pose(at).local(frame.plan_point(middle)).x.abs();
        // Along any line of sight, both the distance ahead and the distance aside grow.
        Layer::Standing { nearness: -(at.units() + aside) }
    }

    /// The track and ground textures just before `at`, if they can be identified.
    pub fn textures_before(&self, at: Position) -> Option<TrackTextures> {
        let at = if at < self.end { at } else { self.end };
        LOOKS_BACK_M.into_iter().find_map(|back_m| self.textures_at(at.plus_metres(-back_m)))
    }

    /// Whether the track runs right up to the end, where scenery may reach further.
    pub(super) fn has_track_to_end(&self) -> bool {
        self.textures_at(self.end.plus_metres(-LOOKS_BACK_M[0])).is_some()
    }

    fn textures_at(&self, at: Position) -> Option<TrackTextures> {
        let pose = self.world.path.pose(at);
        let track = self.texture_under(pose, TRACK_X_UNITS)?;
        let ground = self.texture_under(pose, GROUND_X_UNITS);
        let beside =
            [-BESIDE_UNITS, BESIDE_UNITS].map(|x| self.texture_under(pose, TRACK_X_UNITS + x));
        // The same texture on both sides means that this is a field and the track has ended.
        (beside != [Some(track); 2]).then_some(TrackTextures {
            track,
            ground,
            ..TrackTextures::default()
        })
    }

    /// The texture of the topmost opaque face near rail level, `x` units to the driver's right.
    fn texture_under(&self, pose: Pose, x: f64) -> Option<TextureId> {
        let point = pose.world_point(DVec3::X * x);
        let (above, below) = (point.with_y(0.3), point.with_y(-2.0));
        let hits = self.world.faces.iter().filter(|face| !face.masked).filter_map(|face| {
            let hit = shape::segment_hit(&face.corners, &Plane::of(&face.corners)?, above, below)?;
            Some(((hit.y * UNITS_PER_METRE).round() as i64, face.texture))
        });
        hits.max_by_key(|&(height, _)| height).map(|(_, texture)| texture)
    }

    pub fn bitmap_size(&self, texture: TextureId) -> Option<UVec2> {
        let file = self.files.find(&self.files.textures.get(texture.0)?.file).found()?;
        bitmap::size(file.read().ok()?)
    }
}

/// The route's length, ignoring scenery from before the last curve. After a hairpin the train
/// passes that scenery again, and extending the route from there would leave a gap in the track.
fn end(records: &[Record], world: &World, last_curve: Option<&Range<Position>>) -> Position {
    let units = last_curve.map_or(world.length.units(), |curve| {
        let is_placed =
            |r: &&Record| !matches!(r.body, Body::Turn { .. } | Body::Correction { .. });
        let since = records.iter().filter(|record| record.km >= curve.start).filter(is_placed);
        let passings = since.flat_map(|record| {
            let frame = world.path.frame(record.km);
            plan_points(record).map(move |at| world.path.passing(record.km, frame, at).units())
        });
        passings.fold(curve.end.units(), f64::max)
    });
    Position::from_units(units.ceil())
}
