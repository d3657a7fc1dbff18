//! From TOML to a [`LinePlan`]. What is wrong with one value is found here, and the rest while building.
//!
//! A thing with a mistake is left out. A stretch with one stays, for the sake of its things' files,
//! but the plan is then not laid out: what that found would only follow from the first mistake.

use super::{
    LinePlan, Mistakes, NamedFile, SAME_PLACE_M, Scenery, StationPlan, Stretch, Word,
    check::{check_land, check_lengths},
    keys::{self, Key},
    reverse::reverse,
    table::{Table, word},
    things, whole_units,
};
use crate::{
    author::Dice,
    base::{Result, SourceFile, Span, msg, quoted, settings},
    world::Bearings,
};

const MOST_FILES: usize = 500;
const LEAST_CURVE_M: f64 = 10.0;
const STATION_M: f64 = 300.0;
/// In the order of their names.
const SCENERIES: [Scenery; keys::SCENERY_NAMES.len()] = {
    use Scenery::*;
    [Fields, Forest, Town, Water, Meadow, Industry, None]
};

/// It fails only if the file is no TOML, or of a later version.
pub(in crate::plan) fn read(saved: &SourceFile) -> Result<LinePlan> {
    settings::read(saved, "plan", keys::VERSION, |source, entries| {
        let mistakes = Mistakes::default();
        let top = Table { source, span: Span::default(), entries, mistakes: &mistakes };
        let mut is_certain = top.allow(keys::OF_PLAN, msg!("of-plan"));
        let [name, credit] = [&keys::NAME, &keys::CREDIT].map(|key| Some(top.word(key)?.text));
        let (textures, sounds) = (files(&top, &keys::TEXTURES), files(&top, &keys::SOUNDS));
        let (scenery, seed) = (sceneries(&top, [Scenery::Fields; 2]), top.number(&keys::SEED));
        let (origin, start_km) = (origin(&top), top.number(&keys::START_KM));
        let has_houses = top.flag(&keys::HOUSES).unwrap_or(true);
        let before = mistakes.count();
        let is_reversed = top.flag(&keys::REVERSE) == Some(true);
        let [tracks, block_m, limit_kmh] =
            [&keys::TRACKS, &keys::BLOCK, &keys::LIMIT].map(|key| top.number(key));
        let tables = top.tables(&keys::LINE, msg!("expected-stretches"), msg!("expected-stretch"));
        is_certain &= mistakes.count() == before;

        let mut stretches: Vec<Stretch> = Vec::new();
        for table in &tables {
            let start_m = stretches.last().map_or(0.0, |last| last.along_m.end);
            let inherited = Inherited { tracks, limit_kmh, scenery, has_houses, seed, start_m };
            stretches.push(stretch(table, inherited, &mut is_certain));
        }
        let mut plan = LinePlan {
            source: source.clone(),
            name,
            credit,
            origin,
            start_km,
            is_reversed: false,
            block_m: block_m.unwrap_or(1500.0),
            textures,
            sounds,
            stretches,
            is_certain,
            mistakes,
        };
        if is_certain {
            check_lengths(&mut plan);
            check_land(&mut plan);
        }
        if is_reversed {
            reverse(&mut plan);
        }
        Ok(plan)
    })
}

fn origin(top: &Table) -> Option<Bearings> {
    let table = top.child(&keys::ORIGIN, keys::OF_ORIGIN)?;
    let [lat_deg, lon_deg, heading_deg] =
        [&keys::LAT, &keys::LON, &keys::HEADING].map(|key| table.needed(key, Table::number));
    Some(Bearings { lat_deg: lat_deg?, lon_deg: lon_deg?, heading_deg: heading_deg? })
}

fn sceneries(table: &Table, inherited: [Scenery; 2]) -> [Scenery; 2] {
    let chosen = if table.get(&keys::SCENERY).is_some_and(|entry| entry.is_table()) {
        let sides = table.child(&keys::SCENERY, keys::OF_SCENERIES);
        [&keys::LEFT, &keys::RIGHT].map(|key| sides.as_ref()?.choice(key))
    } else {
        [table.choice(&keys::SCENERY); 2]
    };
    [0, 1].map(|side| chosen[side].map_or(inherited[side], |index| SCENERIES[index]))
}

/// What a stretch takes from the plan, and from the stretches before it.
struct Inherited {
    tracks: Option<f64>,
    limit_kmh: Option<f64>,
    scenery: [Scenery; 2],
    has_houses: bool,
    seed: Option<f64>,
    start_m: f64,
}

fn files(top: &Table, key: &Key) -> Vec<NamedFile> {
    let entries =
        top.get(key).and_then(|entry| top.mistakes.note(entry.table(msg!("expected-files"))));
    let entries = entries.unwrap_or_default();
    if let Some(entry) = entries.get(MOST_FILES) {
        top.mistakes.add(entry.error(msg!("plan-many-files", most = MOST_FILES, table = key.name)));
        return Vec::new();
    }
    top.mistakes.each(entries, |entry| {
        if entry.text().is_err() && keys::OF_PLAN.iter().any(|key| key.name == entry.key) {
            return Err(entry.error(msg!("plan-key-too-low", key = quoted(entry.key))));
        }
        let name = Word { text: entry.key.to_owned(), span: entry.key_span };
        Ok(NamedFile { name, file: word(entry)? })
    })
}

fn stretch(table: &Table, from: Inherited, is_certain: &mut bool) -> Stretch {
    let outline = outline(table, is_certain);
    let is_measured = outline.is_some();
    let Outline { length_m, turn_rad, radius_m, station, identity, span } =
        outline.unwrap_or(Outline::straight(0.0, table.span));
    let along_m = from.start_m..whole_units(from.start_m + length_m);
    if from.start_m <= keys::MOST_LINE_M && along_m.end > keys::MOST_LINE_M {
        table.mistakes.add(table.source.error(span, msg!("plan-too-long")));
    }
    let before = table.mistakes.count();
    let [limit_kmh, tracks] = [&keys::LIMIT, &keys::TRACKS].map(|key| table.number(key));
    *is_certain &=
        is_measured && along_m.end <= keys::MOST_LINE_M && table.mistakes.count() == before;

    let tables = table.tables(&keys::THINGS, msg!("expected-list"), msg!("expected-things"));
    let room_m = along_m.start..if is_measured { along_m.end } else { f64::INFINITY };
    let things = tables.iter().filter_map(|table| {
        let before = table.mistakes.count();
        things::read(table, &room_m).filter(|_| table.mistakes.count() == before)
    });
    let [plan_seed, seed] =
        [from.seed, table.number(&keys::SEED)].map(|it| it.unwrap_or(0.0) as u64);
    Stretch {
        things: things.collect(),
        tracks: tracks.or(from.tracks).unwrap_or(1.0) as usize,
        limit_kmh: limit_kmh.or(from.limit_kmh).unwrap_or(100.0),
        scenery: sceneries(table, from.scenery),
        has_houses: table.flag(&keys::HOUSES).unwrap_or(from.has_houses),
        dice: identity.fork(plan_seed).fork(seed),
        span,
        along_m,
        turn_rad,
        radius_m,
        station,
    }
}

struct Outline {
    length_m: f64,
    turn_rad: f64,
    radius_m: f64,
    station: Option<StationPlan>,
    /// What tells the stretch from others.
    identity: Dice,
    /// Where its length is written.
    span: Span,
}

impl Outline {
    fn straight(length_m: f64, span: Span) -> Self {
        let identity = Dice::new(1).fork(length_m.to_bits());
        Self { length_m, turn_rad: 0.0, radius_m: f64::INFINITY, station: None, identity, span }
    }
}

fn outline(table: &Table, is_certain: &mut bool) -> Option<Outline> {
    let Table { source, mistakes, .. } = *table;
    let Some((known, first)) =
        keys::OF_STRETCHES.into_iter().find_map(|keys| Some((keys, table.get(keys[0])?)))
    else {
        table.allow(&keys::OF_STRETCHES.concat(), msg!("of-stretch"));
        if !keys::OF_STRETCHES.iter().any(|keys| table.means(keys[0])) {
            let span = table.get(&keys::LENGTH).map_or(table.span, |length| length.key_span);
            let help = table.get(&keys::LENGTH).map(|_| msg!("plan-straight-length"));
            mistakes.add(source.error(span, msg!("plan-shapeless")).help(help));
        }
        return None;
    };
    let (place, rival) = match first.key {
        "station" => (msg!("of-station"), table.get(&keys::STRAIGHT)),
        "straight_m" => (msg!("of-straight"), table.get(&keys::CURVE)),
        _ => (msg!("of-curve"), None),
    };
    if let Some(second) = rival {
        let message = msg!("plan-two-shapes", first = first.key, second = second.key);
        mistakes.add(source.error(second.key_span.max(first.key_span), message));
        return None;
    }
    let has_known_keys = table.allow(known, place);
    *is_certain &= has_known_keys;
    let before = mistakes.count();
    let outline = match first.key {
        "station" => station(table)?,
        "straight_m" => Outline::straight(table.number(&keys::STRAIGHT)?, first.span()),
        _ => curve(table)?,
    };
    (has_known_keys && mistakes.count() == before).then_some(outline)
}

fn curve(table: &Table) -> Option<Outline> {
    let [angle_deg, radius_m] =
        [&keys::CURVE, &keys::RADIUS].map(|key| table.needed(key, Table::number));
    let (angle_deg, radius_m, entry) = (angle_deg?, radius_m?, table.get(&keys::CURVE)?);
    let (turn_rad, identity) = (angle_deg.to_radians(), Dice::new(2).fork(angle_deg.to_bits()));
    let length_m = radius_m * turn_rad.abs();
    if length_m < LEAST_CURVE_M {
        table.mistakes.add(entry.error(msg!("plan-short-curve", least_m = LEAST_CURVE_M)));
    }
    Some(Outline { length_m, turn_rad, radius_m, station: None, identity, span: entry.span() })
}

fn station(table: &Table) -> Option<Outline> {
    let platform_m = table.number(&keys::PLATFORM_LENGTH);
    let [has_loop, has_signals, is_stop] =
        [(&keys::LOOP, false), (&keys::SIGNALS, true), (&keys::STOP, true)]
            .map(|(key, usual)| table.flag(key).unwrap_or(usual));
    let (platform, length) = (table.side(&keys::PLATFORM), table.get(&keys::STATION_LENGTH));
    let outline = if table.get(&keys::CURVE).or(table.get(&keys::RADIUS)).is_some() {
        if let Some(length) = length.filter(|_| table.get(&keys::CURVE).is_some()) {
            table.mistakes.add(length.error(msg!("plan-curved-length")));
        }
        curve(table)
    } else {
        let usual_m = STATION_M.max(platform_m.unwrap_or(0.0));
        let span = length.or(table.get(&keys::STATION))?.span();
        Some(Outline::straight(table.number(&keys::STATION_LENGTH).unwrap_or(usual_m), span))
    };
    let (name, outline) = (table.word(&keys::STATION)?, outline?);
    // An arc is no round number, so its platform may be as long as it rounds to.
    let length_m = outline.length_m;
    if platform_m.is_some_and(|it| it > length_m.round() + SAME_PLACE_M && it > length_m) {
        let message = msg!("plan-long-platform", length_m = length_m.round());
        table.mistakes.add(table.get(&keys::PLATFORM_LENGTH)?.error(message));
    }
    let identity = name.text.bytes().fold(Dice::new(0), |dice, byte| dice.fork(byte.into()));
    let station = StationPlan { name, platform, platform_m, has_loop, has_signals, is_stop };
    Some(Outline { station: Some(station), identity, ..outline })
}
