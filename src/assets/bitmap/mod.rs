//! BMP files, with palette index 0 as the transparent colour.
//!
//! `image` decodes the pixels, but gives colours and not indices, and trusts headers that old
//! programs filled in carelessly. So it gets the pixels under a plain header, with a grey ramp for
//! a palette: the colours that come out are then the indices.

#[cfg(test)]
pub(crate) mod tests;

use std::io::Cursor;

use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageError, codecs::bmp::BmpDecoder};

use super::cache::Media;
use crate::{
    base::{Message, msg},
    raster::Texture,
};

/// The game is known to load sides up to this.
pub(crate) const MOST_SIDE: u32 = 256;
const MAX_SIDE: u32 = 4096;

const FILE_HEADER_BYTES: usize = 14;
/// The size of the first OS/2 header, after which a palette entry has three bytes and not four.
const CORE_HEADER_BYTES: usize = 12;
const INFO_HEADER_BYTES: usize = 40;
/// Those of Windows. The second OS/2 header has the same fields, and is from 16 to 64 bytes long.
const WINDOWS_HEADER_BYTES: [usize; 5] = [INFO_HEADER_BYTES, 52, 56, 108, 124];

#[derive(Debug)]
pub(crate) struct Bitmap {
    pub texture: Texture,
    pub info: BitmapInfo,
}

/// How a bitmap was saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BitmapInfo {
    header: Header,
    /// How many entries the palette really has.
    pub palette_size: usize,
    /// How many pixels have an index past those. They are black.
    pub past_palette: usize,
}

/// The fields that we need, as the file declares them.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Header {
    size: usize,
    pixel_offset: usize,
    width: u32,
    /// Negative if the top row comes first.
    height: i32,
    bits: u32,
    compression: u32,
    colours_used: usize,
}

impl BitmapInfo {
    /// The ways in which it differs from every bitmap that the game is known to load.
    pub fn oddities(&self) -> Vec<Message> {
        let Header { size, width, bits, compression, .. } = self.header;
        let height = self.header.height.unsigned_abs();
        let side_is_usual = |side: u32| side.is_power_of_two() && side <= MOST_SIDE;
        let oddities = [
            (bits != 8).then(|| msg!("odd-depth", bits)),
            matches!(compression, 1 | 2).then(|| msg!("odd-rle")),
            (!side_is_usual(width) || !side_is_usual(height))
                .then(|| msg!("odd-size", width, height)),
            (size != CORE_HEADER_BYTES && !WINDOWS_HEADER_BYTES.contains(&size))
                .then(|| msg!("odd-os2")),
            (!self.header.has_pixel_offset())
                .then(|| msg!("odd-offset", offset = self.header.pixel_offset)),
        ];
        oddities.into_iter().flatten().collect()
    }
}

impl Header {
    fn read(bytes: &[u8]) -> Result<Self, Message> {
        let number = |from: &[u8], at: usize, length: usize| {
            let bytes = from.get(at..at + length).unwrap_or_default();
            bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte))
        };
        let size = number(
            bytes.get(..FILE_HEADER_BYTES + 4).ok_or(msg!("media-cut-short"))?,
            FILE_HEADER_BYTES,
            4,
        ) as usize;
        if size != CORE_HEADER_BYTES && !(16..=124).contains(&size) {
            return Err(msg!("bmp-unknown-header"));
        }
        let header = bytes
            .get(FILE_HEADER_BYTES..FILE_HEADER_BYTES + size)
            .ok_or(msg!("media-cut-short"))?;
        // A field past the end of a short header counts as zero.
        let field = |at, length| number(header, at, length);
        let [width, height, bits] = if size == CORE_HEADER_BYTES {
            [field(4, 2), field(6, 2), field(10, 2)]
        } else {
            [field(4, 4), field(8, 4), field(14, 2)]
        };
        Ok(Self {
            size,
            pixel_offset: number(bytes, 10, 4) as usize,
            width,
            height: height as i32,
            bits,
            compression: field(16, 4),
            colours_used: field(32, 4) as usize,
        })
    }

    fn end(&self) -> usize {
        FILE_HEADER_BYTES + self.size
    }

    fn has_palette(&self) -> bool {
        self.bits <= 8
    }

    fn entry_bytes(&self) -> usize {
        if self.size == CORE_HEADER_BYTES { 3 } else { 4 }
    }

    /// Some programs wrote 0, or forgot the palette when they counted.
    fn has_pixel_offset(&self) -> bool {
        self.pixel_offset >= self.end() + if self.has_palette() { self.entry_bytes() } else { 0 }
    }

    /// The number of palette entries, and where the pixels begin.
    fn layout(&self) -> (usize, usize) {
        let declared = match self.colours_used {
            _ if !self.has_palette() => 0,
            0 => 1 << self.bits,
            used => used.min(1 << self.bits),
        };
        if self.has_pixel_offset() {
            (declared.min((self.pixel_offset - self.end()) / self.entry_bytes()), self.pixel_offset)
        } else {
            (declared, self.end() + declared * self.entry_bytes())
        }
    }

    /// The palette of a file that is not cut short.
    fn palette(&self, file: &[u8]) -> Vec<[u8; 3]> {
        let entries = file[self.end()..].chunks_exact(self.entry_bytes()).take(self.layout().0);
        entries.map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect()
    }

    /// A file with these pixels, the plainest header, and a grey ramp for any palette.
    fn plain_file(&self, pixels: &[u8]) -> Vec<u8> {
        let entries = if self.has_palette() { 1 << self.bits } else { 0 };
        let start = (FILE_HEADER_BYTES + INFO_HEADER_BYTES) as u32 + 4 * entries;
        let (height, planes_and_bits) = (self.height as u32, 1 | self.bits << 16);
        let header = [
            0,
            0,
            start,
            INFO_HEADER_BYTES as u32,
            self.width,
            height,
            planes_and_bits,
            self.compression,
        ];
        let words =
            header.into_iter().chain([0; 5]).chain((0..entries).map(|index| index * 0x01_01_01));
        [b"BM", &words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>()[..], pixels].concat()
    }
}

impl Media for Bitmap {
    fn limit() -> Message {
        msg!("limit-of-bitmaps")
    }

    fn decode(bytes: Vec<u8>, room: usize) -> Result<Self, Message> {
        if !bytes.starts_with(b"BM") {
            return Err(msg!("bmp-other-format"));
        }
        let header = Header::read(&bytes)?;
        let (width, height) = (header.width, header.height.unsigned_abs());
        if width.max(height) > MAX_SIDE {
            return Err(msg!("bmp-too-large", width, height, most = MAX_SIDE));
        }
        if (width * height) as usize > room {
            return Err(Self::past_limit());
        }
        let (palette_size, pixel_offset) = header.layout();
        let data = bytes.get(pixel_offset..).ok_or(msg!("media-cut-short"))?;
        let pixels = match header.compression {
            0..=2 => decode_pixels(&header.plain_file(data))?,
            // Its colour masks are in the header.
            _ if header.has_pixel_offset() && !header.has_palette() => decode_pixels(&bytes)?,
            _ => return Err(unknown_kind()),
        };
        let pixels = pixels.into_rgb8();

        let palette = header.palette(&bytes);
        let mut past_palette = 0;
        let texture = Texture::from_fn(width, height, |x, y| {
            let colour = pixels[(x, y)].0;
            if !header.has_palette() {
                return (colour, colour != [0; 3]);
            }
            let entry = palette.get(usize::from(colour[0]));
            past_palette += usize::from(entry.is_none());
            (entry.copied().unwrap_or_default(), colour[0] != 0)
        });
        Ok(Self { texture, info: BitmapInfo { header, palette_size, past_palette } })
    }

    fn size(&self) -> usize {
        (self.texture.width * self.texture.height) as usize
    }
}

/// What a picture editor takes from a file, and the game does not.
impl BitmapInfo {
    /// Each pixel's alpha, from the top row down. Many programs fill that byte with zeros, which
    /// then mean no alpha.
    pub fn alphas(&self, file: &[u8]) -> Option<Vec<u8>> {
        let Header { width, height, bits, compression, .. } = self.header;
        let fourth_bytes = |pixels: &[u8]| Vec::from_iter(pixels.chunks_exact(4).map(|it| it[3]));
        let alphas = match (bits, compression) {
            (32, 0) => {
                let rows = file[self.header.layout().1..].chunks_exact(4 * width as usize);
                let mut rows: Vec<_> = rows.take(height.unsigned_abs() as usize).collect();
                if height > 0 {
                    rows.reverse();
                }
                rows.into_iter().flat_map(fourth_bytes).collect()
            }
            (16 | 32, _) => fourth_bytes(decode_pixels(file).ok()?.as_rgba8()?),
            _ => return None,
        };
        alphas.iter().any(|&alpha| alpha != 0).then_some(alphas)
    }

    /// The ICC profile that a version 5 header may point to.
    pub fn profile<'a>(&self, file: &'a [u8]) -> Option<&'a [u8]> {
        let header = &file[FILE_HEADER_BYTES..self.header.end()];
        let number = |at| Some(u32::from_le_bytes(*header.get(at..)?.first_chunk()?));
        let is_embedded = number(56)?.to_be_bytes() == *b"MBED";
        let (start, length) = (number(112)? as usize, number(116)? as usize);
        file[FILE_HEADER_BYTES..].get(start..)?.get(..length).filter(|_| is_embedded)
    }

    /// The colour of index 0.
    pub fn clear_colour(&self, file: &[u8]) -> [u8; 3] {
        self.header.palette(file).first().copied().unwrap_or_default()
    }
}

/// Its width and height. None if the file cannot be read.
pub(crate) fn size(file: Vec<u8>) -> Option<UVec2> {
    let texture = Bitmap::decode(file, usize::MAX).ok()?.texture;
    Some(UVec2::new(texture.width, texture.height))
}

/// The error is the cause, for a message that names the file.
pub(crate) fn palette(file: &[u8]) -> Result<Vec<[u8; 3]>, Message> {
    let palette = Bitmap::decode(file.to_vec(), usize::MAX)?.info.header.palette(file);
    if palette.len() < 2 { Err(msg!("bmp-no-palette")) } else { Ok(palette) }
}

pub(crate) fn texture(file: Vec<u8>) -> Option<Texture> {
    Bitmap::decode(file, usize::MAX).ok().map(|bitmap| bitmap.texture)
}

fn decode_pixels(file: &[u8]) -> Result<DynamicImage, Message> {
    let decoder = BmpDecoder::new(Cursor::new(file)).map_err(cause)?;
    if decoder.total_bytes() == 0 {
        return Err(unknown_kind());
    }
    DynamicImage::from_decoder(decoder).map_err(cause)
}

fn cause(error: ImageError) -> Message {
    if matches!(error, ImageError::IoError(_)) { msg!("media-cut-short") } else { unknown_kind() }
}

fn unknown_kind() -> Message {
    msg!("bmp-damaged")
}
