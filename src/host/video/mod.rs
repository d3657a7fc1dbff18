//! Where a video's frames go: a GIF, ffmpeg, a folder of PNG files, or a stream.

mod encoders;
mod ffmpeg;
mod gif;
mod yuv;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use encoders::{MP4, WEBM};
pub(super) use ffmpeg::kill_running_encoder;

use super::output::{Batch, PendingFile, create_folder};
use crate::{
    base::{Error, Result, msg},
    present::video::{Film, Sink},
    raster::{Filter, Frame},
    scene::{Size, View},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VideoKind {
    Gif,
    Mp4,
    WebM,
    PngFolder,
    Raw,
}

impl VideoKind {
    pub fn of(path: &Path) -> Result<Self> {
        let extension =
            path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        match extension.as_deref() {
            _ if path == Path::new("-") => Ok(Self::Raw),
            Some("gif") if !names_folder => Ok(Self::Gif),
            Some("mp4") if !names_folder => Ok(Self::Mp4),
            Some("webm") if !names_folder => Ok(Self::WebM),
            Some(_) if !names_folder && !path.is_dir() => {
                Err(Error::usage(msg!("unknown-video", path)))
            }
            _ => Ok(Self::PngFolder),
        }
    }

    pub fn default_size(self) -> Size {
        if self == Self::Gif { Size { width: 384, height: 216 } } else { View::default().size }
    }

    /// An encoder spends most of its bytes on shimmer.
    pub fn default_filter(self) -> Filter {
        if matches!(self, Self::Mp4 | Self::WebM) { Filter::Mipmap } else { Filter::Nearest }
    }

    pub fn has_sound(self) -> bool {
        matches!(self, Self::Mp4 | Self::WebM)
    }

    /// Checks that the video can be written, so that a long run does not fail at the end.
    pub fn check(self, path: &Path, fps: u32) -> Result<()> {
        match self {
            Self::Gif if fps > gif::MOST_FPS => {
                Err(Error::usage(msg!("gif-too-fast", most = gif::MOST_FPS)))
            }
            Self::Gif => PendingFile::create(path).map(drop),
            Self::Mp4 => PendingFile::create(path).and_then(|_| ffmpeg::check(&MP4)),
            Self::WebM => PendingFile::create(path).and_then(|_| ffmpeg::check(&WEBM)),
            Self::PngFolder => create_folder(path),
            Self::Raw => Ok(()),
        }
    }

    /// `sound` is a WAV file for the kinds that carry it, and `stream` takes raw frames.
    pub fn open<'a>(
        self,
        path: &Path,
        film: &Film,
        sound: Option<&Path>,
        stream: impl Write + Send + 'a,
    ) -> Result<Box<dyn Sink + 'a>> {
        Ok(match self {
            Self::Gif => Box::new(gif::Gif::new(path, film)?),
            Self::Mp4 => Box::new(ffmpeg::Ffmpeg::start(&MP4, path, film, sound)?),
            Self::WebM => Box::new(ffmpeg::Ffmpeg::start(&WEBM, path, film, sound)?),
            Self::PngFolder => {
                Box::new(PngFolder { folder: path.to_owned(), written: 0, batch: Batch::default() })
            }
            Self::Raw => Box::new(Raw(stream)),
        })
    }
}

/// The frames replace an earlier film's only when all are written.
struct PngFolder {
    batch: Batch<'static>,
    folder: PathBuf,
    written: u64,
}

impl PngFolder {
    fn path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("frame-{number:06}.png"))
    }
}

impl Sink for PngFolder {
    fn write(&mut self, frame: &Frame) -> Result<()> {
        let file = PendingFile::create_companion(&self.path(self.written))?;
        self.batch.add(file.fill(|out| frame.write_png(out))?)?;
        self.written += 1;
        Ok(())
    }

    /// Also removes frames left over from a longer video, which would play as part of this one.
    fn finish(mut self: Box<Self>) -> Result<()> {
        let later = (self.written..).map(|number| self.path(number));
        let stale: Vec<PathBuf> = later.take_while(|path| path.is_file()).collect();
        stale.into_iter().for_each(|path| self.batch.remove(path));
        self.batch.commit()
    }
}

struct Raw<W>(W);

impl<W: Write + Send> Sink for Raw<W> {
    fn write(&mut self, frame: &Frame) -> Result<()> {
        self.0
            .write_all(frame.rgba())
            .map_err(|cause| Error::io(msg!("cannot-write-frames"), cause))
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.0.flush().map_err(|cause| Error::io(msg!("cannot-write-frames"), cause))
    }
}
