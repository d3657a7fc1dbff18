//! Adding a picture to a route's textures, or putting it in the place of one.

use std::collections::HashSet;

use glam::UVec2;

use super::{
    Survey, listed_number,
    splice::{end_of_text, line_end},
};
use crate::{
    assets::{
        SIGNAL_TEXTURES,
        bitmap::{self, MOST_SIDE},
        import::Original,
    },
    base::{Error, Result, Setting},
    files::{Lookup, name_key, plain_stem},
    route::ListKind,
    syntax::{TextureId, entry_line},
};

const STEM_CHARS: usize = 8;
/// DOS and Windows take these for devices, whatever their extension.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
const SIGNAL_SIZE: UVec2 = UVec2::new(32, 128);

/// A file's name for messages, and its content.
type NamedBytes = (String, Vec<u8>);

pub(crate) struct TextureOptions {
    pub picture: NamedBytes,
    pub number: Option<i64>,
    /// A BMP file whose palette the new one shares.
    pub palette: Option<NamedBytes>,
    pub size: Option<UVec2>,
}

pub(crate) struct NewTexture {
    pub number: i64,
    pub file_name: String,
    pub bitmap: Vec<u8>,
    pub size: UVec2,
    /// The new content of the texture list, with every other byte kept.
    pub list: Vec<u8>,
    /// The file that the number stood for.
    pub replaced: Option<String>,
    pub warning: Option<String>,
}

impl Survey<'_> {
    pub fn new_texture(&self, options: TextureOptions) -> Result<NewTexture> {
        let TextureOptions { picture: (name, bytes), number, palette, size } = options;
        let unreadable =
            |name: &str, cause| Error::usage(format!("{name} cannot be read: {cause}"));
        let picture = Original::decode(bytes).map_err(|cause| unreadable(&name, cause))?;
        let palette = palette
            .map(|(name, bytes)| bitmap::palette(&bytes).map_err(|cause| unreadable(&name, cause)))
            .transpose()?;
        if size.is_some_and(|size| {
            size.to_array().iter().any(|side| !side.is_power_of_two() || *side > MOST_SIDE)
        }) {
            return Err(Error::usage(format!(
                "a bitmap's sides must be powers of two, up to {MOST_SIDE}"
            )));
        }
        let list = &self.files.textures;
        let records = self.files.records().iter().cloned();
        let used: HashSet<i64> = records
            .filter_map(|mut record| {
                listed_number(&mut record).filter(|it| it.0 == ListKind::Textures).map(|it| *it.1)
            })
            .collect();
        if list.file.is_none() && !used.is_empty() {
            let message = format!(
                "{} uses textures but has no list, and a new one would hide the game's",
                self.files.source.name()
            );
            return Err(
                Error::usage(message).help("name the game's folder with " + Setting::Assets)
            );
        }
        let is_free = |number: &i64| {
            !used.contains(number)
                && list.get(*number).is_none()
                && !SIGNAL_TEXTURES.contains(number)
        };
        let number = number.or((0..).find(is_free)).unwrap_or_default();

        // A texel's size is in the records, so only a bitmap of the old size covers the same ground.
        let old_size = self
            .bitmap_size(TextureId(number))
            .or(SIGNAL_TEXTURES.contains(&number).then_some(SIGNAL_SIZE));
        let new_size = size.or(old_size).unwrap_or(picture.game_size());
        let warning = match old_size {
            _ if !used.contains(&number) => None,
            Some(old) if old != new_size => Some(format!(
                "texture {number} was {} × {}, so it changes its size in the world",
                old.x, old.y
            )),
            None if size.is_none() => Some(format!(
                "the old texture {number} was not found, so the new one may have another size in the world"
            )),
            _ => None,
        };

        let listed: HashSet<String> =
            list.entries().iter().map(|entry| name_key(&entry.file.shown)).collect();
        let is_taken = |stem: &str| {
            let name = format!("{stem}.bmp");
            stem == "obloczki"
                || listed.contains(&name)
                || !matches!(self.files.find(&name.as_str().into()), Lookup::Missing)
        };
        let file_name = dos_stem(&name, 2, is_taken) + ".bmp";
        Ok(NewTexture {
            list: self.list_with(number, &file_name)?,
            bitmap: picture.resized(new_size).to_bmp(palette.as_deref()),
            replaced: list.get(number).map(|entry| entry.file.shown.clone()),
            size: new_size,
            number,
            file_name,
            warning,
        })
    }

    fn list_with(&self, number: i64, file_name: &str) -> Result<Vec<u8>> {
        let (list, entry) = (&self.files.textures, entry_line(number, file_name.as_bytes()));
        let Some(source) = list.file.as_ref().map(|file| &file.source) else {
            return Ok([&entry[..], b"\r\n"].concat());
        };
        if source.is_damaged {
            return Err(Error::route(format!("{} is damaged UTF-16", source.name()))
                .help("save it again from an editor"));
        }
        let mut text = source.bytes().to_vec();
        if let Some(old) = list.get(number) {
            text.splice(old.file_span.range(), file_name.bytes());
        } else {
            let (end, line_end) = (end_of_text(&text), line_end(&text).as_bytes());
            let is_open = text[..end].last().is_some_and(|byte| !b"\r\n".contains(byte));
            text.splice(
                end..end,
                [if is_open { line_end } else { b"" }, &entry, line_end].concat(),
            );
        }
        Ok(source.saved_alike(text))
    }
}

/// A name that DOS can hold before the dot, made from a file's name or any other. Where that
/// `is_taken`, it ends in a number from `first_suffix` up.
pub(crate) fn dos_stem(name: &str, first_suffix: i64, is_taken: impl Fn(&str) -> bool) -> String {
    let letters = plain_stem(name);
    let stem: String = letters
        .chars()
        .filter(|c| c.is_ascii_alphanumeric() || *c == '_')
        .take(STEM_CHARS)
        .collect();
    let is_device = DEVICES.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    let numbered = (first_suffix..).map(|number| {
        let suffix = format!("_{number}");
        format!("{}{suffix}", &stem[..stem.len().min(STEM_CHARS.saturating_sub(suffix.len()))])
    });
    let plain = Some(stem.clone()).filter(|stem| !stem.is_empty() && !is_device);
    plain.into_iter().chain(numbered).find(|stem| !is_taken(stem)).unwrap_or_default()
}
