//! The loop of one run: its drivers, and its pace.

use std::time::{Duration, Instant};

use crate::{
    base::{Result, interrupt},
    replay::{BuiltinDriver, Driver, Run, Simulation, Tape},
    train::STEP_S,
};

/// A run that is further behind the wall clock than this was paused, and does not race to catch up.
const MOST_LAG: Duration = Duration::from_millis(500);
/// The longest sleep between looks at Ctrl-C.
const NAP: Duration = Duration::from_millis(100);

/// A run that is over.
pub(crate) struct Journey<'a> {
    pub run: Run,
    pub tape: Tape<'a>,
}

/// The run file's driver if the options have one, and otherwise the built-in one.
pub(crate) fn own_driver<'a>(simulation: &Simulation<'a>) -> Box<dyn Driver + 'a> {
    match &simulation.options.run_file {
        Some(run_file) => Box::new(run_file.driver()),
        None => Box::new(BuiltinDriver::new(simulation)),
    }
}

/// Runs to the end. While a driver needs the wall clock, `pace` simulated seconds take one of it.
pub(crate) fn drive<'a>(
    mut simulation: Simulation<'a>,
    drivers: &mut [&mut dyn Driver],
    pace: f64,
    mut progress: impl FnMut(&Simulation),
) -> Result<Journey<'a>> {
    let mut tape = Tape::new(&simulation);
    let mut due = None;
    while simulation.outcome().is_none() {
        interrupt::check()?;
        tape.step(&mut simulation, drivers);
        if drivers.iter().any(|driver| driver.needs_wall_clock()) {
            let last =
                due.filter(|due: &Instant| due.elapsed() < MOST_LAG).unwrap_or_else(Instant::now);
            sleep_until(*due.insert(last + Duration::from_secs_f64(STEP_S / pace)))?;
        }
        progress(&simulation);
    }
    interrupt::check()?;
    drivers.iter_mut().for_each(|driver| driver.finish(&simulation));
    interrupt::check()?;
    Ok(Journey { run: simulation.verdict(), tape })
}

fn sleep_until(due: Instant) -> Result<()> {
    while let Some(left) = due.checked_duration_since(Instant::now()) {
        interrupt::check()?;
        std::thread::sleep(left.min(NAP));
    }
    Ok(())
}
