//! `texture`

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};

use crate::support::Scratch;

const PIXELS_AT: usize = 14 + 40 + 1024;

fn write(scratch: &Scratch, name: &str, image: RgbaImage) {
    let (mut file, format) = (Cursor::new(Vec::new()), ImageFormat::from_path(name).unwrap());
    let image = image::DynamicImage::from(image);
    if format == ImageFormat::Jpeg {
        image.to_rgb8().write_to(&mut file, format)
    } else {
        image.write_to(&mut file, format)
    }
    .unwrap();
    scratch.write(name, file.into_inner());
}

fn decoded(scratch: &Scratch, name: &str) -> image::RgbImage {
    image::load_from_memory(&scratch.read(name)).unwrap().into_rgb8()
}

#[test]
fn a_png_gets_8_bits_sides_that_are_powers_of_two_and_clear_pixels_at_index_0() {
    let scratch = Scratch::with_demo();
    // Clear white on the left, black in the middle, and orange on the right.
    let colours = [[255, 255, 255, 0], [0, 0, 0, 255], [250, 120, 10, 255]];
    write(
        &scratch,
        "Żółta stodoła.png",
        RgbaImage::from_fn(120, 30, |x, _| Rgba(colours[x as usize / 40])),
    );
    let list = scratch.read("demo/tekstury.dat");
    let said = scratch.ok("texture 'Żółta stodoła.png' --add demo").stdout;
    assert_eq!(said, "42 zoltasto.bmp // 128 x 32\n");
    assert_eq!(scratch.read("demo/tekstury.dat"), [&list[..], b"42 zoltasto.bmp\r\n"].concat());

    let file = scratch.read("demo/zoltasto.bmp");
    assert_eq!((file[28], file.len()), (8, PIXELS_AT + 128 * 32));
    let (row, picture) = (&file[PIXELS_AT..][..128], decoded(&scratch, "demo/zoltasto.bmp"));
    assert!(row[..42].iter().all(|&index| index == 0) && row[43..].iter().all(|&index| index != 0));
    assert_eq!([43, 64, 120].map(|x| picture[(x, 5)].0), [[0; 3], [0; 3], [250, 120, 10]]);
    scratch.ok("validate demo -D warnings");
}

#[test]
fn a_replaced_texture_keeps_its_size_in_the_world_and_the_old_file_stays() {
    let scratch = Scratch::with_demo();
    let (old, old_file) = (decoded(&scratch, "demo/tor.bmp"), scratch.read("demo/tor.bmp"));
    let twice = RgbaImage::from_fn(256, 128, |x, y| image::Pixel::to_rgba(&old[(x / 2, y / 2)]));
    write(&scratch, "tor.jpg", twice);
    assert_eq!(
        scratch.ok("texture tor.jpg --add demo --number 0").stdout,
        "0 tor_2.bmp // 128 x 64, in place of tor.bmp\n"
    );
    assert!(scratch.read("demo/tekstury.dat").starts_with(b"0 tor_2.bmp\r\n1 szyny.bmp"));
    assert_eq!(scratch.read("demo/tor.bmp"), old_file);
    let new = decoded(&scratch, "demo/tor_2.bmp");
    let error: u32 =
        old.as_raw().iter().zip(new.as_raw()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    assert!(error < 8 * 128 * 64 * 3, "{error}");
    assert!(
        scratch
            .ok("texture tor.jpg --add demo --number 0 --size 256x128")
            .stderr
            .contains("changes its size")
    );
}

#[test]
fn a_shared_palette_is_copied_and_only_its_colours_are_used() {
    let scratch = Scratch::with_demo();
    write(&scratch, "a.png", RgbaImage::from_pixel(8, 8, Rgba([0, 0, 0, 255])));
    scratch.ok("texture a.png --add demo --palette demo/obloczki.bmp");
    let (new, shared) = (scratch.read("demo/a.bmp"), scratch.read("demo/obloczki.bmp"));
    assert_eq!(new[54..PIXELS_AT], shared[54..PIXELS_AT]);
    assert!(!new[PIXELS_AT..].contains(&0), "black is not clear");
}

#[test]
fn the_games_list_is_copied_and_not_changed() {
    let scratch = Scratch::with_demo();
    scratch.write("addon/trasa.dat", "'s 0 900 0 0 1 14\n");
    write(&scratch, "con.png", RgbaImage::new(8, 8));
    scratch.fails("texture con.png --add addon", 2, "--assets");
    let list = scratch.read("demo/tekstury.dat");
    scratch.ok("texture con.png --add addon --assets demo");
    assert_eq!(scratch.read("addon/tekstury.dat"), [&list[..], b"42 con_2.bmp\r\n"].concat());
    assert_eq!(scratch.read("demo/tekstury.dat"), list);
}

#[test]
fn a_plan_converts_its_pictures_as_the_command_does() {
    let scratch = Scratch::with_demo();
    // A tall mesh, in a format that its name does not tell.
    let wire = |x: u32| Rgba([90, 60, 30, if x.is_multiple_of(16) { 255 } else { 0 }]);
    write(&scratch, "line/mesh.webp", RgbaImage::from_fn(256, 1024, |x, _| wire(x)));
    scratch.write("line/mesh.jpg", scratch.read("line/mesh.webp"));
    scratch.write("line/p.txt", "'s 0 3000 0 0 1 120");
    scratch.write(
        "line/line.toml",
        "[textures]\n120 = 'mesh.jpg'\n[[line]]\nstraight_m = 300\n\
         things = [{ at_m = 100, kind = 'part', file = 'p.txt' }]",
    );
    scratch.ok("build line -o built");
    assert_eq!(scratch.ok("texture line/mesh.jpg --add demo").stdout, "42 mesh.bmp // 64 x 256\n");
    let file = scratch.read("demo/mesh.bmp");
    assert!(file == scratch.read("built/mesh.bmp"));
    let solid = file[PIXELS_AT..].iter().filter(|&&index| index != 0).count();
    assert!(solid.abs_diff(64 * 256 / 16) < 50, "{solid}");

    scratch.write("line/mesh.jpg", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    for command in ["build line -o again", "texture line/mesh.jpg --add demo"] {
        scratch.fails(command, 2, "HEIC picture; save it as JPEG");
    }
}

#[test]
fn what_is_no_picture_changes_nothing() {
    let scratch = Scratch::with_demo();
    write(&scratch, "whole.png", RgbaImage::new(64, 64));
    scratch.write("short.png", &scratch.read("whole.png")[..50]);
    scratch.write("a.gif", "a picture");
    let before = scratch.list("demo");
    scratch.fails("texture short.png --add demo", 2, "damaged or cut short");
    scratch.fails("texture a.gif --add demo", 2, "not a PNG, a JPEG or a BMP");
    scratch.fails("texture whole.png --add demo --size 100x64", 2, "powers of two");
    scratch.fails("texture whole.png --add demo --palette whole.png", 2, "not a BMP");
    assert_eq!(scratch.list("demo"), before);
}
