//! GIF output. One global palette prevents colour flicker, and pixels unchanged from the previous
//! frame are written as transparent.

use std::{borrow::Cow, io, path::Path};

use super::{Film, Sink, VideoKind};
use crate::{
    assets::import::palette::{Palette, best_colours},
    base::{Error, Result},
    host::output::PendingFile,
    raster::Frame,
};

/// Browsers slow down frames of less than two hundredths of a second.
pub(super) const MOST_FPS: u32 = 50;
const UNCHANGED: u8 = 255;
/// The colours of signal lamps and instruments. They cover too few pixels to survive quantization.
const RESERVED: [[u8; 3]; 7] = [
    [0; 3],
    [255; 3],
    [255, 30, 30],
    [30, 255, 120],
    [255, 170, 20],
    [255, 214, 64],
    [34, 184, 92],
];

pub(super) struct Gif {
    name: String,
    encoder: gif::Encoder<PendingFile>,
    palette: Palette,
    /// The nearest index for each colour of six bits a channel, found when first needed.
    nearest: Vec<u8>,
    shown: Vec<u8>,
    changes: Vec<u8>,
    fps: u64,
    written: u64,
}

fn failure(name: &str, error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(cause) => Error::writing(name, cause),
        other => Error::writing(name, io::Error::other(other)),
    }
}

impl Gif {
    pub fn new(path: &Path, film: &Film) -> Result<Self> {
        let pixels: Vec<u8> = film
            .samples(VideoKind::Gif.default_size())?
            .iter()
            .flat_map(Frame::rgba)
            .copied()
            .collect();
        let learned = best_colours(pixels.as_chunks().0, usize::from(UNCHANGED) - RESERVED.len());
        let palette = [&learned[..], &RESERVED].concat();
        let name = path.display().to_string();
        let (width, height) = (film.view.size.width as u16, film.view.size.height as u16);
        let encoder =
            gif::Encoder::new(PendingFile::create(path)?, width, height, palette.as_flattened());
        let encoder = encoder
            .and_then(|mut encoder| encoder.set_repeat(gif::Repeat::Infinite).map(|()| encoder));
        Ok(Self {
            encoder: encoder.map_err(|error| failure(&name, error))?,
            name,
            palette: Palette::new((0..UNCHANGED).zip(palette)),
            nearest: vec![UNCHANGED; 1 << 18],
            shown: vec![UNCHANGED; usize::from(width) * usize::from(height)],
            changes: Vec::new(),
            fps: film.fps.into(),
            written: 0,
        })
    }
}

impl Sink for Gif {
    fn write(&mut self, frame: &Frame) -> Result<()> {
        self.changes.clear();
        for (&[r, g, b, _], shown) in frame.rgba().as_chunks().0.iter().zip(&mut self.shown) {
            let index = &mut self.nearest
                [usize::from(r >> 2) << 12 | usize::from(g >> 2) << 6 | usize::from(b >> 2)];
            if *index == UNCHANGED {
                *index = self.palette.nearest([r, g, b]).unwrap_or(0);
            }
            self.changes.push(if std::mem::replace(shown, *index) == *index {
                UNCHANGED
            } else {
                *index
            });
        }
        // Round the cumulative time, so that 30 frames at 30 fps last 1 s instead of 0.9 s.
        let hundredths = |frames: u64| (frames * 100 + self.fps / 2) / self.fps;
        let picture = gif::Frame {
            width: frame.width() as u16,
            height: frame.height() as u16,
            delay: (hundredths(self.written + 1) - hundredths(self.written)) as u16,
            transparent: Some(UNCHANGED),
            dispose: gif::DisposalMethod::Keep,
            buffer: Cow::Borrowed(&self.changes),
            ..gif::Frame::default()
        };
        self.written += 1;
        self.encoder.write_frame(&picture).map_err(|error| failure(&self.name, error))
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.encoder.into_inner().map_err(|error| failure(&self.name, error))?.finish()
    }
}
