//! Sixteen rows of the frame being drawn, as square tiles.

use std::ops::Range;

use super::{
    lanes::{Ints, Isa, LANES, Mask},
    texture::{ALPHA, TexelIndices},
};

pub(super) const TILE: usize = LANES;

/// The bit pattern of 1/depth as an `f32`. A greater value is nearer, and zero is the sky.
pub(super) type Nearness = i32;

/// The depth of everything in paint order. Depths are all equal, so the first write to a pixel
/// wins.
pub(super) const PAINTED: Nearness = 1;

pub(super) fn nearness(inverse_depth: f64) -> Nearness {
    (inverse_depth as f32).to_bits() as Nearness
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Tile {
    pub nearness: [[Nearness; TILE]; TILE],
    pub colours: [[i32; TILE]; TILE],
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Pending {
    pub nearness: [Nearness; TILE],
    pub indices: TexelIndices,
}

#[derive(Default)]
pub(super) struct Band {
    pub top: usize,
    pub tiles: Vec<Tile>,
    /// The farthest depth drawn in each tile. Anything beyond it is hidden.
    pub farthest: Vec<Nearness>,
    /// Scratch space for one face's rows in one tile, shared between passes.
    pub rows: [Pending; TILE],
}

/// The `farthest` of a tile that has not been drawn in yet. It still holds the previous band's
/// pixels.
pub(super) const UNTOUCHED: Nearness = -1;

impl Band {
    pub fn start(&mut self, top: usize, width: usize) {
        self.top = top;
        self.tiles.resize(width.div_ceil(TILE), Tile::default());
        self.farthest.clear();
        self.farthest.resize(self.tiles.len(), UNTOUCHED);
    }

    /// A mask of this band's rows that lie in `rows`, which are frame coordinates.
    #[inline(always)]
    pub fn has_rows<I: Isa>(&self, isa: I, rows: &Range<usize>) -> Mask<I> {
        among(isa, self.top, rows)
    }

    /// Clears the tile's depth buffer on first use. Call [`Band::close`] after drawing.
    #[inline(always)]
    pub fn open(&mut self, index: usize) {
        if self.farthest[index] == UNTOUCHED {
            self.tiles[index].nearness = [[0; TILE]; TILE];
            self.farthest[index] = 0;
        }
    }

    #[inline(always)]
    pub fn close(&mut self, isa: impl Isa, index: usize) {
        let mut farthest = isa.splat(Nearness::MAX);
        for row in &self.tiles[index].nearness {
            farthest = farthest.min(isa.load(*row));
        }
        self.farthest[index] = farthest.least();
    }

    pub fn nearness(&self, x: usize, y: usize) -> Nearness {
        match self.farthest[x / TILE] {
            UNTOUCHED => 0,
            _ => self.tiles[x / TILE].nearness[y % TILE][x % TILE],
        }
    }
}

/// Which of the sixteen pixels from `first` on are in `range`.
#[inline(always)]
pub(super) fn among<I: Isa>(isa: I, first: usize, range: &Range<usize>) -> Mask<I> {
    let offsets = isa.load([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    let (start, end) = (range.start as i32 - first as i32, range.end as i32 - first as i32);
    isa.splat(start).above(offsets).clears(isa.splat(end).above(offsets))
}

impl Tile {
    /// The depth test: a mask of the lanes that are nearer than the row's stored depth.
    #[inline(always)]
    pub fn shows<I: Isa>(&self, row: usize, nearness: Ints<I>) -> Mask<I> {
        nearness.above(nearness.isa.load(self.nearness[row]))
    }

    /// Writes the texels that pass the depth and alpha tests. Pass [`ALPHA`] as `solid` to skip the
    /// alpha test.
    #[inline(always)]
    pub fn put<I: Isa>(&mut self, row: usize, nearness: Ints<I>, texels: Ints<I>, solid: i32) {
        let isa = nearness.isa;
        // Alpha is the top byte, or on a big-endian processor the bottom one.
        let alpha = (texels | solid).shifted_left(ALPHA.leading_zeros());
        let taken = self.shows(row, nearness) & alpha;
        // Setting alpha last also stops the compiler from emitting a masked store, which is slow on
        // AMD.
        self.colours[row] = (taken.select(texels, isa.load(self.colours[row])) | ALPHA).values;
        self.nearness[row] = taken.select(nearness, isa.load(self.nearness[row])).values;
    }
}
