//! Sixteen rows of the frame being drawn, as square tiles.

use std::ops::Range;

use super::{
    lanes::{Ints, Isa, LANES, Mask},
    texture::{ALPHA, Places},
};

pub(super) const TILE: usize = LANES;

/// The bits of one over the depth. They order as the numbers do. Zero is the sky.
pub(super) type Nearness = i32;

/// In paint order everything is equally near, and the first thing drawn keeps a pixel.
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
    pub places: Places,
}

#[derive(Default)]
pub(super) struct Band {
    pub top: usize,
    pub tiles: Vec<Tile>,
    /// For each tile: nothing that is not nearer than this can show in it.
    pub farthest: Vec<Nearness>,
    /// Room for a face's rows in one tile, between its passes.
    pub rows: [Pending; TILE],
}

/// The `farthest` of a tile that nothing has been drawn in, and that still holds another band's pixels.
pub(super) const UNTOUCHED: Nearness = -1;

impl Band {
    pub fn start(&mut self, top: usize, width: usize) {
        self.top = top;
        self.tiles.resize(width.div_ceil(TILE), Tile::default());
        self.farthest.clear();
        self.farthest.resize(self.tiles.len(), UNTOUCHED);
    }

    /// Which of this band's rows are among these of the frame.
    #[inline(always)]
    pub fn has_rows<I: Isa>(&self, isa: I, rows: &Range<usize>) -> Mask<I> {
        among(isa, self.top, rows)
    }

    /// Makes a tile ready to draw in. [`Band::close`] follows the drawing.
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
    /// The lanes that are nearer than what the row has.
    #[inline(always)]
    pub fn shows<I: Isa>(&self, row: usize, nearness: Ints<I>) -> Mask<I> {
        nearness.above(nearness.isa.load(self.nearness[row]))
    }

    /// Stores the texels that show, and that are solid or have [`ALPHA`] in `solid`.
    #[inline(always)]
    pub fn put<I: Isa>(&mut self, row: usize, nearness: Ints<I>, texels: Ints<I>, solid: i32) {
        let isa = nearness.isa;
        // Alpha is the top byte, or on a big-endian processor the bottom one.
        let alpha = (texels | solid).shifted_left(ALPHA.leading_zeros());
        let taken = self.shows(row, nearness) & alpha;
        // Setting alpha last also keeps the compiler from a masked store, which is slow on AMD.
        self.colours[row] = (taken.select(texels, isa.load(self.colours[row])) | ALPHA).values;
        self.nearness[row] = taken.select(nearness, isa.load(self.nearness[row])).values;
    }
}
