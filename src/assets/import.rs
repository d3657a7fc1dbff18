//! Any picture to a bitmap that the game loads: 8 bits, sides that are powers of two, index 0 clear.

use std::io::Cursor;

use color_quant::NeuQuant;
use glam::UVec2;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageReader, Limits, Rgba, RgbaImage,
    codecs::bmp::BmpEncoder,
    imageops::{self, FilterType},
};
use rustc_hash::FxHashMap;

use super::{bitmap::Bitmap, cache::Media};
use crate::raster::Texture;

pub(crate) type Rgb = [u8; 3];

/// The game is known to load sides up to this.
pub(crate) const MOST_SIDE: u32 = 256;
const MOST_SOURCE_SIDE: u32 = 16_384;
/// Index 0 is kept for clear pixels.
const COLOURS: usize = 255;
const LEAST_SOLID_ALPHA: u8 = 128;

/// A picture's pixels. A clear one is `[0; 4]`, so that its colour cannot bleed into an edge.
#[derive(Clone)]
pub(crate) struct Picture(RgbaImage);

impl Picture {
    /// Reads a PNG, a JPEG or a BMP. The error is the cause, for a message that names the file.
    pub fn decode(bytes: Vec<u8>) -> Result<Self, String> {
        if bytes.starts_with(b"BM") {
            return Ok(Self::of(&Bitmap::decode(bytes, usize::MAX)?.texture));
        }
        let mut reader = ImageReader::new(Cursor::new(bytes))
            .with_guessed_format()
            .map_err(|cause| cause.to_string())?;
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) =
            (Some(MOST_SOURCE_SIDE), Some(MOST_SOURCE_SIDE));
        reader.limits(limits.clone());
        let cause = |error| match error {
            image::ImageError::Limits(_) => {
                format!("it is past the limit of {MOST_SOURCE_SIDE} pixels for a side, or 512 MiB")
            }
            image::ImageError::Unsupported(_) => "it is not a PNG, a JPEG or a BMP".to_owned(),
            _ => "it is damaged or cut short".to_owned(),
        };
        let mut decoder = reader.into_decoder().map_err(cause)?;
        limits.reserve(decoder.total_bytes()).map_err(cause)?;
        // A photo's pixels may be stored sideways, with the rotation in its Exif data.
        let orientation = decoder.orientation().map_err(cause)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(cause)?;
        image.apply_orientation(orientation);
        let image = image.into_rgba8();
        Ok(Self::from_fn(image.dimensions().into(), |x, y| image[(x, y)].0))
    }

    pub fn of(texture: &Texture) -> Self {
        Self::from_fn(UVec2::new(texture.width, texture.height), |x, y| texture.rgba(x, y))
    }

    pub fn from_fn(size: UVec2, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        Self(RgbaImage::from_fn(size.x, size.y, |x, y| match pixel(x, y) {
            [r, g, b, LEAST_SOLID_ALPHA..=u8::MAX] => Rgba([r, g, b, u8::MAX]),
            _ => Rgba([0; 4]),
        }))
    }

    pub fn size(&self) -> UVec2 {
        self.0.dimensions().into()
    }

    /// The nearest size that the game loads.
    pub fn game_size(&self) -> UVec2 {
        self.size().map(|side| (1 << f64::from(side).log2().round() as u32).min(MOST_SIDE))
    }

    pub fn resized(&self, size: UVec2) -> Self {
        if size == self.size() {
            return self.clone();
        }
        let image = imageops::resize(&self.0, size.x, size.y, FilterType::Triangle);
        Self::from_fn(size, |x, y| {
            // Clear pixels are black, so the mix is weighted by alpha already.
            let [r, g, b, alpha] = image[(x, y)].0;
            let full =
                |value: u8| (u32::from(value) * 255 / u32::from(alpha.max(1))).min(255) as u8;
            [full(r), full(g), full(b), alpha]
        })
    }

    /// The same picture with `share` of its light.
    pub fn dimmed(&self, share: f64) -> Self {
        Self::from_fn(self.size(), |x, y| {
            let [r, g, b, alpha] = self.0[(x, y)].0;
            let [r, g, b] = [r, g, b].map(|value| (f64::from(value) * share) as u8);
            [r, g, b, alpha]
        })
    }

    /// As a BMP file. Without a `palette` of at least two colours, it gets the best of its own.
    pub fn to_bmp(&self, palette: Option<&[Rgb]>) -> Vec<u8> {
        let mut palette = palette.map_or_else(|| self.own_palette(), <[Rgb]>::to_vec);
        let mut nearest = FxHashMap::default();
        let indices: Vec<u8> = (self.0.pixels())
            .map(|pixel| match pixel.0 {
                [.., 0] => 0,
                [r, g, b, _] => {
                    *nearest.entry([r, g, b]).or_insert_with(|| nearest_index(&palette, [r, g, b]))
                }
            })
            .collect();
        palette.resize(COLOURS + 1, [0; 3]);
        let (mut file, size) = (Vec::new(), self.size());
        BmpEncoder::new(&mut file)
            .encode_with_palette(&indices, size.x, size.y, ExtendedColorType::L8, Some(&palette))
            .expect("writing to memory cannot fail");
        file
    }

    /// Black for the clear pixels, and then at most 255 colours.
    pub fn own_palette(&self) -> Vec<Rgb> {
        let solid: Vec<[u8; 4]> = self.0.pixels().map(|p| p.0).filter(|p| p[3] != 0).collect();
        let mut colours: Vec<Rgb> = solid.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        colours.sort_unstable();
        colours.dedup();
        if colours.len() > COLOURS {
            let learned = NeuQuant::new(1, COLOURS, solid.as_flattened()).color_map_rgb();
            colours = learned.as_chunks().0.to_vec();
        }
        [&[[0; 3]], &colours[..]].concat()
    }
}

/// Never 0, which is clear.
fn nearest_index(palette: &[Rgb], colour: Rgb) -> u8 {
    let distance = |entry: &Rgb| -> u32 {
        entry.iter().zip(colour).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    let entries = (1..=u8::MAX).zip(&palette[1..]);
    entries.min_by_key(|(_, entry)| distance(entry)).map_or(1, |(index, _)| index)
}
