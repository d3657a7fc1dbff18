//! Building a plan, against validating its result.

use std::{fs, path::Path};

use crate::measure::{Target, compare, mechanik, peak_bytes, race, report};

/// The example's stretches of 12 km, again and again.
fn laps(count: usize) -> String {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/suburban/line.toml");
    let example = fs::read_to_string(example).unwrap().replace("\"flats\"", "\"panels\"");
    let stretches = &example[example.find("[[line]]").unwrap()..];
    let lap = |number: usize| stretches.replace("station = \"", &format!("station = \"{number} "));
    "tracks = 2\nblock_m = 1300\n".to_owned() + &(0..count).map(lap).collect::<String>()
}

pub fn build() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("short.toml"), laps(9)).unwrap();
    fs::write(folder.join("long.toml"), laps(54)).unwrap();
    // With no route file there, each build must write one.
    let build = |name: &str| {
        _ = fs::remove_file(folder.join(name).join("trasa.dat"));
        mechanik(folder, &format!("build {name}.toml -o {name}"));
    };
    let [short, validate, long] = race(
        7,
        [&mut || build("short"), &mut || mechanik(folder, "validate short"), &mut || build("long")],
    );
    compare("build 108 km / validate its result", short, validate, Target::AtMost(3.0));
    compare("build 648 km / 108 km", long, short, Target::AtMost(7.2));

    let town = "tracks = 2\nscenery = 'town'\n[[line]]\nstraight_m = 1000000\n";
    fs::write(folder.join("town.toml"), town).unwrap();
    let peak_gb = peak_bytes(folder, "build town.toml -o town") / 1e9;
    report("GB to build 1,000 km of double-track town", peak_gb, Target::AtMost(0.85), "");
}
