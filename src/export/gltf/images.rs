//! The bitmaps as PNG files, with their names.

use std::io;

use rayon::prelude::*;

use crate::{
    assets::Textures,
    base::printable,
    raster::{Frame, TextureSlot},
    route::List,
};

pub(super) struct Png {
    /// After its texture number, so it is unique and safe in a file's name.
    pub name: String,
    /// After its bitmap, where it has one or stands in for one.
    pub material_name: String,
    pub bytes: Vec<u8>,
}

/// The sky counts as the picture after the last.
pub(super) fn sky_slot(textures: &Textures) -> TextureSlot {
    TextureSlot(textures.pictures.len() as u32)
}

pub(super) fn encode(
    textures: &Textures,
    list: &List,
    slots: &[TextureSlot],
) -> io::Result<Vec<Png>> {
    let numbers = textures.lowest_numbers();
    let names = |slot: TextureSlot| match numbers.get(slot.index()) {
        None => ("sky".to_owned(), None),
        Some(&id) if textures.is_placeholder(id) => (format!("placeholder-{}", id.0), None),
        Some(id) => {
            (format!("texture-{}", id.0), list.get(id.0).map(|entry| stem(&entry.file.shown)))
        }
    };
    let png = |&slot: &TextureSlot| {
        let picture = textures.pictures.get(slot.index()).unwrap_or(&textures.sky);
        let mut bytes = Vec::new();
        Frame::from_fn(picture.width, picture.height, |x, y| picture.rgba(x, y))
            .write_png(&mut bytes)?;
        let (name, bitmap) = names(slot);
        Ok(Png { material_name: bitmap.unwrap_or_else(|| name.clone()), name, bytes })
    };
    slots.par_iter().map(png).collect()
}

/// A listed name without its folders and its extension.
fn stem(listed: &str) -> String {
    let name = listed.rsplit(['/', '\\']).next().unwrap_or(listed);
    printable(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}
