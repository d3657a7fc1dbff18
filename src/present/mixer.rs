//! What the driver hears: the sound markers, the horn and the buzzer, mixed into one WAV file.

use std::{
    collections::BTreeMap,
    io::{self, Seek, Write},
    sync::Arc,
};

use super::audio::{RATE_HZ, buzzer, horn, pitch};
use crate::{
    assets::Clip,
    base::{interrupt, msg},
    replay::{HORN_S, LiveRun, Sound},
    syntax::SoundId,
    world::SoundCue,
};

/// Past this many at once the oldest gives way, so that mixing costs the same on any route.
const MOST_VOICES: usize = 32;

/// Leaves room for several sounds at full volume.
const MASTER_GAIN: f32 = 0.5;

pub(crate) type Clips = BTreeMap<SoundId, Arc<Clip>>;

struct Channel<'a> {
    clip: &'a Clip,
    cue: SoundCue,
    /// In the clip's samples.
    place: f64,
}

impl Channel<'_> {
    /// None when it has played out.
    fn next(&mut self, speed_kmh: f64) -> Option<f32> {
        let samples = &self.clip.samples;
        if self.cue.looped {
            self.place %= samples.len() as f64;
        }
        let index = self.place as usize;
        let first = *samples.get(index)?;
        let second = samples.get(index + 1).copied().unwrap_or(if self.cue.looped {
            samples[0]
        } else {
            first
        });
        let sample = first + (second - first) * self.place.fract() as f32;
        let pitch = if self.cue.pitch_by_speed { pitch(speed_kmh) } else { 1.0 };
        self.place += pitch * f64::from(self.clip.rate_hz) / f64::from(RATE_HZ);
        // A standing train's wheels are silent, and not one sample held for ever.
        Some(sample * self.cue.gain * (pitch * 20.0).min(1.0) as f32)
    }
}

struct Mixer<'a> {
    clips: &'a Clips,
    voices: Vec<Channel<'a>>,
    /// The number of the next sample, and of the one at which the horn stops.
    sample: u64,
    horn_until: u64,
}

impl Mixer<'_> {
    fn hear(&mut self, sound: Sound) {
        match sound {
            Sound::Horn => self.horn_until = self.sample + (HORN_S * f64::from(RATE_HZ)) as u64,
            Sound::StopLoops => self.voices.retain(|voice| !voice.cue.looped),
            Sound::Start(cue) => {
                // Starting a loop again changes its volume, and does not double it.
                self.voices
                    .retain(|voice| !(cue.looped && voice.cue.looped && voice.cue.id == cue.id));
                self.voices.extend(self.clips.get(&cue.id).map(|clip| Channel {
                    clip,
                    cue,
                    place: 0.0,
                }));
                self.voices.drain(..self.voices.len().saturating_sub(MOST_VOICES));
            }
        }
    }

    fn next(&mut self, speed_kmh: f64, buzzing: bool) -> i16 {
        let mut level = 0.0;
        self.voices
            .retain_mut(|voice| voice.next(speed_kmh).inspect(|sample| level += sample).is_some());
        if let Some(left @ 1..) = self.horn_until.checked_sub(self.sample) {
            level += horn(self.sample) * (left as f32 / 1500.0).min(1.0);
        }
        if buzzing {
            level += buzzer(self.sample);
        }
        self.sample += 1;
        (level * MASTER_GAIN * f32::from(i16::MAX)) as i16
    }
}

/// 16-bit mono. With a `speedup` the sounds come sooner, and keep their pitch.
pub(crate) fn write(
    out: impl Write + Seek,
    run: &LiveRun,
    clips: &Clips,
    speedup: f64,
) -> io::Result<()> {
    let sample_at = |time_s: f64| (time_s / speedup * f64::from(RATE_HZ)).round() as u64;
    let sample_count = sample_at(run.film_end_s());
    if sample_count > u64::from(u32::MAX / 2 - 64) {
        return Err(io::Error::from(msg!("wav-too-large")));
    }
    let as_io = |error| match error {
        hound::Error::IoError(cause) => cause,
        other => io::Error::other(other),
    };
    let mut wav = hound::WavWriter::new(out, crate::assets::mono_16(RATE_HZ)).map_err(as_io)?;
    let mut mixer = Mixer { clips, voices: Vec::new(), sample: 0, horn_until: 0 };
    run.play_back(|live| {
        interrupt::check().map_err(io::Error::other)?;
        let (speed_kmh, buzzer) = (live.speed_kmh(), live.is_buzzing());
        let sounds = live.take_sounds().into_iter().map(|(time_s, sound)| (time_s, Some(sound)));
        for (until_s, sound) in sounds.chain([(live.time_s(), None)]) {
            while mixer.sample < sample_at(until_s).min(sample_count) {
                wav.write_sample(mixer.next(speed_kmh, buzzer)).map_err(as_io)?;
            }
            sound.into_iter().for_each(|sound| mixer.hear(sound));
        }
        io::Result::Ok(())
    })?;
    wav.finalize().map_err(as_io)
}
