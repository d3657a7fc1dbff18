//! Programs outside this one: drivers, and the dispatcher.
//!
//! Each is a [`Driver`](crate::replay::Driver) to the run. Neither is trusted: every queue has a
//! bound, and every wait looks for Ctrl-C.

#[cfg(feature = "link")]
mod link;
mod program;

use std::time::{Duration, Instant};

#[cfg(feature = "link")]
pub(crate) use link::Link;
pub(crate) use program::{CommandLine, Program, kill_running_program};

use crate::base::{Result, interrupt};

/// Something for the user to know at once, which is no part of the run.
pub(crate) enum Notice {
    Warning(String),
    /// A line of a driver program's standard error.
    Stderr(String),
}

pub(crate) type Notify<'a> = &'a dyn Fn(Notice);

/// Asks again and again for up to `patience`. None if there was still no answer.
fn wait_for<T>(patience: Duration, mut ask: impl FnMut() -> Option<T>) -> Result<Option<T>> {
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
