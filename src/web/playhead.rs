//! A run as it is being watched, and what the script is told of it.

use super::replies::{Cue, Penalty, Run, RunEvent, Verdict};

use crate::{
    EventKind, LiveRun, Moment, Sound, SoundCue,
    api::{Cab, Ride, audio, shown_points},
    base::Voice,
};

#[derive(Clone)]
pub(super) struct Playhead {
    pub live: LiveRun,
    /// The time that is shown, which lies within the run's last step.
    pub time_s: f64,
}

impl Playhead {
    pub fn new(mut live: LiveRun, time_s: f64) -> Self {
        // What sounded before this moment is not heard now.
        live.take_sounds();
        Self { time_s: time_s.clamp(0.0, live.time_s()), live }
    }

    pub fn moment(&self) -> Moment<'_> {
        self.live.moment_at(self.time_s)
    }

    /// Follows a ride, or with none the handles as they stand.
    pub fn advance(&mut self, elapsed_s: f64, ride: Option<&mut Ride>) {
        let Self { live, time_s } = self;
        *time_s += elapsed_s;
        if let Some(ride) = ride {
            ride.play_to(live, *time_s);
        } else {
            while live.outcome().is_none() && live.time_s() < *time_s {
                // A person may stand for as long as they like, as a run file's timed line may.
                live.advance(true);
            }
        }
        if live.outcome().is_some() {
            *time_s = live.time_s();
        }
    }

    pub fn state(&mut self, voice: Voice) -> Run {
        let Self { live, time_s } = self;
        let (pitch, sounds) = (audio::pitch(live.speed_kmh()), live.take_sounds());
        let cue = |cue: SoundCue| Cue {
            number: cue.number(),
            gain: cue.gain.into(),
            pitch: if cue.pitch_by_speed { pitch } else { 1.0 },
        };
        let started = sounds.iter().filter_map(|(_, sound)| match *sound {
            Sound::Start(started) if !started.looped => Some(cue(started)),
            _ => None,
        });
        Run {
            time_s: *time_s,
            is_over: live.outcome().is_some(),
            event_count: live.events().len(),
            penalty_count: live.penalties().len(),
            last_penalty: live.penalties().last().map(|it| penalty(it, voice)),
            running_penalties: live.running_penalties().map(|it| penalty(it, voice)).collect(),
            cab: Cab::of(live, voice),
            started: started.collect(),
            has_horn: sounds.iter().any(|(_, sound)| *sound == Sound::Horn),
            loops: live.looping_sounds().into_iter().map(cue).collect(),
            is_buzzing: live.is_buzzing(),
        }
    }

    pub fn verdict(&self, voice: Voice) -> Verdict {
        let run = self.live.verdict();
        Verdict {
            outcome: voice.say(&run.outcome.message().part("title")),
            time_s: run.time_s,
            distance_m: run.distance_m,
            points: shown_points(run.penalty_points),
            penalties: run.penalties.iter().map(|it| penalty(it, voice)).collect(),
            run_file: self.live.to_run_file(),
        }
    }
}

fn penalty(penalty: &crate::Penalty, voice: Voice) -> Penalty {
    Penalty {
        title: voice.say(&penalty.kind.message().part("title")),
        points: shown_points(penalty.points),
        at_m: penalty.at_m,
    }
}

pub(super) fn events(live: &LiveRun, first: usize, voice: Voice) -> Vec<RunEvent> {
    let events = live.events().iter().skip(first).map(|event| {
        let weight = match event.kind {
            EventKind::Penalty => "penalty",
            kind if kind.is_routine() => "routine",
            _ => "plain",
        };
        RunEvent {
            time_s: event.time_s,
            at_m: event.at_m,
            text: voice.say(&*event.message),
            weight,
        }
    });
    events.collect()
}
