//! The driver's controls, which move a handle from wherever it is.

use serde::Deserialize;

use crate::{Action, Brake, LiveRun, Power};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Control {
    /// By so many steps.
    Power(i8),
    Brake(i8),
    /// Both handles as one: up releases the brake and then gives power, and down does the reverse.
    Faster(i8),
    Horn,
    Acknowledge,
    Speed(f64),
    End,
}

impl Control {
    /// None if the handle is at its end already.
    pub fn action(self, live: &LiveRun) -> Option<Action> {
        let moved = |step: u8, by: i8, last: u8| {
            Some(step.saturating_add_signed(by).min(last)).filter(|&to| to != step)
        };
        let power =
            |by| Power::new(moved(live.power().step(), by, Power::FULL.step())?).map(Action::Power);
        let brake = |by| {
            Brake::new(moved(live.brake().step(), by, Brake::EMERGENCY.step())?).map(Action::Brake)
        };
        match self {
            Self::Power(by) => power(by),
            Self::Brake(by) => brake(by),
            Self::Faster(by @ 1..) => brake(-by).or(power(by)),
            Self::Faster(by) => power(by).or(brake(by.saturating_neg())),
            Self::Horn => Some(Action::Horn),
            Self::Acknowledge => Some(Action::Acknowledge),
            Self::Speed(kmh) => Some(Action::Speed { kmh }),
            Self::End => Some(Action::Stall),
        }
    }
}
