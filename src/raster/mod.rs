//! A software rasterizer for faces and sprites, with no railway-specific code.
//!
//! A frame is split into bands of 16 rows, which are drawn in parallel and fit in cache. Drawing is
//! front to back, so most hidden pixels are rejected a tile at a time and never textured. The inner
//! loops use 16 lanes, and are compiled with and without AVX2. They avoid fused and approximate
//! operations, so both versions give identical output.

mod band;
mod camera;
mod face;
mod frame;
mod lanes;
#[cfg(test)]
pub(crate) mod reference;
mod sky;
mod sprite;
#[cfg(test)]
mod tests;
mod texture;

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

use rayon::prelude::*;

use band::{Band, TILE};
pub(crate) use camera::Camera;
pub(crate) use face::Face;
use face::ScreenFace;
pub use frame::Frame;
use lanes::{Isa, Job, Portable};
#[cfg(any(test, feature = "bench"))]
pub(crate) use sky::BARE_GROUND;
pub(crate) use sky::SKY_SLOPE;
use sky::Sky;
use sprite::ScreenSprite;
pub(crate) use sprite::Sprite;
pub(crate) use texture::{Texture, TextureSlot};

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

/// An item's priority in depth ties and in paint order. The higher one is on top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rank {
    /// Breaks depth ties, and is the ID that [`Rasterizer::pick`] returns.
    pub tie: u32,
    pub paint: u32,
}

#[derive(Clone, Copy)]
enum Kind {
    Face(u32),
    Sprite(u32),
}

/// Something to draw, small enough to sort and to scan for each band.
#[derive(Clone, Copy)]
struct Item {
    /// The sort key, drawn in ascending order. The low 32 bits are the inverted rank.
    key: u64,
    rows: [u16; 2],
    kind: Kind,
}

/// The things in view, set up for one camera.
#[derive(Default)]
struct DrawList {
    order: DrawOrder,
    items: Vec<Item>,
    faces: Vec<ScreenFace>,
    sprites: Vec<ScreenSprite>,
    sky: Sky,
}

/// Keeps its buffers from frame to frame, so that drawing allocates nothing once they have grown.
#[derive(Default)]
pub(crate) struct Rasterizer {
    camera: Camera,
    list: DrawList,
    /// One for each thread.
    bands: Vec<Mutex<Band>>,
    /// Forces the portable code path, for comparison with AVX2.
    portable: bool,
}

impl Rasterizer {
    pub fn begin(&mut self, camera: Camera, order: DrawOrder) {
        self.camera = camera;
        self.list.order = order;
        self.list.items.clear();
        self.list.faces.clear();
        self.list.sprites.clear();
    }

    pub fn add_face(&mut self, face: &Face, texture: &Texture) {
        self.list.faces.extend(ScreenFace::new(face, texture, &self.camera, self.list.order));
    }

    pub fn add_sprite(&mut self, sprite: &Sprite, texture: &Texture) {
        self.list.sprites.extend(ScreenSprite::new(sprite, texture, &self.camera, self.list.order));
    }

    /// Draws what was added. The frame takes the camera's size.
    pub fn finish(&mut self, textures: &[Texture], sky: &Texture, frame: &mut Frame) {
        self.list.sort();
        self.list.sky.aim(&self.camera, sky);
        frame.resize(self.camera.width, self.camera.height);
        self.bands.resize_with(rayon::current_num_threads(), Mutex::default);
        let Self { camera, list, bands, portable } = &*self;
        let width = camera.width as usize;
        frame.pixels.par_chunks_mut(width * TILE).enumerate().with_max_len(1).for_each(
            |(index, pixels)| {
                let band = &bands[rayon::current_thread_index().unwrap_or(0) % bands.len()];
                let band = &mut *band.lock().unwrap_or_else(PoisonError::into_inner);
                band.start(index * TILE, width);
                let job = BandJob { list, textures, sky, band, pixels };
                match portable {
                    true => job.run(Portable),
                    false => lanes::with_best(job),
                }
            },
        );
    }

    /// The `tie` rank of what is seen at a pixel; none for the sky.
    pub fn pick(&mut self, textures: &[Texture], x: usize, y: usize) -> Option<u32> {
        self.list.sort();
        let mut band = Band::default();
        band.start(y - y % TILE, self.camera.width as usize);
        let mut seen = None;
        for item in &self.list.items {
            let before = band.nearness(x, y);
            let rank = self.list.draw(Portable, item, textures, &mut band);
            seen = if band.nearness(x, y) == before { seen } else { Some(rank.tie) };
        }
        seen
    }
}

impl DrawList {
    fn sort(&mut self) {
        // Coplanar faces have equal depths at every pixel, and the first one drawn wins. Give them
        // one sort depth, so that they are drawn in descending rank.
        self.faces.sort_unstable_by_key(|face| face.plane);
        for plane in self.faces.chunk_by_mut(|a, b| a.plane == b.plane) {
            let nearest = plane.iter().map(|face| face.sort_depth).fold(f32::INFINITY, f32::min);
            plane.iter_mut().for_each(|face| face.sort_depth = nearest);
        }
        let item = |depth: f32, rank: Rank, rows: &Range<usize>, kind| Item {
            key: match self.order {
                DrawOrder::Depth => u64::from(depth.to_bits()) << 32 | u64::from(!rank.tie),
                DrawOrder::Paint => u64::from(!rank.paint),
            },
            rows: [rows.start as u16, rows.end as u16],
            kind,
        };
        let faces =
            (0..).zip(&self.faces).map(|(n, f)| item(f.sort_depth, f.rank, &f.rows, Kind::Face(n)));
        let sprites =
            (0..).zip(&self.sprites).map(|(n, s)| item(s.depth, s.rank, &s.rows, Kind::Sprite(n)));
        self.items.clear();
        self.items.extend(faces.chain(sprites));
        self.items.sort_unstable_by_key(|item| item.key);
    }

    #[inline(always)]
    fn draw(&self, isa: impl Isa, item: &Item, textures: &[Texture], band: &mut Band) -> Rank {
        match item.kind {
            Kind::Face(index) => {
                let face = &self.faces[index as usize];
                face.draw(isa, &textures[face.texture.index()], band);
                face.rank
            }
            Kind::Sprite(index) => {
                let sprite = &self.sprites[index as usize];
                sprite.draw(isa, &textures[sprite.texture.index()], band);
                sprite.rank
            }
        }
    }
}

struct BandJob<'a> {
    list: &'a DrawList,
    textures: &'a [Texture],
    sky: &'a Texture,
    band: &'a mut Band,
    pixels: &'a mut [u32],
}

impl Job for BandJob<'_> {
    #[inline(always)]
    fn run(self, isa: impl Isa) {
        let Self { list, textures, sky, band, pixels } = self;
        let top = band.top;
        for item in &list.items {
            if usize::from(item.rows[0]) < top + TILE && usize::from(item.rows[1]) > top {
                list.draw(isa, item, textures, band);
            }
        }
        list.sky.compose(isa, sky, band, pixels);
    }
}
