//! A route as a list of things along its line, with nothing left of how it was written.

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::{Side, Subject, files::Contents, hash};
use crate::{
    base::{Position, UNITS_PER_METRE},
    syntax::SectionKind,
    world::{MarkerKind, Pose, RecordId, Steering, World},
};

/// A frame follows a chord twice this long, so that it does not jump at a turn. It is no round number,
/// since corrections, at which the path itself jumps, stand at round ones.
const HALF_CHORD_UNITS: f64 = 973.3;
/// Shapes are rounded to this, which is far above the rounding in a route file.
const GRAIN_UNITS: f64 = 50.0;
/// A `'k` that does less than these does nothing but round.
const LEAST_TURN_DEG: f64 = 0.005;
const LEAST_SHIFT_M: f64 = 0.01;

/// The index of a thing in its list in the world.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Face(u32),
    Sprite(u32),
    Signal(u32),
    Marker(u32),
    Steering(u32),
}

pub(super) struct Thing {
    pub item: Item,
    pub subject: Subject,
    pub at: Position,
    /// Of all that must be exactly equal in its twin.
    pub key: u64,
    /// Of what it is and, roughly, of where it stands beside the track; but not of its file.
    pub shape: u64,
}

impl Thing {
    /// Nearly always equal in two twins, wherever they are along their lines.
    pub fn signature(&self) -> u64 {
        self.key ^ self.shape.rotate_left(1)
    }

    pub fn is_scenery(&self) -> bool {
        matches!(self.subject, Subject::Polygon | Subject::Sprite)
    }
}

/// In the order of the line.
pub(super) struct Things<'a> {
    pub side: Side<'a>,
    pub all: Vec<Thing>,
}

/// Rounds so that whole numbers and halves, which routes are full of, are never on an edge.
pub(super) fn cell(value: f64, side: f64) -> i64 {
    ((value + 0.3171) / side + 0.5).floor() as i64
}

/// The train's pose, smoothed.
pub(super) fn frame(world: &World, at: Position) -> Pose {
    let [behind, ahead] = [-HALF_CHORD_UNITS, HALF_CHORD_UNITS]
        .map(|units| world.path.pose(Position::from_units(at.units() + units)).place);
    let along = ahead - behind;
    Pose::new(behind.midpoint(ahead), along.x.atan2(along.y))
}

/// In world space. A marker has none, since only its place along the line counts.
pub(super) fn points(world: &World, item: Item) -> ArrayVec<DVec3, 6> {
    match item {
        Item::Face(index) => {
            let face = &world.faces[index as usize];
            face.corners.iter().copied().chain([face.anchor]).collect()
        }
        Item::Sprite(index) => [world.sprites[index as usize].top_left].into_iter().collect(),
        Item::Signal(index) => [world.signals[index as usize].top_left].into_iter().collect(),
        Item::Marker(_) | Item::Steering(_) => ArrayVec::new(),
    }
}

/// Whether it does more than `times` what a `'k` may do by rounding alone.
pub(super) fn has_effect(steering: &Steering, times: f64) -> bool {
    let least_deg = if steering.is_correction { times * LEAST_TURN_DEG } else { 0.0 };
    steering.turn_deg().abs() > least_deg || steering.shift_m() > times * LEAST_SHIFT_M
}

impl<'a> Things<'a> {
    pub fn of(side: Side<'a>, contents: &Contents) -> Self {
        let world = side.world;
        let steerings = (0..).zip(world.path.steerings()).filter(|(_, it)| has_effect(it, 1.0));
        let items: Vec<Item> = ((0..world.faces.len() as u32).map(Item::Face))
            .chain((0..world.sprites.len() as u32).map(Item::Sprite))
            .chain((0..world.signals.len() as u32).map(Item::Signal))
            .chain((0..world.markers.len() as u32).map(Item::Marker))
            .chain(steerings.map(|(index, _)| Item::Steering(index)))
            .collect();
        let mut all: Vec<Thing> = items
            .into_par_iter()
            .with_min_len(2048)
            .map(|item| thing(side, contents, item))
            .collect();
        all.sort_by_cached_key(|thing| (cell(thing.at.units(), 1.0), thing.shape, thing.key));
        Self { side, all }
    }

    pub fn origin(&self, thing: &Thing) -> RecordId {
        let world = self.side.world;
        match thing.item {
            Item::Face(index) => world.faces[index as usize].origin,
            Item::Sprite(index) => world.sprites[index as usize].origin,
            Item::Signal(index) => world.signals[index as usize].origin,
            Item::Marker(index) => world.markers[index as usize].origin,
            Item::Steering(index) => world.path.steerings()[index as usize].origin,
        }
    }

    /// Where the train passes its nearest and its farthest corner.
    pub fn extent(&self, thing: &Thing) -> [Position; 2] {
        let Item::Face(index) = thing.item else { return [thing.at; 2] };
        let (world, face) = (self.side.world, &self.side.world.faces[index as usize]);
        let places = face.corners.iter().map(|&corner| world.position_at(face.km, corner));
        span(places.chain([thing.at]))
    }

    pub fn marker(&self, thing: &Thing) -> Option<MarkerKind> {
        let Item::Marker(index) = thing.item else { return None };
        Some(self.side.world.markers[index as usize].kind)
    }
}

/// The first and the last of some places. There must be one.
pub(super) fn span(places: impl Iterator<Item = Position>) -> [Position; 2] {
    let (first, last) = places.fold((f64::INFINITY, f64::NEG_INFINITY), |(first, last), at| {
        (first.min(at.units()), last.max(at.units()))
    });
    [first, last].map(Position::from_units)
}

fn thing(side: Side, contents: &Contents, item: Item) -> Thing {
    let world = side.world;
    let (subject, at, fields, file) = match item {
        Item::Face(index) => {
            let face = &world.faces[index as usize];
            let it =
                side.files.records()[face.origin.index()].polygon().expect("a face is a polygon");
            let texel =
                [it.scale_u, it.scale_v].map(|scale| cell(scale * it.texel_size * 1e6, 1.0));
            let fields =
                hash((it.surface as u8, it.corner_count, texel, it.quality, it.far_corner));
            let at = world.position_at(face.km, face.corners[0]);
            (Subject::Polygon, at, fields, contents.texture(face.texture))
        }
        Item::Sprite(index) => {
            let sprite = &world.sprites[index as usize];
            let at = world.position_at(sprite.km, sprite.top_left);
            (Subject::Sprite, at, sprite.texel_m.to_bits(), contents.texture(sprite.texture))
        }
        Item::Signal(index) => {
            let it = &world.signals[index as usize];
            (
                Subject::Signal,
                it.at,
                hash((it.aspect.here.code(), it.aspect.next.code(), it.held)),
                0,
            )
        }
        Item::Marker(index) => {
            let marker = world.markers[index as usize];
            let (subject, fields, file) = match marker.kind {
                MarkerKind::Sound(cue) => {
                    let fields = hash((cue.looped, cue.pitch_by_speed, cue.gain.to_bits()));
                    (Subject::Sound, fields, contents.sound(cue.id))
                }
                MarkerKind::Silence => (Subject::Sound, 0, 0),
                MarkerKind::SpeedLimit { speed_kmh } => (Subject::Limit, speed_kmh.to_bits(), 0),
                MarkerKind::Magnet => (Subject::Magnet, 0, 0),
                MarkerKind::Begin(kind) | MarkerKind::End(kind) => {
                    let subject = if kind == SectionKind::StopZone {
                        Subject::Station
                    } else {
                        Subject::Section
                    };
                    (subject, hash((kind as u8, marker.kind == MarkerKind::Begin(kind))), 0)
                }
            };
            (subject, marker.at, fields, file)
        }
        Item::Steering(index) => {
            let it = &world.path.steerings()[index as usize];
            let microrad = cell(it.turn_deg().to_radians() * 1e6, 1.0);
            (Subject::Curve, it.at, hash((!it.is_correction).then_some(microrad)), 0)
        }
    };
    let points = points(world, item);
    let frame = if points.is_empty() { Pose::START } else { frame(world, at) };
    let rounded = |point: &DVec3| {
        let DVec2 { x, y: z } = frame.local(Pose::plan_of(*point));
        [x, point.y * UNITS_PER_METRE, z].map(|units| cell(units, GRAIN_UNITS))
    };
    let outline: ArrayVec<[i64; 3], 6> = points.iter().map(rounded).collect();
    Thing {
        item,
        subject,
        at,
        key: hash((subject, fields, file)),
        shape: hash((subject, fields, outline)),
    }
}
