//! Drawing: against llvmpipe, and as video.

use std::{fs, path::Path};

use mechanik::{Frame, Position, Route, View, bench};

use tempfile::TempDir;

use crate::{
    llvmpipe::Llvmpipe,
    measure::{Target, compare, mechanik, race, report},
    routes,
};

const VIEWS: u32 = 40;

/// Each scene's name, its folder, and the places that it is seen from.
pub fn scenes() -> [(&'static str, TempDir, Vec<Position>); 3] {
    let places = |span_m: f64| {
        (0..VIEWS)
            .map(|view| Position::from_metres(span_m * (f64::from(view) + 0.37) / f64::from(VIEWS)))
            .collect()
    };
    let demo = routes::folder("");
    fs::copy(routes::demo_path().join("trasa.dat"), demo.path().join("trasa.dat")).unwrap();
    [
        ("demo", demo, places(5400.0)),
        ("sparse", routes::folder(&routes::woodland(210)), places(1000.0)),
        ("dense", routes::folder(&routes::woodland(2100)), places(1000.0)),
    ]
}

pub fn against_llvmpipe() {
    let llvmpipe = Llvmpipe::start();
    println!("  {}", llvmpipe.name());
    let targets = [Target::None, Target::AtLeast(2.0), Target::AtLeast(3.0)];
    for ((name, folder, places), target) in scenes().into_iter().zip(targets) {
        let route = routes::load(folder.path());
        for (width, height) in [(320, 200), (1280, 720), (1920, 1080)] {
            let target = if height == 720 { target } else { Target::None };
            let (ratio, detail) = one_size(&llvmpipe, &route, &places, (width, height));
            report(&format!("llvmpipe / ours, {name} {width}x{height}"), ratio, target, &detail);
        }
    }
}

fn one_size(
    llvmpipe: &Llvmpipe,
    route: &Route,
    places: &[Position],
    (width, height): (u32, u32),
) -> (f64, String) {
    let mut view = View::default();
    view.size = mechanik::Size::new(width, height).unwrap();
    let views = bench::triangles(route, places, &view);
    let draw = llvmpipe.load(route, &views, &view, (width, height));
    let (mut renderer, mut ours) = (route.renderer(), Frame::default());
    let mut theirs = vec![0; (width * height * 4) as usize];
    let [ours_s, theirs_s] = race(
        9,
        [
            // From inside the pool, as video is drawn.
            &mut || {
                rayon::scope(|_| {
                    places
                        .iter()
                        .for_each(|&at| renderer.render_into(at, &view, &mut ours).unwrap())
                })
            },
            &mut || (0..views.len()).for_each(|index| draw(index, &mut theirs)),
        ],
    );
    // The race is fair only if both drew the same scene. Coplanar faces are lifted apart for
    // llvmpipe, which moves their grain a little.
    let pixels = ours.rgba().chunks(4).zip(theirs.chunks(4));
    let alike = pixels.filter(|(a, b)| a.iter().zip(*b).all(|(a, b)| a.abs_diff(*b) <= 32)).count();
    let agreement = alike as f64 / f64::from(width * height);
    assert!(agreement > 0.95, "only {agreement} of the pixels are alike");
    let sprites = views.iter().map(|view| view.sprite_count).sum::<usize>() / views.len();
    let [ours_ms, theirs_ms] = [ours_s, theirs_s].map(|seconds| seconds * 1e3 / f64::from(VIEWS));
    let agreement = format!("{:.1}% of pixels alike", agreement * 100.0);
    (theirs_s / ours_s, format!("{theirs_ms:.2} / {ours_ms:.3} ms, {sprites} sprites, {agreement}"))
}

/// The whole process, with its start, the replay and the HUD, against llvmpipe's drawing alone.
pub fn video() {
    let llvmpipe = Llvmpipe::start();
    for (name, text, target) in [
        ("sparse", routes::woodland(210), 10.0),
        ("sparse, walls", routes::woodland(210) + &routes::keyed_walls(20), 10.0),
        ("dense, walls", routes::woodland(2100) + &routes::keyed_walls(200), 13.0),
    ] {
        let folder = routes::folder(&text);
        fs::write(folder.path().join("film.run"), "0s speed 72").unwrap();
        let replay = "replay . --run film.run --no-vigilance --until 375m";
        mechanik(folder.path(), &format!("{replay} --trace trace.csv"));
        // At 20 frames a second, each step is a frame.
        let places = places_in(&folder.path().join("trace.csv"));
        let (route, view) = (routes::load(folder.path()), View::default());
        let views = bench::triangles(&route, &places, &view);
        let draw = llvmpipe.load(&route, &views, &view, (1280, 720));
        let mut pixels = vec![0; 1280 * 720 * 4];
        let [ours_s, theirs_s] = race(
            5,
            [&mut || mechanik(folder.path(), &format!("{replay} --video - --fps 20")), &mut || {
                (0..views.len()).for_each(|index| draw(index, &mut pixels))
            }],
        );
        let what = format!("llvmpipe / raw video, {name}, {} frames", places.len());
        compare(&what, theirs_s, ours_s, Target::AtLeast(target));
    }
}

fn places_in(trace: &Path) -> Vec<Position> {
    let rows = fs::read_to_string(trace).unwrap();
    rows.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().parse().unwrap()).collect()
}
