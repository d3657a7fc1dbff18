//! Chaining routes into one.
//!
//! Each km's frame follows the train, so adding an offset to a route's kms is enough to move and
//! rotate it onto the end of the previous one.

mod barriers;
mod code_page;
mod library;
mod numbers;
mod opening;
mod pick;
mod seams;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

pub(crate) use pick::pick;

use self::{
    code_page::{Sourced, Written},
    library::Library,
    numbers::Numbers,
};
use super::{
    Survey,
    cut::carry::{needless_limits, needless_lines},
    draft::check_number,
};
use crate::{
    author::padding::is_padding,
    author::padding::padded,
    author::padding::padding_start,
    author::placed::{check_size, listed_number},
    base::{Encoding, Message, Position, Result, Text, Voice},
    export::{OutputFile, Role},
    route::{ListKind, ROUTE_FILE, TextFile},
    syntax::{Remark, with_moved_notes},
};

pub(crate) struct Part<'a> {
    /// Its name in messages.
    pub name: String,
    pub route: Survey<'a>,
}

pub(crate) struct Joined {
    /// The route file comes first.
    pub files: Vec<OutputFile>,
    pub warnings: Vec<Message>,
    pub notes: Vec<Message>,
    pub length: Position,
    /// Whether comments were converted from one code page to another.
    pub is_recoded: bool,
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
        library.add_others(part)?;

        lines_before += 1;
        // The first route's title stays on the first line, so the two change places.
        let keeps_title = remarks.is_empty() && files.title_line().is_some();
        let text = crate::route::heading::of_module(&part.name, start);
        remarks.push(heading(lines_before + u32::from(keeps_title), &text, parts));
        let is_renumbered = texture_of.iter().chain(&sound_of).any(|(old, new)| old != new);
        let (shift, page) = (start.since(Position::START), code_page::of(&files.source));
        let own = with_moved_notes(files.parsed.remarks(&files.source), shift, is_renumbered);
        let own = own.into_iter().filter(|own| !needless.contains(&own.line) && !is_padding(own));
        remarks.extend(own.map(|own| (Remark { line: lines_before + own.line, ..own }, page)));
        if keeps_title && let [first, title, ..] = &mut remarks[..] {
            title.0.line = 1;
            std::mem::swap(first, title);
        }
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
        lines_before += files.source.line_of(padding_start(files.source.bytes()));
        starts.push(start);
        start = Position::from_units(start.units() + part.route.end.units());
    }
    warnings.extend(seams::warnings(parts, &opened, &starts));
    let notes = seams::openbve_notes(parts, &starts, &records);

    let Written { text: route, is_recoded, is_mixed } =
        code_page::write(parts, &records, &remarks)?;
    let mixed = TextFile::ALL.into_iter().filter(|&file| is_mixed || file != TextFile::Route);
    warnings.extend(mixed.filter_map(|file| code_page::mixed_warning(parts, file)));

    // A module may be joined many times.
    let mut said = HashSet::new();
    warnings.retain(|warning| said.insert(Voice::default().say(warning)));

    check_size(route.len() as f64)?;
    let mut files = vec![OutputFile::new(ROUTE_FILE, padded(route), Role::Main)];
    files.extend([textures, sounds].iter().filter_map(|numbers| numbers.list_file(parts)));
    files.extend(library.into_files());
    Ok(Joined { files, warnings, notes, length: start, is_recoded })
}

/// Encodes a generated comment, which contains a part's name, in the parts' code page.
fn heading(line: u32, text: &str, parts: &[Part]) -> Sourced {
    let mut sources = parts.iter().map(|part| &part.route.files.source);
    let first = (!text.is_ascii()).then(|| sources.find(|source| !source.bytes().is_ascii()));
    let page = first.flatten().map(code_page::of).filter(|page| page.encode(text).is_some());
    let page = page.unwrap_or(Encoding::UTF_8);
    (Remark::comment(line, Text::decoded(&page.encode(text).unwrap_or_default(), page)), page)
}
