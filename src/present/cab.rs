//! What the cab's instruments show at one moment of a run.

use std::fmt;

use serde::Serialize;

use super::{lamp_rgb, lower_lamp_rgb, svg};
use crate::{
    base::{Message, Voice, fixed, say},
    replay::{AlarmState, LiveRun, shown_points},
    syntax::SectionKind,
    train::{Brake, Power},
    world::Aspect,
};

/// A lower limit is announced from this far, which is enough for a goods train to brake.
const LIMIT_WARNING_M: f64 = 1200.0;
/// A horn or no-current section is announced from this far.
const SECTION_WARNING_M: f64 = 800.0;
/// Power is to come off this long before a no-current section.
const POWER_OFF_WARNING_S: f64 = 10.0;
/// A station is named from this far before its stop zone.
const STATION_NOTICE_M: f64 = 1000.0;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Cab {
    pub time_s: f64,
    pub at_m: f64,
    pub speed_kmh: f64,
    pub limit_kmh: f64,
    /// The next lower limit's speed, and the distance to it.
    pub lower_limit: Option<(f64, f64)>,
    pub pipe_bar: f64,
    pub cylinder_bar: f64,
    pub power: u8,
    pub brake: u8,
    pub independent: u8,
    /// The SHP's and the vigilance device's.
    pub lamps: [bool; 2],
    pub signal: Option<SignalAhead>,
    /// To the start of the next stop zone; 0 inside one.
    pub stop_m: Option<f64>,
    /// To the end of the stop zone that the train is in, until it has stood there.
    pub stop_within_m: Option<f64>,
    /// To the next no-current section; in one, 0.
    pub no_current_m: Option<f64>,
    /// To the next horn section.
    pub horn_m: Option<f64>,
    /// The station that the train is in or near, and the distance to its stop zone until then.
    pub station: Option<(String, Option<f64>)>,
    pub notice: Option<Notice>,
    pub notice_text: Option<String>,
    pub penalty_points: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SignalAhead {
    #[serde(skip)]
    pub aspect: Aspect,
    pub name: String,
    pub meaning: String,
    /// CSS colours, from the top.
    pub lamps: Vec<String>,
    pub distance_m: f64,
}

/// What most needs the driver's attention.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Notice {
    Emergency,
    Buzzer,
    Lamp,
    /// The train stands where there is no current.
    Stranded,
    NoCurrent,
    Horn,
    StopZone,
    NoAir,
    /// Power is on, and a no-current section is near.
    PowerOff,
    Brake,
    /// The train stands short of a stop zone.
    PullUp,
    /// Standing here will clear the semaphore.
    WaitForSignal,
}

impl Notice {
    pub fn message(self) -> Message {
        Message::member("notice", self)
    }

    fn of(live: &LiveRun) -> Option<Self> {
        let stands = live.speed_mps() == 0.0;
        let is_gap_near = || {
            let reach_m = POWER_OFF_WARNING_S * live.speed_mps();
            live.section_ahead_m(SectionKind::NoCurrent, reach_m).is_some()
        };
        Some(match live.alarm() {
            Some(AlarmState::Braking) => Self::Emergency,
            Some(AlarmState::Buzzer) => Self::Buzzer,
            Some(AlarmState::Lamp) => Self::Lamp,
            None if live.is_stranded() => Self::Stranded,
            None if live.is_in(SectionKind::NoCurrent) => Self::NoCurrent,
            None if live.section_action_pending(SectionKind::Horn) => Self::Horn,
            None if live.section_action_pending(SectionKind::StopZone) => Self::StopZone,
            None if live.dynamics().waits_for_air() => Self::NoAir,
            None if live.power() != Power::OFF && is_gap_near() => Self::PowerOff,
            None if live.brake() == Brake::RELEASE && live.is_braking_due(LIMIT_WARNING_M) => {
                Self::Brake
            }
            None if stands && live.short_of_stop_m().is_some() => Self::PullUp,
            None if stands && live.stand_would_clear_signal() => Self::WaitForSignal,
            None => return None,
        })
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Cab {
    pub fn of(live: &LiveRun, voice: Voice) -> Self {
        let station = live.station().map(|name| (name.into(), None)).or_else(|| {
            let (name, distance_m) = live.station_ahead(STATION_NOTICE_M)?;
            Some((name.into(), Some(distance_m)))
        });
        let notice = Notice::of(live);
        let notice_text = notice.map(|notice| match (notice, live.station()) {
            (Notice::StopZone, Some(name)) => say!(voice, "named", what = notice.message(), name),
            (Notice::PullUp, _) => {
                let metres = fixed(live.short_of_stop_m().unwrap_or_default().ceil(), 0);
                say!(voice, "in-metres", what = notice.message(), metres)
            }
            _ => voice.say(&notice.message()),
        });
        let (at, sections) = (live.position(), &live.world.sections);
        let stop = sections.of_kind(SectionKind::StopZone).find(|zone| zone.end_at() > at);
        Self {
            time_s: live.time_s(),
            at_m: live.at_m(),
            speed_kmh: live.speed_kmh(),
            limit_kmh: live.limit_kmh(),
            lower_limit: live.lower_limit_ahead(LIMIT_WARNING_M),
            pipe_bar: live.pipe_bar(),
            cylinder_bar: live.cylinder_bar(),
            power: live.power().step(),
            brake: live.brake().step(),
            independent: live.independent().step(),
            lamps: live.alarm_lamps(),
            signal: live.signal_ahead().map(|(signal, aspect)| SignalAhead {
                aspect,
                name: voice.say(&aspect.title()),
                meaning: voice.say(&aspect.sense()),
                lamps: [lamp_rgb(aspect)]
                    .into_iter()
                    .chain(lower_lamp_rgb(aspect))
                    .map(svg::hex)
                    .collect(),
                distance_m: signal.at.since(at).metres(),
            }),
            stop_m: stop.map(|zone| zone.start.at.since(at).metres().max(0.0)),
            stop_within_m: stop
                .filter(|_| live.section_action_pending(SectionKind::StopZone))
                .and_then(|zone| Some(zone.end?.at.since(at).metres())),
            no_current_m: (live.is_in(SectionKind::NoCurrent).then_some(0.0))
                .or_else(|| live.section_ahead_m(SectionKind::NoCurrent, SECTION_WARNING_M)),
            horn_m: live.section_ahead_m(SectionKind::Horn, SECTION_WARNING_M),
            station,
            notice,
            notice_text,
            penalty_points: shown_points(live.penalties().iter().map(|it| it.points).sum()),
        }
    }
}
