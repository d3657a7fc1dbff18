//! Who drives.

use super::outputs;
use crate::{
    Route,
    base::Result,
    cli::console,
    journey::{self, Journey},
    replay::Simulation,
};

#[derive(clap::Args)]
#[group(id = "drivers")]
#[command(next_help_heading = "Outside programs")]
pub(super) struct Args {}

impl Args {
    pub fn check(&self, _outputs: &outputs::Args) -> Result<()> {
        Ok(())
    }

    /// Each driver's name, and its run from `start`.
    pub fn drive<'a>(
        &self,
        _route: &Route,
        start: &Simulation<'a>,
    ) -> Result<Vec<(String, Journey<'a>)>> {
        let bar = console::progress("driving", start.end_m() as u64);
        let progress = |simulation: &Simulation| {
            if simulation.steps().is_multiple_of(20) {
                bar.set_position(simulation.at_m() as u64);
            }
        };
        let journey =
            journey::drive(start.clone(), &mut [&mut *journey::own_driver(start)], 1.0, progress)?;
        Ok(vec![("built-in".into(), journey)])
    }
}
