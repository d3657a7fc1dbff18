//! One record explained: its source line, and each field with its name and meaning.

use serde::Serialize;

use crate::{
    base::{Message, Voice, msg, printable, round_to},
    route::RouteFiles,
    syntax::{
        Body, Record, SoundId,
        field::{self, Field},
    },
    world::World,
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
    noun: String,
    source: String,
    at_m: f64,
    /// Name, value and meaning. A point's three coordinates share a row.
    fields: Vec<[String; 3]>,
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
        let (.., text) = files.written(record.line);
        Some(Self {
            record: index,
            line: voice.say(&files.sources.line(record.line)),
            noun: voice.say(&record.tag().called(1)),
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
