//! Parsing, validating and converting.

use std::hint::black_box;

use mechanik::bench::parse;

use crate::{
    measure::{Target::*, compare, mechanik, mechanik_exits, peak_bytes, race, report},
    routes,
};

pub const RECORDS: usize = 100_000;
/// A route that is cut off at a round number of records may end inside a section.
const VALIDATE: &str = "validate . -W section-without-end";

const CONVERT: &str = "convert . -o - --format glb";

/// A kind of route, by how many records it is to have.
type Shape = (&'static str, fn(usize) -> String);
const SHAPES: [Shape; 4] = [
    ("", routes::of_records),
    (" in one km", routes::in_one_km),
    (" circling", routes::circling),
    (" of markers", routes::of_markers),
];

/// The least that any reader must do: split the bytes into words, and parse those that are numbers.
fn bare_loop(text: &str) -> f64 {
    text.split_ascii_whitespace().filter_map(|word| word.parse::<f64>().ok()).sum()
}

pub fn validate() {
    let text = routes::of_records(RECORDS);
    let folder = routes::folder(&text);
    let [bare_s, parse_s, validate_s] = race(
        21,
        [
            &mut || _ = black_box(bare_loop(black_box(&text))),
            &mut || assert_eq!(parse(text.as_bytes()), RECORDS),
            &mut || mechanik(folder.path(), VALIDATE),
        ],
    );
    compare("parsing / bare loop", parse_s, bare_s, AtMost(1.5));
    compare("`validate` / bare loop", validate_s, bare_s, AtMost(3.0));
    growth(VALIDATE, &SHAPES[..2], 10.0);
}

pub fn convert() {
    for (name, make) in SHAPES {
        let text = make(RECORDS);
        let folder = routes::folder(&text);
        let [parse_s, convert_s] = race(
            11,
            [&mut || _ = black_box(parse(text.as_bytes())), &mut || {
                mechanik(folder.path(), CONVERT)
            }],
        );
        compare(&format!("`convert` to GLB / parsing{name}"), convert_s, parse_s, AtMost(10.0));
    }
    growth(CONVERT, &SHAPES, 15.0);
}

/// `validate` and `catalog` on a folder of many modules, which share its lists and bitmaps.
pub fn modules() {
    let [few, many] = [200, 2000].map(|count| {
        let module = routes::of_records(20);
        let folder = routes::folder(&module);
        // Each is a version of the others, and no copy.
        (1..count).for_each(|n| {
            std::fs::write(
                folder.path().join(format!("m{n}.dat")),
                format!("{module}'z_shp 0 0 {} 1", n * 4),
            )
            .unwrap()
        });
        folder
    });
    for (name, arguments) in [("validate", VALIDATE), ("catalog", "catalog .")] {
        let [few_s, many_s] = race(
            3,
            [&mut || mechanik(few.path(), arguments), &mut || mechanik(many.path(), arguments)],
        );
        compare(&format!("`{name}` of 2,000 / 200 modules"), many_s, few_s, AtMost(12.0));
        let [few, many] = [&few, &many].map(|folder| peak_bytes(folder.path(), arguments));
        report(
            "the same, in memory",
            many / few,
            None,
            &format!("{:.1} / {:.1} MB", many / 1e6, few / 1e6),
        );
    }
}

/// Both write to a new place on the disk.
pub fn openbve() {
    let [small, large] =
        [RECORDS, 5 * RECORDS].map(|count| routes::folder(&routes::of_records(count)));
    let convert = |folder: &tempfile::TempDir, format: &str| {
        let out = tempfile::tempdir_in(folder.path()).unwrap().keep();
        mechanik(&out, &format!("convert ../trasa.dat --format {format} -o out"));
    };
    let [glb_s, small_s, large_s] = race(
        3,
        [&mut || convert(&small, "glb"), &mut || convert(&small, "openbve"), &mut || {
            convert(&large, "openbve")
        }],
    );
    compare("`convert` for OpenBVE / to GLB", small_s, glb_s, AtMost(2.0));
    compare("500,000 / 100,000 records", large_s, small_s, AtMost(6.0));
}

/// The changed route has 700 m more at its middle, and every hundredth sprite less.
pub fn compare_routes() {
    let text = routes::of_records(RECORDS);
    let km = |line: &str| line.split(' ').nth(1).unwrap().parse::<i64>().unwrap();
    let cut = km(text.lines().nth(RECORDS / 2).unwrap());
    let kept = text
        .lines()
        .enumerate()
        .filter(|(index, line)| index % 100 > 0 || !line.starts_with("'s "));
    let thinned: String = kept.map(|(_, line)| format!("{line}\r\n")).collect();
    let shift = |line: &str| {
        let (old, new) = (km(line), km(line) + if km(line) >= cut { 140_000 } else { 0 });
        line.replacen(&format!(" {old} "), &format!(" {new} "), 1) + "\r\n"
    };
    let folder = routes::folder(&text);
    std::fs::write(folder.path().join("thinned.txt"), &thinned).unwrap();
    std::fs::write(
        folder.path().join("longer.txt"),
        thinned.lines().map(shift).collect::<String>(),
    )
    .unwrap();
    let differs = |other: &str| mechanik_exits(folder.path(), &format!("diff . {other}"), 1);
    let [validate_s, sequence_s, equal_s, thinned_s, longer_s] = race(
        11,
        [
            &mut || mechanik(folder.path(), VALIDATE),
            &mut || mechanik(folder.path(), "sequence ."),
            &mut || mechanik(folder.path(), "diff . ."),
            &mut || differs("thinned.txt"),
            &mut || differs("longer.txt"),
        ],
    );
    compare("`sequence` / `validate`", sequence_s, validate_s, AtMost(1.0));
    compare("`diff` of equal routes / `validate`", equal_s, validate_s, AtMost(3.0));
    compare("with changed scenery", thinned_s, validate_s, AtMost(3.0));
    compare("with 700 m more, and so two runs", longer_s, validate_s, AtMost(3.0));
}

/// Time at ten times the records, and memory against the file's size.
fn growth(arguments: &str, shapes: &[Shape], most_memory: f64) {
    for (name, make) in shapes {
        let text = make(RECORDS);
        let (small, large) = (routes::folder(&text), routes::folder(&make(10 * RECORDS)));
        let [small_s, large_s] = race(
            5,
            [&mut || mechanik(small.path(), arguments), &mut || mechanik(large.path(), arguments)],
        );
        compare(&format!("1,000,000 / 100,000 records{name}"), large_s, small_s, AtMost(12.0));
        let (peak, size) = (peak_bytes(small.path(), arguments), text.len() as f64);
        let detail = format!("{:.1} / {:.1} MB", peak / 1e6, size / 1e6);
        report(&format!("peak memory / file{name}"), peak / size, AtMost(most_memory), &detail);
    }
}
