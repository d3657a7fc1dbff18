//! Stations, with their doors and a timetable.

use std::ops::Range;

use glam::{DVec3, Vec3Swizzles};

use super::{
    Draft,
    text::{Number, escaped},
};
use crate::{
    base::{Position, UNITS_PER_METRE, Voice, msg, say},
    check::ground::covers,
    replay::{EventKind, Run},
    syntax::SectionKind,
    world::{Face, World},
};

const FIRST_ARRIVAL_S: f64 = 8.0 * 3600.0;
/// Each leg has this share of our driver's time, and some seconds more.
const SLACK: f64 = 1.08;
const SLACK_S: f64 = 10.0;
const LEAST_STOP_S: f64 = 30.0;
const PLATFORM_HEIGHTS_M: Range<f64> = 0.2..1.4;
/// From the middle of the track to where a platform is sought.
const PLATFORM_M: f64 = 2.4;
/// OpenBVE has one station to a block, and must have ended one before the next begins.
const LEAST_APART_M: f64 = 15.0;
/// Where no station ends the route, the train stops this far before its end or its red.
const LAST_STOP_M: f64 = 20.0;

pub(super) struct Station {
    pub name: String,
    /// False for the start or the end of a route that has no station there, which OpenBVE needs.
    pub is_real: bool,
    zone: Range<Position>,
    pub stop: Position,
    doors: &'static str,
    /// The arrival and the departure, in seconds of the day. None if our driver does not come to it.
    times_s: Option<[f64; 2]>,
    /// The index of the next semaphore, if that waits for the departure.
    pub holds: Option<usize>,
}

/// Those that can be reached, in order. There are at least two.
pub(super) fn all(
    world: &World,
    stretch: &Range<Position>,
    middle_m: f64,
    run: &Run,
    voice: Voice,
) -> Vec<Station> {
    let start = stretch.start;
    let red = world.signals.iter().find(|signal| signal.aspect.is_stop() && signal.at > start);
    let end = red.map(|red| red.at).filter(|&at| at < stretch.end).unwrap_or(stretch.end);
    let mut platforms = Vec::from_iter(world.faces.iter().filter(|face| {
        PLATFORM_HEIGHTS_M.contains(&face.corners[0].y)
            && face.corners.iter().all(|it| it.y == face.corners[0].y)
    }));
    platforms.sort_by(|a, b| a.km.order(&b.km));
    let stops = Vec::from_iter(run.events.iter().filter(|it| it.kind == EventKind::Stop));
    let made_up = |name: String, stop: Position| Station {
        name,
        is_real: false,
        zone: stop..stop,
        stop,
        doors: "N",
        times_s: None,
        holds: None,
    };

    let mut stations: Vec<Station> = Vec::new();
    let zones = world
        .sections
        .of_kind(SectionKind::StopZone)
        .filter(|it| it.end_at() > start && it.start.at < end);
    for (number, section) in (1..).zip(zones) {
        let zone = Position::from_units(section.start.at.units().max(start.units()))
            ..Position::from_units(section.end_at().units().min(end.units()));
        let ours = stops
            .get(stops.partition_point(|it| it.at_m < zone.start.metres()))
            .filter(|it| it.at_m <= zone.end.metres());
        let stop = match ours {
            _ if zone.start.since(start).metres() < LEAST_APART_M => zone.start,
            Some(event) => Position::from_metres(event.at_m),
            None => Position::from_metres(zone.start.metres().midpoint(zone.end.metres())),
        };
        if stations
            .last()
            .is_none_or(|last| zone.start.since(last.zone.end).metres() >= LEAST_APART_M)
        {
            let name = world
                .station_name(section)
                .map_or_else(|| say!(voice, "openbve-station", number), String::from);
            let doors = doors(world, &platforms, &zone, middle_m);
            stations.push(Station { is_real: true, zone, doors, ..made_up(name, stop) });
        }
    }
    if stations.first().is_none_or(|first| first.stop.since(start).metres() >= LEAST_APART_M) {
        stations.insert(0, made_up(say!(voice, "openbve-start"), start));
    }
    let last = &stations[stations.len() - 1];
    let goes_on = world.signals.last().is_some_and(|it| it.at > last.zone.end && it.at <= end)
        && end.since(last.zone.end).metres() > 10.0 * LAST_STOP_M;
    if stations.len() == 1 || goes_on {
        let stop = end.plus_metres(-LAST_STOP_M).metres().max(last.stop.metres() + LEAST_APART_M);
        stations.push(made_up(say!(voice, "openbve-end"), Position::from_metres(stop)));
    }
    set_times(&mut stations, run);
    let stops = Vec::from_iter(stations.iter().skip(1).map(|it| it.stop));
    for (station, next_stop) in stations.iter_mut().zip(stops) {
        let ahead = &world.signals[world.signals.partition_point(|it| it.at <= station.stop)..];
        let next =
            ahead.iter().find(|it| !it.aspect.is_dark()).filter(|it| it.held && it.at < next_stop);
        station.holds = next.map(|signal| signal.record_index());
    }
    stations
}

/// The side on which a platform lies, or both if none can be seen.
fn doors(
    world: &World,
    platforms: &[&Face],
    zone: &Range<Position>,
    middle_m: f64,
) -> &'static str {
    let near = &platforms[..platforms.partition_point(|it| it.km <= zone.end.plus_metres(100.0))];
    let has_platform = |sign: f64| {
        [0.1, 0.5, 0.9].into_iter().any(|share| {
            let pose = world
                .path
                .pose(zone.start.plus_metres(share * zone.end.since(zone.start).metres()));
            let point =
                pose.world_point(DVec3::X * (middle_m + sign * PLATFORM_M) * UNITS_PER_METRE).xz();
            near.iter().rev().take(2000).any(|face| covers(face, point))
        })
    };
    match [-1.0, 1.0].map(has_platform) {
        [true, false] => "L",
        [false, true] => "R",
        _ => "B",
    }
}

fn set_times(stations: &mut [Station], run: &Run) {
    let (mut events, mut left_s, mut clock_s) = (&run.events[..], 0.0, FIRST_ARRIVAL_S);
    for (index, station) in stations.iter_mut().enumerate() {
        let is_there = |at_m: f64| {
            at_m >= station.zone.start.metres()
                - if station.is_real { 0.0 } else { 5.0 * LAST_STOP_M }
        };
        let arrival = events.iter().position(|it| {
            is_there(it.at_m)
                && matches!(it.kind, EventKind::Start | EventKind::Stop | EventKind::End)
        });
        let Some(arrival) = arrival.or((index == 0).then_some(0)) else { return };
        events = &events[arrival..];
        let arrived_s = events.first().map_or(0.0, |it| it.time_s);
        if index > 0 {
            clock_s += (((arrived_s - left_s) * SLACK + SLACK_S) / 5.0).ceil() * 5.0;
        }
        left_s =
            events.iter().find(|it| it.kind == EventKind::Depart).map_or(arrived_s, |it| it.time_s);
        let stop_s = ((left_s - arrived_s).max(LEAST_STOP_S) / 5.0).ceil() * 5.0;
        station.times_s = Some([clock_s, clock_s + stop_s]);
        clock_s += stop_s;
    }
}

pub(super) fn add(draft: &mut Draft, stations: &[Station]) {
    let clock = |time_s: f64| {
        format!(
            "{:02}.{:02}{:02}",
            time_s as u64 / 3600,
            time_s as u64 / 60 % 60,
            time_s as u64 % 60
        )
    };
    for (index, station) in stations.iter().enumerate() {
        let [arrival, departure] =
            station.times_s.map(|times| times.map(clock)).unwrap_or_default();
        let departure = if index + 1 == stations.len() { "T".into() } else { departure };
        let (name, doors, is_held) =
            (escaped(&station.name), station.doors, u8::from(station.holds.is_some()));
        let [start_m, stop_m, end_m] = [station.zone.start, station.stop, station.zone.end]
            .map(|at| draft.track.position_m(at));
        let start_m = if index > 0 && !station.is_real {
            (stop_m - LEAST_APART_M / 2.0).max(0.0)
        } else {
            start_m
        };
        let [back_m, on_m] = [stop_m - start_m, end_m - stop_m].map(|it| Number(it.max(5.0), 1));
        draft.commands.push((
            start_m,
            format!(".Sta {name}; {arrival}; {departure}; 0; {doors}; {is_held}; 0; ; 15; 50"),
        ));
        draft.commands.push((stop_m, format!(".Stop 0; {back_m}; {on_m}")));
    }
    if let Some(station) = stations.iter().find(|it| it.times_s.is_none()) {
        draft.losses.push(msg!("lost-times", name = station.name));
    }
    let zones = draft.world.sections.of_kind(SectionKind::StopZone);
    let within =
        zones.filter(|it| it.end_at() > draft.stretch.start && it.start.at < draft.stretch.end);
    if let count @ 1.. = within.count() - stations.iter().filter(|it| it.is_real).count() {
        draft.losses.push(msg!("lost-stations", count));
    }
}
