//! Small reference pictures, each of one behaviour. `UPDATE_EXPECTED=1` writes them anew.

use std::path::Path;

use image::{ExtendedColorType, Rgb, RgbImage, codecs::bmp::BmpEncoder};

use crate::support::{PROJECT, Scratch};

pub const RED: [u8; 3] = [220, 40, 40];
pub const BLUE: [u8; 3] = [40, 80, 220];
/// A wall 10 m ahead, from 2 m left to 2 m right and from the rails to 4 m up.
pub const WALL: &str = "0 4 -400 400 2000 -400 -400 2000 400 -400 2000 400 400 2000";
pub const UNUSED_POINTS: &str = "0 0 0 0 0 0 0 0 0";

/// With three bitmaps: 0 is red, 1 is blue, and 2 is a white F on index 0, which is green.
pub fn studio(route: &str) -> Scratch {
    let scratch = Scratch::with_route(route);
    let letter = [
        "........", ".#####..", ".#......", ".####...", ".#......", ".#......", ".#......",
        "........",
    ];
    let letter: Vec<u8> =
        letter.concat().bytes().map(|dot| if dot == b'#' { 3 } else { 0 }).collect();
    for (number, indices) in [vec![1; 64], vec![2; 64], letter].iter().enumerate() {
        let (mut file, palette) = (Vec::new(), [[30, 130, 60], RED, BLUE, [255; 3]]);
        BmpEncoder::new(&mut file)
            .encode_with_palette(indices, 8, 8, ExtendedColorType::L8, Some(&palette))
            .unwrap();
        scratch.write(format!("{number}.bmp"), file);
    }
    scratch.write("tekstury.dat", "0 0.bmp\n1 1.bmp\n2 2.bmp\n");
    scratch
}

pub fn render(scratch: &Scratch, flags: &str) -> RgbImage {
    image::load_from_memory(&scratch.ok(&format!("render . -o - {flags}")).bytes).unwrap().to_rgb8()
}

#[track_caller]
fn pin(name: &str, route: &str, flags: &str) {
    let actual = render(&studio(route), &format!("--size 96x64 {flags}"));
    let path = Path::new(PROJECT).join(format!("testdata/pictures/{name}.png"));
    if std::env::var_os("UPDATE_EXPECTED").is_some() {
        actual.save(&path).unwrap();
    }
    let expected = image::open(path).unwrap().to_rgb8();
    if actual != expected {
        let side_by_side = RgbImage::from_fn(96 * 3, 64, |x, y| {
            let (expected, actual) = (expected[(x % 96, y)], actual[(x % 96, y)]);
            [expected, actual, Rgb([if expected == actual { 0 } else { 255 }; 3])][x as usize / 96]
        });
        let shown = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        side_by_side.save(&shown).unwrap();
        panic!("see expected, actual and difference in {}", shown.display());
    }
}

#[test]
fn the_ground_is_in_perspective_and_clipped_behind_the_eye() {
    let corners = "-400 400 -2000 -400 400 8000 400 400 8000 400 400 -2000";
    pin("ground", &format!("#t_p 0 4 {corners} {UNUSED_POINTS} 1 1 1 50 2 6"), "--fov 90");
}

#[test]
fn index_zero_is_drawn_on_an_opaque_face() {
    pin("opaque", &format!("#t {WALL} {UNUSED_POINTS} 1 1 1 100 2 16 3"), "");
}

#[test]
fn index_zero_is_not_drawn_on_a_masked_face() {
    pin("masked", &format!("#t_prz {WALL} {UNUSED_POINTS} 1 1 1 100 2 16 3"), "");
}

#[test]
fn a_negative_stretch_mirrors() {
    pin("mirrored", &format!("#t {WALL} {UNUSED_POINTS} 1 1 -0.5 100 2 16 3"), "");
}

#[test]
fn a_sprite_hangs_right_and_down_from_its_corner() {
    pin("sprite", "'s 0 0 0 2000 15 2", "");
}

#[test]
fn a_missing_bitmap_is_the_placeholder() {
    pin("placeholder", "'s 0 -400 -400 2000 5 9", "");
}

#[test]
fn a_semaphore_with_no_bitmap_is_drawn_by_us() {
    pin("semaphore", "'sem 0 -80 -140 600 3 4 3", "");
}

#[test]
fn smoothing_blends_edges() {
    let corners = "-400 400 2000 0 -400 2000 400 300 2000 0 0 0";
    pin("smooth", &format!("#t 0 3 {corners} {UNUSED_POINTS} 1 1 1 100 0 16 3"), "--smooth");
}
