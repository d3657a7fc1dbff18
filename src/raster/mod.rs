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
mod lanes;
mod mipmap;
#[cfg(test)]
pub(crate) mod reference;
mod sky;
mod span;
mod sprite;
#[cfg(test)]
mod tests;
mod texels;
mod texture;

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

use rayon::prelude::*;

use backdrop::Backdrop;
use band::{Band, Chunk, Depths, Drawing, Nearness, TILE};
pub(crate) use camera::Camera;
pub(crate) use face::Face;
use face::ScreenFace;
pub use frame::Frame;
use lanes::{Isa, Job};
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

/// How a texture is drawn where its texels are smaller than a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// One texel for each pixel, as the game does. Far detail shimmers in motion.
    #[default]
    Nearest,
    /// From a smaller copy of the bitmap, which is calm.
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
enum Kind {
    Face(u32),
    Sprite(u32),
}

/// Something to draw, small enough to sort and to scan for each band.
#[derive(Clone, Copy)]
struct Item {
    /// Items are drawn in ascending order of this, and then in descending order of `tie`.
    key: u32,
    tie: u32,
    rows: [u16; 2],
    tiles: [u16; 2],
    nearest: Nearness,
    kind: Kind,
}

/// The things in view, set up for one camera.
#[derive(Default)]
struct DrawList {
    order: DrawOrder,
    filter: Filter,
    /// Whether depths are wanted even where only the backdrop is drawn.
    keeps_depth: bool,
    /// The level faces, which the backdrop has.
    level: Vec<ScreenFace>,
    /// The other faces, and the sprites.
    items: Vec<Item>,
    unsorted: Vec<Item>,
    /// Each item's key over its index in `unsorted`.
    keys: Vec<u64>,
    /// Most items are far away, in a few rows. Each entry has the rows that items reach from the
    /// last one back to some index, and one more than that index.
    reaches: Vec<([u16; 2], usize)>,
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

    pub fn add_face(&mut self, face: &Face, texture: &Texture) {
        match ScreenFace::new(face, texture, &self.camera, self.list.order) {
            Some(face) if face.is_level => self.list.level.push(face),
            other => self.list.faces.extend(other),
        }
    }

    pub fn add_sprite(&mut self, sprite: &Sprite, texture: &Texture) {
        self.list.sprites.extend(ScreenSprite::new(sprite, texture, &self.camera, self.list.order));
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
        // Sharing this out also wakes another thread in time for the bands.
        let mut aimed = std::mem::take(&mut self.list.sky);
        rayon::join(|| self.list.sort(), || aimed.aim(&self.camera, sky));
        self.list.sky = aimed;
        frame.resize(self.camera.width, self.camera.height);
        self.scratch.resize_with(rayon::current_num_threads(), Mutex::default);
        let Self { camera, list, scratch } = &*self;
        let width = camera.width as usize;
        let draw_band = |(index, pixels): (usize, &mut [u32])| {
            let scratch = &scratch[rayon::current_thread_index().unwrap_or(0) % scratch.len()];
            let Scratch { depths, backdrop, colours } =
                &mut *scratch.lock().unwrap_or_else(PoisonError::into_inner);
            let mut draw = |colours: &mut [Chunk]| {
                run(BandJob {
                    list,
                    textures,
                    sky,
                    backdrop,
                    band: Band::new(index * TILE, colours, depths),
                });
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

    /// The `tie` rank of what is seen at a pixel; none for the sky. It empties the list.
    pub fn pick(&mut self, textures: &[Texture], x: usize, y: usize) -> Option<u32> {
        let (sky, mut scratch) =
            (Texture::from_fn(1, 1, |_, _| ([0; 3], true)), Scratch::default());
        scratch
            .colours
            .resize((self.camera.width as usize).next_multiple_of(TILE), Chunk::default());
        let mut alone = DrawList {
            order: self.list.order,
            filter: self.list.filter,
            keeps_depth: true,
            ..DrawList::default()
        };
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

impl DrawList {
    fn clear(&mut self) {
        self.level.clear();
        self.faces.clear();
        self.sprites.clear();
    }

    fn sort(&mut self) {
        match self.order {
            // Distances are not negative, so their bits sort as they do.
            DrawOrder::Depth => {
                self.level.sort_unstable_by_key(|face| (face.distance_m.to_bits(), !face.rank.tie))
            }
            DrawOrder::Paint => self.level.sort_unstable_by_key(|face| !face.rank.paint),
        }
        // Coplanar faces have equal depths at every pixel, and the first one drawn wins. Give them
        // one sort depth, so that they are drawn in descending rank.
        self.faces.sort_unstable_by_key(|face| face.plane);
        for plane in self.faces.chunk_by_mut(|a, b| a.plane == b.plane) {
            let nearest = plane.iter().map(|face| face.distance_m).fold(f64::INFINITY, f64::min);
            plane.iter_mut().for_each(|face| face.distance_m = nearest);
        }
        let item =
            |depth: f32, rank: Rank, [columns, rows]: [&Range<usize>; 2], nearest, kind| Item {
                key: match self.order {
                    DrawOrder::Depth => depth.to_bits(),
                    DrawOrder::Paint => !rank.paint,
                },
                tie: rank.tie,
                rows: [rows.start as u16, rows.end as u16],
                tiles: [(columns.start / TILE) as u16, columns.end.div_ceil(TILE) as u16],
                nearest,
                kind,
            };
        let faces = (0..).zip(&self.faces).map(|(n, it)| {
            item(it.distance_m as f32, it.rank, [&it.columns, &it.rows], it.nearest, Kind::Face(n))
        });
        let sprites = (0..).zip(&self.sprites).map(|(n, it)| {
            item(it.depth, it.rank, [&it.columns, &it.rows], it.nearness, Kind::Sprite(n))
        });
        self.unsorted.clear();
        self.unsorted.extend(faces.chain(sprites));
        // Plain numbers sort faster than the items would.
        self.keys.clear();
        self.keys.extend(
            (0..).zip(&self.unsorted).map(|(index, item)| u64::from(item.key) << 32 | index),
        );
        self.keys.sort_unstable();
        self.items.clear();
        self.items.extend(self.keys.iter().map(|&key| self.unsorted[key as u32 as usize]));
        for ties in self.items.chunk_by_mut(|a, b| a.key == b.key).filter(|ties| ties.len() > 1) {
            ties.sort_unstable_by_key(|item| !item.tie);
        }
        self.reaches.clear();
        let mut rows = [u16::MAX, 0];
        for (index, item) in self.items.iter().enumerate().rev() {
            let wider = [rows[0].min(item.rows[0]), rows[1].max(item.rows[1])];
            if std::mem::replace(&mut rows, wider) != wider {
                self.reaches.push((wider, index + 1));
            }
        }
    }

    /// In the order in which they are drawn.
    #[inline(always)]
    fn items_in(&self, top: usize) -> impl Iterator<Item = &Item> {
        let is_in_band =
            move |rows: [u16; 2]| usize::from(rows[0]) < top + TILE && usize::from(rows[1]) > top;
        let end =
            self.reaches.iter().find(|(rows, _)| is_in_band(*rows)).map_or(0, |&(_, end)| end);
        self.items[..end].iter().filter(move |item| is_in_band(item.rows))
    }
}

struct BandJob<'a> {
    list: &'a DrawList,
    textures: &'a [Texture],
    sky: &'a Texture,
    backdrop: &'a mut Backdrop,
    band: Band<'a>,
}

impl Job for BandJob<'_> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self { list, textures, sky, backdrop, mut band } = self;
        let mut items = list.items_in(band.top).peekable();
        backdrop.draw(
            isa,
            list,
            textures,
            sky,
            &mut band,
            list.keeps_depth || items.peek().is_some(),
        );
        for item in items {
            let farthest = &band.farthest[usize::from(item.tiles[0])..usize::from(item.tiles[1])];
            if farthest.iter().all(|&farthest| farthest >= item.nearest) {
                continue;
            }
            let (filter, band) = (list.filter, &mut band);
            match item.kind {
                Kind::Face(index) => {
                    let what = &list.faces[index as usize];
                    isa.run(Drawing {
                        what,
                        texture: &textures[what.texture.index()],
                        filter,
                        band,
                    });
                }
                Kind::Sprite(index) => {
                    let what = &list.sprites[index as usize];
                    isa.run(Drawing {
                        what,
                        texture: &textures[what.texture.index()],
                        filter,
                        band,
                    });
                }
            }
        }
    }
}
