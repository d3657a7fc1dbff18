//! Chaining routes into one.
//!
//! Each km's frame follows the train, so a route is moved, and turned to where the one before it
//! ends, by adding to its kms and nothing else.

mod library;
mod numbers;
mod seams;

use encoding_rs::UTF_8;

use self::{library::Library, numbers::Numbers};
use super::{
    Survey,
    draft::{check_number, check_size},
};
use crate::{
    base::{Position, Result, Source, printable},
    route::{ListKind, ROUTE_FILE},
    syntax::{Body, Record, Remark, SoundId, layout},
};

pub(crate) struct Part<'a> {
    /// What the user calls it.
    pub name: String,
    pub route: Survey<'a>,
}

pub(crate) struct Joined {
    /// Each file's DOS name and content, the route file first.
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<String>,
    pub length: Position,
}

pub(crate) fn join(parts: &[Part]) -> Result<Joined> {
    let mut warnings = Vec::new();
    let mut library = Library::new(parts, &mut warnings)?;
    let mut textures = Numbers::new(ListKind::Textures, parts);
    let mut sounds = Numbers::new(ListKind::Sounds, parts);
    let (mut records, mut remarks, mut starts) = (Vec::new(), Vec::new(), Vec::new());
    let (mut start, mut lines_before) = (Position::START, 0);
    for part in parts {
        let files = part.route.files;
        library.next_part();
        let texture_of = textures.add(part, &mut library, &mut warnings)?;
        let sound_of = sounds.add(part, &mut library, &mut warnings)?;

        lines_before += 1;
        let text = format!(" ===== {}, from {start} =====", printable(&part.name));
        remarks.push(Remark { line: lines_before, text, bare: false });
        let own_remarks = files.parsed.remarks(&files.source).into_iter();
        remarks.extend(own_remarks.map(|own| Remark { line: lines_before + own.line, ..own }));
        for mut record in files.records().iter().cloned() {
            record.line += lines_before;
            record.km = Position::from_units(record.km.units() + start.units());
            check_number(record.km.units())?;
            if let Some((kind, number)) = listed_number(&mut record) {
                let new_numbers = if kind == ListKind::Textures { &texture_of } else { &sound_of };
                *number = new_numbers.get(number).copied().unwrap_or(*number);
            }
            records.push(record);
        }
        lines_before += files.source.line_of(files.source.bytes().len());
        starts.push(start);
        start = Position::from_units(start.units() + part.route.end.units());
    }
    warnings.extend(seams::warnings(parts, &starts));

    let text = layout(records.iter().map(|record| (record.line, record)), &remarks);
    let route = encoded(&text, parts.iter().map(|part| &part.route.files.source));
    check_size(route.len() as f64)?;
    let mut files = vec![(ROUTE_FILE.to_owned(), route)];
    files.extend([textures, sounds].iter().filter_map(|numbers| numbers.list_file(parts)));
    files.extend(library.into_files());
    Ok(Joined { files, warnings, length: start })
}

/// The texture or the sound that a record names.
fn listed_number(record: &mut Record) -> Option<(ListKind, &mut i64)> {
    match &mut record.body {
        Body::Polygon(polygon) => Some((ListKind::Textures, &mut polygon.texture.0)),
        Body::Sprite(sprite) => Some((ListKind::Textures, &mut sprite.texture.0)),
        Body::Sound { sound, .. } if sound.id != SoundId::STOP => {
            Some((ListKind::Sounds, &mut sound.id.0))
        }
        _ => None,
    }
}

/// In the code page of the first source that shows one, or UTF-8 if the text does not fit that.
fn encoded<'a>(text: &str, mut sources: impl Iterator<Item = &'a Source>) -> Vec<u8> {
    let telling = sources.find(|source| !source.bytes().is_ascii());
    Source::encoded("", text, telling.map_or(UTF_8, Source::encoding)).bytes().to_vec()
}
