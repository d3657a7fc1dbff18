//! Leading from a record to its picture: where to stand, and a line round it.

use glam::{DVec3, Vec3Swizzles};

use super::{Canvas, Moment, Scene, View};
use crate::{
    base::{Position, UNITS_PER_METRE},
    raster::{self, Frame, Rank, Texture, TextureSlot, Thing},
    syntax::{Body, Record},
    world::{RAIL_Y_UNITS, SPRITE_TEXEL_M, shape},
};

const OUTLINE: [u8; 4] = [255, 240, 0, 255];
const SHADOW: [u8; 4] = [0, 0, 0, 255];
/// A marker is invisible, so it is shown as a post of this width and height.
const POST_M: [f64; 2] = [0.25, 2.5];

impl Scene {
    /// A place from which the record is well in view, before the start if need be.
    pub fn approach(&self, view: &View, record: &Record) -> Position {
        let frame = self.world.path.frame(record.km);
        let points: Vec<DVec3> = match &record.body {
            Body::Polygon(polygon) => {
                polygon.corners().iter().map(|&corner| frame.world_point(corner)).collect()
            }
            Body::Sprite(sprite) => {
                let size = self.textures.picture(sprite.texture).size()
                    * SPRITE_TEXEL_M
                    * UNITS_PER_METRE
                    * sprite.scale;
                [sprite.top_left, sprite.top_left + size.extend(0.0)]
                    .map(|corner| frame.world_point(corner))
                    .into()
            }
            _ => vec![self.post_top(record)],
        };
        // A field is too wide to fit; its middle will do.
        let (min, max) = shape::bounds(&points);
        let points =
            if (max - min).xz().length() > 60.0 { vec![shape::centre(&points)] } else { points };
        let fits = |at: Position| {
            let camera = view.camera(self.world.path.pose(at), 1);
            let size = glam::UVec2::new(camera.width, camera.height).as_dvec2();
            let mut seen = points.iter().map(|&point| camera.see(point));
            seen.all(|seen| {
                seen.z > 1.0 && (camera.project(seen) / size - 0.5).abs().max_element() < 0.42
            })
        };
        let at = self.world.position_of(record);
        let mut places = (0..24).map(|step| at.plus_metres(-12.0 * 1.2f64.powi(step)));
        places.find(|&place| fits(place)).unwrap_or(at.plus_metres(-20.0))
    }

    /// Draws a line round the records with these `indices`, hidden or not: polygons, or else the one `record`.
    /// False if none of it is in view.
    pub fn outline(
        &self,
        view: &View,
        moment: Moment,
        indices: &[usize],
        record: &Record,
        frame: &mut Frame,
    ) -> bool {
        let camera = view.camera(self.world.path.pose(moment.at), 1);
        let mut canvas = Canvas::default();
        self.fill(&mut canvas, camera, view, moment, |thing| {
            indices.contains(&(thing.rank().tie as usize)).then_some(thing)
        });
        // Drawn alone and solid against black, the record is its own mask.
        let solid =
            |colour, (width, height)| Texture::from_fn(width, height, |_, _| (colour, true));
        let mut pictures = vec![solid([255; 3], (1, 1)); self.textures.pictures.len()];
        let own = self
            .sprites
            .iter()
            .position(|sprite| indices.contains(&(sprite.rank.tie as usize)))
            .map(|found| self.sprite(found, moment).texture);
        if let Some(slot) = own {
            let picture = &self.textures.pictures[slot.index()];
            pictures[slot.index()] = solid([255; 3], (picture.width, picture.height));
        } else if record.polygon().is_none() {
            pictures[0] = solid([255; 3], (1, (POST_M[1] / POST_M[0]) as u32));
            let post = raster::Sprite {
                top_left: self.post_top(record),
                texel_m: POST_M[0],
                texture: TextureSlot(0),
                rank: Rank::default(),
            };
            canvas.rasterizer.add(Thing::Sprite(post), &pictures);
        }
        let mut mask = Frame::default();
        canvas.rasterizer.finish(&pictures, &solid([0; 3], (1, 1)), &mut mask);
        trace(&mask, frame)
    }

    pub(super) fn post_top(&self, record: &Record) -> DVec3 {
        let at = record.plan_point();
        self.world
            .path
            .frame(record.km)
            .world_point(DVec3::new(at.x, RAIL_Y_UNITS, at.y))
            .with_y(POST_M[1])
    }
}

/// Draws round the white part of `mask`, on a dark rim so that it shows against anything.
fn trace(mask: &Frame, frame: &mut Frame) -> bool {
    let (width, height) = (mask.width() as i32, mask.height() as i32);
    let inside = |x: i32, y: i32| {
        (0..width).contains(&x)
            && (0..height).contains(&y)
            && mask.pixel(x as u32, y as u32) == [255; 4]
    };
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let border: Vec<_> = pixels
        .filter(|&(x, y)| {
            inside(x, y)
                && !(inside(x - 1, y) && inside(x + 1, y) && inside(x, y - 1) && inside(x, y + 1))
        })
        .collect();
    for (reach, colour) in [(2, SHADOW), (1, OUTLINE)] {
        for &(x, y) in &border {
            (-reach..=reach).for_each(|down| {
                (-reach..=reach).for_each(|right| frame.set_pixel(x + right, y + down, colour))
            });
        }
    }
    !border.is_empty()
}
