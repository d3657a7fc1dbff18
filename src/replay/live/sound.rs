//! The sounds that a run asks for.

use super::LiveRun;
use crate::{
    replay::{AlarmState, EventKind},
    world::SoundCue,
};

/// A change in what the driver hears.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sound {
    /// One of the route's sounds starts.
    Start(SoundCue),
    /// The looped sounds stop.
    StopLoops,
    /// The horn sounds for a second.
    Horn,
}

impl LiveRun {
    /// What has begun or ended since the last call, each with its time in the run.
    pub fn take_sounds(&mut self) -> Vec<(f64, Sound)> {
        let first = std::mem::replace(&mut self.events_heard, self.judge.events.len());
        self.sounds_from(first).collect()
    }

    /// Whether an alarm's buzzer is sounding.
    pub fn is_buzzing(&self) -> bool {
        self.alarm() >= Some(AlarmState::Buzzer)
    }

    /// The looped sounds that are playing, for a listener who joins in mid-run.
    pub fn looping_sounds(&self) -> Vec<SoundCue> {
        let mut playing: Vec<SoundCue> = Vec::new();
        for (_, sound) in self.sounds_from(0) {
            match sound {
                Sound::Start(cue) if cue.looped => {
                    playing.retain(|other| other.id != cue.id);
                    playing.push(cue);
                }
                Sound::StopLoops => playing.clear(),
                _ => {}
            }
        }
        playing
    }

    fn sounds_from(&self, first_event: usize) -> impl Iterator<Item = (f64, Sound)> {
        self.judge.events[first_event..].iter().filter_map(|event| {
            let sound = match event.kind {
                EventKind::Horn => Sound::Horn,
                EventKind::SoundStop => Sound::StopLoops,
                _ => Sound::Start(event.sound?),
            };
            Some((event.time_s, sound))
        })
    }
}
