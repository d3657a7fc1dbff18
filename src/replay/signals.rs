//! What each semaphore shows during a run.

use crate::world::{Aspect, Signal, SpeedCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hold {
    None,
    /// Red until the train has stood and waited.
    Station,
    Dispatcher,
}

#[derive(Clone)]
pub(super) struct Signals {
    pub holds: Vec<Hold>,
    pub shown: Vec<Aspect>,
}

impl Signals {
    pub fn new(written: &[Signal]) -> Self {
        let holds = written
            .iter()
            .map(|signal| if signal.held { Hold::Station } else { Hold::None })
            .collect();
        Self { holds, shown: written.iter().map(Signal::first_aspect).collect() }
    }

    /// Also changes what the lit signal before it announces.
    pub fn set(&mut self, written: &[Signal], index: usize, hold: Hold) {
        self.holds[index] = hold;
        let before = (0..index).rev().find(|&before| !written[before].aspect.is_dark());
        for changed in before.into_iter().chain([index]) {
            let next = (changed + 1..written.len()).find(|&next| {
                self.holds[next] == Hold::Dispatcher || !written[next].aspect.is_dark()
            });
            self.shown[changed] = match (self.holds[changed], written[changed].aspect) {
                (Hold::Station | Hold::Dispatcher, _) => Aspect::STOP,
                (_, aspect) if next.is_some_and(|next| self.holds[next] == Hold::Dispatcher) => {
                    Aspect { next: SpeedCode::Stop, ..aspect }
                }
                (_, aspect) => aspect,
            };
        }
    }
}
