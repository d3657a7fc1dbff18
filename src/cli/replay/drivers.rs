//! Who drives, and who works the signals.

use indicatif::ProgressBar;

use super::outputs;
#[cfg(feature = "link")]
use crate::host::link::Link;
use crate::{
    LiveRun, Route,
    base::{Error, Result, Voice, msg, say},
    cli::{
        console::{self, DIM},
        within,
    },
    host::{
        drive::drive,
        peer::{InProcess, Notice, Participant},
        program::{CommandLine, Program},
    },
};

#[derive(clap::Args)]
#[group(id = "drivers")]
#[command(next_help_heading = "Outside programs")]
pub(super) struct Args {
    /// A program that drives by RealTimeBattle's robot protocol. Several drive in turn, and are ranked
    #[arg(long, value_name = "COMMAND", conflicts_with = "run")]
    driver: Vec<CommandLine>,
    /// Limit a driver program's CPU time to 5 s, plus 2.5 s for each minute driven
    #[arg(long, requires = "driver")]
    competition: bool,
    /// Let a dispatcher watch and work the signals, by the EU07 protocol: tcp://HOST:PORT, or on Windows `copydata`
    #[arg(long, value_name = "ADDRESS", conflicts_with = "record")]
    link: Option<String>,
    /// The name that the dispatcher knows this train by [default: a random one]
    #[arg(long, value_name = "ID", requires = "link", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    identity: Option<String>,
    /// Simulated seconds to each real one, with a dispatcher or a driver that is not in lock-step
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = within(0.001..=1_000_000.0), allow_negative_numbers = true)]
    pace: f64,
}

impl Args {
    pub fn check(&self, outputs: &outputs::Args) -> Result<()> {
        if self.link.is_some() && !cfg!(feature = "link") {
            return Err(Error::usage(msg!("no-link-feature")));
        }
        match outputs.paths().next() {
            Some(path) if self.driver.len() > 1 => Err(Error::usage(msg!("several-drivers", path))),
            _ => Ok(()),
        }
    }

    /// Each driver's name, and its run from `start`.
    pub fn drive(
        &self,
        #[cfg_attr(not(feature = "link"), expect(unused_variables))] route: &Route,
        start: &LiveRun,
        voice: Voice,
    ) -> Result<Vec<(String, LiveRun)>> {
        let bar = console::progress(msg!("busy-driving"), start.end_m() as u64);
        let notify = |notice| bar.suspend(|| show(notice));
        #[cfg(feature = "link")]
        let mut link = (self.link.as_deref())
            .map(|address| Link::connect(address, self.identity.as_deref(), &notify, voice))
            .transpose()?;
        #[cfg_attr(not(feature = "link"), expect(unused_mut))]
        let mut run = |driver: &mut dyn Participant| {
            #[cfg(feature = "link")]
            if let Some(link) = &mut link {
                // The dispatcher goes first, so that the driver sees the signals as they now are.
                let mut dispatcher = link.dispatcher(route.name(), start);
                return self.run(start, &mut [&mut dispatcher, driver], &bar);
            }
            self.run(start, &mut [driver], &bar)
        };
        if self.driver.is_empty() {
            return Ok(vec![("built-in".into(), run(&mut InProcess(start.default_driver()))?)]);
        }
        let mut entries: Vec<(String, LiveRun)> = Vec::new();
        for (place, command) in (1..).zip(&self.driver) {
            let mut program = Program::start(command, self.competition, start, &notify, voice);
            let finished = run(&mut program)?;
            let name = match program.name() {
                name if entries.iter().any(|(taken, _)| taken == name) => {
                    format!("{name} ({place})")
                }
                name => name.into(),
            };
            entries.push((name, finished));
        }
        Ok(entries)
    }

    fn run(
        &self,
        start: &LiveRun,
        drivers: &mut [&mut dyn Participant],
        bar: &ProgressBar,
    ) -> Result<LiveRun> {
        bar.reset();
        drive(start.clone(), drivers, self.pace, |live| {
            if live.steps().is_multiple_of(20) {
                bar.set_position(live.at_m() as u64);
            }
        })
    }
}

fn show(notice: Notice) {
    match notice {
        Notice::Warning(text) => console::warn(text),
        Notice::Stderr(line) => console::tell(format_args!(
            "{DIM}{}{DIM:#} {}\n",
            say!(console::voice(), "driver-said"),
            console::voice().say(&line)
        )),
    }
}
