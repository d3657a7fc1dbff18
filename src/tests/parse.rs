//! `mechanik parse`

use insta::assert_snapshot;
use serde_json::json;

use crate::{
    samples::{ROUTE, column},
    support::{PROJECT, Scratch},
};

#[test]
fn the_summary_counts_each_kind_of_record() {
    let every_kind = std::fs::read(format!("{PROJECT}/testdata/version-1/trasa.dat")).unwrap();
    let scratch = Scratch::with_route(every_kind);
    scratch.write("tekstury.dat", "0 tor.bmp\n1 mur.bmp\n");
    assert_snapshot!(scratch.run("parse trasa.dat"));
}

#[test]
fn the_demo_has_a_record_on_each_line_that_is_no_comment() {
    let scratch = Scratch::with_demo();
    let text = String::from_utf8_lossy(&scratch.read("demo/trasa.dat")).into_owned();
    let tags = text.lines().filter_map(|line| line.split(' ').next()).filter(|tag| *tag != "//");
    let output = scratch.ok("parse demo --format json");
    assert_eq!(column(&output.json()["records"], "tag"), json!(tags.collect::<Vec<_>>()));
    assert_eq!(output.stderr, "");
}

/// Each field holds its own place in the record, so a swapped pair shows.
#[test]
fn every_field_has_its_english_name() {
    let kinds = [("#T", 30), ("#t_p", 29), ("'s", 6), ("'sem", 7), ("'z_d", 8), ("'z_p", 4)];
    let line =
        |(tag, fields)| (1..=fields).fold(String::from(tag), |a, n| format!("{a} {n}")) + "\n";
    let kinds = kinds.into_iter().chain([("'z_jb", 4), ("'o", 4), ("'k", 5)]);
    let scratch = Scratch::with_route(kinds.map(line).collect::<String>());
    let points: Vec<_> = (1..=7).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
    let expected = json!([
        {"line": 1, "tag": "#t", "km": 1, "corners": 2, "points": points, "anchor": 24,
            "scale_v": 25, "scale_u": 26, "texel_size": 27, "texture": 28, "quality": 29,
            "far_corner": 30},
        {"line": 2, "tag": "#t_p", "km": 1, "corners": 2, "points": points, "anchor": 24,
            "scale_v": 25, "scale_u": 26, "texel_size": 27, "texture": 28, "far_corner": 29},
        {"line": 3, "tag": "'s", "km": 1, "x": 2, "y": 3, "z": 4, "scale": 5, "texture": 6},
        {"line": 4, "tag": "'sem", "km": 1, "x": 2, "y": 3, "z": 4, "speed_here": 5,
            "speed_next": 6, "signal_type": 7},
        {"line": 5, "tag": "'z_d", "km": 1, "x": 2, "z": 3, "sound": 4, "reserved": 5, "looped": 6,
            "pitch_by_speed": 7, "volume": 8},
        {"line": 6, "tag": "'z_p", "km": 1, "x": 2, "z": 3, "speed_kmh": 4},
        {"line": 7, "tag": "'z_jb", "km": 1, "x": 2, "z": 3, "status": 4},
        {"line": 8, "tag": "'o", "km": 1, "x": 2, "z": 3, "angle_microrad": 4},
        {"line": 9, "tag": "'k", "km": 1, "x": 2, "z": 3, "toward_x": 4, "toward_z": 5},
    ]);
    assert_eq!(scratch.ok("parse . --format json").json()["records"], expected);
}

#[test]
fn a_bad_record_is_shown_and_the_rest_are_printed() {
    let scratch = Scratch::with_route(format!("'sem 0 500 -240 9000 stop 5 3\n{ROUTE}'z_p 0 0"));
    assert_snapshot!(scratch.run("parse trasa.dat --format json"));
}

#[test]
fn several_routes_are_told_apart_in_json() {
    let scratch = Scratch::with_route(ROUTE);
    scratch.write("modul.dat", "'z_p 100000 0 0 40");
    let document = scratch.ok("parse . --format json").json();
    assert_eq!(
        column(&document["records"], "file"),
        json!(["modul.dat", "trasa.dat", "trasa.dat"])
    );
    assert_eq!(column(&document["routes"], "length_m"), json!([500, 25]));
}
