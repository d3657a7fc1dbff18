//! A user's picture, and its resizing to a bitmap.

use exif::{In, Tag};
use glam::{UVec2, Vec2Swizzles};
use image::{
    DynamicImage, Rgba, RgbaImage,
    imageops::{self, FilterType},
    metadata::Orientation,
};

use super::{
    colour::to_srgb,
    coverage::solid_texels,
    picture::Picture,
    pixels::{Channels, Metadata, Pixels},
    read::read,
};
use crate::{assets::bitmap::MOST_SIDE, base::Message};

/// The filter is slow, so it gets a picture only so many times as wide as its result.
const FILTERED_STEPS: u32 = 3;

pub(crate) struct Original {
    pixels: Pixels,
    /// A photo's pixels may be stored sideways or mirrored.
    orientation: Orientation,
}

impl Original {
    /// The error is the cause, for a message that names the file.
    pub fn decode(file: Vec<u8>) -> Result<Self, Message> {
        let pixels = read(&file)?;
        let orientation = pixels.metadata.exif.as_deref().and_then(orientation);
        Ok(Self { pixels, orientation: orientation.unwrap_or(Orientation::NoTransforms) })
    }

    /// As it is meant to be seen.
    pub fn size(&self) -> UVec2 {
        self.turned(self.pixels.size)
    }

    /// Of the sizes that the game loads, the nearest in shape, since a sprite's texels are square.
    pub fn game_size(&self) -> UVec2 {
        let nearest_power = |value: f64| 1 << value.log2().round() as u32;
        let (size, long) = (self.size(), f64::from(self.size().max_element()));
        let new_long: u32 = MOST_SIDE.min(nearest_power(long));
        size.map(|side| (new_long / nearest_power(long / f64::from(side))).max(1))
    }

    pub fn resized(&self, size: UVec2) -> Picture {
        let (stored_size, Pixels { channels, metadata, .. }) = (self.turned(size), &self.pixels);
        let shrunk_size = stored_size.min(self.pixels.size);
        let (colours, coverage) = resample(&self.pixels, shrunk_size);
        let colours = to_srgb(&colours, *channels, metadata.icc_profile.as_deref());
        let texels = colours.into_iter().zip(solid_texels(shrunk_size, &coverage));
        let mut bytes: Vec<u8> =
            texels.flat_map(|([r, g, b], is_solid)| [r, g, b, 255 * u8::from(is_solid)]).collect();
        // Enlarging is a step of its own, since it would blur an outline too far to be found.
        if shrunk_size != stored_size {
            let (channels, metadata) = (Channels::Rgba, Metadata::default());
            let shrunk = Pixels { size: shrunk_size, channels, bytes, metadata };
            bytes = resample(&shrunk, stored_size).0.into_flattened();
        }
        let image = RgbaImage::from_raw(stored_size.x, stored_size.y, bytes);
        let mut image = DynamicImage::from(image.expect("it has four bytes for each texel"));
        image.apply_orientation(self.orientation);
        let image = image.into_rgba8();
        Picture::from_fn(size, |x, y| image[(x, y)].0).with_clear_colour(metadata.clear_colour)
    }

    fn turned(&self, size: UVec2) -> UVec2 {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        match self.orientation {
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => size.yx(),
            _ => size,
        }
    }
}

/// Each texel's inks, or its colour and alpha, and apart from them its solid share.
fn resample(pixels: &Pixels, size: UVec2) -> (Vec<[u8; 4]>, Vec<f32>) {
    let reduced = pixels.reduced((pixels.size / (size * FILTERED_STEPS)).min(UVec2::splat(1024)));
    let image =
        imageops::resize(reduced.as_ref().unwrap_or(pixels), size.x, size.y, FilterType::Triangle);
    let texels = image.pixels().map(|&Rgba([a, b, c, d])| {
        let coverage = if pixels.channels == Channels::Cmyk { 1.0 } else { d };
        // Clear pixels added nothing to the mix.
        let shares = [a / coverage, b / coverage, c / coverage, d];
        (shares.map(|share| (share * 255.0).round() as u8), coverage)
    });
    texels.unzip()
}

/// `image` reads this only as a 16-bit number, and some phones write 32 bits.
fn orientation(exif: &[u8]) -> Option<Orientation> {
    // Some programs keep the JPEG's prefix in a WebP or a PNG.
    let tiff = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
    let fields = exif::Reader::new().continue_on_error(true).read_raw(tiff.into());
    let fields = fields.or_else(|error| error.distill_partial_result(drop)).ok()?;
    let value = fields.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)?;
    Orientation::from_exif(value.try_into().ok()?)
}
