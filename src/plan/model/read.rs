//! From TOML to a [`LinePlan`]. What is wrong with one value is found here, and the rest while building.
//!
//! A thing with a mistake is left out. A stretch with one stays, for the sake of its things' files,
//! but the plan is then not laid out: what that found would only follow from the first mistake.

use std::ops::Range;

use super::{
    Building, Kind, LinePlan, Mistakes, NamedFile, OVERBRIDGE_M, ROAD_M, Repeat, SAME_PLACE_M,
    Scenery, Shape, Side, Stretch, Thing, Word,
    check::check_lengths,
    keys::{self, Key},
    table::{Table, word},
};
use crate::{
    author::Dice,
    base::{
        Result, SourceFile, Span, UNITS_PER_METRE, msg, quoted,
        settings::{self, Entry},
    },
};

const MOST_FILES: usize = 500;
const LEAST_CURVE_M: f64 = 10.0;
const SCENERIES: [Scenery; 4] = [Scenery::Fields, Scenery::Forest, Scenery::Town, Scenery::None];

/// It fails only if the file is no TOML, or of a later version.
pub(in crate::plan) fn read(saved: &SourceFile) -> Result<LinePlan> {
    settings::read(saved, "plan", keys::VERSION, |source, entries| {
        let mistakes = Mistakes::default();
        let top = Table { source, span: Span::default(), entries, mistakes: &mistakes };
        let mut is_certain = top.allow(keys::OF_PLAN, msg!("of-plan"));
        let (name, textures, sounds) =
            (top.word(&keys::NAME), files(&top, &keys::TEXTURES), files(&top, &keys::SOUNDS));
        let (scenery, seed) = (top.choice(&keys::SCENERY), top.number(&keys::SEED));
        let before = mistakes.count();
        let [tracks, block_m, limit_kmh] =
            [&keys::TRACKS, &keys::BLOCK, &keys::LIMIT].map(|key| top.number(key));
        let tables = top.tables(&keys::LINE, msg!("expected-stretches"), msg!("expected-stretch"));
        is_certain &= mistakes.count() == before;

        let mut stretches: Vec<Stretch> = Vec::new();
        for table in &tables {
            let start_m = stretches.last().map_or(0.0, |last| last.along_m.end);
            let inherited = Inherited { limit_kmh, scenery, seed, start_m };
            stretches.push(stretch(table, inherited, &mut is_certain));
        }
        let (name, block_span) =
            (name.map(|name| name.text), top.get(&keys::BLOCK).map(Entry::span));
        let mut plan = LinePlan {
            source: source.clone(),
            name,
            is_double: tracks == Some(2.0),
            block_m: block_m.unwrap_or(1500.0),
            block_span,
            textures,
            sounds,
            stretches,
            is_certain,
            mistakes,
        };
        if is_certain {
            check_lengths(&mut plan);
        }
        Ok(plan)
    })
}

/// What a stretch takes from the plan, and from the stretches before it.
struct Inherited {
    limit_kmh: Option<f64>,
    scenery: Option<usize>,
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
    let (shape, length_m, identity, span) =
        outline.unwrap_or((Shape::Straight, 0.0, Dice::new(0), table.span));
    let along_m = from.start_m..whole_units(from.start_m + length_m);
    if from.start_m <= keys::MOST_LINE_M && along_m.end > keys::MOST_LINE_M {
        table.mistakes.add(table.source.error(span, msg!("plan-too-long")));
    }
    let limit_kmh = table.number(&keys::LIMIT);
    *is_certain &= is_measured
        && along_m.end <= keys::MOST_LINE_M
        && limit_kmh.is_some() == table.get(&keys::LIMIT).is_some();

    let tables = table.tables(&keys::THINGS, msg!("expected-list"), msg!("expected-things"));
    let room_m = along_m.start..if is_measured { along_m.end } else { f64::INFINITY };
    let things = tables.iter().filter_map(|table| {
        let before = table.mistakes.count();
        let thing = thing(table, &room_m).filter(|_| table.mistakes.count() == before);
        // Without one of its limits, a semaphore might seem to lack room.
        *is_certain &= thing.is_some() || !table.means(&keys::KMH);
        thing
    });
    let [plan_seed, seed] =
        [from.seed, table.number(&keys::SEED)].map(|it| it.unwrap_or(0.0) as u64);
    Stretch {
        things: things.collect(),
        limit_kmh: limit_kmh.or(from.limit_kmh).unwrap_or(100.0),
        scenery: SCENERIES[table.choice(&keys::SCENERY).or(from.scenery).unwrap_or(0)],
        dice: identity.fork(plan_seed).fork(seed),
        span,
        along_m,
        shape,
    }
}

/// A stretch's shape, its length, what tells it from others, and where its length is written.
fn outline(table: &Table, is_certain: &mut bool) -> Option<(Shape, f64, Dice, Span)> {
    let Table { source, mistakes, .. } = *table;
    let mut kinds =
        keys::OF_STRETCHES.into_iter().filter_map(|keys| Some((keys, table.get(keys[0])?)));
    let Some((known, first)) = kinds.next() else {
        table.allow(&keys::OF_STRETCHES.concat(), msg!("of-stretch"));
        if !keys::OF_STRETCHES.iter().any(|keys| table.means(keys[0])) {
            let span = table.get(&keys::LENGTH).map_or(table.span, |length| length.key_span);
            mistakes.add(source.error(span, msg!("plan-shapeless")));
        }
        return None;
    };
    if let Some((_, second)) = kinds.next() {
        let message = msg!("plan-two-shapes", first = first.key, second = second.key);
        mistakes.add(source.error(second.key_span.max(first.key_span), message));
        return None;
    }
    let place = match first.key {
        "station" => msg!("of-station"),
        "straight_m" => msg!("of-straight"),
        _ => msg!("of-curve"),
    };
    let has_known_keys = table.allow(known, place);
    *is_certain &= has_known_keys;
    let before = mistakes.count();
    let (shape, length_m, identity) = match first.key {
        "station" => {
            let platform = Side::BOTH[table.choice(&keys::PLATFORM).unwrap_or(1)];
            let (has_loop, length_m) =
                (table.flag(&keys::LOOP), table.number(&keys::STATION_LENGTH));
            let name = mistakes.note(word(first))?;
            let identity =
                name.text.bytes().fold(Dice::new(0), |dice, byte| dice.fork(byte.into()));
            (Shape::Station { name, platform, has_loop }, length_m.unwrap_or(300.0), identity)
        }
        "straight_m" => {
            let length_m = table.number(&keys::STRAIGHT)?;
            (Shape::Straight, length_m, Dice::new(1).fork(length_m.to_bits()))
        }
        _ => {
            let (angle_deg, radius_m) =
                table.number(&keys::CURVE).zip(table.needed(&keys::RADIUS, Table::number))?;
            let length_m = radius_m * angle_deg.to_radians().abs();
            if length_m < LEAST_CURVE_M {
                mistakes.add(first.error(msg!("plan-short-curve", least_m = LEAST_CURVE_M)));
            }
            (Shape::Curve { angle_deg, radius_m }, length_m, Dice::new(2).fork(angle_deg.to_bits()))
        }
    };
    let span = table.get(&keys::STATION_LENGTH).unwrap_or(first).span();
    (has_known_keys && mistakes.count() == before).then_some((shape, length_m, identity, span))
}

/// Sums of decimals may pass a stretch's end by a rounding error.
fn whole_units(at_m: f64) -> f64 {
    (at_m * UNITS_PER_METRE).round() / UNITS_PER_METRE
}

fn thing(table: &Table, stretch_m: &Range<f64>) -> Option<Thing> {
    let Some(index) = table.needed(&keys::KIND, Table::choice) else {
        table.allow(&keys::OF_THINGS.concat(), msg!("of-thing"));
        return None;
    };
    let name = keys::KIND_NAMES[index];
    table.allow(keys::OF_THINGS[index], msg!("of-kind", name));
    let at_m = stretch_m.start + table.needed(&keys::AT, Table::number).unwrap_or(0.0);
    if let Some(at) = table.get(&keys::AT).filter(|_| at_m > stretch_m.end + 1e-6) {
        let length_m = (stretch_m.end - stretch_m.start + SAME_PLACE_M).floor();
        table.mistakes.add(at.error(msg!("plan-past-stretch", length_m)));
    }
    let to_end_m = || table.number(&keys::LENGTH).unwrap_or(stretch_m.end - at_m);
    let (kind, length_m) = match name {
        "crossing" => (Kind::Crossing, ROAD_M),
        "no-current" => (Kind::NoCurrent, table.number(&keys::GAP_LENGTH).unwrap_or(80.0)),
        "bridge" => (Kind::Bridge, table.number(&keys::BRIDGE_LENGTH).unwrap_or(48.0)),
        "overbridge" => (Kind::Overbridge, OVERBRIDGE_M),
        "building" => building(table),
        "limit" => {
            let length_m = to_end_m();
            (Kind::Limit { kmh: table.needed(&keys::KMH, Table::number)? }, length_m)
        }
        "semaphore" => (Kind::Semaphore, 0.0),
        "sound" => {
            let is_looped = table.flag(&keys::LOOPED);
            if let Some(length) = table.get(&keys::LENGTH).filter(|_| !is_looped) {
                table.mistakes.add(length.error(msg!("plan-unlooped-length")));
            }
            let volume = table.number(&keys::VOLUME).unwrap_or(128.0) as i64;
            let length_m = if is_looped { to_end_m() } else { 0.0 };
            (
                Kind::Sound { file: table.needed(&keys::FILE, Table::word)?, is_looped, volume },
                length_m,
            )
        }
        _ => {
            let repeat = repeat(table);
            (Kind::Part { file: table.needed(&keys::FILE, Table::word)?, repeat }, 0.0)
        }
    };
    let start_m = if matches!(kind, Kind::Crossing) { at_m - ROAD_M / 2.0 } else { at_m };
    let end_m = whole_units(start_m + length_m).max(start_m);
    Some(Thing { span: table.span, along_m: start_m..end_m, kind })
}

fn building(table: &Table) -> (Kind, f64) {
    let sides = |entry: Entry| {
        let sides: Vec<Entry> = entry.items(msg!("expected-size"))?.collect();
        let Ok::<[Entry; 3], _>([length, depth, height]) = sides.try_into() else {
            return Err(entry.must_be(msg!("expected-size")).help(msg!("plan-decimal-point")));
        };
        let [lengths, depths, heights] = &keys::SIZES_M;
        Ok([length.number(lengths)?, depth.number(depths)?, height.number(heights)?])
    };
    let size_m = table.get(&keys::SIZE).and_then(|entry| table.mistakes.note(sides(entry)));
    let [length_m, depth_m, height_m] = size_m.unwrap_or([12.0, 9.0, 9.0]);
    let building = Building {
        texture: table.word(&keys::TEXTURE),
        beside_m: table.number(&keys::BESIDE).unwrap_or(15.0),
        is_pitched: table.choice(&keys::ROOF).map(|roof| roof == 1),
        repeat: repeat(table),
        depth_m,
        height_m,
    };
    (Kind::Building(building), length_m)
}

fn repeat(table: &Table) -> Repeat {
    if let Some(count) = table.get(&keys::COUNT).filter(|_| !table.means(&keys::EVERY)) {
        table.mistakes.add(count.error(msg!("plan-count-needs-every")));
    }
    Repeat { every_m: table.number(&keys::EVERY), count: table.number(&keys::COUNT) }
}
