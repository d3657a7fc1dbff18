//! A world as textured faces and sprites for the rasterizer, found by where the camera is.

mod history;
mod index;
pub(crate) mod layers;
mod outline;
pub(crate) mod planes;
mod posts;
pub(crate) mod stand_ins;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};

use index::PlanIndex;
pub(crate) use posts::Post;
pub(crate) use view::Head;
pub use view::{Size, View};

use crate::{
    assets::Textures,
    base::Position,
    raster::{self, Camera, Filter, Frame, Packer, Rank, Rasterizer, Thing, Wire},
    syntax::TextureId,
    world::{Moment, RecordId, SPRITE_TEXEL_M, World, shape},
};

/// A thin strip below this is a painted line or a rail, which lies on something.
const LOWEST_WIRE_M: f64 = 3.0;

pub(crate) struct Scene {
    pub world: Arc<World>,
    pub textures: Arc<Textures>,
    faces: Vec<raster::Face>,
    /// The world's sprites, then its signals.
    sprites: Vec<raster::Sprite>,
    /// Over the faces, then the sprites.
    index: PlanIndex,
}

/// What drawing reuses from frame to frame.
#[derive(Default)]
pub(crate) struct Canvas {
    pub rasterizer: Rasterizer,
    stack: Vec<usize>,
}

impl Scene {
    pub fn new(world: &Arc<World>, textures: &Arc<Textures>) -> Self {
        let rank = ranker(world);
        let faces: Vec<_> = planes::flat_parts(world)
            .into_iter()
            .map(|part| {
                let face = &world.faces[part.face as usize];
                raster::Face {
                    corners: part.corners,
                    plane: part.plane_number,
                    normal: part.plane.normal,
                    on_plane: part.plane.point,
                    anchor: face.anchor,
                    texel_axes: face.texel_axes,
                    texture: textures.slot(face.texture),
                    masked: face.masked,
                    rank: rank(face.origin),
                }
            })
            .collect();
        let sprite = |origin, top_left, texel_m, id: TextureId| raster::Sprite {
            top_left,
            texel_m,
            texture: textures.slot(id),
            rank: rank(origin),
        };
        let sprites: Vec<_> =
            (world.sprites.iter().map(|s| sprite(s.origin, s.top_left, s.texel_m, s.texture)))
                .chain(
                    world.signals.iter().map(|s| {
                        sprite(s.origin, s.top_left, SPRITE_TEXEL_M, s.aspect.textures()[0])
                    }),
                )
                .collect();

        let face_boxes = faces
            .iter()
            .map(|face| shape::bounds(&face.corners))
            .map(|(min, max)| (min.xz(), max.xz()));
        let sprite_boxes = sprites.iter().map(|sprite| {
            // It swings round its corner to face the viewer.
            let reach = DVec2::splat(
                textures.pictures[sprite.texture.index()].size().x * sprite.texel_m.abs(),
            );
            (sprite.top_left.xz() - reach, sprite.top_left.xz() + reach)
        });
        let index = PlanIndex::new(faces.len() + sprites.len(), face_boxes.chain(sprite_boxes));
        Self { world: world.clone(), textures: textures.clone(), faces, sprites, index }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &View, moment: Moment, frame: &mut Frame) {
        let factor = view.samples_per_side();
        let camera = view.camera(self.world.path.pose(moment.at), factor);
        self.fill(canvas, camera, view, moment, |thing| Some(as_drawn(thing, view)));
        canvas.rasterizer.finish(&self.textures.pictures, &self.textures.sky, frame);
        if factor > 1 {
            *frame = frame.shrunk(factor);
        }
    }

    /// Gives painters what they need to draw the view, by depth and with one sample for each pixel.
    pub fn pack(&self, canvas: &mut Canvas, view: &View, moment: Moment, packer: &mut Packer) {
        let camera = view.camera(self.world.path.pose(moment.at), 1);
        packer.begin(&camera, view.filter, &self.textures.sky);
        self.visit(&camera, moment, &mut canvas.stack, |thing| {
            packer.add(as_drawn(thing, view), &self.textures.pictures);
        });
    }

    pub fn picture(&self, view: &View, moment: Moment) -> Frame {
        let mut frame = Frame::default();
        self.draw(&mut Canvas::default(), view, moment, &mut frame);
        frame
    }

    /// The number, among all records, of the one that a pixel shows.
    pub fn pick(&self, view: &View, moment: Moment, x: u32, y: u32) -> Option<usize> {
        let mut canvas = Canvas::default();
        let camera = view.camera(self.world.path.pose(moment.at), 1);
        self.fill(&mut canvas, camera, view, moment, Some);
        canvas
            .rasterizer
            .pick(&self.textures.pictures, x as usize, y as usize)
            .map(|tie| tie as usize)
    }

    /// `chosen` gives what to draw for each thing that may be in view.
    fn fill<'a>(
        &'a self,
        Canvas { rasterizer, stack }: &mut Canvas,
        camera: Camera,
        view: &View,
        moment: Moment,
        chosen: impl Fn(Thing<'a>) -> Option<Thing<'a>>,
    ) {
        rasterizer.begin(camera, view.order, view.filter);
        self.visit(&camera, moment, stack, |thing| {
            if let Some(thing) = chosen(thing) {
                rasterizer.add(thing, &self.textures.pictures);
            }
        });
    }

    fn visit<'a>(
        &'a self,
        camera: &Camera,
        moment: Moment,
        stack: &mut Vec<usize>,
        mut visit: impl FnMut(Thing<'a>),
    ) {
        self.index.visit(camera.footprint(), stack, |found| {
            visit(match found.checked_sub(self.faces.len()) {
                None => Thing::Face(&self.faces[found]),
                Some(sprite) => Thing::Sprite(self.sprite(sprite, moment)),
            });
            true
        });
    }

    fn sprite(&self, index: usize, moment: Moment) -> raster::Sprite {
        let Some(signal) = index.checked_sub(self.world.sprites.len()) else {
            return self.sprites[index];
        };
        let aspect = moment
            .aspects
            .get(signal)
            .copied()
            .unwrap_or(self.world.signals[signal].first_aspect());
        raster::Sprite {
            texture: self.textures.slot(aspect.texture_at(moment.time_s)),
            ..self.sprites[index]
        }
    }

    /// Everything, for the renderers that ours is compared with. Faces are as in [`planes::flat_parts`].
    #[cfg(any(test, feature = "bench"))]
    pub fn contents(&self, moment: Moment) -> (&[raster::Face], Vec<raster::Sprite>) {
        (&self.faces, (0..self.sprites.len()).map(|index| self.sprite(index, moment)).collect())
    }
}

/// With mipmaps, which are there to calm the picture, an overhead wire is drawn as a line.
fn as_drawn<'a>(thing: Thing<'a>, view: &View) -> Thing<'a> {
    match thing {
        Thing::Face(face)
            if view.filter == Filter::Mipmap
                && face.corners.iter().all(|corner| corner.y >= LOWEST_WIRE_M) =>
        {
            Wire::of(face).map_or(thing, Thing::Wire)
        }
        _ => thing,
    }
}

fn ranker(world: &World) -> impl Fn(RecordId) -> Rank {
    let mut drawn: Vec<(Position, usize)> =
        (world.faces.iter().map(|face| (face.km, face.origin.index())))
            .chain(world.sprites.iter().map(|sprite| (sprite.km, sprite.origin.index())))
            .chain(world.signals.iter().map(|signal| (signal.km, signal.origin.index())))
            .collect();
    drawn.sort_unstable_by(|a, b| b.0.order(&a.0).then(a.1.cmp(&b.1)));
    let mut paint = vec![0; drawn.iter().map(|&(_, index)| index + 1).max().unwrap_or(0)];
    (0..).zip(drawn).for_each(|(rank, (_, index))| paint[index] = rank);
    move |origin| Rank { tie: origin.index() as u32, paint: paint[origin.index()] }
}
