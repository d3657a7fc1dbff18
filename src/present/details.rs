//! One record explained: its source line, and each field with its name and meaning.

use serde::Serialize;

use crate::{
    base::{Message, Voice, msg, printable, round_to, say},
    route::{List, RouteFiles},
    syntax::{
        Body, Record, SectionKind, SoundId,
        field::{self, Field},
    },
    world::{SpeedCode, World, object},
};

/// Enough for any record and its comment. A line may be megabytes long.
const MOST_SOURCE_CHARS: usize = 600;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Details {
    /// Its index among the records.
    record: usize,
    /// Its line, with the file if that is a plan or a part.
    line: String,
    /// The number alone, if that line is in the route file or the plan itself.
    own_line: Option<u32>,
    /// For a semaphore, with its aspect.
    noun: String,
    source: String,
    at_m: f64,
    /// Name, value and meaning. A point's three coordinates share a row.
    fields: Vec<[String; 3]>,
    /// How many records its object has.
    part_count: usize,
    can_move: bool,
    /// For a stop zone. It is empty if that has no name.
    station: Option<String>,
    settings: Vec<Setting>,
}

/// A field that people change.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Setting {
    field: &'static str,
    label: String,
    value: f64,
    /// Each value with its name. With none, any number may be typed.
    choices: Vec<(f64, String)>,
}

impl Setting {
    fn of(files: &RouteFiles, field: Field, value: f64, voice: Voice) -> Option<Self> {
        let listed = |list: &List| {
            Vec::from_iter(list.entries().iter().map(|it| {
                (it.number as f64, format!("{} {}", it.number, printable(&it.file.shown)))
            }))
        };
        let mut choices = match field {
            field::SPEED_HERE | field::SPEED_NEXT => {
                SpeedCode::ALL.map(|it| (it.code() as f64, voice.say(&it))).into()
            }
            field::SIGNAL_TYPE => {
                vec![(3.0, say!(voice, "edit-plain")), (1.0, say!(voice, "edit-held"))]
            }
            field::TEXTURE => listed(&files.textures),
            field::SOUND => listed(&files.sounds),
            field::SPEED | field::SCALE | field::VOLUME => Vec::new(),
            _ => return None,
        };
        if !choices.is_empty() && choices.iter().all(|it| it.0 != value) {
            choices.push((value, value.to_string()));
        }
        Some(Self { field: field.english, label: voice.say(&field.meaning()), value, choices })
    }
}

impl Details {
    pub fn of(files: &RouteFiles, world: &World, index: usize, voice: Voice) -> Option<Self> {
        let record = files.records().get(index)?;
        let values = record.values();
        let fields: Vec<(&Field, &f64)> = record.tag().fields().iter().zip(&values).collect();
        let rows =
            fields.chunk_by(|(a, _), (b, _)| a.english == b.english).flat_map(|run| run.chunks(3));
        let row = |row: &[(&Field, &f64)]| {
            let names: Vec<&str> = row.iter().map(|(field, _)| field.polish).collect();
            let values: Vec<String> = row.iter().map(|(_, value)| value.to_string()).collect();
            let meaning =
                if row.len() > 1 { msg!("a-point") } else { meaning(files, *row[0].0, *row[0].1) };
            [names.join(" "), values.join(" "), voice.say(&meaning)]
        };
        let (source, line, text) = files.written(record.line);
        let is_own = files.sources.files.first().is_none_or(|plan| std::ptr::eq(plan, source));
        let noun = record.tag().called(1);
        let signal = world.signals.iter().find(|it| it.origin.index() == index).map(|it| {
            let name = msg!(
                "met-signal",
                aspect = it.aspect.title(),
                meaning = it.aspect.sense(),
                held = it.held
            );
            msg!("edit-signal", noun, name)
        });
        let parts = object(files.records(), world, index);
        let zone = world
            .sections
            .of_kind(SectionKind::StopZone)
            .find(|it| parts.contains(&it.start.origin.index()));
        Some(Self {
            record: index,
            line: voice.say(&files.sources.line(record.line)),
            own_line: is_own.then_some(line),
            noun: voice.say(&signal.unwrap_or(noun)),
            part_count: parts.len(),
            can_move: !record.steers(),
            station: zone.map(|zone| world.station_name(zone).unwrap_or_default().into()),
            settings: fields
                .iter()
                .filter_map(|(field, value)| Setting::of(files, **field, **value, voice))
                .collect(),
            source: printable(&text.chars().take(MOST_SOURCE_CHARS).collect::<String>()),
            at_m: world.position_of(record).metres(),
            fields: rows.map(row).collect(),
        })
    }
}

fn meaning(files: &RouteFiles, field: Field, value: f64) -> Message {
    let entry = match field {
        field::TEXTURE => files.textures.get(value as i64),
        field::SOUND => files.sounds.get(value as i64),
        _ => None,
    };
    entry.map_or(field.meaning(), |entry| {
        msg!("named", what = field.meaning(), name = entry.file.shown)
    })
}

/// A few words for a marker's post.
pub(crate) fn label(record: &Record) -> Message {
    match record.body {
        Body::SpeedLimit { speed_kmh, .. } => msg!("marker-limit", speed_kmh),
        Body::Section { kind, status: 1, .. } => msg!("section-begins", section = kind),
        Body::Section { kind, .. } => msg!("section-ends", section = kind),
        Body::Sound { ref sound, .. } if sound.id == SoundId::STOP => msg!("marker-silence"),
        Body::Sound { ref sound, .. } => msg!("marker-sound", number = sound.id.0),
        _ => match record.get(field::ANGLE.english) {
            Some(microrad) => {
                msg!("marker-turn", angle_deg = round_to((microrad / 1e6).to_degrees(), 2))
            }
            None => record.tag().called(1),
        },
    }
}
