//! What a picture of a route depends on, besides the camera.

use super::Aspect;
use crate::base::Position;

/// A place and a time on a run, with what the signals show then. It is what a renderer draws.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    pub(crate) at: Position,
    /// Sets which half of a flash is showing.
    pub(crate) time_s: f64,
    /// What each signal shows. If empty, each shows its initial aspect.
    pub(crate) aspects: &'a [Aspect],
}

impl Moment<'_> {
    pub(crate) fn at(at: Position) -> Self {
        Self { at, time_s: 0.0, aspects: &[] }
    }

    /// Where the train is.
    pub fn position(&self) -> Position {
        self.at
    }
}
