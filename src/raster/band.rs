//! Sixteen rows of the frame being drawn, with their depths in square tiles.

use std::ops::Range;

use super::{
    Filter, Texture,
    lanes::{Ints, Isa, LANES, Mask},
    texels::ALPHA,
};

pub(super) const TILE: usize = LANES;

/// A greater value is nearer, and zero is the sky. By depth, it is the bit pattern of 1/depth as an
/// `f32`; in paint order, it is one more than the rank.
pub(super) type Nearness = i32;

/// One row of one tile.
pub(super) type Chunk = [i32; TILE];

pub(super) fn nearness(inverse_depth: f64) -> Nearness {
    (inverse_depth as f32).to_bits() as Nearness
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Tile(pub [Chunk; TILE]);

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Pending {
    pub nearness: Chunk,
    pub indices: Chunk,
}

/// What a band keeps from frame to frame.
#[derive(Default)]
pub(super) struct Depths {
    pub tiles: Vec<Tile>,
    /// No pixel of each tile is farther than this, so anything beyond it is hidden.
    pub farthest: Vec<Nearness>,
    /// Scratch space for one face's rows in one tile, shared between passes.
    pub rows: [Pending; TILE],
}

pub(super) struct Band<'a> {
    pub top: usize,
    /// Row by row, with a chunk for each tile.
    pub colours: &'a mut [Chunk],
    pub tiles: &'a mut [Tile],
    pub farthest: &'a mut [Nearness],
    pub rows: &'a mut [Pending; TILE],
}

impl<'a> Band<'a> {
    /// The colours and the tiles hold an earlier band's pixels, until the backdrop is drawn.
    pub fn new(top: usize, colours: &'a mut [Chunk], depths: &'a mut Depths) -> Self {
        let Depths { tiles, farthest, rows } = depths;
        tiles.resize(colours.len() / TILE, Tile::default());
        farthest.clear();
        farthest.resize(tiles.len(), 0);
        Self { top, colours, tiles, farthest, rows }
    }

    /// A mask of this band's rows that lie in `rows`, which are frame coordinates.
    #[inline(always)]
    pub fn has_rows<I: Isa>(&self, isa: I, rows: &Range<usize>) -> Mask<I> {
        among(isa, self.top, rows)
    }

    #[inline(always)]
    pub fn row(&mut self, row: usize) -> &mut [i32] {
        self.colours[row * self.tiles.len()..][..self.tiles.len()].as_flattened_mut()
    }

    /// Call it after drawing in a tile.
    #[inline(always)]
    pub fn update_farthest(&mut self, isa: impl Isa, index: usize) {
        let mut farthest = isa.splat(Nearness::MAX);
        for row in &self.tiles[index].0 {
            farthest = farthest.min(isa.load(*row));
        }
        self.farthest[index] = farthest.least();
    }

    #[inline(always)]
    pub fn tile(&mut self, index: usize) -> (TileMut<'_>, &mut [Pending; TILE]) {
        let stride = self.tiles.len();
        (
            TileMut { depths: &mut self.tiles[index], colours: &mut self.colours[index..], stride },
            self.rows,
        )
    }
}

/// The job of drawing one face or sprite in one band.
pub(super) struct Drawing<'a, 'b, T> {
    pub what: &'a T,
    pub texture: &'a Texture,
    pub filter: Filter,
    pub band: &'a mut Band<'b>,
}

/// Which of the sixteen pixels from `first` on are in `range`.
#[inline(always)]
pub(super) fn among<I: Isa>(isa: I, first: usize, range: &Range<usize>) -> Mask<I> {
    let (start, end) = (range.start as i32 - first as i32, range.end as i32 - first as i32);
    isa.splat(start).above(isa.numbers()).clears(isa.splat(end).above(isa.numbers()))
}

pub(super) struct TileMut<'a> {
    depths: &'a mut Tile,
    colours: &'a mut [Chunk],
    stride: usize,
}

impl TileMut<'_> {
    /// The depth test: a mask of the lanes that are nearer than the row's stored depth.
    #[inline(always)]
    pub fn shows<I: Isa>(&self, row: usize, nearness: Ints<I>) -> Mask<I> {
        nearness.above(nearness.isa.load(self.depths.0[row]))
    }

    /// Writes the texels that pass the depth and alpha tests. Pass [`ALPHA`] as `solid` to skip the
    /// alpha test.
    #[inline(always)]
    pub fn put<I: Isa>(&mut self, row: usize, nearness: Ints<I>, texels: Ints<I>, solid: i32) {
        let (isa, depths) = (nearness.isa, &mut self.depths.0[row]);
        // Alpha is the top byte, or on a big-endian processor the bottom one.
        let nearness =
            nearness & (texels | solid).shifted_left(ALPHA.leading_zeros()).shifted_right(31);
        let (taken, colours) =
            (nearness.above(isa.load(*depths)), &mut self.colours[row * self.stride]);
        // Neither is a plain select, which the compiler would make a masked store. That is slow on AMD.
        *colours = (taken.select(texels, isa.load(*colours)) | ALPHA).values;
        *depths = nearness.max(isa.load(*depths)).values;
    }
}
