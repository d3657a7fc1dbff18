//! Tells a program, by a Unix signal, that it has new lines to read.

use std::time::{Duration, Instant};

use super::platform;

/// Robots ask for their signal just before they install its handler, and would die of one sent at
/// once. The game takes about 50 ms; twice that allows for a busy machine.
const HANDLER_TIME: Duration = Duration::from_millis(100);

pub(super) struct Signaller {
    number: i32,
    asked: Instant,

    /// Whether there are lines that no signal has announced.
    is_owed: bool,
}

impl Signaller {
    /// None if the system has no such signal.
    pub fn new(number: i32) -> Option<Self> {
        // `Initialize` has been written already, so a signal is owed from the start.
        let signaller = Self { number, asked: Instant::now(), is_owed: true };
        platform::is_signal(number).then_some(signaller)
    }

    pub fn note_new_lines(&mut self) {
        self.is_owed = true;
    }

    pub fn is_due(&self) -> bool {
        self.is_owed && self.asked.elapsed() >= HANDLER_TIME
    }

    pub fn signal(&mut self, process: u32) {
        self.is_owed = false;
        platform::send_signal(process, self.number);
    }
}
