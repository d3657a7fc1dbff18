//! PCX files, as DOS paint programs saved them. They have no clear pixels.

use std::io;

use glam::UVec2;
use pcx::Reader;

use super::pixels::{Channels, Metadata, Pixels, buffer};
use crate::base::{Message, msg};

/// By the maker's mark, the version and the compression.
pub(super) fn is_pcx(file: &[u8]) -> bool {
    matches!(file, [10, 0..=5, 0 | 1, ..])
}

pub(super) fn read(file: &[u8]) -> Result<Pixels, Message> {
    let reader = Reader::new(file).map_err(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => msg!("picture-damaged"),
        _ => msg!("pcx-damaged"),
    })?;
    let size = UVec2::new(reader.width().into(), reader.height().into());
    let mut bytes = buffer(size, 3)?;
    read_rows(reader, &mut bytes).map_err(|_| msg!("picture-damaged"))?;
    Ok(Pixels { size, channels: Channels::Rgb, bytes, metadata: Metadata::default() })
}

/// Row by row, since the reader's call for a whole picture accepts one that is cut short.
fn read_rows(mut reader: Reader<&[u8]>, bytes: &mut [u8]) -> io::Result<()> {
    let width = usize::from(reader.width());
    if !reader.is_paletted() {
        return bytes.chunks_mut(3 * width).try_for_each(|row| reader.next_row_rgb(row));
    }
    let (mut indices, mut palette) = (vec![0; bytes.len() / 3], [[0; 3]; 256]);
    indices.chunks_mut(width).try_for_each(|row| reader.next_row_paletted(row))?;
    reader.read_palette(palette.as_flattened_mut())?;
    for (pixel, index) in bytes.as_chunks_mut().0.iter_mut().zip(indices) {
        *pixel = palette[usize::from(index)];
    }
    Ok(())
}
