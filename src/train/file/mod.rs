//! Train files. A vehicle's values override its type's, which override the reference vehicle's.

mod checks;
mod keys;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, ops::RangeInclusive, path::Path};

use keys::Draft;

use super::{AirState, air::settled_force_n, consist::Consist};
use crate::base::{
    Result, SourceFile, Span, msg, nearest, printable, quoted,
    settings::{self, Entry},
};

const VERSION: usize = 1;
const MOST_VEHICLES: usize = 200;
const PIPE_DIAMETERS_MM: RangeInclusive<f64> = 25.0..=40.0;
const TRAIN_KEYS: [&str; 6] =
    ["version", "name", "air_state", "pipe_diameter_mm", "types", "vehicles"];

type Types<'a> = BTreeMap<&'a str, Draft<'a>>;

pub(super) fn read(saved: &SourceFile) -> Result<Consist> {
    settings::read(saved, "train", VERSION, read_entries)
}

fn read_entries(source: &SourceFile, entries: Vec<Entry>) -> Result<Consist> {
    let mut name = Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy();
    let (mut air_state, mut pipe_diameter_mm) = (AirState::default(), 32.0);
    let (mut types, mut listed) = (Types::new(), None);
    for entry in entries {
        match entry.key {
            "name" => name = entry.text()?.into(),
            "air_state" => air_state = entry.parsed()?,
            "pipe_diameter_mm" => pipe_diameter_mm = entry.number(&PIPE_DIAMETERS_MM)?,
            "types" => types = read_types(entry)?,
            "vehicles" => listed = Some(entry),
            _ => return Err(entry.unknown(msg!("of-train"), TRAIN_KEYS)),
        }
    }
    let drafts = listed.map_or(Ok(Vec::new()), |listed| read_vehicles(listed, &types))?;
    if drafts.is_empty() {
        return Err(source.error(listed.map_or(Span::default(), Entry::span), msg!("train-empty")));
    }
    let vehicles = drafts.iter().map(|draft| draft.vehicle.clone()).collect();
    let consist =
        Consist::new(printable(&name), vehicles, pipe_diameter_mm, air_state, settled_force_n);
    checks::train(source, &consist, &drafts)?;
    Ok(consist)
}

fn read_types(entry: Entry<'_>) -> Result<Types<'_>> {
    let mut types = Types::new();
    for named in entry.table(msg!("expected-types"))? {
        let mut draft = Draft::default();
        for entry in named.table(msg!("expected-type"))? {
            draft.set(entry, &msg!("of-type"), &[])?;
        }
        types.insert(named.key, draft);
    }
    Ok(types)
}

fn read_vehicles<'a>(listed: Entry<'a>, types: &Types<'a>) -> Result<Vec<Draft<'a>>> {
    let form = || msg!("expected-vehicles");
    let mut drafts = Vec::new();
    for item in listed.items(form())? {
        let entries = item.table(form())?;
        let find = |key| entries.iter().copied().find(|entry| entry.key == key);
        let mut draft = find("type").map_or(Ok(Draft::default()), |name| of_type(name, types))?;
        draft.header = item.span();
        for &entry in &entries {
            draft.set(entry, &msg!("of-vehicle"), &["type", "count"])?;
        }
        let count = find("count").map_or(Ok(1), Entry::whole_number)?;
        if count > MOST_VEHICLES - drafts.len() {
            let message = msg!("train-many-vehicles", most = MOST_VEHICLES);
            return Err(find("count").unwrap_or(item).error(message));
        }
        checks::vehicle(listed.source, &draft)?;
        drafts.extend(std::iter::repeat_n(draft, count));
    }
    Ok(drafts)
}

fn of_type<'a>(entry: Entry, types: &Types<'a>) -> Result<Draft<'a>> {
    let name = entry.text()?;
    types.get(name).cloned().ok_or_else(|| {
        let help = match nearest(name, types.keys().copied()) {
            Some(near) => msg!("train-nearest-type", near = quoted(near)),
            None => msg!("train-describe-type"),
        };
        entry.error(msg!("train-unknown-type", name = quoted(name))).help(help)
    })
}
