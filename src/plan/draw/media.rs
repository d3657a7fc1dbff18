//! The route's bitmaps and sounds: the built-in ones, the plan's own, and their two lists.

use std::{
    borrow::Cow,
    cell::OnceCell,
    collections::{BTreeMap, HashMap, HashSet},
    path::PathBuf,
};

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::art::{self, Art, FIRST_UNNUMBERED};
use crate::{
    assets::{
        SIGNAL_TEXTURES, bitmap,
        import::{Conversions, Picture},
    },
    base::{Result, Span, msg, quoted},
    files::{Folder, Lookup, dos_stem},
    plan::{
        Built,
        model::{Kind, LinePlan, NamedFile, Thing, Word},
    },
    raster::Texture,
    route::{FileSpan, ListKind, TextFile},
    syntax::{SoundId, TextureId, entry_line},
};

/// Numbers from here on are never given to a built-in sound.
const FIRST_OWN_SOUND: i64 = 10;

struct Item {
    file: String,
    bytes: Cow<'static, [u8]>,
    /// What in the plan it was made from.
    origin: Span,
    texture: OnceCell<Option<Texture>>,
}

impl Item {
    fn new(file: &str, bytes: impl Into<Cow<'static, [u8]>>, origin: Span) -> Self {
        Self { file: file.into(), bytes: bytes.into(), origin, texture: OnceCell::new() }
    }
}

/// Keeps apart things of one name, such as a station that is called after a speed board's file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Made {
    NameBoard,
    SpeedBoard,
    Sound,
}

/// A picture from `[textures]`.
#[derive(Clone, Copy)]
pub(crate) struct OwnPicture {
    pub lit: TextureId,
    pub shaded: TextureId,
    pub size: UVec2,
    /// Its width over its height, before it was resized.
    pub proportion: f64,
}

pub(crate) struct Media<'a> {
    plan: &'a LinePlan,
    folder: Option<&'a Folder>,
    /// By [`ListKind`] and number. Only those that a record uses are written.
    items: [BTreeMap<i64, Item>; 2],
    own_pictures: HashMap<&'a str, OwnPicture>,
    /// What has been made already, by a key of the caller's.
    made: HashMap<(Made, String), i64>,
    /// By [`ListKind`]: no lower number is free.
    next_free: [i64; 2],
    file_names: HashSet<String>,
    inputs: Vec<PathBuf>,
    /// By [`ListKind`]: what records use, with the number that it is written under.
    used: [FxHashMap<i64, i64>; 2],
    /// Whether the plan names any file.
    pub has_read: bool,
}

impl<'a> Media<'a> {
    pub fn new(plan: &'a LinePlan, folder: Option<&'a Folder>, conversions: &Conversions) -> Self {
        let item = |file, bytes: &'static [u8]| Item::new(file, bytes, Span::default());
        let pictures = art::NUMBERED
            .iter()
            .chain(art::UNNUMBERED)
            .map(|art| (art.id.0, item(art.file, art.bytes)));
        let sounds = (0..).zip(art::SOUNDS.map(|(file, bytes)| item(file, bytes)));
        let items: [BTreeMap<_, _>; 2] = [pictures.collect(), sounds.collect()];
        let file_names =
            items.iter().flat_map(BTreeMap::values).map(|item| item.file.clone()).collect();
        let (own_pictures, made, inputs, used, has_read) = Default::default();
        let next_free = [SIGNAL_TEXTURES.end() + 1, FIRST_OWN_SOUND];
        let mut media = Self {
            plan,
            folder,
            items,
            own_pictures,
            made,
            next_free,
            file_names,
            inputs,
            used,
            has_read,
        };
        // Those with a number first, so that no other takes it.
        let (numbered, named): (Vec<_>, Vec<_>) =
            plan.textures.iter().partition(|it| number_of(it).is_some());
        plan.mistakes.each(numbered.into_iter().chain(named), |texture| {
            media.add_texture(texture, conversions)
        });
        plan.mistakes.each(&plan.sounds, |sound| {
            let unnumbered = || plan.error(sound.name.span, msg!("plan-sound-number"));
            let (number, bytes) =
                (number_of(sound).ok_or_else(unnumbered)?, media.read(&sound.file)?);
            Ok(media.insert(ListKind::Sounds, Some(number), &sound.file, bytes))
        });
        media
    }

    fn add_texture(&mut self, texture: &'a NamedFile, conversions: &Conversions) -> Result<()> {
        let (NamedFile { name, file }, number) = (texture, number_of(texture));
        let unreadable = |cause| msg!("unreadable-file", file = quoted(&file.text), cause);
        let is_wall = |thing: &Thing| matches!(&thing.kind, Kind::Building(it) if it.texture.as_ref().is_some_and(|it| it.text == name.text));
        let is_wall = self.plan.things().any(|(_, thing)| is_wall(thing));
        let mut replaceable =
            art::NUMBERED.iter().chain(art::UNNUMBERED.iter().filter(|_| !is_wall));
        let replaced = replaceable.find(|art| art.name == name.text || Some(art.id.0) == number);
        // With the old size in texels, it has the old size in the world.
        let picture = conversions
            .convert(self.read(file)?, replaced.map(|art| art.size()))
            .map_err(|cause| self.plan.error(file.span, unreadable(cause)))?;
        if let Some(art) = replaced {
            self.items[0].insert(art.id.0, Item::new(art.file, picture.lit.clone(), file.span));
            return Ok(());
        }
        let is_slip = |art: &&&Art| {
            number.is_none()
                && strsim::damerau_levenshtein(art.name, &name.text.to_lowercase()) <= 1
        };
        if let Some(art) = art::NUMBERED.iter().find(is_slip).filter(|_| !is_wall) {
            let error = self.plan.error(
                name.span,
                msg!("plan-unused-picture", picture = quoted(&name.text), meant = art.name),
            );
            return Err(error);
        }
        let (size, proportion) = (picture.size, picture.proportion);
        let [lit, shaded] =
            [(number, &picture.lit), (None, &picture.shaded)].map(|(number, bmp)| {
                TextureId(self.insert(ListKind::Textures, number, file, bmp.clone()))
            });
        self.own_pictures.insert(&name.text, OwnPicture { lit, shaded, size, proportion });
        Ok(())
    }

    /// A file that the plan names.
    pub fn read(&mut self, file: &Word) -> Result<Vec<u8>> {
        self.read_named(file).map(|(_, bytes)| bytes)
    }

    /// The same, with its name as messages have it.
    pub fn read_named(&mut self, word: &Word) -> Result<(String, Vec<u8>)> {
        let (folders, file) =
            (self.folder.map_or(&[][..], std::slice::from_ref), quoted(&word.text));
        self.has_read = true;
        let mistake = match Folder::find_in(folders, &word.text.as_str().into()) {
            Lookup::Found(found, _) => {
                self.inputs.extend(found.path().map(PathBuf::from));
                match found.read() {
                    Ok(bytes) => return Ok((found.name(), bytes)),
                    Err(cause) => cause.diagnostic().message.clone(),
                }
            }
            Lookup::Missing => msg!("plan-missing-file", file),
            Lookup::Outside => msg!("plan-outside-file", file),
        };
        Err(self.plan.error(word.span, mistake))
    }

    pub fn own_picture(&self, name: &str) -> Option<OwnPicture> {
        self.own_pictures.get(name).copied()
    }

    /// A picture that `make` draws the first time that it is asked for by this name.
    pub fn picture(
        &mut self,
        kind: Made,
        name: &Word,
        make: impl FnOnce() -> Picture,
    ) -> TextureId {
        let key = (kind, name.text.clone());
        if !self.made.contains_key(&key) {
            let number = self.insert(ListKind::Textures, None, name, make().to_bmp(None));
            self.made.insert(key.clone(), number);
        }
        TextureId(self.made[&key])
    }

    pub fn sound(&mut self, file: &Word) -> Result<SoundId> {
        let key = (Made::Sound, file.text.clone());
        if !self.made.contains_key(&key) {
            let bytes = self.read(file)?;
            let number = self.insert(ListKind::Sounds, None, file, bytes);
            self.made.insert(key.clone(), number);
        }
        Ok(SoundId(self.made[&key]))
    }

    pub fn texture(&self, id: TextureId) -> Option<&Texture> {
        let item = self.items[ListKind::Textures as usize].get(&id.0)?;
        item.texture.get_or_init(|| bitmap::texture(item.bytes.to_vec())).as_ref()
    }

    pub fn has(&self, kind: ListKind, number: i64) -> bool {
        // One whose file is a mistake has been reported already.
        let named =
            if kind == ListKind::Textures { &self.plan.textures } else { &self.plan.sounds };
        (0..FIRST_UNNUMBERED).contains(&number)
            && (self.items[kind as usize].contains_key(&number)
                || named.iter().any(|file| number_of(file) == Some(number)))
    }

    fn insert(&mut self, kind: ListKind, number: Option<i64>, name: &Word, bytes: Vec<u8>) -> i64 {
        let number = number.unwrap_or_else(|| self.free_number(kind));
        let file = dos_stem(&name.text, number, |stem| {
            self.file_names.contains(&format!("{stem}{}", kind.extension()))
        }) + kind.extension();
        self.file_names.insert(file.clone());
        self.items[kind as usize].insert(number, Item::new(&file, bytes, name.span));
        number
    }

    fn free_number(&mut self, kind: ListKind) -> i64 {
        let named =
            if kind == ListKind::Textures { &self.plan.textures } else { &self.plan.sounds };
        let next = &mut self.next_free[kind as usize];
        while named.iter().any(|file| number_of(file) == Some(*next)) {
            *next += 1;
        }
        *next += 1;
        *next - 1
    }

    /// Notes that a record uses a picture or a sound, and gives the number to write.
    pub fn take_number(&mut self, kind: ListKind, number: i64) -> i64 {
        if let Some(&written) = self.used[kind as usize].get(&number) {
            return written;
        }
        let written = if number < FIRST_UNNUMBERED { number } else { self.free_number(kind) };
        *self.used[kind as usize].entry(number).or_insert(written)
    }

    /// Adds the lists and their files.
    pub fn write(self, built: &mut Built) {
        let lists =
            [(ListKind::Textures, TextFile::Textures), (ListKind::Sounds, TextFile::Sounds)];
        let mut files = Vec::new();
        for ((kind, text_file), items) in lists.into_iter().zip(self.items) {
            let (mut list, mut origins) = (Vec::new(), Vec::new());
            let used = &self.used[kind as usize];
            let items = items.into_iter().map(|(number, item)| {
                (*used.get(&number).unwrap_or(&number), (used.contains_key(&number), item))
            });
            for (number, (is_used, item)) in BTreeMap::from_iter(items) {
                let is_signal = kind == ListKind::Textures && SIGNAL_TEXTURES.contains(&number);
                let is_sky = number == art::SKY.id.0;
                if !is_sky && (is_signal || is_used) {
                    list.extend(
                        entry_line(number, item.file.as_bytes()).into_iter().chain(*b"\r\n"),
                    );
                    origins.push(FileSpan::in_plan(item.origin));
                } else if !is_sky {
                    continue;
                }
                files.push((item.file, item.bytes.into_owned()));
            }
            built.files.push((kind.usual_name().into(), list));
            built.sources.origins[text_file as usize] = origins;
        }
        built.files.extend(files);
        built.inputs = self.inputs;
    }
}

fn number_of(file: &NamedFile) -> Option<i64> {
    file.name.text.parse::<u16>().ok().map(i64::from)
}
