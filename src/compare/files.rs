//! Bitmaps and sounds, known by what they hold and not by their numbers.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rustc_hash::FxHashMap;

use super::{Change, Side, Subject, Verb, hash};
use crate::{
    assets::Sounds,
    base::msg,
    files::name_key,
    raster::Texture,
    route::{List, SKY_FILE},
    syntax::{SoundId, TextureId},
    world::{Aspect, MarkerKind},
};

/// A number that a route uses.
struct Used {
    /// None if it is not listed.
    name: Option<String>,
    /// None if its file is missing or broken.
    content: Option<u64>,
    /// Equal in two routes if they mean the same file.
    identity: u64,
    /// A record that uses it.
    record: Option<usize>,
}

impl Used {
    fn new(list: &List, number: i64, content: Option<u64>, record: Option<usize>) -> Self {
        let name = list.get(number).map(|entry| entry.file.shown.clone());
        let identity = content.or(name.as_deref().map(name_key).map(hash)).unwrap_or(hash(number));
        Self { name, content, identity, record }
    }

    fn against(&self, earlier: &Self, name: &str) -> Option<Change> {
        let (verb, message) = match (earlier.content, self.content) {
            (before, after) if before == after => return None,
            (None, _) => (Verb::Added, msg!("change-file-found", name)),
            (_, None) => (Verb::Removed, msg!("change-file-lost", name)),
            _ => (Verb::Changed, msg!("change-file-differs", name)),
        };
        let records = [earlier, self].map(|it| Vec::from_iter(it.record));
        Some(Change {
            file: Some(name.into()),
            records,
            ..Change::new(Subject::File, verb, None, message)
        })
    }
}

/// The files that a route uses.
pub(super) struct Contents {
    textures: FxHashMap<i64, Used>,
    sounds: FxHashMap<i64, Used>,
    /// The signal pictures and the sky, which the game knows by their numbers and its name.
    fixed: BTreeMap<Option<i64>, Used>,
}

fn pixels(picture: &Texture) -> u64 {
    let row = |y| {
        hash(Vec::from_iter((0..picture.width).map(|x| u32::from_le_bytes(picture.rgba(x, y)))))
    };
    hash(Vec::from_iter((0..picture.height).map(row)))
}

impl Contents {
    pub fn of(Side { files, world, textures, cache }: Side) -> Self {
        let mut by_slot = FxHashMap::default();
        let mut texture = |id: TextureId, record| {
            let is_read = matches!(textures.status(id), Some(Ok(_)));
            let content = is_read.then(|| {
                *by_slot.entry(textures.slot(id)).or_insert_with(|| pixels(textures.picture(id)))
            });
            Used::new(&files.textures, id.0, content, Some(record))
        };
        let mut contents =
            Self { textures: <_>::default(), sounds: <_>::default(), fixed: <_>::default() };
        let faces = world.faces.iter().map(|face| (face.texture, face.origin));
        for (id, origin) in faces.chain(world.sprites.iter().map(|it| (it.texture, it.origin))) {
            contents.textures.entry(id.0).or_insert_with(|| texture(id, origin.index()));
        }
        for signal in &world.signals {
            for id in [signal.first_aspect(), signal.aspect].map(Aspect::textures).concat() {
                contents
                    .fixed
                    .entry(Some(id.0))
                    .or_insert_with(|| texture(id, signal.origin.index()));
            }
        }
        let sky = textures.sky_status.is_ok().then(|| pixels(&textures.sky));
        let name = Some(SKY_FILE.into());
        contents.fixed.insert(None, Used { name, content: sky, identity: 0, record: None });

        let (mut sounds, mut by_clip) = (Sounds::new(files, cache), FxHashMap::default());
        for marker in &world.markers {
            let MarkerKind::Sound(cue) = marker.kind else { continue };
            contents.sounds.entry(cue.number()).or_insert_with(|| {
                let content = sounds.load(cue.id).ok().map(|clip| {
                    let samples =
                        || hash((clip.rate_hz, bytemuck::cast_slice::<f32, u8>(&clip.samples)));
                    *by_clip.entry(Arc::as_ptr(&clip)).or_insert_with(samples)
                });
                Used::new(&files.sounds, cue.number(), content, None)
            });
        }
        contents
    }

    pub fn texture(&self, id: TextureId) -> u64 {
        self.textures[&id.0].identity
    }

    pub fn sound(&self, id: SoundId) -> u64 {
        self.sounds[&id.0].identity
    }

    /// Of the files that no record names.
    pub fn fixed_digest(&self) -> u64 {
        hash(Vec::from_iter(self.fixed.iter().map(|(number, used)| (number, used.content))))
    }

    /// Takes each file whose name the `earlier` route has too for that one, and tells which differ.
    pub fn reconcile(&mut self, earlier: &Self) -> Vec<Change> {
        let mut changes = Vec::new();
        for (own, others) in
            [(&mut self.textures, &earlier.textures), (&mut self.sounds, &earlier.sounds)]
        {
            let keyed = others.values().filter_map(|it| Some((name_key(it.name.as_deref()?), it)));
            let by_name: FxHashMap<String, &Used> = keyed.collect();
            let known: BTreeSet<u64> = others.values().filter_map(|it| it.content).collect();
            // A file may have passed its name on, as when `join` finds the name taken.
            let held: BTreeSet<u64> = own.values().filter_map(|it| it.content).collect();
            let own_names: BTreeSet<String> =
                own.values().filter_map(|it| it.name.as_deref().map(name_key)).collect();
            let keeps_names = by_name.keys().all(|name| own_names.contains(name));
            let is_renamed = |other: &Used, used: &Used| {
                other.content.is_some_and(|it| held.contains(&it))
                    && used.content.is_some_and(|it| known.contains(&it))
                    && !keeps_names
            };
            for used in own.values_mut() {
                let Some(name) = &used.name else { continue };
                if let Some(other) = by_name.get(&name_key(name)).filter(|it| !is_renamed(it, used))
                {
                    changes.extend(used.against(other, name));
                    used.identity = other.identity;
                }
            }
        }
        for (number, used) in &self.fixed {
            let Some(other) = earlier.fixed.get(number) else { continue };
            let name = used.name.as_deref().or(other.name.as_deref()).unwrap_or_default();
            changes.extend(used.against(other, name));
        }
        changes.sort_by(|a, b| a.file.cmp(&b.file).then(a.records.cmp(&b.records)));
        changes.dedup_by(|a, b| a.file == b.file);
        changes
    }
}
