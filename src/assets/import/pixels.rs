//! What every decoder gives: a file's pixels as it stores them, and what it says about them.

use crate::base::{Message, msg};
use glam::UVec2;
use image::{GenericImageView, Rgba};
use rayon::prelude::*;

pub(crate) type Rgb = [u8; 3];

pub(super) const LEAST_SOLID_ALPHA: u8 = 128;

const MOST_SIDE: u32 = 16_384;
/// A phone's 108 megapixels fit.
const MOST_MEGAPIXELS: u64 = 110;
/// Only 16-bit colour can pass this.
const MOST_MIB: u64 = 512;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Channels {
    Grey,
    GreyAlpha,
    Rgb,
    Rgba,
    /// As in a JPEG, where 255 is no ink.
    Cmyk,
}

pub(super) struct Pixels {
    pub size: UVec2,
    pub channels: Channels,
    /// One for each channel of each pixel, from the top row down.
    pub bytes: Vec<u8>,
    pub metadata: Metadata,
}

#[derive(Default)]
pub(super) struct Metadata {
    pub icc_profile: Option<Vec<u8>>,
    pub exif: Option<Vec<u8>>,
    /// Black, unless the clear pixels are those of a BMP's index 0.
    pub clear_colour: Rgb,
}

/// Zeros for a decoder to fill, unless the size that the header gives is past a limit.
pub(super) fn buffer(size: UVec2, pixel_bytes: usize) -> Result<Vec<u8>, Message> {
    let count = u64::from(size.x) * u64::from(size.y);
    let limit = if count == 0 {
        return Err(msg!("picture-damaged"));
    } else if size.max_element() > MOST_SIDE {
        msg!("limit-of-side", most = MOST_SIDE)
    } else if count > MOST_MEGAPIXELS * 1_000_000 {
        msg!("limit-of-pixels", most = MOST_MEGAPIXELS)
    } else if count * pixel_bytes as u64 > MOST_MIB << 20 {
        msg!("limit-of-memory", most = MOST_MIB)
    } else {
        return Ok(vec![0; count as usize * pixel_bytes]);
    };
    let UVec2 { x, y } = size;
    Err(msg!("picture-past-limit", x, y, limit))
}

impl Pixels {
    /// Each pixel is the mean of a box of `factor`. None if that gains nothing, or if some may be clear.
    pub fn reduced(&self, factor: UVec2) -> Option<Self> {
        let count = match self.channels {
            _ if factor.min_element() < 2 => return None,
            Channels::Grey => 1,
            Channels::Rgb => 3,
            Channels::Cmyk => 4,
            Channels::GreyAlpha | Channels::Rgba => return None,
        };
        let size = self.size / factor;
        let (width, row_bytes) = (self.size.x as usize, self.size.x as usize * count);
        // Some boxes are a pixel larger, so that together they cover all of it.
        let edge =
            |index: usize, axis: usize| index * self.size[axis] as usize / size[axis] as usize;
        let mut bytes = vec![0; size.element_product() as usize * count];
        bytes.par_chunks_mut(size.x as usize * count).enumerate().for_each(|(y, means)| {
            let (rows, mut sums) = (edge(y, 1)..edge(y + 1, 1), vec![0u32; width * count]);
            for row in self.bytes[rows.start * row_bytes..rows.end * row_bytes].chunks(row_bytes) {
                sums.iter_mut().zip(row).for_each(|(sum, &byte)| *sum += u32::from(byte));
            }
            for (x, mean) in means.chunks_mut(count).enumerate() {
                let own = &sums[edge(x, 0) * count..edge(x + 1, 0) * count];
                let area = (own.len() / count * rows.len()) as u32;
                for (channel, mean) in mean.iter_mut().enumerate() {
                    let sum: u32 = own[channel..].iter().step_by(count).sum();
                    *mean = (sum / area + u32::from(2 * (sum % area) >= area)) as u8;
                }
            }
        });
        Some(Self { size, channels: self.channels, bytes, metadata: Metadata::default() })
    }
}

/// For resizing, with no copy. A pixel is its four inks, or else its colour and 1 if it is solid.
/// A clear one is all zeros, so that its colour cannot bleed into an edge.
impl GenericImageView for Pixels {
    type Pixel = Rgba<f32>;

    fn dimensions(&self) -> (u32, u32) {
        self.size.into()
    }

    #[inline]
    fn get_pixel(&self, x: u32, y: u32) -> Rgba<f32> {
        let (bytes, at) = (&self.bytes, (y * self.size.x + x) as usize);
        let solid = |[r, g, b]: Rgb, alpha| {
            if alpha >= LEAST_SOLID_ALPHA { [r, g, b, u8::MAX] } else { [0; 4] }
        };
        let [a, b, c, d] = match self.channels {
            Channels::Grey => solid([bytes[at]; 3], u8::MAX),
            Channels::GreyAlpha => solid([bytes[2 * at]; 3], bytes[2 * at + 1]),
            Channels::Rgb => solid(bytes.as_chunks().0[at], u8::MAX),
            Channels::Rgba => {
                let [r, g, b, alpha] = bytes.as_chunks().0[at];
                solid([r, g, b], alpha)
            }
            Channels::Cmyk => bytes.as_chunks().0[at],
        };
        let share = |value: u8| f32::from(value) / 255.0;
        Rgba([share(a), share(b), share(c), share(d)])
    }
}
