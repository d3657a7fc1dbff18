//! The state that `cut` carries into a module, and that `join` takes out again where it is not needed.
//!
//! A comment marks each such record. Without that, a stop zone that was cut in two would be two
//! zones after joining.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Range,
};

use glam::DVec2;

use crate::{
    author::Survey,
    author::helm::KM_UNITS,
    base::Position,
    route::RouteFiles,
    syntax::{Body, Record, Remark, Sound, SoundId},
    world::{Marker, MarkerKind, Section, TOP_SPEED_KMH, World, station_comment},
};

pub(super) const CARRIED_IN: &str = " cut: in force here";
pub(super) const CLOSED: &str = " cut: ends here";

/// The markers that set the state at a place. A stop zone's comes with the comment that names it.
pub(super) fn carried_in(route: &Survey, at: Position) -> Vec<(Body, Option<Remark>)> {
    let (world, here) = (route.world, DVec2::ZERO);
    let mut bodies = Vec::from_iter(limit_at(world, at));
    if world
        .markers
        .iter()
        .any(|marker| matches!(marker.kind, MarkerKind::Sound(cue) if cue.looped))
    {
        // Whatever the module is joined to may have loops of its own.
        let silence =
            Sound { id: SoundId::STOP, reserved: 5, looped: 0, pitch_by_speed: 0, volume: 0 };
        let sounds = [silence].into_iter().chain(loops(route, at).into_values());
        bodies.extend(sounds.map(|sound| Body::Sound { at: here, sound: Box::new(sound) }));
    }
    let open = world.sections.all.iter().filter(|it| it.start.at < at && at < it.end_at()).map(
        |section| {
            let name = world.station_name(section).map(|name| {
                let shown = format!(" {}", station_comment(name));
                let bytes = route
                    .files
                    .source
                    .encoding()
                    .encode(&shown)
                    .map_or_else(|| shown.clone().into(), Into::into);
                Remark::comment(0, crate::base::Text { bytes, shown })
            });
            (Body::Section { at: here, kind: section.kind, status: 1 }, name)
        },
    );
    bodies.into_iter().map(|body| (body, None)).chain(open).collect()
}

/// For a stretch that stays in place: keeps both ends of each section that reaches in, and the limit
/// and the looped sounds at its start.
pub(super) fn keep_in_force(
    files: &mut RouteFiles,
    world: &World,
    stretch: &Range<Position>,
    kept: &mut [bool],
) {
    let reaches_in = |it: &&Section| it.start.at <= stretch.end && it.end_at() >= stretch.start;
    let sections = world.sections.all.iter().filter(reaches_in);
    let ends = sections.flat_map(|section| section.end.into_iter().chain([section.start]));
    let markers = ends.chain(looping(world, stretch.start).copied()).map(|marker| marker.origin);
    let limit = world.limit_before(stretch.start).filter(|it| it.in_force_kmh.is_finite());
    markers.chain(limit.map(|limit| limit.origin)).for_each(|origin| kept[origin.index()] = true);
    // The semaphore itself would stand in the void, and might hold the train there.
    if let Some(limit) = limit.filter(|limit| limit.signal.is_some()) {
        let record = &mut files.parsed.items[limit.origin.index()];
        record.body = Body::SpeedLimit { at: record.plan_point(), speed_kmh: limit.in_force_kmh };
    }
}

/// The markers that end the sections which run on past a place.
pub(super) fn left_open(world: &World, at: Position) -> impl Iterator<Item = Body> {
    let open = world
        .sections
        .all
        .iter()
        .filter(move |it| it.start.at < at && it.end.is_some_and(|end| at < end.at));
    open.map(|section| Body::Section { at: DVec2::ZERO, kind: section.kind, status: 0 })
}

/// The marker for the limit in force at a place, top speed included. None if a record sets the limit
/// at just that place, or if it is 0.
pub(super) fn limit_at(world: &World, at: Position) -> Option<Body> {
    let speed_kmh = written_kmh(world, at).unwrap_or(TOP_SPEED_KMH);
    let is_set_here = world.limits().iter().any(|it| it.at == at && it.signal.is_none());
    (speed_kmh > 0.0 && !is_set_here).then_some(Body::SpeedLimit { at: DVec2::ZERO, speed_kmh })
}

/// The limit before a place, as a marker would have it. None if the route has set none by there.
fn written_kmh(world: &World, at: Position) -> Option<f64> {
    let kmh = world.limit_before(at)?.in_force_kmh;
    Some(if kmh.is_finite() { kmh } else { TOP_SPEED_KMH })
}

/// For each of a chain of routes, the lines of a carried limit that is in force there anyway.
pub(crate) fn needless_limits<'a>(
    routes: impl Iterator<Item = &'a Survey<'a>>,
) -> impl Iterator<Item = Vec<u32>> {
    routes.scan(TOP_SPEED_KMH, |before_kmh, route| {
        let repeats = |record: &&Record| matches!(record.body, Body::SpeedLimit { speed_kmh, .. } if speed_kmh == *before_kmh);
        let lines = marked(route, CARRIED_IN).into_iter().filter(repeats).map(|it| it.line).collect();
        *before_kmh = written_kmh(route.world, route.end.plus_metres(1.0)).unwrap_or(*before_kmh);
        Some(lines)
    })
}

/// The markers of the sounds that are looping just before a place, in order.
fn looping(world: &World, at: Position) -> impl Iterator<Item = &Marker> {
    let behind = &world.markers[..world.markers.partition_point(|marker| marker.at < at)];
    let since_silence = behind.rsplit(|it| it.kind == MarkerKind::Silence).take(1).flatten();
    since_silence.filter(|it| matches!(it.kind, MarkerKind::Sound(cue) if cue.looped))
}

fn loops(route: &Survey, at: Position) -> BTreeMap<SoundId, Sound> {
    let sound = |marker: &Marker| match &route.files.records()[marker.origin.index()].body {
        Body::Sound { sound, .. } => Some((sound.id, **sound)),
        _ => None,
    };
    looping(route.world, at).filter_map(sound).collect()
}

/// For each of two routes, the other lines that become redundant when the second follows the first.
pub(crate) fn needless_lines(first: &Survey, second: &Survey) -> [HashSet<u32>; 2] {
    let (closing, carried) = (marked(first, CLOSED), marked(second, CARRIED_IN));
    // Just after a curve, OpenBVE needs the closing `'k` for the frame of the next part.
    let mut turns = first.world.path.steerings().iter().filter(|it| it.is_turn());
    let has_turned =
        turns.next_back().is_some_and(|last| first.end.since(last.at).units() <= KM_UNITS);
    let mut lines = [
        closing.iter().filter(|it| it.steers() && !has_turned).map(|it| it.line).collect(),
        HashSet::new(),
    ];
    if carried.is_empty() {
        return lines;
    }
    let past_end = first.end.plus_metres(1.0);
    let file_of = |route: &Survey, sound: &Sound| {
        route.files.sounds.get(sound.id.0).map(|entry| entry.file.bytes.clone())
    };
    let sounds = carried.iter().filter_map(|it| {
        if let Body::Sound { sound, .. } = &it.body { Some(**sound) } else { None }
    });
    let carried_loops = sounds
        .filter(|sound| sound.id != SoundId::STOP)
        .map(|sound| (sound, file_of(second, &sound)));
    let has_same_loops = carried_loops
        .eq(loops(first, past_end).into_values().map(|sound| (sound, file_of(first, &sound))));
    for record in carried {
        let is_needless = match record.body {
            Body::Sound { .. } => has_same_loops,
            Body::Section { kind, .. } => {
                let end = closing.iter().find(
                    |it| matches!(it.body, Body::Section { kind: other, .. } if other == kind),
                );
                let names = [
                    first
                        .world
                        .sections
                        .of_kind(kind)
                        .last()
                        .and_then(|it| first.world.station_name(it)),
                    second
                        .world
                        .sections
                        .of_kind(kind)
                        .next()
                        .and_then(|it| second.world.station_name(it)),
                ];
                let end = end.filter(|_| names[0] == names[1]);
                lines[0].extend(end.map(|end| end.line));
                lines[1].extend(end.and(names[1]).map(|_| record.line - 1));
                end.is_some()
            }
            _ => false,
        };
        lines[1].extend(is_needless.then_some(record.line));
    }
    lines
}

fn marked<'a>(route: &Survey<'a>, mark: &str) -> Vec<&'a Record> {
    let (source, records) = (&route.files.source, route.files.records());
    let comments = route.files.parsed.comments.iter();
    let lines = comments
        .filter(|it| source.bytes()[it.span.range()].trim_ascii() == mark.trim().as_bytes());
    lines
        .filter_map(|comment| {
            records.get(records.binary_search_by_key(&comment.line, |it| it.line).ok()?)
        })
        .collect()
}
