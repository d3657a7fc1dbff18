//! A bitmap laid out for the inner loops.

use std::sync::Arc;

use super::lanes::{Ints, Isa, LANES, each};

pub(super) const ALPHA: i32 = i32::from_ne_bytes([0, 0, 0, 255]);
/// The number of adjacent texels in one vector load.
const RUN: usize = 8;

/// A texture's index in the slice passed to the rasterizer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TextureSlot(pub u32);

impl TextureSlot {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Clones share their texels.
#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub width: u32,
    pub height: u32,
    /// The row stride is `1 << row_shift` texels.
    pub(super) row_shift: u32,
    /// RGBA. Both dimensions are padded to a power of two, so that a mask replaces the bounds
    /// check, and one extra [`RUN`] follows. Transparent texels keep their colour, for use on
    /// opaque faces.
    texels: Arc<[i32]>,
    /// For each row, the first opaque column and one past the last.
    pub(super) solid_columns: Arc<[[i32; 2]]>,
}

impl Texture {
    /// `texel` gives the colour at a column and row, and whether it is solid.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut texel: impl FnMut(u32, u32) -> ([u8; 3], bool),
    ) -> Self {
        let row_shift = width.next_power_of_two().trailing_zeros();
        let mut texels = vec![0; (height.next_power_of_two() << row_shift) as usize + RUN];
        let mut solid_columns = vec![[width as i32, 0]; height as usize];
        for (y, span) in (0..).zip(&mut solid_columns) {
            for x in 0..width {
                let ([r, g, b], solid) = texel(x, y);
                texels[(y << row_shift | x) as usize] =
                    i32::from_ne_bytes([r, g, b, if solid { 255 } else { 0 }]);
                *span = if solid { [span[0].min(x as i32), x as i32 + 1] } else { *span };
            }
        }
        Self {
            width,
            height,
            row_shift,
            texels: texels.into(),
            solid_columns: solid_columns.into(),
        }
    }

    #[cfg(test)]
    pub fn shares_texels_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.texels, &other.texels)
    }

    pub fn rgba(&self, x: u32, y: u32) -> [u8; 4] {
        self.texels[(y << self.row_shift | x) as usize].to_ne_bytes()
    }

    /// Whether the texel at these coordinates, which repeat, is solid.
    pub fn is_solid_at(&self, texel: glam::DVec2) -> bool {
        let wrap = |at: f64, side: u32| (at.rem_euclid(f64::from(side)) as u32).min(side - 1);
        self.rgba(wrap(texel.x, self.width), wrap(texel.y, self.height))[3] != 0
    }

    /// The mean of the solid texels' colours, from a sample of them.
    pub fn mean_rgb(&self) -> [u8; 3] {
        let sample = self
            .texels
            .iter()
            .step_by((self.texels.len() / 4096) | 1)
            .map(|texel| texel.to_ne_bytes());
        let solid: Vec<[u8; 4]> = sample.filter(|rgba| rgba[3] != 0).collect();
        std::array::from_fn(|channel| {
            (solid.iter().map(|rgba| usize::from(rgba[channel])).sum::<usize>()
                / solid.len().max(1)) as u8
        })
    }

    pub fn size(&self) -> glam::DVec2 {
        glam::DVec2::new(f64::from(self.width), f64::from(self.height))
    }

    /// Fetches the texels at these indices, relative to `start`.
    #[inline(always)]
    pub(super) fn gather<I: Isa>(&self, isa: I, start: i32, indices: &TexelIndices) -> Ints<I> {
        let texels = &self.texels[..self.texels.len() - RUN];
        assert!(!texels.is_empty());
        isa.load(each(|lane| texels[(start + indices.0[lane]) as usize & (texels.len() - 1)]))
    }

    /// A faster [`Self::gather`] for indices that are not scattered.
    #[inline(always)]
    pub(super) fn shuffle<I: Isa>(&self, isa: I, start: i32, indices: &TexelIndices) -> Ints<I> {
        let run = |from: usize| {
            let first = start + indices.0[from].min(indices.0[from + RUN - 1]);
            *self.texels[first as usize..].first_chunk::<RUN>().unwrap()
        };
        indices.offsets(isa).pick_from([run(0), run(RUN)])
    }
}

/// The texel indices of sixteen pixels.
///
/// Under magnification, each group of eight pixels reads at most eight adjacent texels, so one load
/// and a shuffle replace eight loads.
#[derive(Clone, Copy, Default)]
pub(super) struct TexelIndices(pub [i32; LANES]);

impl TexelIndices {
    /// Each index relative to the smaller of the first and last in its group of eight.
    #[inline(always)]
    fn offsets<I: Isa>(&self, isa: I) -> Ints<I> {
        let (all, halves) = (isa.load(self.0), bytemuck::cast(self.0));
        all - isa.splat(0).pick_from(halves).min(isa.splat(RUN as i32 - 1).pick_from(halves))
    }

    #[inline(always)]
    pub fn are_scattered(&self, isa: impl Isa) -> bool {
        let offsets = self.offsets(isa);
        (offsets | (isa.splat(RUN as i32 - 1) - offsets)).any()
    }
}
