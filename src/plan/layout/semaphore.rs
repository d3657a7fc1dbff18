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
    /// A clear one that the plan places itself.
    Own,
    /// It shows the speed into a loop.
    IntoLoop,
    /// It is red until the train has stopped. Out of a loop, it then shows the turnout's speed.
    Exit {
        is_from_loop: bool,
    },
    /// The permanent red.
    Last,
}

impl Role {
    /// The speed that a train must be down to when it gets there, if the semaphore sets one.
    pub fn approach_kmh(self) -> Option<f64> {
        match self {
            Self::Clear | Self::Own => None,
            Self::IntoLoop => Some(LOOP_KMH),
            Self::Exit { .. } | Self::Last => Some(0.0),
        }
    }
}
