//! The routes that are measured. All use the demo's bitmaps and sounds.

use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use mechanik::{LoadOptions, Route};
use tempfile::TempDir;

/// The demo's length, rounded up to whole pieces of track, in route units.
const LAP_UNITS: i64 = 1_132_800;

pub fn demo_path() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/demo")
}

/// The demo's folder, with another route file.
pub fn folder(text: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(demo_path()).unwrap().flatten() {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    fs::write(folder.path().join("trasa.dat"), text).unwrap();
    folder
}

pub fn load(folder: impl AsRef<Path>) -> Route {
    Route::load(folder, &LoadOptions::default()).unwrap()
}

/// The demo's records, lap after lap, each as its words. Its final red is changed to let a train through.
fn laps() -> impl Iterator<Item = Vec<String>> {
    let text =
        String::from_utf8_lossy(&fs::read(demo_path().join("trasa.dat")).unwrap()).into_owned();
    let words = |line: &str| -> Vec<String> {
        line.split("//").next().unwrap().split_whitespace().map(String::from).collect()
    };
    let records: Vec<_> = text.lines().map(words).filter(|words| !words.is_empty()).collect();
    (0..).flat_map(move |lap| {
        records.clone().into_iter().map(move |mut words| {
            words[1] = (words[1].parse::<i64>().unwrap() + lap * LAP_UNITS).to_string();
            if words[0] == "'sem" && words[5] == "1" {
                words[5] = "5".into();
            }
            words
        })
    })
}

fn text(records: impl Iterator<Item = Vec<String>>) -> String {
    records.map(|words| words.join(" ") + "\r\n").collect()
}

pub fn of_records(count: usize) -> String {
    text(laps().take(count))
}

pub fn of_length(kilometres: i64) -> String {
    text(laps().take_while(|words| words[1].parse::<i64>().unwrap() < kilometres * 200_000))
}

/// The same records with no curves, every one written in the frame of km 0.
pub fn in_one_km(count: usize) -> String {
    let straight = laps().filter(|words| !["'o", "'k"].contains(&&*words[0]));
    text(straight.take(count).map(|mut words| {
        let km: i64 = std::mem::replace(&mut words[1], "0".into()).parse().unwrap();
        let z_fields = match &*words[0] {
            "'s" | "'sem" => 4..5,
            tag if tag.starts_with('#') => 5..4 + 3 * words[2].parse::<usize>().unwrap(),
            _ => 3..4,
        };
        for z in z_fields.step_by(3) {
            words[z] = (words[z].parse::<i64>().unwrap() + km).to_string();
        }
        words
    }))
}

/// A circle of 300 m radius with its track and ground, driven round and round.
pub fn circling(count: usize) -> String {
    let folder = folder("");
    (0..4).for_each(|_| {
        crate::measure::mechanik(folder.path(), "curve --radius 300 --angle 90 --append .")
    });
    let lap = load(folder.path());
    let lap_units = lap.records().last().unwrap().km().units() + 800.0;
    let records =
        (0..).flat_map(|laps| lap.records().iter().map(move |record| (laps, record.clone())));
    let lines = records.take(count).map(|(laps, mut record)| {
        record.set("km", record.km().units() + f64::from(laps) * lap_units).unwrap();
        format!("{record}\r\n")
    });
    lines.collect()
}

/// Speed limits and magnets in turn, 10 m apart, and nothing to see.
pub fn of_markers(count: usize) -> String {
    let pair = |n| format!("'z_p {} 0 0 60\r\n'z_shp {} 0 0 1\r\n", n * 4000, n * 4000 + 2000);
    (0..count / 2).map(pair).collect()
}

/// 2 km of track over grass, with trees from 4 to 40 m either side, this many in each kilometre.
pub fn woodland(trees_per_km: i64) -> String {
    let mut text = String::new();
    for km in (0..400_000).step_by(10_000) {
        for (left, right, scale, texture) in [(-100_000, 100_000, 15, 3), (-534, 234, 6, 0)] {
            let corners = format!("{left} 400 0 {left} 400 10000 {right} 400 10000 {right} 400 0");
            _ = writeln!(text, "#t_p {km} 4 {corners} 0 0 0 0 0 0 0 0 0 1 1 1 {scale} {texture} 6");
        }
    }
    for tree in 0..2 * trees_per_km {
        // Steps of a large prime scatter them evenly, and the same on every run.
        let (aside, scale) = (800 + tree * 7919 % 7200, 2 + tree / 2 % 3);
        let (texture, texels) = [(14, 128), (15, 64), (16, 64)][tree as usize / 6 % 3];
        let x = if tree % 2 == 0 { aside } else { -aside - texels * 5 * scale };
        let (km, y) = (tree * 200_000 / trees_per_km, 400 - 128 * 5 * scale);
        _ = writeln!(text, "'s {km} {x} {y} 0 {scale} {texture}");
    }
    text
}

/// Walls of forest with a keyed sky, 20 m long and 13 m high, this many in each of 2 km.
pub fn keyed_walls(per_km: i64) -> String {
    let wall = |number: i64| {
        let (km, aside) = (number * 200_000 / per_km, 1200 + number * 7919 % 6000);
        let (x, left, right) = if number % 2 == 0 { (aside, 4000, 0) } else { (-aside, 0, 4000) };
        let corners = format!("{x} 400 {left} {x} -2160 {left} {x} -2160 {right} {x} 400 {right}");
        let farthest = if left > right { 3 } else { 9 };
        format!("#t_prz {km} 4 {corners} 0 0 0 0 0 0 0 0 0 1 1 1 20 12 16 {farthest}\n")
    };
    (0..2 * per_km).map(wall).collect()
}
