//! Bitmaps and sounds, and what stands in for those that are not there.

pub(crate) mod bitmap;
mod builtin;
mod cache;
pub(crate) mod import;
pub(crate) mod sound;
pub(crate) mod stand_in;
mod used;
mod wav;

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;

use bitmap::Bitmap;
pub(crate) use bitmap::BitmapInfo;
pub(crate) use builtin::SIGNAL_TEXTURES;
use cache::Cache;
pub(crate) use sound::Clip;
use stand_in::StandIn;
pub(crate) use used::Used;

use crate::{
    base::Arg,
    files::{File, Lookup},
    raster::{Texture, TextureSlot},
    route::{List, RouteFiles},
    syntax::{Body, SoundId, TextureId},
};

#[derive(Debug, Default)]
pub(crate) struct MediaCache {
    bitmaps: Cache<Bitmap>,
    clips: Cache<Clip>,
    pub conversions: import::Conversions,
}

impl MediaCache {
    pub fn trim(&self) {
        self.bitmaps.trim();
        self.clips.trim();
        self.conversions.trim();
    }
}

/// Why a texture or a sound could not be had.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    Unlisted,
    Missing,
    Outside,
    Unreadable(Arg),
}

/// What became of a texture number.
#[derive(Clone, Debug)]
pub(crate) struct Loaded {
    /// The bitmap, or else the placeholder, a stand-in or our own signal picture.
    pub slot: TextureSlot,
    pub status: Result<BitmapInfo, Fault>,
}

/// Every texture that a route uses, and all signal pictures, which a run may come to need.
#[derive(Debug)]
pub(crate) struct Textures {
    /// A file that is listed under several numbers is here once.
    pub pictures: Vec<Texture>,
    by_id: FxHashMap<TextureId, Loaded>,
    pub sky: Texture,
    pub sky_status: Result<BitmapInfo, Fault>,
    /// Held so that the cache keeps them for a reload.
    _in_use: Vec<Arc<Bitmap>>,
    /// By number.
    pub stand_ins: Vec<StandIn>,
    /// The same without stand-ins, if those were asked for.
    loaded: Option<Arc<Textures>>,
}

/// For all bitmaps together: a compressed one of a kilobyte can fill 64 MiB.
const MAX_PIXELS: usize = 1 << 28;
/// For all stand-ins together.
const MAX_STAND_IN_PIXELS: usize = 1 << 24;
/// For all sounds together: 48 minutes at 44.1 kHz.
const MAX_SAMPLES: usize = 128_000_000;
/// The placeholders are the first pictures.
const PLACEHOLDERS: usize = builtin::PLACEHOLDER_TINTS.len();

/// The format of every WAV file that we write.
pub(crate) fn mono_16(sample_rate: u32) -> hound::WavSpec {
    let sample_format = hound::SampleFormat::Int;
    hound::WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format }
}

fn placeholder(id: TextureId) -> TextureSlot {
    TextureSlot(id.0.rem_euclid(PLACEHOLDERS as i64) as u32)
}

impl Textures {
    pub fn load(files: &RouteFiles, cache: &MediaCache) -> Self {
        let mut sought = FxHashMap::default();
        let used = files.records().iter().filter_map(|record| match &record.body {
            Body::Polygon(polygon) => Some(polygon.texture),
            Body::Sprite(sprite) => Some(sprite.texture),
            _ => None,
        });
        for id in used.chain(SIGNAL_TEXTURES.map(TextureId)) {
            sought.entry(id).or_insert_with(|| find(files, &files.textures, id.0));
        }
        let distinct: BTreeMap<String, &File> =
            sought.values().flatten().map(|file| (file.name(), file)).collect();
        let (mut room, mut in_use) = (MAX_PIXELS, Vec::new());
        let mut decode = |file: &File| {
            let bitmap = in_use.push_mut(cache.bitmaps.load(file, &mut room)?);
            Ok((bitmap.texture.clone(), bitmap.info))
        };
        let decoded: Vec<_> =
            distinct.into_iter().map(|(name, file)| (name, decode(file))).collect();

        let mut pictures = builtin::PLACEHOLDERS.to_vec();
        let mut add = |picture| {
            pictures.push(picture);
            TextureSlot(pictures.len() as u32 - 1)
        };
        let by_file: BTreeMap<String, _> = decoded
            .into_iter()
            .map(|(name, result)| (name, result.map(|(picture, info)| (add(picture), info))))
            .collect();
        let in_order: BTreeMap<_, _> = sought.into_iter().collect();
        let by_id = in_order.into_iter().map(|(id, file)| {
            let loaded = match file.and_then(|file| by_file[&file.name()].clone()) {
                Ok((slot, info)) => Loaded { slot, status: Ok(info) },
                Err(fault) => Loaded {
                    slot: builtin::signal(id).map_or(placeholder(id), &mut add),
                    status: Err(fault),
                },
            };
            (id, loaded)
        });
        let by_id = by_id.collect();

        let (sky, sky_status) = match found(files.find_sky()).and_then(|file| decode(&file)) {
            Ok((sky, info)) => (sky, Ok(info)),
            Err(fault) => (builtin::sky(), Err(fault)),
        };
        Self {
            pictures,
            by_id,
            sky,
            sky_status,
            _in_use: in_use,
            stand_ins: Vec::new(),
            loaded: None,
        }
    }

    /// Draws these in place of the placeholder, as far as the limit allows.
    pub fn with_stand_ins(self: &Arc<Self>, mut stand_ins: Vec<StandIn>) -> Self {
        let mut total = 0;
        stand_ins.retain(|stand_in| {
            total += stand_in.texel_count();
            total <= MAX_STAND_IN_PIXELS
        });
        let (mut pictures, mut by_id) = (self.pictures.clone(), self.by_id.clone());
        for stand_in in &stand_ins {
            by_id.entry(stand_in.id).and_modify(|it| it.slot = TextureSlot(pictures.len() as u32));
            pictures.push(stand_in.draw());
        }
        let (sky, sky_status) = (self.sky.clone(), self.sky_status.clone());
        Self {
            pictures,
            by_id,
            sky,
            sky_status,
            _in_use: Vec::new(),
            stand_ins,
            loaded: Some(self.clone()),
        }
    }

    /// Whether stand-ins were asked for, though none may be needed.
    pub fn takes_stand_ins(&self) -> bool {
        self.loaded.is_some()
    }

    /// Without any stand-ins.
    pub fn as_loaded(self: &Arc<Self>) -> &Arc<Self> {
        self.loaded.as_ref().unwrap_or(self)
    }

    pub fn slot(&self, id: TextureId) -> TextureSlot {
        self.by_id.get(&id).map_or(placeholder(id), |loaded| loaded.slot)
    }

    pub fn picture(&self, id: TextureId) -> &Texture {
        &self.pictures[self.slot(id).index()]
    }

    /// For each picture, the lowest number that it is used under.
    pub fn lowest_numbers(&self) -> Vec<TextureId> {
        let mut lowest = vec![TextureId(i64::MAX); self.pictures.len()];
        for (&id, loaded) in &self.by_id {
            lowest[loaded.slot.index()] = id.min(lowest[loaded.slot.index()]);
        }
        lowest
    }

    /// Whether the picture is only the placeholder, whose size and holes mean nothing.
    pub fn is_placeholder(&self, id: TextureId) -> bool {
        self.slot(id).index() < PLACEHOLDERS
    }

    /// None for a number that the route does not use.
    pub fn status(&self, id: TextureId) -> Option<&Result<BitmapInfo, Fault>> {
        self.by_id.get(&id).map(|loaded| &loaded.status)
    }
}

/// Decodes sounds as they are asked for. A file that is listed under several numbers is here once.
pub(crate) struct Sounds<'a> {
    files: &'a RouteFiles,
    cache: &'a MediaCache,
    by_file: BTreeMap<String, Result<Arc<Clip>, Fault>>,
    /// How many more samples the limit allows.
    room: usize,
}

impl<'a> Sounds<'a> {
    pub fn new(files: &'a RouteFiles, cache: &'a MediaCache) -> Self {
        Self { files, cache, by_file: BTreeMap::new(), room: MAX_SAMPLES }
    }

    pub fn load(&mut self, id: SoundId) -> Result<Arc<Clip>, Fault> {
        let file = find(self.files, &self.files.sounds, id.0)?;
        let decode = || self.cache.clips.load(&file, &mut self.room);
        self.by_file.entry(file.name()).or_insert_with(decode).clone()
    }
}

fn find(files: &RouteFiles, list: &List, number: i64) -> Result<File, Fault> {
    found(files.find(&list.get(number).ok_or(Fault::Unlisted)?.file))
}

fn found(lookup: Lookup) -> Result<File, Fault> {
    match lookup {
        Lookup::Found(file, _) => Ok(file),
        Lookup::Missing => Err(Fault::Missing),
        Lookup::Outside => Err(Fault::Outside),
    }
}
