//! A bitmap, and its smaller copies for things far away.

use std::sync::{Arc, OnceLock};

use super::{Filter, mipmap, texels::Texels};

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
    levels: Arc<Levels>,
}

#[derive(Debug)]
struct Levels {
    full: Texels,
    /// How many times each side can be halved.
    halvings: [u32; 2],
    /// Each is made when it is first drawn. See [`Texture::level`] for their order.
    smaller: OnceLock<Box<[OnceLock<Texels>]>>,
}

/// The texels to draw with, and how many of them there are for each of the full bitmap's.
#[derive(Clone, Copy)]
pub(super) struct Level<'a> {
    pub texels: &'a Texels,
    pub scale: [f32; 2],
}

impl Texture {
    /// `texel` gives the colour at a column and row, and whether it is solid.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut texel: impl FnMut(u32, u32) -> ([u8; 3], bool),
    ) -> Self {
        let full = Texels::from_fn(width, height, |x, y| {
            let ([r, g, b], solid) = texel(x, y);
            [r, g, b, if solid { 255 } else { 0 }]
        });
        let halvings = [width, height].map(|side| side.next_power_of_two().trailing_zeros());
        Self {
            width,
            height,
            levels: Arc::new(Levels { full, halvings, smaller: OnceLock::new() }),
        }
    }

    pub fn shares_texels_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.levels, &other.levels)
    }

    pub fn rgba(&self, x: u32, y: u32) -> [u8; 4] {
        self.full().rgba(x, y)
    }

    /// Whether the texel at these coordinates, which repeat, is solid.
    pub fn is_solid_at(&self, texel: glam::DVec2) -> bool {
        let wrap = |at: f64, side: u32| (at.rem_euclid(f64::from(side)) as u32).min(side - 1);
        self.rgba(wrap(texel.x, self.width), wrap(texel.y, self.height))[3] != 0
    }

    /// The mean of the solid texels' colours, from a sample of them.
    pub fn mean_rgb(&self) -> [u8; 3] {
        let count = self.width * self.height;
        let sample = (0..count)
            .step_by((count as usize / 4096) | 1)
            .map(|at| self.rgba(at % self.width, at / self.width));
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
    pub(super) fn full(&self) -> &Texels {
        &self.levels.full
    }

    /// The level to draw where a pixel spans `footprint` texels across the bitmap and down it: the
    /// finest whose texels are no smaller than a pixel. Each side is halved on its own, so rails stay
    /// sharp where the sleepers between them blur.
    #[inline(always)]
    pub(super) fn level(
        &self,
        filter: Filter,
        is_masked: bool,
        footprint: impl FnOnce() -> [f32; 2],
    ) -> Level<'_> {
        let full = Level { texels: self.full(), scale: [1.0; 2] };
        if filter == Filter::Nearest {
            return full;
        }
        // The logarithm, rounded up, from the float's exponent.
        let halvings = |texels: f32, most: u32| {
            (((texels.abs().to_bits() as i32 - 1) >> 23) - 126).clamp(0, most as i32) as u32
        };
        // A cut-out's edge follows its texels, so those are kept a little finer.
        let bias = if is_masked { 0.75 } else { 1.0 };
        let ([across, down], most) =
            (footprint().map(|texels| texels * bias), self.levels.halvings);
        match [halvings(across, most[0]), halvings(down, most[1])] {
            [0, 0] => full,
            halvings => {
                let texels = self.halved(halvings, is_masked);
                Level {
                    texels,
                    scale: [
                        texels.width as f32 / self.width as f32,
                        texels.height as f32 / self.height as f32,
                    ],
                }
            }
        }
    }

    fn halved(&self, [across, down]: [u32; 2], is_masked: bool) -> &Texels {
        if [across, down] == [0, 0] {
            return self.full();
        }
        let [columns, rows] = self.levels.halvings.map(|most| most + 1);
        let all = self
            .levels
            .smaller
            .get_or_init(|| (0..2 * columns * rows).map(|_| OnceLock::new()).collect());
        all[((down * columns + across) * 2 + u32::from(is_masked)) as usize].get_or_init(|| {
            let side = |full: u32, halvings: u32| {
                if halvings == 0 { full } else { full.next_power_of_two() >> halvings }
            };
            let parent = if down > across { [across, down - 1] } else { [across - 1, down] };
            mipmap::reduce(
                self.halved(parent, is_masked),
                [side(self.width, across), side(self.height, down)],
                is_masked,
            )
        })
    }
}
