//! All that can be done to a run from outside it.

use crate::train::{Brake, Independent, Power};

/// How long one blast of the horn lasts.
pub(crate) const HORN_S: f64 = 1.0;
const FASTEST_KMH: f64 = 1000.0;
/// As a run file names them.
pub(super) const ACTIONS: [&str; 11] = [
    "power",
    "brake",
    "horn",
    "acknowledge",
    "speed",
    "say",
    "stall",
    "fail",
    "auto",
    "independent",
    "end",
];

/// Something that a driver or a dispatcher does between two steps of a run.
///
/// A run file can hold the driver's actions, but not a dispatcher's: `SetSignal`, `Order`,
/// `EmergencyBrake` and `CutTraction`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Moves the controller.
    Power(Power),
    /// Moves the brake handle.
    Brake(Brake),
    /// Sounds the horn for a second.
    Horn,
    /// Answers the SHP and the vigilance device.
    Acknowledge,
    /// Jumps to a speed and holds it, until the next power, brake or emergency brake.
    Speed {
        /// From 0 to 1,000. With any other value the action is ignored.
        kmh: f64,
    },
    /// Adds a line to the run's log.
    Message(String),
    /// Ends the run as `stalled`.
    Stall,
    /// Ends the run as `driver-failed`, with the cause.
    Fail(String),
    /// Holds a signal at red, or gives it back its written aspect.
    SetSignal {
        /// Its index in [`Route::signals`](crate::Route::signals).
        index: usize,
        /// True to hold it at red.
        stop: bool,
    },
    /// Sets a dispatcher's own speed limit, which the built-in driver keeps and nobody is judged by.
    Order {
        /// None lifts it.
        kmh: Option<f64>,
    },
    /// Applies the emergency brake, which is held as after an alarm.
    EmergencyBrake,
    /// Cuts the traction, or restores it.
    CutTraction(bool),
    /// Hands the train to the built-in driver. The next `Power`, `Brake`, `Independent` or `Speed`
    /// takes it back, with the other handles at 0.
    Auto,
    /// Moves the handle of the locomotive's independent brake, if the train has one.
    Independent {
        /// From 0, released, to 4. With any other value the action is ignored.
        step: u8,
    },
    /// Ends the run as `ended`.
    End,
}

impl Action {
    pub(super) fn is_possible(&self) -> bool {
        match *self {
            Self::Speed { kmh } => (0.0..=FASTEST_KMH).contains(&kmh),
            Self::Independent { step } => Independent::new(step).is_some(),
            _ => true,
        }
    }

    /// Whether it takes the train back from the built-in driver.
    pub(super) fn takes_over(&self) -> bool {
        matches!(
            self,
            Self::Power(_) | Self::Brake(_) | Self::Independent { .. } | Self::Speed { .. }
        )
    }
}
