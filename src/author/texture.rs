//! Adding a picture to a route's textures, or putting it in the place of one.

use glam::UVec2;

use super::{Additions, Survey, lists::ListEdit};
use crate::{
    assets::{
        SIGNAL_TEXTURES,
        bitmap::{self, MOST_SIDE},
        import::Original,
    },
    base::{Error, Message, Result, msg},
    route::ListKind,
    syntax::TextureId,
};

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
    pub size: UVec2,
    pub additions: Additions,
    /// The file that the number stood for.
    pub replaced: Option<String>,
    pub warning: Option<Message>,
}

impl Survey<'_> {
    pub fn new_texture(&self, options: TextureOptions) -> Result<NewTexture> {
        let TextureOptions { picture: (name, bytes), number, palette, size } = options;
        let unreadable =
            |name: &str, cause| Error::usage(msg!("unreadable-file", file = name, cause));
        let picture = Original::decode(bytes).map_err(|cause| unreadable(&name, cause))?;
        let palette = palette
            .map(|(name, bytes)| bitmap::palette(&bytes).map_err(|cause| unreadable(&name, cause)))
            .transpose()?;
        if size.is_some_and(|size| {
            size.to_array().iter().any(|side| !side.is_power_of_two() || *side > MOST_SIDE)
        }) {
            return Err(Error::usage(msg!("bitmap-sides", most = MOST_SIDE)));
        }
        let mut edit = ListEdit::new(self, ListKind::Textures);
        let number = number.unwrap_or_else(|| edit.free_number());

        // A texel's size is in the records, so only a bitmap of the old size covers the same ground.
        let old_size = self
            .bitmap_size(TextureId(number))
            .or(SIGNAL_TEXTURES.contains(&number).then_some(SIGNAL_SIZE));
        let new_size = size.or(old_size).unwrap_or(picture.game_size());
        let warning = match old_size {
            _ if !edit.used.contains(&number) => None,
            Some(old) if old != new_size => {
                Some(msg!("texture-resized", number, x = old.x, y = old.y))
            }
            None if size.is_none() => Some(msg!("old-texture-missing", number)),
            _ => None,
        };

        let file_name = edit.free_name(&name);
        edit.set(number, file_name.as_bytes());
        let bitmap = picture.resized(new_size).to_bmp(palette.as_deref());
        Ok(NewTexture {
            additions: Additions {
                files: vec![(file_name.clone(), bitmap)],
                lists: Vec::from_iter(edit.text()?.map(|text| (ListKind::Textures, text))),
            },
            replaced: edit.list.get(number).map(|entry| entry.file.shown.clone()),
            size: new_size,
            number,
            file_name,
            warning,
        })
    }
}
