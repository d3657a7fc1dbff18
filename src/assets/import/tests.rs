use std::io::Cursor;

use glam::UVec2;
use image::{
    DynamicImage, ImageBuffer, ImageEncoder, ImageFormat, Luma, Rgb, RgbImage, Rgba, RgbaImage,
    codecs::png::PngEncoder,
};
use jpeg_encoder::{ColorType, Encoder};
use moxcms::{
    ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d,
    ProfileClass,
};

use super::Original;
use crate::{
    assets::{
        bitmap::{Bitmap, tests::bmp},
        cache::Media,
    },
    testing::english,
};

const BRICK: [u8; 3] = [170, 70, 50];
const CORNERS: [[u8; 3]; 4] = [BRICK, [120, 170, 220], [70, 130, 50], [0, 0, 0]];

const DAMAGED: &str = "it is damaged or cut short";

/// The bitmap as a route shows it.
fn converted(file: &[u8]) -> Result<RgbaImage, String> {
    let original = Original::decode(file.into()).map_err(english)?;
    let file = original.resized(original.game_size()).to_bmp(None);
    let texture = Bitmap::decode(file, usize::MAX).unwrap().texture;
    Ok(RgbaImage::from_fn(texture.width, texture.height, |x, y| Rgba(texture.rgba(x, y))))
}

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn jpeg(image: &RgbImage, set: impl FnOnce(&mut Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 98);
    set(&mut encoder);
    encoder.encode(image, image.width() as u16, image.height() as u16, ColorType::Rgb).unwrap();
    file
}

/// With a palette, of the picture's first 256 colours, or without.
fn pcx(image: &RgbImage, has_palette: bool) -> Vec<u8> {
    let (mut file, size) = (Vec::new(), (image.width() as u16, image.height() as u16));
    let mut rows = image.chunks(3 * image.width() as usize);
    if has_palette {
        let mut palette: Vec<[u8; 3]> = image.pixels().map(|pixel| pixel.0).collect();
        palette.sort_unstable();
        palette.dedup();
        let index = |colour| palette.binary_search(colour).unwrap() as u8;
        let mut writer = ::pcx::WriterPaletted::new(&mut file, size, (72, 72)).unwrap();
        for row in rows {
            writer.write_row(&Vec::from_iter(row.as_chunks().0.iter().map(index))).unwrap();
        }
        writer.write_palette(palette.as_flattened()).unwrap();
    } else {
        let mut writer = ::pcx::WriterRgb::new(&mut file, size, (72, 72)).unwrap();
        rows.try_for_each(|row| writer.write_row(row)).unwrap();
        writer.finish().unwrap();
    }
    file
}

/// 32 × 16, with a colour of [`CORNERS`] in each quarter.
fn quarters() -> RgbImage {
    RgbImage::from_fn(32, 16, |x, y| Rgb(CORNERS[(y / 8 * 2 + x / 16) as usize]))
}

fn in_every_format(image: &RgbImage) -> Vec<(&'static str, Vec<u8>)> {
    let deep = DynamicImage::from(image.clone()).into_rgb16();
    vec![
        ("PNG", saved(image.clone(), ImageFormat::Png)),
        ("16-bit PNG", saved(deep, ImageFormat::Png)),
        ("GIF", saved(image.clone(), ImageFormat::Gif)),
        ("WebP", saved(image.clone(), ImageFormat::WebP)),
        ("BMP", saved(DynamicImage::from(image.clone()).into_rgba8(), ImageFormat::Bmp)),
        ("PCX", pcx(image, false)),
        ("256-colour PCX", pcx(image, true)),
        ("JPEG", jpeg(image, |_| {})),
        ("progressive JPEG", jpeg(image, |it| it.set_progressive(true))),
        ("JPEG with restarts", jpeg(image, |it| it.set_restart_interval(2))),
        ("JPEG of three scans", jpeg(image, |it| it.set_optimized_huffman_tables(true))),
    ]
}

#[track_caller]
fn assert_near(texel: Rgba<u8>, colour: [u8; 3], what: &str) {
    let is_near = texel.0.iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= 2);
    assert!(is_near && texel[3] == 255, "{what}: {texel:?} is not {colour:?}");
}

/// `order` says which of [`CORNERS`] is at the top left, top right, bottom left and bottom right.
#[track_caller]
fn assert_corners(image: &RgbaImage, order: [usize; 4], what: &str) {
    let (right, bottom) = (image.width() - 1, image.height() - 1);
    for (place, corner) in [(0, 0), (right, 0), (0, bottom), (right, bottom)].into_iter().zip(order)
    {
        assert_near(image[place], CORNERS[corner], what);
    }
}

#[test]
fn every_format_gives_the_same_picture() {
    for (format, file) in in_every_format(&quarters()) {
        assert_corners(&converted(&file).expect(format), [0, 1, 2, 3], format);
    }
}

#[test]
fn a_file_is_refused_wherever_its_pixels_are_cut_short() {
    let image = RgbImage::from_fn(16, 16, |x, y| Rgb([x * y, 16 * x, 16 * y].map(|it| it as u8)));
    for (format, file) in in_every_format(&image) {
        let pixels = |file| super::read::read(file).map(|pixels| pixels.bytes);
        let whole = pixels(&file).unwrap();
        for length in 12..file.len() {
            match pixels(&file[..length]) {
                Ok(read) => assert!(read == whole, "{format}, {length} of {}", file.len()),
                Err(cause) => {
                    assert!(english(&cause).ends_with("cut short"), "{format}: {cause:?}")
                }
            }
        }
    }
}

#[test]
fn a_jpeg_may_be_careless_but_not_patched_up() {
    let file = jpeg(&quarters(), |_| {});
    let (body, end) = file.split_at(file.len() - 2);
    // The JFIF segment ends at byte 20.
    for (what, file) in [
        ("no end mark", body.into()),
        ("a trailer", [&file, &b"a phone's own data"[..]].concat()),
        ("padding", [body, &[0; 40], end].concat()),
        ("stray bytes", [&file[..20], &[0; 9], &file[20..]].concat()),
    ] {
        assert_corners(&converted(&file).expect(what), [0, 1, 2, 3], what);
    }
    assert_eq!(converted(&[&body[..body.len() - 12], end].concat()).unwrap_err(), DAMAGED);
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (start, name) in [
        (&b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"[..], "a HEIC"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "a HEIC"),
        (b"\0\0\0\x18ftypavif\0\0\0\0mif1avif", "an AVIF"),
        (b"\0\0\0\x0cJXL \r\n\x87\n", "a JPEG XL"),
        (b"II*\0\x08\0\0\0\0\0\0\0", "a TIFF or raw"),
    ] {
        let cause = converted(start).unwrap_err();
        assert!(cause.starts_with(&format!("it is {name} picture; save it as JPEG")), "{cause}");
    }
}

#[test]
fn a_huge_picture_is_refused_by_its_header() {
    let claiming = |size: [u16; 2]| {
        let [mut png, mut gif] =
            [ImageFormat::Png, ImageFormat::Gif].map(|it| saved(quarters(), it));
        png[16..24].copy_from_slice(size.map(|it| u32::from(it).to_be_bytes()).as_flattened());
        let mut sum = flate2::Crc::new();
        sum.update(&png[12..29]);
        png[29..33].copy_from_slice(&sum.sum().to_be_bytes());
        gif[6..10].copy_from_slice(size.map(u16::to_le_bytes).as_flattened());
        let (mut jpeg, mut pcx) = (jpeg(&quarters(), |_| {}), pcx(&quarters(), false));
        let at = memchr::memmem::find(&jpeg, b"\xff\xc0").unwrap() + 5;
        jpeg[at..at + 4].copy_from_slice([size[1], size[0]].map(u16::to_be_bytes).as_flattened());
        pcx[8..12].copy_from_slice(size.map(|it| (it - 1).to_le_bytes()).as_flattened());
        pcx[66..68].copy_from_slice(&size[0].to_le_bytes());
        [png, jpeg, pcx, gif]
    };
    for (size, limit) in [([12_000, 9200], "110 megapixels"), ([16_385, 2], "16384 for a side")] {
        for file in claiming(size) {
            let cause = converted(&file).unwrap_err();
            assert!(cause.contains(limit) && cause.contains(&format!("{} × ", size[0])), "{cause}");
        }
    }
    // The size of a phone's largest photo passes, and only then are its pixels missed.
    assert_eq!(converted(&claiming([12_000, 9000])[0]).unwrap_err(), DAMAGED);
}

#[test]
fn the_size_has_the_nearest_shape() {
    for (size, expected) in [
        ((400, 1600), (64, 256)),
        ((1920, 1080), (256, 128)),
        ((800, 600), (256, 256)),
        ((90, 46), (64, 32)),
        ((32, 128), (32, 128)),
        ((2000, 1), (256, 1)),
    ] {
        let file = saved(image::GrayImage::new(size.0, size.1), ImageFormat::Png);
        assert_eq!(Original::decode(file).unwrap().game_size(), expected.into(), "{size:?}");
    }
}

#[test]
fn each_exif_orientation_is_applied_whatever_its_type() {
    let orders = [
        [0, 1, 2, 3],
        [1, 0, 3, 2],
        [3, 2, 1, 0],
        [2, 3, 0, 1],
        [0, 2, 1, 3],
        [2, 0, 3, 1],
        [3, 1, 2, 0],
        [1, 3, 0, 2],
    ];
    for (value, order) in (1..).zip(orders) {
        let short = [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[value], &[0; 7]];
        // Its link to the next directory leads out of the data.
        let long = [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x04\0\0\0\x01\0\0\0"[..], &[value], &[9; 4]];
        for tiff in [short.concat(), long.concat()] {
            let exif = [&b"Exif\0\0"[..], &tiff].concat();
            let mut png = Vec::new();
            let mut encoder = PngEncoder::new(&mut png);
            encoder.set_exif_metadata(tiff).unwrap();
            quarters().write_with_encoder(encoder).unwrap();
            for file in [png, jpeg(&quarters(), |it| it.add_app_segment(1, exif).unwrap())] {
                let image = converted(&file).unwrap();
                assert_eq!(image.dimensions(), if value < 5 { (32, 16) } else { (16, 32) });
                assert_corners(&image, order, &format!("orientation {value}"));
            }
        }
    }
}

fn png_with_profile(image: impl Into<DynamicImage>, profile: Vec<u8>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = PngEncoder::new(&mut file);
    encoder.set_icc_profile(profile).unwrap();
    image.into().write_with_encoder(encoder).unwrap();
    file
}

#[test]
fn a_profiles_colours_become_srgb() {
    // The brick, by the primaries and curves that the two standards give.
    for (profile, colour) in [
        (ColorProfile::new_adobe_rgb(), [149, 72, 54]),
        (ColorProfile::new_display_p3(), [158, 76, 57]),
    ] {
        let (image, profile) = (RgbImage::from_pixel(8, 8, Rgb(colour)), profile.encode().unwrap());
        let mut bmp = bmp([1, 1], 24, 0, &[], &[colour[2], colour[1], colour[0], 0]);
        bmp.splice(54..54, [0; 84]);
        for (at, value) in
            [(10, 138), (14, 124), (70, 0x4d42_4544), (126, 128), (130, profile.len())]
        {
            bmp[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
        }
        bmp.extend(&profile);
        let jpeg = jpeg(&image, |it| it.add_icc_profile(&profile).unwrap());
        for (what, file) in
            [("BMP", bmp), ("JPEG", jpeg), ("PNG", png_with_profile(image, profile))]
        {
            assert_near(converted(&file).unwrap()[(0, 0)], BRICK, what);
        }
    }
    // Half the light is 188 in sRGB.
    let linear = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    let grey = png_with_profile(ImageBuffer::from_pixel(1, 1, Luma([128u8])), linear);
    assert_near(converted(&grey).unwrap()[(0, 0)], [188; 3], "grey");
    let damaged = png_with_profile(quarters(), vec![7; 200]);
    assert_corners(&converted(&damaged).unwrap(), [0, 1, 2, 3], "damaged");
}

#[test]
fn inks_are_mixed_by_their_profile_or_else_plainly() {
    // A press whose every ink is grey: cyan gives a lightness of 50, which is 119 in sRGB.
    let lightness = |corner: u8| if corner < 8 { 0xff00 } else { 0x7f80 };
    let ramps = |count| LutStore::Store16([0, u16::MAX].repeat(count));
    let mut press = ColorProfile::default();
    (press.color_space, press.pcs) = (DataColorSpace::Cmyk, DataColorSpace::Lab);
    press.profile_class = ProfileClass::OutputDevice;
    press.lut_a_to_b_perceptual = Some(LutWarehouse::Lut(LutDataType {
        num_input_channels: 4,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: ramps(4),
        clut_table: LutStore::Store16(
            (0..16).flat_map(|it| [lightness(it), 0x8000, 0x8000]).collect(),
        ),
        output_table: ramps(3),
        lut_type: LutType::Lut16,
    }));
    for stored in [ColorType::Cmyk, ColorType::CmykAsYcck] {
        for (profile, colour) in [(None, [0, 255, 255]), (Some(&press), [119; 3])] {
            let mut file = Vec::new();
            let mut encoder = Encoder::new(&mut file, 98);
            if let Some(profile) = profile {
                encoder.add_icc_profile(&profile.encode().unwrap()).unwrap();
            }
            encoder.encode(&[255, 0, 0, 0].repeat(64), 8, 8, stored).unwrap();
            assert_near(converted(&file).unwrap()[(0, 0)], colour, &format!("{stored:?}"));
        }
    }
}

#[test]
fn index_zero_of_a_bmp_stays_clear_and_keeps_its_colour() {
    let file = bmp([3, 1], 8, 0, &[[240, 240, 230], [0; 3]], &[0, 1, 1, 0]);
    let image = converted(&file).unwrap();
    assert_eq!([image[(0, 0)].0, image[(3, 0)].0], [[240, 240, 230, 0], [0, 0, 0, 255]]);
    let shaded = Original::decode(file).unwrap().resized(UVec2::new(4, 1)).dimmed(0.5);
    assert_eq!(shaded.own_palette()[0], [120, 120, 115]);
}

#[test]
fn a_bmp_with_alpha_is_clear_by_that_and_not_where_it_is_black() {
    let alphas = |file: &[u8]| Vec::from_iter(converted(file).unwrap().pixels().map(|it| it[3]));
    // A clear sky above a black door.
    let (sky, door) = ([200, 200, 200, 0], [0, 0, 0, 255]);
    let masked = saved(RgbaImage::from_raw(1, 2, [sky, door].concat()).unwrap(), ImageFormat::Bmp);
    let bottom_up = bmp([1, 2], 32, 0, &[], &[door, sky].concat());
    let top_down = bmp([1, -2i32 as u32], 32, 0, &[], &[sky, door].concat());
    for file in [masked, bottom_up, top_down] {
        assert_eq!(alphas(&file), [0, 255]);
    }
    assert_eq!(alphas(&bmp([1, 2], 32, 0, &[], &[[0; 4], sky].concat())), [255, 0]);
}

#[test]
fn of_256_colours_only_two_are_merged() {
    let palettes: [fn(u32) -> [u32; 3]; 2] =
        [|index| [index; 3], |index| [index % 8 * 36, index / 8 % 8 * 36, index / 64 * 85]];
    for colour in palettes {
        let image = RgbImage::from_fn(16, 16, |x, y| Rgb(colour(16 * y + x).map(|it| it as u8)));
        let new = converted(&saved(image.clone(), ImageFormat::Png)).unwrap();
        let changed = image.pixels().zip(new.pixels()).filter(|(old, new)| old.0 != new.0[..3]);
        assert!(changed.count() <= 2 && new.pixels().all(|texel| texel[3] == 255));
    }
}

/// A square of 768 pixels, which shrinks to a third.
fn stencil(is_solid: impl Fn(u32, u32) -> bool) -> RgbaImage {
    let [r, g, b] = BRICK;
    let pixel = |x, y| Rgba(if is_solid(x, y) { [r, g, b, 255] } else { [255, 255, 255, 0] });
    converted(&saved(RgbaImage::from_fn(768, 768, pixel), ImageFormat::Png)).unwrap()
}

#[test]
fn each_part_of_a_mesh_keeps_its_share_of_solid_texels() {
    let wires = |x: u32, y: u32, gap| x.is_multiple_of(gap) || y.is_multiple_of(gap);
    let image = stencil(|x, y| match y / 192 {
        0 => wires(x, y, 32),
        1 => wires(x, y, 6),
        2 => (x + y).is_multiple_of(3),
        _ => !x.is_multiple_of(8),
    });
    let shares = [63.0 / 1024.0, 11.0 / 36.0, 1.0 / 3.0, 7.0 / 8.0];
    for (band, share) in image.as_chunks::<4>().0.chunks(64 * 256).zip(shares) {
        let solid: Vec<_> = band.iter().filter(|texel| texel[3] != 0).collect();
        let kept = solid.len() as f64 / band.len() as f64;
        assert!((kept - share).abs() < 0.1 * f64::min(share, 1.0 - share), "{kept} for {share}");
        assert!(solid.iter().all(|texel| texel[..3] == BRICK));
    }
}

#[test]
fn an_outline_stays_straight() {
    // Its left edge covers a third of a texel, and its lower one two thirds.
    let image = stencil(|x, y| x >= 302 && y < 302);
    for (x, y, texel) in image.enumerate_pixels() {
        assert_eq!(texel[3] != 0, x > 100 && y <= 100, "{x}, {y}");
    }
}
