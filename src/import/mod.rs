//! From a map or a recorded ride to a plan.
//!
//! `read` gives features or lines. `journey` and `ride` find the one line that is wanted, `fit` makes
//! straights and arcs of it, `survey` finds what lies along it, and `draft` and `write` make the plan.
//! The plan's own checks have the last word on what has room, so what is written always builds.

mod draft;
mod fit;
mod journey;
mod names;
mod network;
mod place;
mod polyline;
mod read;
mod ride;
mod survey;
#[cfg(any(test, feature = "bench"))]
pub mod synthetic;
#[cfg(test)]
mod tests;
mod trace;
mod write;

use std::ops::Range;

use glam::DVec2;
use rayon::prelude::*;

pub(crate) use self::read::MOST_MAP_BYTES;
use self::{
    draft::Draft,
    read::{Feature, Progress, Source},
    survey::Kind,
    trace::{Accuracy, Stop, Trace},
    write::{Fate, Heading},
};
use crate::{
    base::{
        Error, Position, Result, SourceFile, Voice, fixed, interrupt, msg, printable, settings,
    },
    files::ReadSeek,
    plan,
    route::PLAN_FILE,
};

const OSM_CREDIT: &str = "© OpenStreetMap contributors, ODbL";
/// The lengths of line that a plan takes, with room for the fit's.
const LINE_M: Range<f64> = 150.0..999_000.0;
/// Past the last platform, for its semaphore and the buffer stops.
const TAIL_M: f64 = 60.0;
/// So much of a platform must lie on one straight or arc. The rest is kept if it happens to.
const CORE_M: f64 = 120.0;

#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct Request {
    pub from: Option<String>,
    pub to: Option<String>,
    pub via: Vec<String>,
    /// None for the one that suits the source.
    pub tolerance_m: Option<f64>,
}

pub(crate) struct Imported {
    /// The text of `line.toml`.
    pub plan: String,
    pub length: Position,
    pub stretch_count: usize,
    /// Each with the middle of its platform.
    pub stations: Vec<(Position, String)>,
    pub tolerance_m: f64,
    /// How far the source's points lie from the track: the median, what 95% are within, and the most.
    pub distances_m: [f64; 3],
    /// How many things a comment tells of.
    pub changed_count: usize,
    pub left_out_count: usize,
}

/// `report` is told what share of the file has been read. Comments are in the `voice`.
pub(crate) fn import(
    name: &str,
    file: Box<dyn ReadSeek>,
    request: &Request,
    voice: Voice,
    report: &(dyn Fn(f64) + Sync),
) -> Result<Imported> {
    let progress = Progress::new(report);
    let (mut trace, features, credit) = match read::read(name, file, &progress)? {
        Source::Map(map) => {
            let (trace, corridor) = journey::trace(name, &map.features, request)?;
            check_length(&within_m(&trace))?;
            (trace, map.around(name, &corridor, &progress)?, Some(OSM_CREDIT.into()))
        }
        Source::Drawing(mut drawing) => {
            let credit = drawing.credit.take().filter(|it| !it.trim().is_empty());
            (ride::trace(name, drawing, request)?, Vec::new(), credit)
        }
    };
    report(1.0);
    let flat = |part: &Vec<_>| Vec::from_iter(part.iter().map(|&place| trace.plane.point(place)));
    let shapes = features
        .into_par_iter()
        .map(|it| Feature { parts: it.parts.iter().map(flat).collect(), tags: it.tags });
    let shapes: Vec<Feature<DVec2>> = shapes.collect();
    survey::find_platforms(&mut trace, &shapes);
    share_room(&mut trace.stops);

    let within_m = within_m(&trace);
    check_length(&within_m)?;
    let tolerance_m = request.tolerance_m.unwrap_or(trace.accuracy.tolerance_m);
    let core_m = |stop: &Stop| {
        stop.along_m().start.max(stop.at_m - CORE_M / 2.0)
            ..stop.along_m().end.min(stop.at_m + CORE_M / 2.0)
    };
    let cores_m = Vec::from_iter(trace.stops.iter().map(core_m));
    let pieces =
        fit::fit(&trace.line, &within_m, Accuracy { tolerance_m, ..trace.accuracy }, &cores_m)?;
    let track = fit::track(&pieces);
    let fitted = |stop: &Stop| Stop {
        at_m: survey::fitted_m(&trace, &within_m, &track, stop.at_m),
        ..stop.clone()
    };
    let stops = Vec::from_iter(trace.stops.iter().map(fitted));
    let survey = survey::survey(&trace, &within_m, &track, &shapes, &stops);
    let start = pieces[0].start;
    let draft = draft::draft(&pieces, start, &stops, &survey);

    let distances_m = distances_m(&trace, &within_m, &draft);
    let [typical_m, _, worst_m] = distances_m.map(|it| fixed(it, 1));
    let remarks = [
        Some(msg!("import-heading", typical_m, worst_m)),
        (!survey.has_land).then(|| msg!("import-no-land")),
    ];
    let origin = trace.plane.bearings(start.point, start.ahead);
    let heading = Heading {
        remarks: remarks.into_iter().flatten().collect(),
        credit,
        origin,
        has_own_houses: survey.has_buildings,
    };
    let (plan, fates) = buildable(&draft, heading, voice)?;

    let (mut stations, mut length_m) = (Vec::new(), 0.0);
    for stretch in &draft.stretches {
        let middle = Position::from_metres(length_m + stretch.piece.length_m / 2.0);
        let number = stations.len() + 1;
        stations.extend(
            stretch.stop.as_ref().map(|stop| (middle, write::station_name(stop, number, voice))),
        );
        length_m += stretch.piece.length_m;
    }
    let is_changed = |(thing, fate): &(&survey::Thing, &Fate)| match (&thing.kind, fate) {
        (Kind::Building(house), Fate::Kept(retreats)) => house.is_moved || *retreats > 0,
        _ => false,
    };
    Ok(Imported {
        plan,
        length: Position::from_metres(length_m),
        stretch_count: draft.stretches.len(),
        stations,
        tolerance_m,
        distances_m,
        changed_count: draft.things.iter().zip(&fates).filter(is_changed).count(),
        left_out_count: fates.iter().filter(|it| !matches!(it, Fate::Kept(_))).count()
            + draft.lost_stops.len(),
    })
}

/// Those that a request may name, in the order of the alphabet.
pub(crate) fn station_names(name: &str, file: Box<dyn ReadSeek>) -> Result<Vec<String>> {
    let all = match read::read(name, file, &Progress::new(&|_| ()))? {
        Source::Map(map) => journey::station_names(&map.features)?,
        Source::Drawing(drawing) => drawing.points.into_iter().map(|it| it.0).collect(),
    };
    Ok(names::sorted(all.iter().map(String::as_str))
        .into_iter()
        .map(|it| printable(it.1))
        .collect())
}

/// The part of a trace that becomes the route. It holds every platform.
fn within_m(Trace { line, stops, ends_at_stop, .. }: &Trace) -> Range<f64> {
    let start_m = stops.first().map_or(0.0, |it| it.along_m().start);
    let end_m = stops.last().map_or(0.0, |it| it.along_m().end + TAIL_M);
    (if ends_at_stop[0] { start_m } else { start_m.min(0.0) })..if ends_at_stop[1] {
        end_m
    } else {
        end_m.max(line.length_m())
    }
}

fn check_length(within_m: &Range<f64>) -> Result<()> {
    let length_m = within_m.end - within_m.start;
    match Position::from_metres(length_m) {
        _ if LINE_M.contains(&length_m) => Ok(()),
        length if length_m < LINE_M.start => {
            Err(Error::usage(msg!("import-too-short", length, least_m = LINE_M.start)))
        }
        length => Err(Error::limit(msg!("import-too-long", length))),
    }
}

/// Shortens the platforms of stops that are close together.
fn share_room(stops: &mut [Stop]) {
    for index in 1..stops.len() {
        let most_m = (0.7 * (stops[index].at_m - stops[index - 1].at_m)).max(50.0);
        for stop in &mut stops[index - 1..=index] {
            stop.platform_m = Some(most_m.min(stop.along_m().end - stop.along_m().start));
        }
    }
}

/// From the source's points to the track as it is written.
fn distances_m(trace: &Trace, within_m: &Range<f64>, draft: &Draft) -> [f64; 3] {
    let track = fit::track(&Vec::from_iter(draft.stretches.iter().map(|it| it.piece)));
    let points = trace
        .line
        .along_m
        .iter()
        .filter(|at_m| within_m.contains(at_m))
        .map(|&at_m| trace.line.point(at_m, 0.0));
    let distance_m =
        |point| [20.0, 300.0, 1e7].into_iter().find_map(|reach_m| track.locate(point, reach_m));
    let mut all_m = Vec::from_iter(points.filter_map(distance_m).map(|it| it.1.abs()));
    all_m.sort_by(f64::total_cmp);
    [0.5, 0.95, 1.0].map(|share| {
        all_m.get((share * (all_m.len() as f64 - 1.0)).ceil() as usize).copied().unwrap_or(0.0)
    })
}

/// The plan's text, once each thing that it would refuse has given way.
fn buildable(draft: &Draft, mut heading: Heading, voice: Voice) -> Result<(String, Vec<Fate>)> {
    let mut fates = vec![Fate::Kept(0); draft.things.len()];
    let (remark_count, mut reach_m) = (heading.remarks.len(), 120.0);
    loop {
        interrupt::check()?;
        let written = write::write(draft, &heading, &fates, voice);
        // There must be room for the user's own edits too.
        if written.text.len() as f64 > 0.9 * settings::MOST_BYTES as f64 && reach_m > 0.0 {
            reach_m -= 10.0;
            for (thing, fate) in draft.things.iter().zip(&mut fates) {
                if matches!(&thing.kind, Kind::Building(house) if house.beside_m.abs() > reach_m) {
                    *fate = Fate::Dropped;
                }
            }
            heading.remarks.truncate(remark_count);
            heading.remarks.push(msg!("import-few-buildings", reach_m));
            continue;
        }
        let Err(mistakes) =
            plan::check(&SourceFile::new(PLAN_FILE, written.text.clone().into_bytes()))
        else {
            return Ok((written.text, fates));
        };
        let thing_of = |mistake: &Error| {
            written.things.get(&mistake.diagnostic().excerpt.as_ref()?.line).copied()
        };
        let mut refused = Vec::from_iter(mistakes.each().filter_map(thing_of));
        if refused.is_empty() {
            return Err(Error::usage(msg!(
                "import-unbuildable",
                cause = mistakes.diagnostic().message
            )));
        }
        refused.dedup();
        refused
            .into_iter()
            .for_each(|index| fates[index] = fates[index].next(&draft.things[index]));
    }
}
