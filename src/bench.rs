//! Internals for the benchmarks. Nothing here is promised to last.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

pub use crate::import::synthetic::Line;
use crate::{
    Position, Route, View,
    raster::{self, Camera, Texture},
    scene::{layers::Layers, planes},
    world::Moment,
};

pub const BARE_GROUND: [u8; 4] = raster::BARE_GROUND;
const SKY_STRIPS: u32 = 32;

/// How many records there are.
pub fn parse(text: &[u8]) -> usize {
    crate::syntax::parse_route(text).items.len()
}

/// Every bitmap, repeated to fill a square of `side` texels, as RGBA. The sky is the last.
pub fn texture_array(route: &Route, side: u32) -> Vec<u8> {
    let textures = route.textures();
    let layers = textures.pictures.iter().chain([&textures.sky]).flat_map(|texture| {
        (0..side * side)
            .flat_map(move |n| texture.rgba(n % side % texture.width, n / side % texture.height))
    });
    layers.collect()
}

/// Right, up and ahead of the eye; the texel's column, row and layer; and 1 if it is opaque.
pub type Vertex = [f32; 7];

/// One view, as a graphics card would be given it.
#[derive(Default)]
pub struct Triangles {
    /// Only what is in view, from near to far, with the sky last.
    pub vertices: Vec<Vertex>,
    pub sprite_count: usize,
}

pub fn triangles(route: &Route, places: &[Position], view: &View) -> Vec<Triangles> {
    let scene = route.scene();
    let parts = planes::flat_parts(&scene.world);
    let layers = Layers::new(&scene.world, &parts);
    let one_view = |&at: &Position| {
        let camera = view.camera(scene.world.path.pose(at), 1);
        let (faces, sprites) = scene.contents(Moment::at(at));
        let mut polygons: Vec<Vec<Vertex>> = Vec::new();
        for sprite in sprites {
            let size = scene.textures.pictures[sprite.texture.index()].size();
            let corners = [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)].map(|texel| {
                let offset = DVec3::new(texel.x, -texel.y, 0.0) * sprite.texel_m;
                vertex(camera.see(sprite.top_left) + offset, texel, sprite.texture.index(), false)
            });
            polygons.extend(is_in_view(&corners, &camera).then(|| corners.into()));
        }
        let sprite_count = polygons.len();
        for (number, face) in faces.iter().enumerate() {
            let placed = |&corner: &DVec3| {
                let texel = face.texel_axes.map(|axis| axis.dot(corner - face.anchor));
                vertex(camera.see(corner), texel.into(), face.texture.index(), !face.masked)
            };
            let keep = |piece: &[DVec3]| {
                let corners: Vec<Vertex> = piece.iter().map(placed).collect();
                polygons.extend(is_in_view(&corners, &camera).then_some(corners));
            };
            layers.pieces(&parts, number, || camera.eye, keep);
        }
        // Of faces that begin equally near, the later record is the one on top.
        polygons.reverse();
        let nearest = |corners: &[Vertex]| corners.iter().map(|v| v[2]).fold(f32::MAX, f32::min);
        polygons.sort_by(|a, b| nearest(a).total_cmp(&nearest(b)));
        polygons.extend(sky(&camera, &scene.textures.sky, scene.textures.pictures.len()));
        let fans = polygons.iter().flat_map(|corners| {
            corners[1..].windows(2).flat_map(|pair| [corners[0], pair[0], pair[1]])
        });
        Triangles { vertices: fans.collect(), sprite_count }
    };
    places.iter().map(one_view).collect()
}

fn vertex(seen: DVec3, texel: DVec2, layer: usize, opaque: bool) -> Vertex {
    [seen.x, seen.y, seen.z, texel.x, texel.y, layer as f64, opaque.into()].map(|n| n as f32)
}

fn is_in_view(corners: &[Vertex], camera: &Camera) -> bool {
    let [across, up] =
        [camera.width, camera.height].map(|px| f64::from(px) / 2.0 / camera.focal_px);
    let outside = |[x, y, z, ..]: [f64; 7]| {
        [
            z < camera.near_m,
            z > camera.far_m,
            x > z * across,
            -x > z * across,
            y > z * up,
            -y > z * up,
        ]
    };
    (0..6).all(|side| !corners.iter().all(|corner| outside(corner.map(f64::from))[side]))
}

/// Upright strips just inside the far limit. They are tall enough for a lens of 60°.
fn sky(camera: &Camera, sky: &Texture, layer: usize) -> impl Iterator<Item = Vec<Vertex>> {
    let heading = camera.forward.x.atan2(-camera.forward.y);
    let corner = move |strip: u32, height: f64| {
        let px = (f64::from(strip) / f64::from(SKY_STRIPS) - 0.5) * f64::from(camera.width);
        let ray = DVec3::new(px / camera.focal_px, height * raster::SKY_SLOPE, 1.0);
        let place = DVec2::new((heading + ray.x.atan()) / PI, 1.0 - height);
        vertex(ray * camera.far_m * 0.999, place * sky.size(), layer, true)
    };
    (0..SKY_STRIPS)
        .map(move |n| vec![corner(n, 0.0), corner(n, 1.0), corner(n + 1, 1.0), corner(n + 1, 0.0)])
}
