//! What the cab's instruments show at one moment of a run.

use serde::Serialize;

use super::{lamp_rgb, lower_lamp_rgb, svg};
use crate::{
    replay::{AlarmState, LiveRun, shown_points},
    syntax::SectionKind,
};

/// A lower limit is announced from this far, which is enough for a goods train to brake.
const LIMIT_WARNING_M: f64 = 1200.0;

#[derive(Serialize)]
pub(crate) struct Cab {
    speed_kmh: f64,
    limit_kmh: f64,
    /// The next lower limit's speed, and the distance to it.
    lower_limit: Option<(f64, f64)>,
    pipe_bar: f64,
    cylinder_bar: f64,
    power: u8,
    brake: u8,
    /// The SHP's and the vigilance device's.
    lamps: [bool; 2],
    signal: Option<SignalAhead>,
    /// To the start of the next stop zone; 0 inside one.
    stop_m: Option<f64>,
    notice: Option<Notice>,
    penalty_points: f64,
}

#[derive(Serialize)]
struct SignalAhead {
    name: &'static str,
    meaning: String,
    /// CSS colours, from the top.
    lamps: Vec<String>,
    distance_m: f64,
}

/// What most needs the driver's attention.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Notice {
    Emergency,
    Buzzer,
    Lamp,
    NoCurrent,
    Horn,
    StopZone,
    NoAir,
    /// Standing here will clear the semaphore.
    WaitForSignal,
}

impl Notice {
    pub fn of(live: &LiveRun) -> Option<Self> {
        Some(match live.alarm() {
            Some(AlarmState::Braking) => Self::Emergency,
            Some(AlarmState::Buzzer) => Self::Buzzer,
            Some(AlarmState::Lamp) => Self::Lamp,
            None if live.is_in(SectionKind::NoCurrent) => Self::NoCurrent,
            None if live.owes(SectionKind::Horn) => Self::Horn,
            None if live.owes(SectionKind::StopZone) => Self::StopZone,
            None if live.dynamics().waits_for_air() => Self::NoAir,
            None if live.speed_mps() == 0.0 && live.stand_would_clear_signal() => {
                Self::WaitForSignal
            }
            None => return None,
        })
    }
}

impl Cab {
    pub fn of(live: &LiveRun) -> Self {
        let (at, sections) = (live.position(), &live.world.sections);
        let stop = sections.of_kind(SectionKind::StopZone).find(|zone| zone.end_at() > at);
        Self {
            speed_kmh: live.speed_kmh(),
            limit_kmh: live.limit_kmh(),
            lower_limit: live.lower_limit_ahead(LIMIT_WARNING_M),
            pipe_bar: live.pipe_bar(),
            cylinder_bar: live.cylinder_bar(),
            power: live.power().step(),
            brake: live.brake().step(),
            lamps: live.alarm_lamps(),
            signal: live.signal_ahead().map(|(signal, aspect)| SignalAhead {
                name: aspect.name(),
                meaning: aspect.meaning(),
                lamps: [lamp_rgb(aspect)]
                    .into_iter()
                    .chain(lower_lamp_rgb(aspect))
                    .map(svg::hex)
                    .collect(),
                distance_m: signal.at.since(at).metres(),
            }),
            stop_m: stop.map(|zone| zone.start.at.since(at).metres().max(0.0)),
            notice: Notice::of(live),
            penalty_points: shown_points(live.penalties().iter().map(|it| it.points).sum()),
        }
    }
}
