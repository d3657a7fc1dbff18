//! A picture at the size of its bitmap, and its palette and BMP file.

use glam::UVec2;
use image::{ExtendedColorType, Rgba, RgbaImage, codecs::bmp::BmpEncoder};
use rayon::prelude::*;

use super::{
    palette::{Palette, best_colours},
    pixels::{LEAST_SOLID_ALPHA, Rgb},
};
use crate::raster::Texture;

/// Index 0 is kept for clear pixels.
const COLOURS: usize = 255;
const LEAST_FOR_A_THREAD: usize = 8192;

#[derive(Clone)]
pub(crate) struct Picture {
    /// Each is wholly solid, or else `[0; 4]`.
    texels: RgbaImage,
    /// What a solid polygon shows for the clear texels.
    clear_colour: Rgb,
}

impl Picture {
    pub fn of(texture: &Texture) -> Self {
        Self::from_fn(UVec2::new(texture.width, texture.height), |x, y| texture.rgba(x, y))
    }

    pub fn from_fn(size: UVec2, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let texels = RgbaImage::from_fn(size.x, size.y, |x, y| match pixel(x, y) {
            [r, g, b, LEAST_SOLID_ALPHA..=u8::MAX] => Rgba([r, g, b, u8::MAX]),
            _ => Rgba([0; 4]),
        });
        Self { texels, clear_colour: [0; 3] }
    }

    pub(super) fn with_clear_colour(self, clear_colour: Rgb) -> Self {
        Self { clear_colour, ..self }
    }

    pub fn size(&self) -> UVec2 {
        self.texels.dimensions().into()
    }

    /// The same picture with `share` of its light.
    pub fn dimmed(&self, share: f64) -> Self {
        let dim = |colour: Rgb| colour.map(|value| (f64::from(value) * share) as u8);
        let dimmed = Self::from_fn(self.size(), |x, y| {
            let [r, g, b, alpha] = self.texels[(x, y)].0;
            let [r, g, b] = dim([r, g, b]);
            [r, g, b, alpha]
        });
        dimmed.with_clear_colour(dim(self.clear_colour))
    }

    /// As a BMP file. Without a `palette` of at least two colours, it gets the best of its own.
    pub fn to_bmp(&self, palette: Option<&[Rgb]>) -> Vec<u8> {
        let mut palette = palette.map_or_else(|| self.own_palette(), <[Rgb]>::to_vec);
        let solid = Palette::new((1..=u8::MAX).zip(palette[1..].iter().copied()));
        let index = |texel: &[u8; 4]| match *texel {
            [.., 0] => 0,
            [r, g, b, _] => solid.nearest([r, g, b]).unwrap_or(1),
        };
        let texels = self.texels.as_chunks().0.par_iter().with_min_len(LEAST_FOR_A_THREAD);
        let indices: Vec<u8> = texels.map(index).collect();
        palette.resize(COLOURS + 1, [0; 3]);
        let (mut file, size) = (Vec::new(), self.size());
        BmpEncoder::new(&mut file)
            .encode_with_palette(&indices, size.x, size.y, ExtendedColorType::L8, Some(&palette))
            .expect("writing to memory cannot fail");
        file
    }

    /// The colour of the clear texels, and then at most 255 colours.
    pub fn own_palette(&self) -> Vec<Rgb> {
        let solid: Vec<[u8; 4]> = self.texels.pixels().map(|p| p.0).filter(|p| p[3] != 0).collect();
        let mut colours: Vec<Rgb> = solid.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        colours.sort_unstable();
        colours.dedup();
        if colours.len() > COLOURS {
            colours = best_colours(&solid, COLOURS);
        }
        [&[self.clear_colour], &colours[..]].concat()
    }
}
