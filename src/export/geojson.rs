//! The track, the stations and the semaphores as GeoJSON (RFC 7946), to lay over a map.

use std::io::{self, Write};

use glam::DVec2;
use serde::Serialize;

use super::{Format, Input};
use crate::{
    base::{Position, UNITS_PER_METRE, json, msg, round_to},
    syntax::SectionKind,
    world::{Bearings, TRACK_X_UNITS},
};

pub(crate) const FORMAT: Format = Format {
    name: "geojson",
    about: "The track, stations and semaphores of a route with an origin, to lay over a map",
    is_binary: false,
    decodes_text: true,
    can_be_read_back: false,
    is_package: false,
    is_playable: false,
    is_drivable: false,
    is_scene: false,
    write: Some(write),
    files: None,
};

/// The spacing of the track's points. A straight needs them too, since it curves in latitude and longitude.
const CURVE_STEP_M: f64 = 8.0;
const STRAIGHT_STEP_M: f64 = 100.0;
/// Half an EN57. A stop zone marks the cab, so the platform's middle is this far behind it.
const HALF_TRAIN_M: f64 = 31.0;

#[derive(Serialize)]
#[serde(tag = "type")]
struct FeatureCollection<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    credit: Option<String>,
    features: Vec<Feature<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature<'a> {
    properties: Properties<'a>,
    geometry: Geometry,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Properties<'a> {
    Track { name: Option<&'a str>, length_m: f64 },
    Station { name: Option<&'a str>, at_m: f64 },
    Semaphore { aspect: &'a str, at_m: f64 },
}

/// Longitude comes first.
#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
enum Geometry {
    Point([f64; 2]),
    LineString(Vec<[f64; 2]>),
}

fn write(Input { files, world, stretch, .. }: &Input, out: &mut dyn Write) -> io::Result<()> {
    let origin = files.origin_comment().and_then(|it| Bearings::from_words(&it.1));
    let origin = origin.ok_or(msg!("no-origin"))?;
    let place = |at_m: f64| {
        let pose = world.path.pose(Position::from_metres(at_m));
        let found = origin.of(pose.plan_point(DVec2::X * TRACK_X_UNITS) / UNITS_PER_METRE, 0.0);
        [found.lon_deg, found.lat_deg].map(|degrees| round_to(degrees, 7))
    };
    let (start_m, end_m) = (stretch.start.metres(), stretch.end.metres());
    let next_m = |&at_m: &f64| {
        let passed = world.path.steerings_before(at_m * UNITS_PER_METRE);
        let turn_m = world.path.steerings().get(passed).map_or(end_m, |it| it.at.metres());
        (at_m < end_m).then(|| turn_m.clamp(at_m + CURVE_STEP_M, at_m + STRAIGHT_STEP_M).min(end_m))
    };
    let track = Feature {
        properties: Properties::Track {
            name: files.line_name.as_deref(),
            length_m: round_to(end_m - start_m, 1),
        },
        geometry: Geometry::LineString(
            std::iter::successors(Some(start_m), next_m).map(place).collect(),
        ),
    };
    let point = |at_m: f64, properties| {
        (start_m..=end_m)
            .contains(&at_m)
            .then(|| Feature { properties, geometry: Geometry::Point(place(at_m)) })
    };
    let stations = world.sections.of_kind(SectionKind::StopZone).filter_map(|zone| {
        let [from_m, to_m] =
            [zone.start.at, zone.end.unwrap_or(zone.start).at].map(Position::metres);
        // The zone that the train sets out from is the whole platform.
        let at_m = from_m.midpoint(to_m) - if from_m > HALF_TRAIN_M { HALF_TRAIN_M } else { 0.0 };
        point(at_m, Properties::Station { name: world.station_name(zone), at_m: round_to(at_m, 1) })
    });
    let semaphores = world.signals.iter().filter_map(|signal| {
        let at_m = signal.at.metres();
        point(at_m, Properties::Semaphore { aspect: signal.aspect.name(), at_m: round_to(at_m, 1) })
    });
    let features = [track].into_iter().chain(stations).chain(semaphores).collect();
    json::write(out, &FeatureCollection { credit: files.credit(), features })
}
