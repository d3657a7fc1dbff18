//! Importing a ride, against building its result, and reading a map, against osmium.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
    process::Command,
};

use mechanik::bench::Line;

use crate::measure::{Target, compare, mechanik, peak_bytes, race, report};

fn osmium(folder: &Path, arguments: &str) {
    assert!(
        Command::new("osmium")
            .args(arguments.split(' '))
            .current_dir(folder)
            .status()
            .unwrap()
            .success()
    );
}

/// 30 km of line, with houses 50 m apart in rows of 2,000. The rows begin at the line and go north.
fn write_map(folder: &Path, name: &str, rows: u32) {
    let (line, mut text) =
        (Line::random(1, 30_000.0), BufWriter::new(File::create(folder.join("map.opl")).unwrap()));
    let count = (line.length_m() / 30.0) as u32;
    for node in 0..=count {
        let [lat, lon] = line.degrees(f64::from(node) * 30.0, [0.0; 2]);
        let tags = if node % count == 0 {
            format!("railway=station,name=S{}", node / count)
        } else {
            String::new()
        };
        writeln!(text, "n{} T{tags} x{lon:.7} y{lat:.7}", node + 1).unwrap();
    }
    let corner = |house: u32, corner: u32| count + 2 + 4 * house + corner;
    for house in 0..2000 * rows {
        // Real places do not pack as well as a grid would.
        let jitter = |salt: u32| f64::from((house ^ salt).wrapping_mul(2_654_435_761) >> 20) * 5e-8;
        let (lon, lat) = (
            19.6 + f64::from(house % 2000) * 7e-4 + jitter(0),
            49.95 + f64::from(house / 2000) * 1e-3 + jitter(9),
        );
        for (index, [east, north]) in (0..).zip([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]) {
            let (lon, lat) = (
                lon + east * (1e-4 + jitter(index + 77) / 9.0),
                lat + north * (1e-4 + jitter(index + 300) / 9.0),
            );
            writeln!(text, "n{} x{lon:.7} y{lat:.7}", corner(house, index)).unwrap();
        }
    }
    let nodes = |ids: &mut dyn Iterator<Item = u32>| {
        Vec::from_iter(ids.map(|id| format!("n{id}"))).join(",")
    };
    writeln!(text, "w1 Trailway=rail N{}", nodes(&mut (1..=count + 1))).unwrap();
    for house in 0..2000 * rows {
        let ring = nodes(&mut [0, 1, 2, 3, 0].into_iter().map(|it| corner(house, it)));
        writeln!(text, "w{} Tbuilding=house,addr:housenumber={} N{ring}", house + 2, house % 97)
            .unwrap();
    }
    drop(text);
    osmium(folder, &format!("cat map.opl -o {name} --output-format pbf,add_metadata=false"));
}

pub fn import() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("short.gpx"), Line::random(1, 100_000.0).gpx(25.0, 3.0)).unwrap();
    fs::write(folder.join("long.gpx"), Line::random(1, 600_000.0).gpx(25.0, 3.0)).unwrap();
    let import = |file: &str| mechanik(folder, &format!("import {file} -o {file}.line --force"));
    let mut build = || {
        _ = fs::remove_file(folder.join("built/trasa.dat"));
        mechanik(folder, "build short.gpx.line -o built");
    };
    let [short, built, long] =
        race(5, [&mut || import("short.gpx"), &mut build, &mut || import("long.gpx")]);
    compare("import 100 km / build its result", short, built, Target::AtMost(2.0));
    compare("import 600 km / 100 km", long, short, Target::AtMost(7.2));

    write_map(folder, "small.pbf", 500);
    write_map(folder, "large.pbf", 2000);
    let mut filter =
        || osmium(folder, "tags-filter large.pbf railway -o rails.pbf --overwrite --no-progress");
    let [own, peer] = race(3, [&mut || import("large.pbf"), &mut filter]);
    compare("import from 16 million nodes / osmium tags-filter", own, peer, Target::AtMost(2.0));
    let [small, large] = ["small", "large"]
        .map(|it| peak_bytes(folder, &format!("import {it}.pbf -o line --force")));
    let detail = format!(
        "{:.0} MB, for a file of {} MB",
        large / 1e6,
        folder.join("large.pbf").metadata().unwrap().len() / 1_000_000
    );
    report(
        "its memory / that for a quarter of the map",
        large / small,
        Target::AtMost(1.3),
        &detail,
    );
}
