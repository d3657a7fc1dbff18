//! What driver programs and the dispatcher have in common.
//!
//! Neither is trusted: every queue has a bound, and every wait checks for Ctrl-C.

use std::time::{Duration, Instant};

use crate::{
    base::{Arg, Message, Result, interrupt},
    replay::{Action, Driver, LiveRun},
};

/// A driver that may live outside this process.
pub(crate) trait Participant: Driver {
    /// Whether the run must keep pace with the wall clock for it.
    fn needs_wall_clock(&self) -> bool;

    /// Called once, when the run has its outcome.
    fn finish(&mut self, live: &LiveRun);
}

/// A run file's driver, or the built-in one.
pub(crate) struct InProcess(pub Box<dyn Driver>);

impl Driver for InProcess {
    fn poll(&mut self, live: &LiveRun) -> Option<Action> {
        self.0.poll(live)
    }

    fn is_waiting(&self) -> bool {
        self.0.is_waiting()
    }
}

impl Participant for InProcess {
    fn needs_wall_clock(&self) -> bool {
        false
    }

    fn finish(&mut self, _: &LiveRun) {}
}

/// Something for the user to know at once, which is no part of the run.
pub(crate) enum Notice {
    Warning(Message),
    /// A line of a driver program's standard error.
    Stderr(Arg),
}

pub(crate) type Notify<'a> = &'a dyn Fn(Notice);

/// Asks again and again for up to `patience`. None if there was still no answer.
pub(super) fn wait_for<T>(
    patience: Duration,
    mut ask: impl FnMut() -> Option<T>,
) -> Result<Option<T>> {
    let start = Instant::now();
    loop {
        interrupt::check()?;
        let waited = start.elapsed();
        match ask() {
            None if waited < patience => {}
            answer => return Ok(answer),
        }
        // Most waits are short, and a long one should not keep a core awake.
        std::thread::sleep(
            (waited / 4).clamp(Duration::from_micros(200), Duration::from_millis(20)),
        );
    }
}
