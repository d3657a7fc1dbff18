//! Frames, against a plain fill and against `--smooth`; and a photo, against Pillow.

use std::{hint::black_box, process::Command};

use mechanik::{Filter, Frame, Position, Route, View};
use rayon::prelude::*;

use crate::{
    frames::scenes,
    measure::{Target, compare, mechanik, race, report},
    routes,
};

pub fn view(filter: Filter, smooth: bool) -> View {
    let mut view = View::default();
    (view.filter, view.smooth) = (filter, smooth);
    view
}

/// A job that draws these views, from inside the pool as video does.
pub fn drawing(route: &Route, places: &[Position], view: View) -> impl FnMut() + use<> {
    let (mut renderer, mut frame, places) = (route.renderer(), Frame::default(), places.to_vec());
    move || {
        rayon::scope(|_| {
            places.iter().for_each(|&at| renderer.render_into(at, &view, &mut frame).unwrap())
        })
    }
}

pub fn frames() {
    for (name, folder, places) in scenes() {
        let (route, mut pixels) = (routes::load(folder.path()), vec![0u32; 1280 * 720]);
        let fill = |pixels: &mut [u32], colour| {
            pixels.par_chunks_mut(1280 * 16).for_each(|band| black_box(band).fill(colour))
        };
        let [nearest_s, mipmap_s, fill_s] = race(
            21,
            [
                &mut drawing(&route, &places, view(Filter::Nearest, false)),
                &mut drawing(&route, &places, view(Filter::Mipmap, false)),
                &mut || {
                    rayon::scope(|_| {
                        (0..places.len() as u32).for_each(|n| fill(&mut pixels, black_box(n)))
                    })
                },
            ],
        )
        .map(|seconds| seconds / places.len() as f64);
        compare(&format!("a frame / filling it, {name}"), nearest_s, fill_s, Target::None);
        compare("  mipmap / nearest", mipmap_s, nearest_s, Target::AtMost(1.3));
    }
    differences();
}

/// How far each filter is from `--smooth`, and how much of the distance changes over 2 cm of travel.
fn differences() {
    // The ground in these rows is more than 18 m away.
    const FAR_BYTES: usize = 480 * 1280 * 4;
    let (_, folder, places) = scenes().into_iter().next().unwrap();
    let mut renderer = routes::load(folder.path()).renderer();
    // For each view: the summed difference from `--smooth`, and the count of changed bytes.
    let mut sums = [[0.0; 2]; 3];
    for at in &places {
        let frames = [
            view(Filter::Nearest, true),
            view(Filter::Nearest, false),
            view(Filter::Mipmap, false),
        ]
        .map(|view| {
            [0.0, 0.02].map(|past_m| {
                renderer.render(Position::from_metres(at.metres() + past_m), &view).unwrap()
            })
        });
        let gaps = |a: &Frame, b: &Frame| {
            a.rgba().iter().zip(b.rgba()).map(|(a, b)| a.abs_diff(*b)).collect::<Vec<u8>>()
        };
        for (sums, [frame, later]) in sums.iter_mut().zip(&frames) {
            sums[0] += gaps(frame, &frames[0][0]).into_iter().map(f64::from).sum::<f64>();
            sums[1] +=
                gaps(frame, later)[..FAR_BYTES].iter().filter(|&&gap| gap > 8).count() as f64;
        }
    }
    let [smooth, nearest, mipmap] = sums;
    let levels = |sum: f64| sum / (places.len() * 1280 * 720 * 3) as f64;
    let detail = format!("{:.2} / {:.2} levels, on average", levels(mipmap[0]), levels(nearest[0]));
    report(
        "difference from --smooth, mipmap / nearest",
        mipmap[0] / nearest[0],
        Target::None,
        &detail,
    );
    let detail = format!("--smooth has {:.2}", smooth[1] / nearest[1]);
    report(
        "far pixels that flicker, mipmap / nearest",
        mipmap[1] / nearest[1],
        Target::None,
        &detail,
    );
}

/// Both are timed as whole processes.
pub fn photo() {
    const MAKE: &str = "from PIL import Image
noise = lambda cell: Image.effect_noise((4000 // cell, 3000 // cell), 60).resize((4000, 3000), Image.BICUBIC)
Image.merge('RGB', [Image.blend(noise(200), noise(2), 0.2) for _ in 'RGB']).save('photo.jpg', quality=90)";
    const CONVERT: &str = "from PIL import Image
Image.open('photo.jpg').resize((256, 256), Image.LANCZOS).quantize(255).save('peer.bmp')";
    let folder = routes::folder("");
    let python = |script: &str| {
        let mut command = Command::new("/usr/bin/python3");
        assert!(command.args(["-c", script]).current_dir(&folder).status().unwrap().success());
    };
    python(MAKE);
    let mut convert =
        || mechanik(folder.path(), "texture photo.jpg --size 256x256 --add . --number 60");
    let [own, peer] = race(7, [&mut convert, &mut || python(CONVERT)]);
    compare("a 12-megapixel JPEG to a texture / Pillow", own, peer, Target::AtMost(0.5));
}
