//! Chaining routes into one.
//!
//! Each km's frame follows the train, so adding an offset to a route's kms is enough to move and
//! rotate it onto the end of the previous one.

mod barriers;
mod library;
mod numbers;
mod opening;
mod pick;
mod seams;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

pub(crate) use pick::pick;

use self::{library::Library, numbers::Numbers};
use super::{
    Survey,
    carry::{needless_limits, needless_lines},
    draft::{check_number, check_size},
};
use crate::{
    base::{Encoding, Position, Result, Text, printable},
    route::{ListKind, ROUTE_FILE, TextFile},
    syntax::{Body, Record, Remark, SoundId, layout_records},
};

pub(crate) struct Part<'a> {
    /// Its name in messages.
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
    let routes = || parts.iter().map(|part| &part.route);
    let opened = opening::open(routes());
    let mut needless: Vec<_> = needless_limits(routes()).map(HashSet::<u32>::from_iter).collect();
    for (index, [first, second]) in parts.array_windows().enumerate() {
        let [closing, carried] = needless_lines(&first.route, &second.route);
        needless[index].extend(closing);
        needless[index + 1].extend(carried);
    }
    for ((part, needless), opened) in parts.iter().zip(needless).zip(&opened) {
        let files = part.route.files;
        library.next_part();
        let texture_of = textures.add(part, &mut library, &mut warnings)?;
        let sound_of = sounds.add(part, &mut library, &mut warnings)?;

        lines_before += 1;
        let text = format!(" ===== {}, from {start} =====", printable(&part.name));
        remarks.push(Remark { line: lines_before, text: heading(&text, parts), bare: false });
        let own_remarks = files
            .parsed
            .remarks(&files.source)
            .into_iter()
            .filter(|own| !needless.contains(&own.line));
        remarks.extend(own_remarks.map(|own| Remark { line: lines_before + own.line, ..own }));
        let needed =
            files.records().iter().enumerate().filter(|(_, it)| !needless.contains(&it.line));
        for mut record in needed.flat_map(|(index, record)| opened.records(index, record)) {
            record.line += if record.line > 0 { lines_before } else { 0 };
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
    warnings.extend(seams::warnings(parts, &opened, &starts));

    warnings.extend(TextFile::ALL.into_iter().filter_map(|file| mixed_code_pages(parts, file)));

    // A module may be joined many times.
    let mut said = HashSet::new();
    warnings.retain(|warning| said.insert(warning.clone()));

    let route = layout_records(&records, &remarks);
    check_size(route.len() as f64)?;
    let mut files = vec![(ROUTE_FILE.to_owned(), route)];
    files.extend([textures, sounds].iter().filter_map(|numbers| numbers.list_file(parts)));
    files.extend(library.into_files());
    Ok(Joined { files, warnings, length: start })
}

/// The texture or the sound that a record names.
pub(crate) fn listed_number(record: &mut Record) -> Option<(ListKind, &mut i64)> {
    match &mut record.body {
        Body::Polygon(polygon) => Some((ListKind::Textures, &mut polygon.texture.0)),
        Body::Sprite(sprite) => Some((ListKind::Textures, &mut sprite.texture.0)),
        Body::Sound { sound, .. } if sound.id != SoundId::STOP => {
            Some((ListKind::Sounds, &mut sound.id.0))
        }
        _ => None,
    }
}

/// Encodes a generated comment, which contains a part's name, in the parts' code page.
fn heading(text: &str, parts: &[Part]) -> Text {
    let mut sources = parts.iter().map(|part| &part.route.files.source);
    let first =
        (!text.is_ascii()).then(|| sources.find(|source| !source.bytes().is_ascii())).flatten();
    let bytes = first.and_then(|source| source.encoding().encode(text));
    Text { bytes: bytes.as_deref().unwrap_or(text.as_bytes()).to_vec(), shown: text.into() }
}

/// Warns if the parts mix encodings. They are not converted, because a guessed code page may be
/// wrong.
fn mixed_code_pages(parts: &[Part], file: TextFile) -> Option<String> {
    let sources = parts.iter().filter_map(|part| part.route.files.text(file));
    let (unicode, other): (Vec<_>, Vec<_>) = sources
        .filter(|source| !source.bytes().is_ascii())
        .partition(|source| source.encoding() == Encoding::UTF_8);
    Some(format!(
        "{} is UTF-8 and {} is not; each line keeps its bytes, so an editor will show some letters wrongly",
        unicode.first()?.name(),
        other.first()?.name()
    ))
}
