//! The driver's controls, which move a handle from wherever it is.

use serde::Deserialize;

use crate::{Action, Brake, LiveRun, Power};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Control {
    /// By so many steps. Applying it takes the power off.
    Brake(i8),
    /// Both handles as one: up releases the brake and then gives power, and down does the reverse.
    Faster(i8),
    Horn,
    Acknowledge,
    Speed(f64),
    End,
}

impl Control {
    /// No control leaves power on against a brake. A handle that is at its end gives no action.
    pub fn actions(self, live: &LiveRun) -> Vec<Action> {
        let moved = |step: u8, by: i8, last: u8| {
            Some(step.saturating_add_signed(by).min(last)).filter(|&to| to != step)
        };
        let power =
            |by| Power::new(moved(live.power().step(), by, Power::FULL.step())?).map(Action::Power);
        let brake = |by| {
            Brake::new(moved(live.brake().step(), by, Brake::EMERGENCY.step())?).map(Action::Brake)
        };
        let action = match self {
            Self::Brake(by @ 1..) => return power(i8::MIN).into_iter().chain(brake(by)).collect(),
            Self::Brake(by) => brake(by),
            Self::Faster(by @ 1..) => {
                // A ride that was taken over may have left it on.
                let independent =
                    (live.independent().step() > 0).then_some(Action::Independent { step: 0 });
                // Where the train is stranded, power would bring nothing but a penalty.
                independent.or(brake(-by)).or(power(by).filter(|_| !live.is_stranded()))
            }
            Self::Faster(by) => power(by).or(brake(by.saturating_neg())),
            Self::Horn => Some(Action::Horn),
            Self::Acknowledge => Some(Action::Acknowledge),
            Self::Speed(kmh) => Some(Action::Speed { kmh }),
            Self::End => Some(Action::End),
        };
        Vec::from_iter(action)
    }
}
