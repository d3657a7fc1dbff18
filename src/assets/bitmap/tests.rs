use super::*;
use crate::testing::english;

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

fn decode(bytes: Vec<u8>) -> Result<(Texture, BitmapInfo), String> {
    Bitmap::decode(bytes, usize::MAX).map(|bitmap| (bitmap.texture, bitmap.info)).map_err(english)
}

fn colour(index: u8) -> [u8; 3] {
    [index.wrapping_mul(7), index.wrapping_mul(13).wrapping_add(40), 255 - index]
}

/// 32 × 32, where pixel (x, y) has index (3x + 5y) mod `modulus`.
fn gradient(entries: u8, modulus: u32) -> Vec<u8> {
    let palette: Vec<_> = (0..entries).map(colour).collect();
    let rows = (0..32).rev().flat_map(|y| (0..32).map(move |x| ((3 * x + 5 * y) % modulus) as u8));
    bmp([32, 32], 8, 0, &palette, &rows.collect::<Vec<_>>())
}

fn with_field(mut file: Vec<u8>, at: usize, value: u32) -> Vec<u8> {
    file[at..at + 4].copy_from_slice(&value.to_le_bytes());
    file
}

/// The same with an OS/2 header of another size, which has no count of colours below 36 bytes.
fn as_os2(file: &[u8], size: usize) -> Vec<u8> {
    let (palette, pixels) = file[54..].split_at(file.len() - 54 - 1024);
    let (mut header, mut palette) = (file[14..54].to_vec(), palette.to_vec());
    if size == 12 {
        header = vec![0, 0, 0, 0, 32, 0, 32, 0, 1, 0, 8, 0];
        palette = palette.chunks(4).flat_map(|entry| &entry[..3]).copied().collect();
    }
    header.resize(size, 0);
    let file = with_field([&file[..14], &header, &palette, pixels].concat(), 14, size as u32);
    with_field(file, 10, (14 + size + palette.len()) as u32)
}

#[test]
fn careless_headers_give_the_same_pixels() {
    let plain = gradient(100, 100);
    for (file, oddity) in [
        (with_field(plain.clone(), 46, 0), ""),
        (with_field(plain.clone(), 46, 256), ""),
        (with_field(plain.clone(), 46, 1000), ""),
        (with_field(plain.clone(), 10, 0), "saved with a wrong pixel offset (0)"),
        (with_field(plain.clone(), 10, 54), "saved with a wrong pixel offset (54)"),
        (as_os2(&plain, 12), ""),
        (as_os2(&plain, 16), "in OS/2 format"),
        (as_os2(&plain, 64), "in OS/2 format"),
    ] {
        let (texture, info) = decode(file).unwrap();
        for (x, y) in (0..32).flat_map(|y| (0..32).map(move |x| (x, y))) {
            let index = ((3 * x + 5 * y) % 100) as u8;
            let [r, g, b] = colour(index);
            assert_eq!(texture.rgba(x, y), [r, g, b, if index == 0 { 0 } else { 255 }], "{info:?}");
        }
        assert_eq!(texture.rgba(31, 31), [80, 152, 207, 255]);
        assert_eq!(
            (
                Vec::from_iter(info.oddities().iter().map(english)).concat().as_str(),
                info.past_palette
            ),
            (oddity, 0)
        );
    }
}

#[test]
fn an_index_past_the_palette_is_solid_black_and_counted() {
    let (texture, info) = decode(gradient(200, 256)).unwrap();
    assert_eq!([texture.rgba(31, 31), texture.rgba(25, 25)], [[0, 0, 0, 255]; 2]);
    let past = (0..32 * 32).filter(|n| 3 * (n % 32) + 5 * (n / 32) >= 200).count();
    assert_eq!((info.palette_size, info.past_palette), (200, past));
}

#[test]
fn a_kind_that_cannot_be_read_says_how_to_save_it_again() {
    let plain = gradient(100, 100);
    let (jpeg_inside, seven_bits) =
        (with_field(plain.clone(), 30, 4), with_field(plain.clone(), 28, 7));
    let (no_width, odd_header) = (with_field(plain.clone(), 18, 0), with_field(plain, 14, 200));
    for file in [jpeg_inside, seven_bits, no_width, odd_header, b"GIF89a".to_vec()] {
        assert!(decode(file).unwrap_err().ends_with("save it as a 256-colour Windows bitmap"));
    }
}

#[test]
fn one_bitmap_cannot_pass_the_limit_for_all() {
    assert!(Bitmap::decode(gradient(100, 100), 1024).is_ok());
    assert!(
        english(Bitmap::decode(gradient(100, 100), 1023).unwrap_err()).contains("256 megapixels")
    );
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
        Vec::from_iter(info.oddities().iter().map(english)).join(", ")
    });
    assert_eq!(oddities, ["", "RLE-compressed", "4-bit"]);
}

#[test]
fn with_no_palette_black_is_transparent() {
    let (texture, info) =
        decode(bmp([3, 1], 24, 0, &[], &[0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0])).unwrap();
    assert_eq!([texture.rgba(0, 0), texture.rgba(1, 0)], [[0, 0, 0, 0], [0, 0, 1, 255]]);
    assert_eq!(Vec::from_iter(info.oddities().iter().map(english)), ["24-bit", "3 × 1"]);
}

#[test]
fn a_broken_or_huge_bitmap_is_refused_with_its_cause() {
    let whole = bmp([2, 2], 8, 0, &PALETTE, &[0; 8]);
    for length in 2..whole.len() - 2 {
        assert_eq!(decode(whole[..length].to_vec()).unwrap_err(), "it is cut short");
    }
    assert!(decode(bmp([4097, 1], 8, 0, &PALETTE, &[])).unwrap_err().contains("limit of 4096"));
}
