//! Parsing, validating and converting.

use std::hint::black_box;

use mechanik::bench::parse;

use crate::{
    measure::{Target::*, compare, mechanik, peak_bytes, race, report},
    routes,
};

pub const RECORDS: usize = 100_000;
/// A route that is cut off at a round number of records may end inside a section.
const VALIDATE: &str = "validate . -W section-without-end";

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
    compare("`validate` / bare loop", validate_s, bare_s, AtMost(5.0));
    growth(VALIDATE, 10.0);
}

pub fn convert() {
    let text = routes::of_records(RECORDS);
    let folder = routes::folder(&text);
    let [parse_s, convert_s] = race(
        11,
        [&mut || _ = black_box(parse(text.as_bytes())), &mut || {
            mechanik(folder.path(), "convert . -o - --format glb");
        }],
    );
    compare("`convert` to GLB / parsing", convert_s, parse_s, AtMost(10.0));
    growth("convert . -o - --format glb", 15.0);
}

/// Time at ten times the records, and memory against the file's size.
fn growth(arguments: &str, most_memory: f64) {
    for (name, make) in [("", routes::of_records as fn(_) -> _), (" in one km", routes::in_one_km)]
    {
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
