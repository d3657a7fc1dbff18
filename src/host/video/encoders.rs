//! The encoders that ffmpeg needs for each container. Its builds differ: those without GPL or
//! patented code have no libx264.

use crate::base::{Error, ErrorKind, Result, msg, one_of};

pub(super) struct Container {
    name: &'static str,
    extension: &'static str,
    pub video_encoder: &'static str,
    pub audio_encoder: &'static str,
    /// ffmpeg's other output options.
    pub options: &'static str,
}

pub(super) const MP4: Container = Container {
    name: "MP4",
    extension: "mp4",
    video_encoder: "libx264",
    audio_encoder: "aac",
    // A coarser search for motion saves a quarter of the time, and costs a twentieth in bytes.
    options: "-preset veryfast -subq 1 -crf 24.5 -movflags +faststart -f mp4",
};

pub(super) const WEBM: Container = Container {
    name: "WebM",
    extension: "webm",
    video_encoder: "libvpx-vp9",
    audio_encoder: "libopus",
    options: "-deadline realtime -cpu-used 8 -crf 34 -b:v 0 -f webm",
};

impl Container {
    /// `listing` is the output of `ffmpeg -encoders`: flags, a name and a description on each line.
    fn missing_encoders(&self, listing: &str) -> Vec<&'static str> {
        let is_listed =
            |name| listing.lines().any(|line| line.split_whitespace().nth(1) == Some(name));
        [self.video_encoder, self.audio_encoder]
            .into_iter()
            .filter(|&name| !is_listed(name))
            .collect()
    }

    /// Names the missing encoders, and suggests only what this ffmpeg can write.
    pub fn require_encoders(&self, listing: &str) -> Result<()> {
        let missing = self.missing_encoders(listing);
        if missing.is_empty() {
            return Ok(());
        }
        let other =
            [MP4, WEBM].into_iter().find(|other| other.missing_encoders(listing).is_empty());
        let other =
            other.map(|Container { name, extension, .. }| msg!("other-encoder", extension, name));
        let message = msg!("no-encoder", missing = one_of(missing), name = self.name);
        Err(Error::new(ErrorKind::Io, message).help(other))
    }
}
