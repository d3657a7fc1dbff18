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

    /// Differs between two moments at one place if the signals' lamps do.
    pub(crate) fn lamps_key(&self) -> u32 {
        let lit = self.aspects.iter().map(|aspect| aspect.texture_at(self.time_s).0 as u32);
        lit.fold(0, |key: u32, texture| key.wrapping_mul(31).wrapping_add(texture))
    }

    /// Where the train is.
    pub fn position(&self) -> Position {
        self.at
    }
}
