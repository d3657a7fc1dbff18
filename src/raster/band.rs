//! Sixteen rows of the frame being drawn, as square tiles.

use std::ops::Range;

use super::texture::ALPHA;

pub(super) const TILE: usize = 16;

pub(super) type Lanes<T> = [T; TILE];

#[inline(always)]
pub(super) fn lanes<T: Copy + Default>(mut value: impl FnMut(usize) -> T) -> Lanes<T> {
    let mut lanes = [T::default(); TILE];
    for (lane, slot) in lanes.iter_mut().enumerate() {
        *slot = value(lane);
    }
    lanes
}

/// 0, 1, 2…
pub(super) const LANE_OFFSETS: Lanes<f32> =
    [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.];

/// The bits of one over the depth. They order as the numbers do, and integers vectorize freely.
/// Zero is the sky.
pub(super) type Nearness = i32;

#[inline(always)]
pub(super) fn nearness(inverse_depth: f32) -> Nearness {
    inverse_depth.to_bits() as Nearness
}

/// The whole number below `value`, in the low 22 bits. Adding 1.5 × 2²³ makes the processor round,
/// where a cast would saturate lane by lane. A value within 1/8192 of a whole number counts as it.
#[inline(always)]
pub(super) fn floor_bits(value: f32) -> u32 {
    ((value - (0.5 - 1.0 / 8192.0)) + 12_582_912.0).to_bits() & 0x3f_ffff
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Tile {
    pub nearness: [Lanes<Nearness>; TILE],
    pub colours: [Lanes<u32>; TILE],
}

/// What is known of a whole tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    /// Nothing that is not nearer than this can show in the tile.
    pub farthest: Nearness,
    pub touched: bool,
}

#[derive(Default)]
pub(super) struct Band {
    pub top: usize,
    pub tiles: Vec<Tile>,
    pub summaries: Vec<Summary>,
    /// A row of sky, stretched to the frame's width.
    pub backdrop: Vec<Lanes<u32>>,
}

impl Band {
    #[inline(always)]
    pub fn start(&mut self, top: usize, width: usize) {
        self.top = top;
        for (tile, summary) in self.tiles.iter_mut().zip(&mut self.summaries) {
            if std::mem::take(summary).touched {
                tile.nearness = [[0; TILE]; TILE];
            }
        }
        let count = width.div_ceil(TILE);
        self.tiles.resize(count, Tile::default());
        self.summaries.resize(count, Summary::default());
        self.backdrop.resize(count, [0; TILE]);
    }

    /// Those of a frame's rows that are in this band, counted from its top.
    #[inline(always)]
    pub fn own_rows(&self, rows: &Range<usize>) -> Range<usize> {
        rows.start.saturating_sub(self.top).min(TILE)..rows.end.saturating_sub(self.top).min(TILE)
    }

    pub fn nearness(&self, x: usize, y: usize) -> Nearness {
        self.tiles[x / TILE].nearness[y % TILE][x % TILE]
    }
}

impl Tile {
    /// Whether any lane is nearer than what the row has.
    #[inline(always)]
    pub fn shows(&self, row: usize, nearness: &Lanes<Nearness>) -> bool {
        let mut any = 0;
        for (&new, &old) in nearness.iter().zip(&self.nearness[row]) {
            any |= -i32::from(new > old);
        }
        any != 0
    }

    /// Stores the texels that are solid and nearer than what the row has.
    #[inline(always)]
    pub fn put(&mut self, row: usize, nearness: &Lanes<Nearness>, texels: &Lanes<u32>) {
        let (old, colours) = (self.nearness[row], self.colours[row]);
        let new = lanes(|lane| if texels[lane] & ALPHA == 0 { 0 } else { nearness[lane] });
        self.colours[row] =
            lanes(|lane| if new[lane] > old[lane] { texels[lane] } else { colours[lane] });
        self.nearness[row] = lanes(|lane| new[lane].max(old[lane]));
    }

    #[inline(always)]
    pub fn summary(&self) -> Summary {
        let farthest =
            self.nearness.as_flattened().iter().fold(Nearness::MAX, |least, &n| least.min(n));
        Summary { farthest, touched: true }
    }
}
