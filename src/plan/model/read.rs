//! From TOML to a [`LinePlan`]. What is wrong with one value is found here, and the rest while building.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{
    Building, Kind, LinePlan, NamedFile, OVERBRIDGE_M, ROAD_M, Repeat, SAME_PLACE_M, Scenery,
    Shape, Side, Stretch, Thing, Word,
    check::check_lengths,
    keys::{self, Key, Takes},
};
use crate::{
    author::Dice,
    base::{
        Error, Result, SourceFile, Span, UNITS_PER_METRE, quoted,
        settings::{self, BACKSLASH_ADVICE, Entry},
    },
};

const MOST_FILES: usize = 500;
const LEAST_CURVE_M: f64 = 10.0;
const SCENERIES: [Scenery; 4] = [Scenery::Fields, Scenery::Forest, Scenery::Town, Scenery::None];

pub(crate) fn read(saved: &SourceFile) -> Result<LinePlan> {
    settings::read(saved, "plan", keys::VERSION, |source, entries| {
        let top = Table { source, span: Span::default(), entries };
        top.allow(keys::OF_PLAN, "a plan")?;
        let line = top.get(&keys::LINE).map(|line| line.items("stretches, each under [[line]]"));
        let mut stretches: Vec<Stretch> = Vec::new();
        for entry in line.transpose()?.into_iter().flatten() {
            let start_m = stretches.last().map_or(0.0, |last| last.along_m.end);
            stretches.push(stretch(&Table::of(entry, "a stretch under [[line]]")?, &top, start_m)?);
        }
        let plan = LinePlan {
            source: source.clone(),
            name: top.word(&keys::NAME)?.map(|name| name.text),
            is_double: top.number(&keys::TRACKS)? == Some(2.0),
            block_m: top.number(&keys::BLOCK)?.unwrap_or(1500.0),
            block_span: top.get(&keys::BLOCK).map(Entry::span),
            textures: files(&top, &keys::TEXTURES)?,
            sounds: files(&top, &keys::SOUNDS)?,
            stretches,
        };
        check_lengths(&plan).map(|()| plan)
    })
}

fn files(top: &Table, key: &Key) -> Result<Vec<NamedFile>> {
    let entries =
        top.get(key).map(|entry| entry.table("a table of names and files")).transpose()?;
    let named = |entry: Entry| {
        if entry.text().is_err() && keys::OF_PLAN.iter().any(|key| key.name == entry.key) {
            return Err(
                entry.must_be("above the first [ ] heading, since it is a key of the whole plan")
            );
        }
        let name = Word { text: entry.key.to_owned(), span: entry.key_span };
        Ok(NamedFile { name, file: word(entry)? })
    };
    if let Some(entry) = entries.iter().flatten().nth(MOST_FILES) {
        return Err(
            entry.error(format!("this is past the limit of {MOST_FILES} in [{}]", key.name))
        );
    }
    entries.into_iter().flatten().map(named).collect()
}

fn stretch(table: &Table, top: &Table, start_m: f64) -> Result<Stretch> {
    let mut kinds =
        keys::OF_STRETCHES.into_iter().filter_map(|keys| Some((keys, table.get(keys[0])?)));
    let Some((known, first)) = kinds.next() else {
        table.allow(&keys::OF_STRETCHES.concat(), "a stretch")?;
        let message = "a stretch needs `station`, `straight_m` or `curve_deg`";
        let error = table
            .source
            .error(table.get(&keys::LENGTH).map_or(table.span, |length| length.key_span), message);
        return Err(error.help("a straight's length is its `straight_m`"));
    };
    if let Some((_, second)) = kinds.next() {
        let message = format!("a stretch cannot have both `{}` and `{}`", first.key, second.key);
        let error = table.source.error(second.key_span.max(first.key_span), message);
        return Err(error.help("write [[line]] above each stretch"));
    }
    let (shape, length_m, identity) = match first.key {
        "station" => {
            table.allow(known, "a station")?;
            let name = word(first)?;
            let identity =
                name.text.bytes().fold(Dice::new(0), |dice, byte| dice.fork(byte.into()));
            let platform = Side::BOTH[table.choice(&keys::PLATFORM)?.unwrap_or(1)];
            let shape = Shape::Station { name, platform, has_loop: table.flag(&keys::LOOP)? };
            (shape, table.number(&keys::STATION_LENGTH)?.unwrap_or(300.0), identity)
        }
        "straight_m" => {
            table.allow(known, "a straight")?;
            let length_m = table.needed(&keys::STRAIGHT, Table::number)?;
            (Shape::Straight, length_m, Dice::new(1).fork(length_m.to_bits()))
        }
        _ => {
            table.allow(known, "a curve")?;
            let angle_deg = table.needed(&keys::CURVE, Table::number)?;
            let radius_m = table
                .needed(&keys::RADIUS, Table::number)
                .map_err(|it| it.help("a curve to the left has a negative `curve_deg`"))?;
            let length_m = radius_m * angle_deg.to_radians().abs();
            if length_m < LEAST_CURVE_M {
                let error = first.error(format!("this curve is under {LEAST_CURVE_M} m long"));
                return Err(error.help("give it a greater angle or radius"));
            }
            (Shape::Curve { angle_deg, radius_m }, length_m, Dice::new(2).fork(angle_deg.to_bits()))
        }
    };
    let span = table.get(&keys::STATION_LENGTH).unwrap_or(first).span();
    let along_m = start_m..((start_m + length_m) * UNITS_PER_METRE).round() / UNITS_PER_METRE;
    if along_m.end > keys::MOST_LINE_M {
        return Err(table.source.error(span, "this takes the line past the limit of 1,000 km"));
    }
    let things =
        table.get(&keys::THINGS).map(|things| things.items("a list in [ ]")).transpose()?;
    let read_thing = |entry| thing(&Table::of(entry, "a list of things, each in { }")?, &along_m);
    let seed = |table: &Table| table.number(&keys::SEED).map(|seed| seed.unwrap_or(0.0) as u64);
    Ok(Stretch {
        things: things.into_iter().flatten().map(read_thing).collect::<Result<_>>()?,
        limit_kmh: table.number(&keys::LIMIT)?.or(top.number(&keys::LIMIT)?).unwrap_or(100.0),
        scenery: SCENERIES
            [table.choice(&keys::SCENERY)?.or(top.choice(&keys::SCENERY)?).unwrap_or(0)],
        dice: identity.fork(seed(top)?).fork(seed(table)?),
        span,
        along_m,
        shape,
    })
}

fn thing(table: &Table, stretch_m: &Range<f64>) -> Result<Thing> {
    if table.get(&keys::KIND).is_none() {
        table.allow(&keys::OF_THINGS.concat(), "a thing")?;
    }
    let index = table.needed(&keys::KIND, Table::choice)?;
    let name = keys::KIND_NAMES[index];
    table.allow(keys::OF_THINGS[index], &format!("the kind `{name}`"))?;
    let at_m = stretch_m.start + table.needed(&keys::AT, Table::number)?;
    if let Some(at) = table.get(&keys::AT).filter(|_| at_m > stretch_m.end + 1e-6) {
        let length_m = (stretch_m.end - stretch_m.start + SAME_PLACE_M).floor();
        return Err(
            at.error(format!("this is past the end of its stretch, which is {length_m} m long"))
        );
    }
    let to_end_m = || Ok::<_, Error>(table.number(&keys::LENGTH)?.unwrap_or(stretch_m.end - at_m));
    let (kind, length_m) = match name {
        "crossing" => (Kind::Crossing, ROAD_M),
        "no-current" => (Kind::NoCurrent, table.number(&keys::GAP_LENGTH)?.unwrap_or(80.0)),
        "bridge" => (Kind::Bridge, table.number(&keys::BRIDGE_LENGTH)?.unwrap_or(48.0)),
        "overbridge" => (Kind::Overbridge, OVERBRIDGE_M),
        "building" => building(table)?,
        "limit" => (Kind::Limit { kmh: table.needed(&keys::KMH, Table::number)? }, to_end_m()?),
        "semaphore" => (Kind::Semaphore, 0.0),
        "sound" => {
            let (file, is_looped) =
                (table.needed(&keys::FILE, Table::word)?, table.flag(&keys::LOOPED)?);
            if let Some(length) = table.get(&keys::LENGTH).filter(|_| !is_looped) {
                return Err(length.error("only a sound with `loop = true` has a length"));
            }
            let volume = table.number(&keys::VOLUME)?.unwrap_or(128.0) as i64;
            (Kind::Sound { file, is_looped, volume }, if is_looped { to_end_m()? } else { 0.0 })
        }
        _ => (
            Kind::Part { file: table.needed(&keys::FILE, Table::word)?, repeat: repeat(table)? },
            0.0,
        ),
    };
    let start_m = if matches!(kind, Kind::Crossing) { at_m - ROAD_M / 2.0 } else { at_m };
    // Sums of decimals may pass the stretch's end by a rounding error.
    let end_m = ((start_m + length_m) * UNITS_PER_METRE).round() / UNITS_PER_METRE;
    Ok(Thing { span: table.span, along_m: start_m..end_m.max(start_m), kind })
}

fn building(table: &Table) -> Result<(Kind, f64)> {
    let mut size_m = [12.0, 9.0, 9.0];
    if let Some(entry) = table.get(&keys::SIZE) {
        let what = "three numbers: [length, depth, height]";
        let sides: Vec<Entry> = entry.items(what)?.collect();
        if sides.len() != size_m.len() {
            return Err(entry.must_be(what).help("a decimal has a point, not a comma: 1.5"));
        }
        for ((side, entry), range) in size_m.iter_mut().zip(sides).zip(&keys::SIZES_M) {
            *side = entry.number(range)?;
        }
    }
    let [length_m, depth_m, height_m] = size_m;
    let building = Building {
        texture: table.word(&keys::TEXTURE)?,
        beside_m: table.number(&keys::BESIDE)?.unwrap_or(15.0),
        is_pitched: table.choice(&keys::ROOF)?.map(|roof| roof == 1),
        repeat: repeat(table)?,
        depth_m,
        height_m,
    };
    Ok((Kind::Building(building), length_m))
}

fn repeat(table: &Table) -> Result<Repeat> {
    let (every_m, count) = (table.number(&keys::EVERY)?, table.number(&keys::COUNT)?);
    match table.get(&keys::COUNT) {
        Some(count) if every_m.is_none() => Err(count.error("`count` needs `every_m`")),
        _ => Ok(Repeat { every_m, count }),
    }
}

fn word(entry: Entry) -> Result<Word> {
    let text: String = entry.text()?.trim().nfc().collect();
    if entry.text()?.contains(char::is_control) {
        return Err(entry.must_be("plain text on one line").help(BACKSLASH_ADVICE));
    }
    if text.is_empty() {
        return Err(entry.error(format!("{} is empty", quoted(entry.key))));
    }
    Ok(Word { text, span: entry.span() })
}

struct Table<'a> {
    source: &'a SourceFile,
    span: Span,
    entries: Vec<Entry<'a>>,
}

impl<'a> Table<'a> {
    fn of(entry: Entry<'a>, what: &str) -> Result<Self> {
        Ok(Self { source: entry.source, span: entry.span(), entries: entry.table(what)? })
    }

    fn allow(&self, known: &[&Key], place: &str) -> Result<()> {
        let has = |keys: &[&Key], entry: &Entry| keys.iter().any(|key| key.name == entry.key);
        let Some(entry) = self.entries.iter().find(|entry| !has(known, entry)) else {
            return Ok(());
        };
        let error = entry.unknown(place, known.iter().map(|key| key.name));
        let (is_thing, is_stretch) = (
            known.iter().any(|key| key.name == "kind"),
            known.iter().any(|key| key.name == "things"),
        );
        Err(match known.iter().find(|key| entry.key.ends_with(key.name)) {
            Some(key) => error.help(format!("write `{}`", key.name)),
            None if !is_thing && has(keys::OF_PLAN, entry) => error.help("it is a key of the whole plan, and goes above the first [[line]]"),
            None if is_stretch && has(&keys::OF_STRETCHES.concat(), entry) => {
                error.help("it belongs to another kind of stretch; a station is always straight, and a curve's length follows from its radius")
            }
            None => error,
        })
    }

    fn get(&self, key: &Key) -> Option<Entry<'a>> {
        self.entries.iter().find(|entry| entry.key == key.name).copied()
    }

    fn needed<T>(&self, key: &Key, read: fn(&Self, &Key) -> Result<Option<T>>) -> Result<T> {
        let missing = || self.source.error(self.span, format!("`{}` is missing here", key.name));
        read(self, key)?.ok_or_else(missing)
    }

    fn number(&self, key: &Key) -> Result<Option<f64>> {
        match (self.get(key), &key.takes) {
            (Some(entry), Takes::Number(range)) => entry.number(range).map(Some),
            (Some(entry), Takes::Whole(range)) => match entry.number(range)? {
                whole if whole.fract() == 0.0 => Ok(Some(whole)),
                _ => Err(entry.must_be("a whole number")),
            },
            _ => Ok(None),
        }
    }

    fn choice(&self, key: &Key) -> Result<Option<usize>> {
        match (self.get(key), &key.takes) {
            (Some(entry), Takes::OneOf(names)) => entry.choice(names).map(Some),
            _ => Ok(None),
        }
    }

    fn flag(&self, key: &Key) -> Result<bool> {
        self.get(key).map_or(Ok(false), Entry::flag)
    }

    fn word(&self, key: &Key) -> Result<Option<Word>> {
        self.get(key).map(word).transpose()
    }
}
