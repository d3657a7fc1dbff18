//! One record explained: its source line, and each field with its name and meaning.

use serde::Serialize;

use crate::{
    base::{printable, round_to},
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
pub(crate) struct Details {
    /// Its index among the records.
    record: usize,
    line: u32,
    noun: &'static str,
    source: String,
    at_m: f64,
    /// Name, value and meaning. A point's three coordinates share a row.
    fields: Vec<[String; 3]>,
}

impl Details {
    pub fn of(files: &RouteFiles, world: &World, index: usize) -> Option<Self> {
        let (record, source) = (files.records().get(index)?, &files.source);
        let values = record.values();
        let fields: Vec<(&Field, &f64)> = record.tag().fields().iter().zip(&values).collect();
        let rows =
            fields.chunk_by(|(a, _), (b, _)| a.english == b.english).flat_map(|run| run.chunks(3));
        let row = |row: &[(&Field, &f64)]| {
            let names: Vec<&str> = row.iter().map(|(field, _)| field.polish).collect();
            let values: Vec<String> = row.iter().map(|(_, value)| value.to_string()).collect();
            let meaning =
                if row.len() > 1 { "a point".into() } else { meaning(files, *row[0].0, *row[0].1) };
            [names.join(" "), values.join(" "), meaning]
        };
        let text = source.text(source.line_span(record.line));
        Some(Self {
            record: index,
            line: record.line,
            noun: record.tag().noun(),
            source: printable(&text.trim().chars().take(MOST_SOURCE_CHARS).collect::<String>()),
            at_m: world.position_of(record).metres(),
            fields: rows.map(row).collect(),
        })
    }
}

fn meaning(files: &RouteFiles, field: Field, value: f64) -> String {
    let entry = match field {
        field::TEXTURE => files.textures.get(value as i64),
        field::SOUND => files.sounds.get(value as i64),
        _ => None,
    };
    entry.map_or(field.meaning.into(), |entry| {
        format!("{}: {}", field.meaning, printable(&entry.file.shown))
    })
}

/// A few words for a marker's post.
pub(crate) fn label(record: &Record) -> String {
    match record.body {
        Body::SpeedLimit { speed_kmh, .. } => format!("{speed_kmh} km/h"),
        Body::Section { kind, status, .. } => {
            format!("{} {}", kind.noun(), if status == 1 { "begins" } else { "ends" })
        }
        Body::Sound { ref sound, .. } if sound.id == SoundId::STOP => "sounds stop".into(),
        Body::Sound { ref sound, .. } => format!("sound {}", sound.id.0),
        _ => match record.get(field::ANGLE.english) {
            Some(microrad) => format!("turn {}°", round_to((microrad / 1e6).to_degrees(), 2)),
            None => record.tag().noun().into(),
        },
    }
}
