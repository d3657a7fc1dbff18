//! The loop of a run that outside programs take part in, and that may keep to the wall clock.

use std::time::{Duration, Instant};

use super::peer::Participant;
use crate::{
    base::{Result, interrupt},
    replay::LiveRun,
};

/// A run that is further behind the wall clock than this was paused, and does not race to catch up.
const MOST_LAG: Duration = Duration::from_millis(500);
/// The longest sleep between checks for Ctrl-C.
const LONGEST_SLEEP: Duration = Duration::from_millis(100);

/// Runs to the end. While a participant needs the wall clock, `pace` simulated seconds take one of it.
pub(crate) fn drive(
    mut live: LiveRun,
    participants: &mut [&mut dyn Participant],
    pace: f64,
    mut progress: impl FnMut(&LiveRun),
) -> Result<LiveRun> {
    let mut due = None;
    while live.outcome().is_none() {
        interrupt::check()?;
        participants.iter_mut().for_each(|driver| live.take_actions(*driver));
        live.advance(participants.iter().any(|driver| driver.is_waiting()));
        if participants.iter().any(|driver| driver.needs_wall_clock()) {
            let last =
                due.filter(|due: &Instant| due.elapsed() < MOST_LAG).unwrap_or_else(Instant::now);
            sleep_until(*due.insert(last + Duration::from_secs_f64(LiveRun::STEP_S / pace)))?;
        }
        progress(&live);
    }
    interrupt::check()?;
    participants.iter_mut().for_each(|driver| driver.finish(&live));
    interrupt::check().map(|()| live)
}

fn sleep_until(due: Instant) -> Result<()> {
    while let Some(left) = due.checked_duration_since(Instant::now()) {
        interrupt::check()?;
        std::thread::sleep(left.min(LONGEST_SLEEP));
    }
    Ok(())
}
