//! The SHP and the vigilance device: a lamp, then a buzzer, then the emergency brake.

use super::{PenaltyKind, Rules};

/// Times within this of a step's end count as reached, whatever rounding has done to them.
pub(super) const SAME_TIME_S: f64 = 1e-9;

/// How far an unanswered alarm has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum AlarmState {
    /// Its lamp is lit.
    Lamp,
    /// The buzzer sounds too.
    Buzzer,
    /// The emergency brake is on, until the train stands and the driver acknowledges.
    Braking,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Alarm {
    pub state: AlarmState,
    pub since_s: f64,
    /// The magnet's line; none for vigilance.
    pub line: Option<u32>,
    pub penalty: PenaltyKind,
    buzzer_s: f64,
    brake_s: f64,
}

impl Alarm {
    pub fn shp(since_s: f64, line: u32, rules: &Rules) -> Self {
        let (buzzer_s, brake_s) = (rules.timings.shp_buzzer_s, rules.timings.shp_brake_s);
        Self {
            state: AlarmState::Lamp,
            since_s,
            line: Some(line),
            penalty: PenaltyKind::ShpTimeout,
            buzzer_s,
            brake_s,
        }
    }

    pub fn vigilance(since_s: f64, rules: &Rules) -> Self {
        let (buzzer_s, brake_s) =
            (rules.timings.vigilance_buzzer_s, rules.timings.vigilance_brake_s);
        Self {
            state: AlarmState::Lamp,
            since_s,
            line: None,
            penalty: PenaltyKind::VigilanceTimeout,
            buzzer_s,
            brake_s,
        }
    }

    /// The state that comes next, and when.
    pub fn next(&self) -> Option<(AlarmState, f64)> {
        match self.state {
            AlarmState::Lamp if self.buzzer_s < self.brake_s => {
                Some((AlarmState::Buzzer, self.since_s + self.buzzer_s))
            }
            AlarmState::Lamp | AlarmState::Buzzer => {
                Some((AlarmState::Braking, self.since_s + self.brake_s))
            }
            AlarmState::Braking => None,
        }
    }
}
