//! Each mistake in a plan gets an error at its line, which says what would do.

use miette::Diagnostic;

use super::{build, build_with, plan};
use crate::{Error, plan::draw::art};

#[track_caller]
fn assert_says(error: &Error, line: u32, words: &[&str]) {
    assert_says_at(error, &format!("line.toml:{line}"), words);
}

/// It must be the only mistake.
#[track_caller]
fn assert_says_at(error: &Error, place: &str, words: &[&str]) {
    assert_eq!(
        error.each().count(),
        1,
        "{:#?}",
        Vec::from_iter(error.each().map(Error::to_string))
    );
    let said =
        format!("{error}; {}", error.help().map(|help| help.to_string()).unwrap_or_default());
    assert!(said.starts_with(&format!("{place}: ")), "{said}");
    assert!(words.iter().all(|words| said.contains(words)), "{said}");
}

/// Line 2 is the first `[[line]]`.
#[track_caller]
fn refused(top: &str, stretches: &[&str], line: u32, words: &[&str]) {
    assert_says(&build(&plan(top, stretches)).unwrap_err(), line, words);
}

#[track_caller]
fn thing_refused(things: &str, words: &[&str]) {
    refused("", &[&format!("straight_m = 2000;things = [{things}]")], 4, words);
}

#[test]
fn slips_of_the_pen() {
    refused("", &["strait_m = 500"], 3, &["`strait_m` is not a key", "`straight_m`"]);
    refused("", &["straight_m = 500,5"], 3, &["decimal point"]);
    refused("", &["straight_m = '500 m'"], 3, &["must be a number"]);
    refused("", &["straight_m = nan"], 3, &["must be a number"]);
    refused("", &["straight_m = 500;block_m = 900"], 4, &["above the first [[line]]"]);
    refused("", &["straight_m = 500;curve_deg = 5"], 4, &["cannot have both", "[[line]]"]);
    refused("", &["curve_deg = 50"], 2, &["`radius_m` is missing"]);
    refused("", &["station = „Borki”"], 3, &["plain quotes"]);
    refused(
        "scenery = 'desert'",
        &["straight_m = 500"],
        1,
        &["\"fields\", \"forest\", \"town\", \"water\"", "or \"none\""],
    );
    refused("version = 2;colour = 1", &["straight_m = 500"], 1, &["newer than version 1"]);
    refused("name = 'A'", &[], 1, &["no stretch"]);
    refused("", &["straight_m = 1.5km"], 3, &["only the number"]);
    refused("", &["straight_m = 500;straight_m = 600"], 4, &["double brackets"]);
    refused("", &["length_m = 500"], 3, &["`straight_m`"]);
    refused("", &["curve_deg = 5;radius_m = -500"], 4, &["negative `curve_deg`"]);
    refused("", &["station = 'A';radius_m = 500"], 2, &["`curve_deg` is missing"]);
    refused("", &["station = 'A';radius_m = 500;curve_deg = 30;length_m = 200"], 6, &["curve"]);
    refused("", &["station = 'A';length_m = 200;platform_m = 250"], 5, &["200 m"]);
    refused("[origin];lat = 50;lon = 19", &["straight_m = 500"], 1, &["`heading_deg` is missing"]);
    refused("scenery = { left = 'town', rigth = 'water' }", &["straight_m = 500"], 1, &["`right`"]);
    thing_refused("{ at_m = 600, kind = 'semaphore', kmh = 50 }", &["40", "60", "100"]);
    refused("[textures];tracks = 2", &["straight_m = 500"], 2, &["above the first [ ] heading"]);
    thing_refused("{ at_m = 600, kind = 'limit', limit_kmh = 60 }", &["write `kmh`"]);
    thing_refused("{ at_m = 600, kind = 'limit', kmh = 120 }", &["cannot raise"]);
    thing_refused(
        "{ at_m = 600, kind = 'building', texture = 'a.png' }",
        &["give the file a name"],
    );
    let misspelt = plan("[textures];gras = 'a.bmp'", &["straight_m = 500"]);
    assert_says(
        &build_with(&misspelt, &[("a.bmp", art::CORN.bytes)]).unwrap_err(),
        2,
        &["`grass`"],
    );
    thing_refused("{ at_m = 600,5, kind = 'crossing' }", &["decimal point"]);
    thing_refused(
        "{ at_m = 600, kind = 'building', size_m = [40,5, 12, 15] }",
        &["three numbers", "comma"],
    );
    thing_refused(
        "{ at_m = 600, kind = 'crossing', kmh = 40 }",
        &["not a key of the kind `crossing`"],
    );
    thing_refused(
        "{ at_m = 600, kind = 'building', texture = 'bricks' }",
        &["no wall called", "`brick`"],
    );
}

#[test]
fn files_that_cannot_be_had() {
    let straight = ["straight_m = 500"];
    refused("[textures];a = 'art/a.png'", &straight, 2, &["`art/a.png` is not there"]);
    refused("[textures];a = '../a.png'", &straight, 2, &["outside the plan's folder"]);
    refused("[textures];a = \"art\\flats.png\"", &straight, 2, &["write / between folders"]);
    refused("[textures];a = \"art\\house.png\"", &straight, 2, &["write / between folders"]);
    refused("[textures];a = 'line.toml'", &straight, 2, &["not a PNG, a JPEG or a BMP"]);
    thing_refused("{ at_m = 9, kind = 'sound', file = 'line.toml' }", &["unreadable-file"]);
}

#[test]
fn lines_that_cannot_be_built() {
    let stations = [
        "station = 'Z';platform_m = 300",
        "station = 'A';length_m = 200;loop = true",
        "straight_m = 900",
    ];
    refused("", &stations, 7, &["too short for its loop", "at least 245"]);
    thing_refused("{ at_m = 500, kind = 'siding', length_m = 100, wagons = 4 }", &["3", "108"]);
    thing_refused("{ at_m = 500, kind = 'train' }", &["`tracks = 2`"]);
    thing_refused(
        "{ at_m = 500, kind = 'cutting', length_m = 200 }, { at_m = 600, kind = 'embankment' }",
        &["embankment", "cutting", "100 m"],
    );
    thing_refused(
        "{ at_m = 500, kind = 'tunnel', length_m = 200 }, { at_m = 600, kind = 'crossing' }",
        &["collides with the tunnel"],
    );
    let half_circle = "curve_deg = 180;radius_m = 200";
    refused("", &["straight_m = 300", half_circle, half_circle], 8, &["comes within 80 m"]);
    refused("", &["station = '駅'"], 3, &["cannot show `駅`"]);
    refused("limit_kmh = 10", &["straight_m = 999000"], 3, &["hours"]);
    refused("", &["straight_m = 999000", "straight_m = 2000"], 5, &["1,000 km"]);
    thing_refused("{ at_m = 2001, kind = 'crossing' }", &["past the end of its stretch", "2000 m"]);
    thing_refused("{ at_m = 1990, kind = 'bridge' }", &["past an end of the line"]);
    thing_refused(
        "{ at_m = 500, kind = 'bridge' }, { at_m = 520, kind = 'crossing' }",
        &["collides with the bridge", "from 500 to 548 m"],
    );
    thing_refused(
        "{ at_m = 500, kind = 'building', beside_m = 2 }",
        &["collides with the track", "`beside_m` -5 to 5"],
    );
    thing_refused(
        "{ at_m = 500, kind = 'building', every_m = 5 }",
        &["at 505 m collides with the building"],
    );
    thing_refused("{ at_m = 1950, kind = 'semaphore' }", &["20 m", "move it back"]);
    thing_refused("{ at_m = 1850, kind = 'no-current' }", &["stranded"]);
    thing_refused(
        "{ at_m = 500, kind = 'no-current' }, { at_m = 600, kind = 'limit', kmh = 10 }",
        &["could not coast"],
    );
}

#[test]
fn a_faulty_part_is_pointed_at() {
    let text = plan(
        "",
        &[
            "straight_m = 2000;things = [{ at_m = 900, kind = 'part', file = 'p.txt' }, { at_m = 950, kind = 'bridge' }]",
        ],
    );
    for (part, place, words) in [
        ("\n's 0 1,5 0 0 1 5", "p.txt:2", "has a comma in it"),
        ("'s 0 3000 0 12000 1 5", "line.toml:4", "collides with the bridge"),
        ("'o 0 0 0 5000", "p.txt:1", "steers the train"),
        ("'s 0 900 0 0 1 200", "p.txt:1", "texture 200, which the plan lacks"),
        ("// A bush\n's 0 -300 -200 0 1 15", "p.txt:2", "`obstacle`"),
        ("'z_s 0 0 0 1", "p.txt:1", "`section-without-end`"),
        ("'z_z 0 0 0 1\n'z_z 0 0 20 0", "p.txt:1", "cannot finish the line"),
    ] {
        assert_says_at(
            &build_with(&text, &[("p.txt", part.as_bytes())]).unwrap_err(),
            place,
            &[words],
        );
    }
}

#[test]
fn another_word_is_not_taken_for_a_slip() {
    refused("season = 'winter'", &["straight_m = 500"], 1, &["its keys are", "`scenery`"]);
    refused("", &["station = 'A';colour = 1"], 4, &["its keys are", "`platform`"]);
    thing_refused("{ at_m = 600, kind = 'building', texture = 'glass' }", &["or write `"]);
}

fn mistaken_lines(text: &str) -> Vec<u32> {
    build(text)
        .unwrap_err()
        .each()
        .map(|it| it.diagnostic().excerpt.as_ref().unwrap().line)
        .collect()
}

#[test]
fn mistakes_of_every_stage_are_reported_together() {
    let things = [
        "{ at_m = 300, kind = 'bridge' }",
        "{ at_m = 310, kind = 'crossing' }",
        "{ at_m = 500, kind = 'viaduct' }",
        "{ at_m = 600, kind = 'building', texture = 'glass', beside_m = 1 }",
        "{ at_m = 700, kind = 'sound', file = 'absent.wav' }",
        "{ at_m = 800, kind = 'sound', file = 'a.wav', volume = 500, lop = true }",
        "{ at_m = 1990, kind = 'no-current' }",
    ];
    let straight = format!("straight_m = 2000;things = [;{}]", things.join(",;"));
    let text = plan(
        "scenery = 'desert';season = 1",
        &["station = 'A';loop = true;length_m = 30", &straight],
    );
    assert_eq!(mistaken_lines(&text), [1, 2, 6, 11, 12, 13, 13, 14, 15, 15, 16]);
}

#[test]
fn what_only_follows_from_a_wrong_length_is_not_reported() {
    let things =
        "things = [{ at_m = 900, kind = 'bridge' },;{ at_m = 1, kind = 'part', file = 'absent' }]";
    for length in ["straight_m = '2 km'", "strait_m = 2000", "curve_deg = 90;radius = 2000"] {
        let (text, last) = (
            plan("", &[&format!("{things};{length}"), "straight_m = -1"]),
            5 + length.matches(';').count() as u32,
        );
        assert_eq!(mistaken_lines(&text), [4, last, last + 2], "{length}");
    }
}

#[test]
fn each_misplaced_semaphore_is_reported() {
    let own = |at_m| format!("{{ at_m = {at_m}, kind = 'semaphore' }}");
    let station = format!("station = 'A';things = [{}]", own(50));
    let straight =
        format!("straight_m = 3000;things = [{},;{},;{}]", own(1000), own(1020), own(2990));
    assert_eq!(mistaken_lines(&plan("", &[&station, &straight])).len(), 3);
}

#[test]
fn the_search_for_mistakes_ends_at_1000() {
    let things = "{ at_m = 900, kind = 'bridge' },;".repeat(3000);
    assert_eq!(
        mistaken_lines(&plan("", &[&format!("straight_m = 2000;things = [{things}]")])).len(),
        1000
    );
}

/// Builds `text` with `X` as `first`, and then with what the error says that it must be at least.
#[track_caller]
fn assert_least_will_do(text: &str, first: f64, mended: impl Fn(f64) -> f64) {
    let with = |value: f64| build(&text.replace('X', &value.to_string()));
    let help = Diagnostic::help(&with(first).expect_err(text)).unwrap().to_string();
    let least = help.split("at least ").nth(1).unwrap_or_else(|| panic!("{help}\n{text}"));
    let least: f64 = least.split([' ', ',']).next().unwrap().parse().unwrap();
    assert!(with(mended(least)).is_ok(), "{help}\n{text}");
    // A loop may do with less, by reaching out of its station.
    assert!(text.contains("loop") || with(mended(least - 1.0)).is_err(), "{help}\n{text}");
}

#[test]
fn the_least_that_an_error_asks_for_is_enough() {
    let top = "tracks = 2;scenery = 'none'";
    // A curve's length is no round number, so sums after it have rounding errors.
    for angle_deg in 1..=12 {
        let curve = format!("curve_deg = {angle_deg};radius_m = 600");
        for kind in ["platform = 'left'", "loop = true", "platform = 'right'"] {
            let station = format!("station = 'B';length_m = X;{kind}");
            let text = plan(top, &["station = 'A'", &curve, &station, "straight_m = 10"]);
            assert_least_will_do(&text, 20.0, |least| least);
        }
    }

    let straight = "straight_m = 1500;things = [{ at_m = X, kind = 'semaphore' }, \
        { at_m = 1300, kind = 'limit', kmh = 40 }, { at_m = 700, kind = 'crossing' }]";
    for at_m in [1490.0, 1440.0, 700.0] {
        assert_least_will_do(&plan(top, &[straight]), at_m, |least| at_m - least);
    }
    let text = plan(top, &["station = 'A';length_m = 100", straight]);
    assert_least_will_do(&text, 5.0, |least| 5.0 + least);
}

#[test]
fn distances_are_within_the_stretch_and_never_negative() {
    thing_refused("{ at_m = 1990, kind = 'semaphore' }", &["past the permanent red"]);
    let bridge = "straight_m = 500;things = [{ at_m = 480, kind = 'bridge' }]";
    let crossing = "straight_m = 500;things = [{ at_m = 2, kind = 'crossing' }]";
    refused("", &[bridge, crossing], 7, &["at 0 m collides", "from 0 to 28 m"]);
    refused("", &[&bridge.replace("480", "450"), crossing], 7, &["end of the stretch before"]);
}
