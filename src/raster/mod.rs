//! A software rasterizer for faces and sprites, with no railway-specific code.
//!
//! A frame is split into bands of 16 rows, which are drawn in parallel and fit in cache. Level faces
//! and the sky come first, row by row. The rest is drawn over them from front to back, so most
//! hidden pixels are rejected a tile at a time and never textured. The inner loops are written once,
//! for 16 lanes. They avoid fused and approximate operations, so every processor gives the same bytes.

mod backdrop;
mod band;
mod camera;
mod face;
mod frame;
mod job;
mod lanes;
mod list;
mod mipmap;
mod parcel;
#[cfg(test)]
pub(crate) mod reference;
mod sky;
mod span;
mod sprite;
#[cfg(test)]
mod tests;
mod texels;
mod texture;
mod wire;

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use backdrop::Backdrop;
use band::{Band, Chunk, Depths, Nearness, TILE};
pub(crate) use camera::Camera;
pub(crate) use face::Face;
use face::ScreenFace;
pub use frame::Frame;
use job::BandJob;
use list::DrawList;
pub(crate) use parcel::{Packer, Painter};
#[cfg(any(test, feature = "bench"))]
pub(crate) use sky::BARE_GROUND;
pub(crate) use sky::SKY_SLOPE;
use sprite::ScreenSprite;
pub(crate) use sprite::Sprite;
pub(crate) use texture::{Texture, TextureSlot};
use wire::ScreenWire;
pub(crate) use wire::Wire;

/// What decides which of two overlapping things is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawOrder {
    /// The nearer one; of two in one plane, the later record.
    #[default]
    Depth,
    /// The one that the game paints last: km by km from far to near, and in file order within a km.
    Paint,
}

/// How a texture is drawn where its texels are smaller than a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// One texel for each pixel, as the game does. Far detail shimmers in motion.
    #[default]
    Nearest,
    /// From a smaller copy of the bitmap, which is calm. Overhead wires are drawn as smooth lines.
    Mipmap,
}

/// An item's priority in depth ties and in paint order. The higher one is on top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rank {
    /// Breaks depth ties, and is the ID that [`Rasterizer::pick`] returns.
    pub tie: u32,
    pub paint: u32,
}

impl Rank {
    fn painted(self) -> Nearness {
        self.paint as Nearness + 1
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Thing<'a> {
    Face(&'a Face),
    Wire(Wire),
    Sprite(Sprite),
}

impl Thing<'_> {
    pub fn rank(&self) -> Rank {
        let (Self::Face(Face { rank, .. })
        | Self::Wire(Wire { rank, .. })
        | Self::Sprite(Sprite { rank, .. })) = self;
        *rank
    }

    fn texture(&self) -> TextureSlot {
        let (Self::Face(Face { texture, .. })
        | Self::Wire(Wire { texture, .. })
        | Self::Sprite(Sprite { texture, .. })) = self;
        *texture
    }
}

/// Every `of`-th band of a frame, from band number `first` on.
#[derive(Clone, Copy, serde::Deserialize)]
pub(crate) struct Share {
    pub first: usize,
    pub of: usize,
}

/// Keeps its buffers from frame to frame, so that drawing allocates nothing once they have grown.
#[derive(Default)]
pub(crate) struct Rasterizer {
    camera: Camera,
    list: DrawList,
    /// One for each thread.
    scratch: Vec<Mutex<Scratch>>,
}

#[derive(Default)]
struct Scratch {
    depths: Depths,
    backdrop: Backdrop,
    /// For a band that is not whole tiles, and so cannot be drawn in place.
    colours: Vec<Chunk>,
}

impl Rasterizer {
    pub fn begin(&mut self, camera: Camera, order: DrawOrder, filter: Filter) {
        self.camera = camera;
        (self.list.order, self.list.filter) = (order, filter);
        self.list.clear();
    }

    #[inline]
    pub fn add(&mut self, thing: Thing, textures: &[Texture]) {
        let Self { camera, list, .. } = self;
        let (texture, order) = (&textures[thing.texture().index()], list.order);
        match thing {
            Thing::Face(face) => match ScreenFace::new(face, texture, camera, order) {
                Some(face) if face.is_level => list.level.push(face),
                other => list.faces.extend(other),
            },
            Thing::Wire(wire) => list.wires.extend(ScreenWire::new(&wire, texture, camera, order)),
            Thing::Sprite(sprite) => {
                list.sprites.extend(ScreenSprite::new(&sprite, texture, camera, order));
            }
        }
    }

    /// Draws what was added. The frame takes the camera's size.
    pub fn finish(&mut self, textures: &[Texture], sky: &Texture, frame: &mut Frame) {
        self.finish_with(|job| lanes::with_best(job), textures, sky, frame);
    }

    fn finish_with(
        &mut self,
        run: fn(BandJob),
        textures: &[Texture],
        sky: &Texture,
        frame: &mut Frame,
    ) {
        self.prepare(sky);
        frame.resize(self.camera.width, self.camera.height);
        let (camera, width) = (&self.camera, self.camera.width as usize);
        let draw_band = |(index, pixels): (usize, &mut [u32])| {
            self.draw_band(run, textures, sky, index, pixels);
        };
        // From the horizon outwards: the bands there take longest, and one begun last would hold up the frame.
        let horizon = (camera.centre().y as usize).min(camera.height as usize) / TILE;
        let (above, below) = frame.pixels.split_at_mut(horizon * TILE * width);
        let above = (0..horizon).into_par_iter().zip(above.par_chunks_mut(width * TILE)).rev();
        let below = (horizon..usize::MAX).into_par_iter().zip(below.par_chunks_mut(width * TILE));
        rayon::join(
            || below.with_max_len(1).for_each(draw_band),
            || above.with_max_len(1).for_each(draw_band),
        );
    }

    /// Draws some bands of what was added, on this thread. The frame holds just those.
    fn finish_share(
        &mut self,
        textures: &[Texture],
        sky: &Texture,
        share: Share,
        frame: &mut Frame,
    ) {
        self.prepare(sky);
        let Camera { width, height, .. } = self.camera;
        let bands = (share.first..(height as usize).div_ceil(TILE)).step_by(share.of);
        frame.resize(width, (bands.len() * TILE) as u32);
        for (index, pixels) in bands.zip(frame.pixels.chunks_mut(width as usize * TILE)) {
            self.draw_band(|job| lanes::with_best(job), textures, sky, index, pixels);
        }
    }

    fn prepare(&mut self, sky: &Texture) {
        // Sharing this out also wakes another thread in time for the bands.
        let mut aimed = std::mem::take(&mut self.list.sky);
        rayon::join(|| self.list.sort(), || aimed.aim(&self.camera, sky));
        self.list.sky = aimed;
        self.scratch.resize_with(rayon::current_num_threads(), Mutex::default);
    }

    fn draw_band(
        &self,
        run: fn(BandJob),
        textures: &[Texture],
        sky: &Texture,
        index: usize,
        pixels: &mut [u32],
    ) {
        let (list, width) = (&self.list, self.camera.width as usize);
        let scratch =
            &self.scratch[rayon::current_thread_index().unwrap_or(0) % self.scratch.len()];
        let Scratch { depths, backdrop, colours } =
            &mut *scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let mut draw = |colours: &mut [Chunk]| {
            let band = Band::new(index * TILE, colours, depths);
            run(BandJob { list, textures, sky, backdrop, band });
        };
        if width.is_multiple_of(TILE) && pixels.len() == width * TILE {
            return draw(bytemuck::cast_slice_mut(pixels));
        }
        colours.resize(width.next_multiple_of(TILE), Chunk::default());
        draw(colours);
        for (row, drawn) in
            pixels.chunks_exact_mut(width).zip(colours.chunks_exact(width.div_ceil(TILE)))
        {
            row.copy_from_slice(&bytemuck::cast_slice(drawn)[..width]);
        }
    }

    /// The `tie` rank of what is seen at a pixel; none for the sky or a wire. It empties the list.
    pub fn pick(&mut self, textures: &[Texture], x: usize, y: usize) -> Option<u32> {
        let (sky, mut scratch) =
            (Texture::from_fn(1, 1, |_, _| ([0; 3], true)), Scratch::default());
        scratch
            .colours
            .resize((self.camera.width as usize).next_multiple_of(TILE), Chunk::default());
        let mut alone = DrawList::default();
        (alone.order, alone.filter, alone.keeps_depth) = (self.list.order, self.list.filter, true);
        alone.sky.aim(&self.camera, &sky);
        // Each thing that may be there is drawn alone, and the nearest wins.
        let mut nearness = |list: &mut DrawList| {
            list.sort();
            let Scratch { depths, backdrop, colours } = &mut scratch;
            lanes::with_best(BandJob {
                list,
                textures,
                sky: &sky,
                backdrop,
                band: Band::new(y - y % TILE, colours, depths),
            });
            list.clear();
            depths.tiles[x / TILE].0[y % TILE][x % TILE]
        };
        let mut seen = Vec::new();
        let faces = self.list.level.drain(..).chain(self.list.faces.drain(..));
        for face in faces.filter(|face| face.columns.contains(&x) && face.rows.contains(&y)) {
            let tie = face.rank.tie;
            if face.is_level { &mut alone.level } else { &mut alone.faces }.push(face);
            seen.push((nearness(&mut alone), tie));
        }
        for sprite in
            self.list.sprites.drain(..).filter(|it| it.columns.contains(&x) && it.rows.contains(&y))
        {
            let tie = alone.sprites.push_mut(sprite).rank.tie;
            seen.push((nearness(&mut alone), tie));
        }
        seen.into_iter().max().filter(|&(nearness, _)| nearness > 0).map(|(_, tie)| tie)
    }
}
