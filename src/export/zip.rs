//! A route packed for players: the game's own files, and only those that it uses.

use std::{
    collections::HashSet,
    io::{self, Cursor, Write},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{Format, Input, dat};
use crate::{
    assets::SIGNAL_TEXTURES,
    files::{Lookup, name_key},
    route::{ListKind, ROUTE_FILE},
    syntax::Body,
};

pub(super) const FORMAT: Format = Format {
    name: "zip",
    about: "The route for players, with only the bitmaps and sounds that it uses",
    is_binary: true,
    decodes_text: false,
    is_playable: false,
    is_drivable: true,
    is_scene: false,
    write: Some(write),
    files: None,
};

/// The texture numbers and the sound numbers, in the order of [`ListKind`].
fn used_numbers(input: &Input) -> [HashSet<i64>; 2] {
    let [mut textures, mut sounds] = [HashSet::new(), HashSet::new()];
    for record in input.files.records() {
        match &record.body {
            Body::Polygon(polygon) => _ = textures.insert(polygon.texture.0),
            Body::Sprite(sprite) => _ = textures.insert(sprite.texture.0),
            // Which of them the game takes for an aspect is only our reading, so all are kept.
            Body::Semaphore(_) => textures.extend(SIGNAL_TEXTURES),
            Body::Sound { sound, .. } => _ = sounds.insert(sound.id.0),
            _ => {}
        }
    }
    [textures, sounds]
}

fn write(input: &Input, out: &mut dyn Write) -> io::Result<()> {
    let (route, used) = (input.files, used_numbers(input));
    let (mut zip, mut taken) = (ZipWriter::new(Cursor::new(Vec::new())), HashSet::new());
    let mut add = |name: &str, read: &dyn Fn() -> io::Result<Vec<u8>>| {
        let name = name.replace('\\', "/");
        if taken.insert(name_key(&name)) {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(&read()?)?;
        }
        io::Result::Ok(())
    };
    add(ROUTE_FILE, &|| Ok(route.canonical(route.records())))?;
    let mut media = vec![route.find_sky()];
    for list in route.lists() {
        let Some(mut file) = list.file.clone() else { continue };
        // The game may load all that is listed, so what is not packed is not listed either.
        file.parsed.items.retain(|entry| {
            used[list.kind as usize].contains(&entry.number)
                && list.get(entry.number) == Some(entry)
        });
        add(list.kind.usual_name(), &|| Ok(file.canonical()))?;
        media.extend(file.parsed.items.iter().map(|entry| route.find(&entry.file)));
    }
    // First, so that each takes the name of the broken file that it replaces.
    let textures = &used[ListKind::Textures as usize];
    for file in dat::stand_ins(input, |id| textures.contains(&id.0)) {
        add(&file.name, &|| Ok(file.bytes.clone()))?;
    }
    for lookup in media {
        if let Lookup::Found(file, name) = lookup {
            add(&name, &|| file.read().map_err(io::Error::other))?;
        }
    }
    out.write_all(zip.finish()?.get_ref())
}
