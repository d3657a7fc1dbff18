//! A semaphore, and what it is there for.

use super::stations::LOOP_KMH;
use crate::base::Span;

/// It stands at a whole number of metres.
#[derive(Clone, Copy)]
pub(crate) struct Semaphore {
    pub at_m: f64,
    pub role: Role,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Clear,
    /// One that the plan places itself, with the speed that it shows.
    Own {
        kmh: Option<f64>,
    },
    /// It shows the speed into a loop.
    IntoLoop,
    /// One that is held is red until the train has stopped. Out of a loop, it shows the turnout's speed.
    Exit {
        is_held: bool,
        is_from_loop: bool,
    },
    /// The permanent red.
    Last,
}

impl Role {
    pub fn is_own(self) -> bool {
        matches!(self, Self::Own { .. })
    }

    pub fn is_held(self) -> bool {
        matches!(self, Self::Exit { is_held: true, .. })
    }

    /// None for top speed.
    pub fn shown_kmh(self) -> Option<f64> {
        match self {
            Self::Clear | Self::Exit { is_from_loop: false, .. } => None,
            Self::Own { kmh } => kmh,
            Self::IntoLoop | Self::Exit { .. } => Some(LOOP_KMH),
            Self::Last => Some(0.0),
        }
    }

    /// The speed that a train must be down to when it gets there, if the semaphore sets one.
    pub fn approach_kmh(self) -> Option<f64> {
        if self.is_held() { Some(0.0) } else { self.shown_kmh() }
    }
}
