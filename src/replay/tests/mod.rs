//! Most runs here hold 72 km/h, which is 20 m/s, so that every time and place is plain arithmetic.

mod builtin;
mod endings;
mod files;
mod markers;
mod ride;
mod stations;
mod what_if;

use super::*;
use crate::{Route, base::SourceFile};

/// A straight route from lines of `METRES TAG FIELDS`, which leave out km, x, y and z.
/// The tag `end` only gives the route its length.
fn line(items: &str) -> Route {
    let records = items.split(';').map(|item| {
        let words: Vec<&str> = item.split_whitespace().collect();
        let (km, fields) = (words[0].parse::<f64>().unwrap() * 200.0, words[2..].join(" "));
        match words[1] {
            "end" => format!("'s {km} 900 0 0 1 0\n"),
            "sem" => format!("'sem {km} 500 -240 0 {fields}\n"),
            tag => format!("'{tag} {km} 0 0 {fields}\n"),
        }
    });
    Route::from_bytes(records.collect::<String>()).unwrap()
}

/// A run file's lines, with `;` between them. Vigilance is off, so that it stays out of the way.
fn script(lines: &str) -> ReplayOptions {
    let run_file = Some(RunFile::parse(&lines.replace(';', "\n")).unwrap());
    ReplayOptions { run_file, vigilance: false, ..ReplayOptions::default() }
}

fn drive(items: &str, lines: &str) -> Run {
    line(items).replay(&script(lines)).unwrap()
}

fn rules(toml: &str) -> crate::Result<Rules> {
    Rules::from_source(&SourceFile::new("rules.toml", toml.into()))
}

/// Each as its kind, points, place and line.
fn penalties(run: &Run) -> Vec<(PenaltyKind, f64, f64, Option<u32>)> {
    run.penalties.iter().map(|p| (p.kind, p.points, p.at_m, p.line)).collect()
}

/// The time and place of each event of a kind.
fn when(run: &Run, kind: EventKind) -> Vec<(f64, f64)> {
    run.events.iter().filter(|e| e.kind == kind).map(|e| (e.time_s, e.at_m)).collect()
}
