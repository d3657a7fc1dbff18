//! Triangles, batched by material within stretches of the route.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::panels::{self, Panel};
use crate::{
    assets::Textures,
    base::Position,
    raster::TextureSlot,
    scene::{
        layers::Layers,
        planes::{FlatPart, flat_parts},
    },
    world::{Face, Pose, Sprite, World, shape},
};

/// Short enough for 32-bit floats to be exact to a twentieth of a millimetre, and long enough for
/// few draw calls.
pub(super) const STRETCH_M: f64 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Material {
    pub texture: TextureSlot,
    pub masked: bool,
}

/// X, Y and Z from the stretch's origin, then u and v.
pub(super) type Vertex = [f32; 5];

#[derive(Default)]
pub(super) struct Batch {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Batch {
    /// A convex polygon, clockwise from its front as routes have it. glTF wants it the other way.
    fn add(&mut self, corners: impl Iterator<Item = (DVec3, DVec2)>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(
            corners.map(|(at, uv)| [at.x, at.y, at.z, uv.x, uv.y].map(|value| value as f32)),
        );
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

pub(super) struct Stretch {
    /// In whole metres, which a node's 32-bit translation holds exactly.
    pub origin: DVec3,
    pub scenery: BTreeMap<Material, Batch>,
    pub sprites: BTreeMap<Material, Batch>,
}

/// By their number along the route.
pub(super) struct Stretches<'a> {
    world: &'a World,
    pub by_number: BTreeMap<i64, Stretch>,
}

impl<'a> Stretches<'a> {
    pub fn new(world: &'a World, textures: &Textures) -> Self {
        let mut stretches = Self { world, by_number: BTreeMap::new() };
        let lay_out = || {
            let parts = flat_parts(world);
            (Layers::new(world, &parts), parts)
        };
        let place_face = |face: &Face| world.position_at(face.km, shape::centre(&face.corners));
        let place_sprite = |sprite: &Sprite| world.position_at(sprite.km, sprite.top_left);
        let place_all = || -> (Vec<_>, Vec<_>) {
            (
                world.faces.par_iter().map(place_face).collect(),
                world.sprites.par_iter().map(place_sprite).collect(),
            )
        };
        let ((layers, parts), (faces_at, sprites_at)) = rayon::join(lay_out, place_all);
        let walls = stretches.add_faces(textures, parts, layers, faces_at);
        stretches.add_sprites(textures, walls, sprites_at);
        stretches
    }

    pub fn number(at: Position) -> i64 {
        (at.metres().max(0.0) / STRETCH_M) as i64
    }

    pub fn at(&mut self, at: Position) -> &mut Stretch {
        self.by_number.entry(Self::number(at)).or_insert_with_key(|&number| Stretch {
            origin: self
                .world
                .path
                .pose(Position::from_metres(number as f64 * STRETCH_M))
                .ground()
                .round()
                + 0.0,
            scenery: BTreeMap::new(),
            sprites: BTreeMap::new(),
        })
    }

    fn add_sprites(&mut self, textures: &Textures, mut panels: Vec<Panel>, places: Vec<Position>) {
        let world = self.world;
        let sprites =
            || world.sprites.iter().zip(&places).filter(|(sprite, _)| sprite.texel_m > 0.0);
        let size_m = |sprite: &Sprite| textures.picture(sprite.texture).size() * sprite.texel_m;
        panels.extend(sprites().enumerate().map(|(number, (sprite, &at))| {
            Panel::sprite(number, at, world.path.pose(at), sprite.top_left, size_m(sprite))
        }));
        let lifts_m = panels::lifts_m(panels, places.len());
        for ((sprite, &at), lift_m) in sprites().zip(lifts_m) {
            let (pose, stretch) = (world.path.pose(at), self.at(at));
            let material = Material { texture: textures.slot(sprite.texture), masked: true };
            let top_left =
                sprite.top_left - stretch.origin - pose.world_direction(DVec3::Z * lift_m);
            stretch.sprites.entry(material).or_default().add_sprite(top_left, size_m(sprite), pose);
        }
    }

    /// Gives the walls that are square to the path, as sprites are.
    fn add_faces(
        &mut self,
        textures: &Textures,
        parts: Vec<FlatPart>,
        layers: Layers,
        places: Vec<Position>,
    ) -> Vec<Panel> {
        let (world, mut walls) = (self.world, Vec::new());
        for (number, part) in parts.iter().enumerate() {
            let face = &world.faces[part.face as usize];
            let at = places[part.face as usize];
            let viewer = || world.path.pose(at.plus_metres(-10.0)).eye();
            let stretch = self.at(at);
            let material = Material { texture: textures.slot(face.texture), masked: face.masked };
            let size = textures.pictures[material.texture.index()].size();
            let uv = |corner| face.texel(corner) / size;
            // Whole repeats between a far anchor and the face would only cost precision.
            let repeats = uv(face.corners[0]).trunc();
            let normal = part.plane.normal;
            let square_to = (normal.y.abs() < 1e-6)
                .then(|| world.path.pose(at))
                .filter(|pose| pose.world_direction(DVec3::X).dot(normal).abs() < 1e-4);
            layers.pieces(number, part, viewer, |piece| {
                walls.extend(square_to.map(|pose| Panel::wall(at, pose, piece)));
                let corners =
                    piece.iter().map(|&corner| (corner - stretch.origin, uv(corner) - repeats));
                stretch.scenery.entry(material).or_default().add(corners);
            });
        }
        walls
    }
}
