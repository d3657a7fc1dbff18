//! Made-up maps and rides, whose true lines are known.

mod fit;
mod formats;
mod maps;
mod osm;
mod rides;

use std::{io::Cursor, path::Path};

use geographiclib_rs::{Geodesic, InverseGeodesic};
use serde_json::Value;

use super::{Imported, Request, synthetic::Line};
use crate::{
    LoadOptions, Loader, MemoryFiles, ReplayOptions, Result, Route, ValidateOptions, base::Voice,
    export::geojson,
};

const STRAIGHT: f64 = f64::INFINITY;

fn import_with(file: impl Into<Vec<u8>>, request: &Request) -> Result<Imported> {
    super::import("map", Box::new(Cursor::new(file.into())), request, Voice::default(), &|_| ())
}

fn import(file: impl Into<Vec<u8>>) -> Imported {
    import_with(file, &Request::default()).unwrap()
}

fn between(from: &str, to: &str) -> Request {
    Request { from: Some(from.into()), to: Some(to.into()), ..Request::default() }
}

/// The message and the advice must have all the `words`.
#[track_caller]
fn refused(file: impl Into<Vec<u8>>, request: &Request, words: &[&str]) {
    let Err(error) = import_with(file, request) else { panic!("not refused: {words:?}") };
    let said =
        format!("{error} {}", error.diagnostic().advice(Voice::default()).unwrap_or_default());
    assert!(words.iter().all(|word| said.contains(word)), "{said}");
}

fn build(imported: &Imported) -> Route {
    let mut memory = MemoryFiles::default();
    memory.insert("line.toml", imported.plan.as_str());
    Loader::new(memory).load(Path::new("line.toml"), &LoadOptions::default()).unwrap()
}

#[track_caller]
fn assert_sound(imported: &Imported) {
    let route = build(imported);
    let report = route.validate(&ValidateOptions::default());
    let found = Vec::from_iter(report.findings().iter().map(|it| (it.rule, it.line, it.at_m)));
    assert!(found.is_empty(), "{found:?}\n{}", imported.plan);
    let run = route.replay(&ReplayOptions::default()).unwrap();
    assert!(run.is_clean(), "{:?} {:?}\n{}", run.outcome, run.penalties, imported.plan);
}

/// The features of the built route's GeoJSON.
fn exported(imported: &Imported) -> Vec<Value> {
    let mut bytes = Vec::new();
    build(imported).export(&geojson::FORMAT, None, None).unwrap().write(&mut bytes).unwrap();
    serde_json::from_slice::<Value>(&bytes).unwrap()["features"].as_array().unwrap().clone()
}

/// From a GeoJSON position to a place of a line.
fn distance_m(position: &Value, line: &Line, at_m: f64) -> f64 {
    let ([lat, lon], own) =
        (line.degrees(at_m, [0.0; 2]), [1, 0].map(|it| position[it].as_f64().unwrap()));
    Geodesic::wgs84().inverse(lat, lon, own[0], own[1])
}

/// The numbers that follow `key = ` at the start of a line.
fn values(imported: &Imported, key: &str) -> Vec<f64> {
    let values =
        imported.plan.lines().filter_map(|line| line.strip_prefix(key)?.strip_prefix(" = "));
    values.map(|value| value.parse().unwrap()).collect()
}

fn station_names(imported: &Imported) -> Vec<&str> {
    imported.stations.iter().map(|it| it.1.as_str()).collect()
}
