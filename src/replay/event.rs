//! The result of a run, as users get it.

use std::{fmt, sync::Arc};

use serde::Serialize;

use crate::base::msg;
use crate::{
    base::{Language, Message, Voice},
    world::SoundCue,
};

/// A judged run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// Simulated seconds from start to end.
    pub time_s: f64,
    /// How far the train moved.
    pub distance_m: f64,
    /// The sum over `penalties`.
    pub penalty_points: f64,
    /// In the order in which they began.
    pub penalties: Vec<Penalty>,
    /// In order of time.
    pub events: Vec<Event>,
}

impl Run {
    /// The same run, with the `text` of its events in another language.
    pub fn in_language(mut self, language: Language) -> Self {
        let voice = Voice { language, ..Voice::default() };
        self.events.iter_mut().for_each(|event| event.text = voice.say(&*event.message));
        self
    }

    /// Whether it finished with no penalty.
    pub fn is_clean(&self) -> bool {
        self.outcome == Outcome::Finished && self.penalties.is_empty()
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// The train reached the end, or came to rest at the last stop.
    Finished,
    /// It passed a red semaphore.
    SignalPassed,
    /// It stood too long.
    Stalled,
    /// The run took longer than `timeout_s`.
    Timeout,
    /// The driver program crashed, hung or could not be started.
    DriverFailed,
    /// The driver chose to end it.
    Ended,
}

/// One offence. One that lasts, such as speeding, is a single entry.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Penalty {
    /// What the driver did wrong.
    pub kind: PenaltyKind,
    /// What it cost.
    pub points: f64,
    /// When it began.
    pub time_s: f64,
    /// Where it began.
    pub at_m: f64,
    /// The line of the record that the driver did not obey, if there is one.
    pub line: Option<u32>,
    /// For a route that was built from a plan, the plan or the part that has that line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line in the route file.
    #[serde(skip)]
    pub(crate) record_line: Option<u32>,
    /// The station of a missed stop, if the route names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub station: Option<String>,
}

/// The offences that a driver can commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PenaltyKind {
    /// Faster than the limit.
    Overspeed,
    /// Past a red semaphore.
    SignalPassed,
    /// No horn in a horn section.
    MissedHorn,
    /// No stop in a stop zone.
    MissedStop,
    /// Power on in a no-current section.
    PowerInNeutral,
    /// An SHP alarm was not acknowledged in time.
    ShpTimeout,
    /// A vigilance alarm was not acknowledged in time.
    VigilanceTimeout,
    /// Power on with the brake handle applied.
    PowerAgainstBrake,
}

/// Something that happened, at its exact time and place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Event {
    /// What kind of thing it was.
    pub kind: EventKind,
    /// Simulated seconds from the start.
    pub time_s: f64,
    /// Metres along the route.
    pub at_m: f64,
    /// The train's speed then.
    pub speed_kmh: f64,
    /// The record that caused it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// For a route that was built from a plan, the plan or the part that has that line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line in the route file.
    #[serde(skip)]
    pub(crate) record_line: Option<u32>,
    /// What a semaphore showed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aspect: Option<&'static str>,
    /// The limit that it set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit_kmh: Option<f64>,
    /// The station whose stop zone it happened in, if the route names it. Only starts, ends, stops,
    /// departures, the zone's own markers and a missed stop have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub station: Option<String>,
    /// In words for people, which may change between releases.
    pub text: String,
    /// Shared, since every checkpoint of a run copies its events.
    #[serde(skip)]
    pub(crate) message: Arc<Message>,
    #[serde(skip)]
    pub(crate) sound: Option<SoundCue>,
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EventKind {
    /// The run begins.
    Start,
    /// The train begins to move.
    Depart,
    /// The train comes to rest.
    Stop,
    /// A speed marker is passed.
    SpeedLimit,
    /// A semaphore is passed.
    Signal,
    /// A held semaphore clears, or a dispatcher sets one.
    SignalChanged,
    /// A stop zone begins.
    StopZoneStart,
    /// A stop zone ends.
    StopZoneEnd,
    /// A horn section begins.
    HornStart,
    /// A horn section ends.
    HornEnd,
    /// A no-current section begins.
    NeutralStart,
    /// A no-current section ends.
    NeutralEnd,
    /// The driver sounds the horn.
    Horn,
    /// An SHP magnet lights its lamp.
    Shp,
    /// The vigilance lamp lights.
    Vigilance,
    /// An alarm's buzzer starts.
    Buzzer,
    /// An alarm or a dispatcher applies the emergency brake.
    EmergencyBrake,
    /// The driver acknowledges an alarm.
    Acknowledge,
    /// A sound marker starts a sound.
    Sound,
    /// A sound marker stops the looped sounds.
    SoundStop,
    /// A penalty begins.
    Penalty,
    /// A driver program or a dispatcher has something to say.
    Message,
    /// The run ends.
    End,
}

/// Points for people: to a tenth, but never rounded down to nothing.
pub(crate) fn shown_points(points: f64) -> f64 {
    if points > 0.0 { crate::base::round_to(points, 1).max(0.1) } else { 0.0 }
}

impl Penalty {
    /// Its kind for people, with the station if it has one.
    pub(crate) fn label(&self) -> Message {
        match &self.station {
            Some(station) => msg!("at-station", what = self.kind.message(), station),
            None => self.kind.message(),
        }
    }
}

impl PenaltyKind {
    pub(crate) fn message(self) -> Message {
        Message::member("penalty", self)
    }
}

impl Outcome {
    pub(crate) fn message(self) -> Message {
        Message::member("outcome", self)
    }
}

impl EventKind {
    /// Whether a log should let it fade into the background.
    pub(crate) fn is_routine(self) -> bool {
        matches!(self, Self::Sound | Self::SoundStop | Self::Vigilance | Self::Acknowledge)
    }
}

/// Shown by the name that JSON has.
macro_rules! display_as_json {
    ($($kind:ty),*) => {$(
        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}

display_as_json!(Outcome, PenaltyKind, EventKind);
