//! A bitmap laid out for the inner loops.

use super::band::{Lanes, lanes};

pub(super) const ALPHA: u32 = u32::from_ne_bytes([0, 0, 0, 255]);

/// A texture's place in the slice that is given to the rasterizer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TextureSlot(pub u32);

impl TextureSlot {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub width: u32,
    pub height: u32,
    /// A row takes `1 << row_shift` texels.
    pub(super) row_shift: u32,
    /// RGBA, padded to a power of two each way, so that a mask stands in for a bounds check.
    /// A transparent texel keeps its colour, for the faces that are drawn opaque.
    texels: Vec<u32>,
    /// The first column of each row that is not transparent, and the one after the last.
    pub(super) solid_columns: Vec<[u32; 2]>,
}

impl Texture {
    /// `texel` gives the colour at a column and row, and whether it is solid.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut texel: impl FnMut(u32, u32) -> ([u8; 3], bool),
    ) -> Self {
        let row_shift = width.next_power_of_two().trailing_zeros();
        let mut texels = vec![0; (height.next_power_of_two() << row_shift) as usize];
        let mut solid_columns = vec![[width, 0]; height as usize];
        for (y, span) in (0..).zip(&mut solid_columns) {
            for x in 0..width {
                let ([r, g, b], solid) = texel(x, y);
                texels[(y << row_shift | x) as usize] =
                    u32::from_ne_bytes([r, g, b, if solid { 255 } else { 0 }]);
                *span = if solid { [span[0].min(x), x + 1] } else { *span };
            }
        }
        Self { width, height, row_shift, texels, solid_columns }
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
            .step_by(self.texels.len() / 4096 | 1)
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

    #[inline(always)]
    pub(super) fn fetch(&self, indices: Lanes<u32>) -> Lanes<u32> {
        let texels = self.texels.as_slice();
        assert!(!texels.is_empty());
        lanes(|lane| texels[indices[lane] as usize & (texels.len() - 1)])
    }
}
