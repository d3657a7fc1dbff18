//! Triangles, batched by material within stretches of the route.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::panels::{self, Panel};
use crate::{
    assets::Textures,
    base::{Position, UNITS_PER_METRE},
    raster::TextureSlot,
    scene::{
        layers::Layers,
        planes::{FlatPart, flat_parts},
    },
    world::{Pose, Sprite, World, shape},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Material {
    pub texture: TextureSlot,
    pub masked: bool,
}

/// X, Y and Z from the stretch's origin, then u and v.
pub(super) type Vertex = [f32; 5];

/// To single precision, by way of a micrometre grid. Near zero a float would keep the last bits of
/// a sine, in which platforms differ.
pub(super) fn single(value: f64) -> f32 {
    const GRID: f64 = 1.5 * (1_u64 << 32) as f64;
    (value + GRID - GRID) as f32
}

#[derive(Default)]
pub(super) struct Batch {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Batch {
    /// Adds a convex polygon, reversing its winding: routes are clockwise and glTF is
    /// anticlockwise.
    pub fn add(&mut self, corners: impl Iterator<Item = (DVec3, DVec2)>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.map(|(at, uv)| [at.x, at.y, at.z, uv.x, uv.y].map(single)));
        self.indices.extend(
            (first + 2..self.vertices.len() as u32).flat_map(|last| [first, last, last - 1]),
        );
    }

    /// An upright rectangle that faces back along `pose`.
    pub fn add_sprite(&mut self, top_left: DVec3, size_m: DVec2, pose: Pose) {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].into_iter();
        self.add(
            corners.map(|uv| (top_left + pose.world_direction((uv * size_m).extend(0.0)), uv)),
        );
    }
}

#[derive(Default)]
pub(super) struct Stretch {
    pub scenery: BTreeMap<Material, Batch>,
    pub sprites: BTreeMap<Material, Batch>,
}

/// The index of the stretch containing `at`. Rounding to whole units keeps things at one position
/// in the same stretch.
pub(super) fn stretch_number(at: Position, length_m: f64) -> i64 {
    (at.units().round().max(0.0) / UNITS_PER_METRE / length_m) as i64
}

/// In whole metres, which a node's 32-bit translation holds exactly.
pub(super) fn stretch_origin(world: &World, number: i64, length_m: f64) -> DVec3 {
    world.path.pose(Position::from_metres(number as f64 * length_m)).ground().round() + 0.0
}

/// The parts and the sprites of one stretch, each by its number and with its place on the route.
#[derive(Default)]
struct Contents {
    parts: Vec<(usize, Position)>,
    sprites: Vec<(usize, Position)>,
}

/// Builds the stretches that have scenery, keyed by their index.
pub(super) fn stretches(
    world: &World,
    textures: &Textures,
    length_m: f64,
) -> BTreeMap<i64, Stretch> {
    let parts = flat_parts(world);
    let share_out = || {
        let mut contents: BTreeMap<i64, Contents> = BTreeMap::new();
        for (number, part) in parts.iter().enumerate() {
            let face = &world.faces[part.face as usize];
            let at = world.position_at(face.km, shape::centre(&face.corners));
            contents.entry(stretch_number(at, length_m)).or_default().parts.push((number, at));
        }
        for (number, sprite) in world.sprites.iter().enumerate().filter(|(_, s)| s.texel_m > 0.0) {
            let at = world.position_at(sprite.km, sprite.top_left);
            contents.entry(stretch_number(at, length_m)).or_default().sprites.push((number, at));
        }
        contents
    };
    let (layers, contents) = rayon::join(|| Layers::new(world, &parts), share_out);
    let mesher = Mesher { world, textures, parts, layers };
    let stretch = |(number, contents): (i64, Contents)| {
        let origin = stretch_origin(world, number, length_m);
        let (scenery, walls) = mesher.scenery(&contents.parts, origin);
        (number, Stretch { scenery, sprites: mesher.sprites(&contents.sprites, walls, origin) })
    };
    contents.into_par_iter().map(stretch).collect()
}

struct Mesher<'a> {
    world: &'a World,
    textures: &'a Textures,
    parts: Vec<FlatPart>,
    layers: Layers,
}

impl Mesher<'_> {
    /// Also returns the walls perpendicular to the path, which can be coplanar with sprites.
    fn scenery(
        &self,
        placed: &[(usize, Position)],
        origin: DVec3,
    ) -> (BTreeMap<Material, Batch>, Vec<Panel>) {
        let Self { world, textures, parts, layers } = self;
        let (mut batches, mut walls) = (BTreeMap::<_, Batch>::new(), Vec::new());
        for &(number, at) in placed {
            let part = &parts[number];
            let face = &world.faces[part.face as usize];
            let viewer = || world.path.pose(at.plus_metres(-10.0)).eye();
            let material = Material { texture: textures.slot(face.texture), masked: face.masked };
            let size = textures.pictures[material.texture.index()].size();
            let uv = |corner| face.texel(corner) / size;
            // Subtract whole texture repeats, to keep UVs small and precise when the anchor is far
            // away.
            let repeats = uv(face.corners[0]).trunc();
            let normal = part.plane.normal;
            let square_to = (normal.y.abs() < 1e-6)
                .then(|| world.path.pose(at))
                .filter(|pose| pose.world_direction(DVec3::X).dot(normal).abs() < 1e-4);
            layers.pieces(parts, number, viewer, |piece| {
                walls.extend(square_to.map(|pose| Panel::wall(at, pose, piece)));
                let corners = piece.iter().map(|&corner| (corner - origin, uv(corner) - repeats));
                batches.entry(material).or_default().add(corners);
            });
        }
        (batches, walls)
    }

    fn sprites(
        &self,
        placed: &[(usize, Position)],
        mut panels: Vec<Panel>,
        origin: DVec3,
    ) -> BTreeMap<Material, Batch> {
        let Self { world, textures, .. } = self;
        let posed =
            |&(number, at): &(usize, Position)| (&world.sprites[number], at, world.path.pose(at));
        let sprites: Vec<_> = placed.iter().map(posed).collect();
        let size_m = |sprite: &Sprite| textures.picture(sprite.texture).size() * sprite.texel_m;
        panels.extend(sprites.iter().enumerate().map(|(number, &(sprite, at, pose))| {
            Panel::sprite(number, at, pose, sprite.top_left, size_m(sprite))
        }));
        let mut batches = BTreeMap::<_, Batch>::new();
        for ((sprite, _, pose), lift_m) in
            sprites.into_iter().zip(panels::lifts_m(panels, placed.len()))
        {
            let material = Material { texture: textures.slot(sprite.texture), masked: true };
            let top_left = sprite.top_left - origin - pose.world_direction(DVec3::Z * lift_m);
            batches.entry(material).or_default().add_sprite(top_left, size_m(sprite), pose);
        }
        batches
    }
}
