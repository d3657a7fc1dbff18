//! BMP files, with palette index 0 as the transparent colour.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, RgbImage, codecs::bmp::BmpDecoder};

use crate::raster::Texture;

const MAX_SIDE: u32 = 4096;
/// The game is known to load sides up to this.
const MAX_GAME_SIDE: u32 = 256;
const FILE_HEADER_BYTES: usize = 14;
/// The size of the OS/2 header, after which a palette entry has three bytes and not four.
const CORE_HEADER_BYTES: usize = 12;

/// How a bitmap was saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BitmapInfo {
    width: u32,
    height: u32,
    bits: u16,
    run_length_encoded: bool,
}

impl BitmapInfo {
    /// The ways in which it differs from every bitmap that the game is known to load.
    pub fn oddities(&self) -> Vec<String> {
        let side_is_usual = |side: u32| side.is_power_of_two() && side <= MAX_GAME_SIDE;
        let oddities = [
            (self.bits != 8).then(|| format!("{}-bit", self.bits)),
            self.run_length_encoded.then(|| "RLE-compressed".into()),
            (!side_is_usual(self.width) || !side_is_usual(self.height))
                .then(|| format!("{} × {}", self.width, self.height)),
        ];
        oddities.into_iter().flatten().collect()
    }
}

pub(crate) fn decode(mut bytes: Vec<u8>) -> Result<(Texture, BitmapInfo), String> {
    if !bytes.starts_with(b"BM") {
        return Err("it is not a BMP file".into());
    }
    let decoder = BmpDecoder::new(Cursor::new(&bytes)).map_err(cause)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE {
        return Err(format!(
            "it is {width} × {height} pixels, past the limit of {MAX_SIDE} for a side"
        ));
    }
    let palette = decoder.get_palette().map(<[_]>::to_vec);

    // The decoder has read these headers, so they are there.
    let word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
    let header_bytes = usize::from(word(FILE_HEADER_BYTES));
    let core = header_bytes == CORE_HEADER_BYTES;
    let bits = word(if core { 24 } else { 28 });
    let info =
        BitmapInfo { width, height, bits, run_length_encoded: !core && matches!(word(30), 1 | 2) };

    let Some(palette) = palette else {
        let colours = pixels(&bytes)?;
        return Ok((
            Texture::from_fn(width, height, |x, y| {
                (colours[(x, y)].0, colours[(x, y)].0 != [0; 3])
            }),
            info,
        ));
    };
    // `set_indexed_color` panics on RLE and 4-bit files. With a grey ramp for a palette, the
    // decoded colours are the indices.
    let entries = match if core { 0 } else { word(46) } {
        0 => 1 << bits,
        used => usize::from(used),
    };
    let stored = bytes.get_mut(FILE_HEADER_BYTES + header_bytes..).unwrap_or_default();
    for (entry, index) in
        stored.chunks_exact_mut(if core { 3 } else { 4 }).take(entries).zip(0..=u8::MAX)
    {
        entry[..3].fill(index);
    }
    let indices = pixels(&bytes)?;
    let texel = |x, y| {
        let index = indices[(x, y)].0[0];
        (palette[usize::from(index)], index != 0)
    };
    Ok((Texture::from_fn(width, height, texel), info))
}

fn pixels(bytes: &[u8]) -> Result<RgbImage, String> {
    let decoder = BmpDecoder::new(Cursor::new(bytes));
    decoder.and_then(DynamicImage::from_decoder).map(DynamicImage::into_rgb8).map_err(cause)
}

fn cause(error: ImageError) -> String {
    match error {
        ImageError::IoError(_) => "it is cut short".into(),
        other => other.to_string(),
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// A BMP file around pixel data that is already in the file's layout.
    pub(crate) fn bmp(
        size: [u32; 2],
        bits: u32,
        compression: u32,
        palette: &[[u8; 3]],
        data: &[u8],
    ) -> Vec<u8> {
        let start = 54 + 4 * palette.len() as u32;
        let length = data.len() as u32;
        let header = [
            start + length,
            0,
            start,
            40,
            size[0],
            size[1],
            1 | bits << 16,
            compression,
            length,
            0,
            0,
            palette.len() as u32,
            0,
        ];
        let palette = palette.iter().flat_map(|&[r, g, b]| [b, g, r, 0]);
        b"BM"
            .iter()
            .copied()
            .chain(header.into_iter().flat_map(u32::to_le_bytes))
            .chain(palette)
            .chain(data.iter().copied())
            .collect()
    }

    const PALETTE: [[u8; 3]; 3] = [[255, 0, 255], [0, 0, 0], [10, 20, 30]];

    #[test]
    fn index_zero_is_transparent_whatever_its_colour_and_black_elsewhere_is_not() {
        // The top row is 0, 1 and the bottom row, which a file has first, is 2, 2.
        let files = [
            bmp([2, 2], 8, 0, &PALETTE, &[2, 2, 0, 0, 0, 1, 0, 0]),
            bmp([2, 2], 8, 1, &PALETTE, &[2, 2, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1]),
            bmp([2, 2], 4, 0, &PALETTE, &[0x22, 0, 0, 0, 0x01, 0, 0, 0]),
        ];
        let oddities = files.map(|file| {
            let (texture, info) = decode(file).unwrap();
            let texels = [(0, 0), (1, 0), (0, 1)].map(|(x, y)| texture.rgba(x, y));
            assert_eq!(texels, [[255, 0, 255, 0], [0, 0, 0, 255], [10, 20, 30, 255]]);
            info.oddities().join(", ")
        });
        assert_eq!(oddities, ["", "RLE-compressed", "4-bit"]);
    }

    #[test]
    fn with_no_palette_black_is_transparent() {
        let (texture, info) =
            decode(bmp([3, 1], 24, 0, &[], &[0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0])).unwrap();
        assert_eq!([texture.rgba(0, 0), texture.rgba(1, 0)], [[0, 0, 0, 0], [0, 0, 1, 255]]);
        assert_eq!(info.oddities(), ["24-bit", "3 × 1"]);
    }

    #[test]
    fn a_broken_or_huge_bitmap_is_refused_with_its_cause() {
        let whole = bmp([2, 2], 8, 0, &PALETTE, &[0; 8]);
        for length in 2..whole.len() - 2 {
            assert_eq!(decode(whole[..length].to_vec()).unwrap_err(), "it is cut short");
        }
        assert!(decode(bmp([4097, 1], 8, 0, &PALETTE, &[])).unwrap_err().contains("limit of 4096"));
    }
}
