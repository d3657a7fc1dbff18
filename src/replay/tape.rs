//! What was done in a run and when, which is enough to run it again.

use std::fmt::Write;

use super::{Action, Driver, Outcome, Simulation};
use crate::{base::round_to, train::STEP_S};

#[derive(Clone)]
pub(crate) struct Tape<'a> {
    start: Simulation<'a>,
    /// Each with the number of steps before it.
    actions: Vec<(u64, Action)>,
}

impl<'a> Tape<'a> {
    pub fn new(start: &Simulation<'a>) -> Self {
        Self { start: start.clone(), actions: Vec::new() }
    }

    /// The run before its first step.
    pub fn start(&self) -> &Simulation<'a> {
        &self.start
    }

    pub fn action_count(&self) -> usize {
        self.actions.iter().filter(|(_, action)| *action != Action::Stall).count()
    }

    /// Lets each driver act, and then takes one step.
    pub fn step(&mut self, simulation: &mut Simulation, drivers: &mut [&mut dyn Driver]) {
        for driver in drivers.iter_mut() {
            while simulation.outcome().is_none()
                && let Some(action) = driver.poll(simulation)
            {
                simulation.apply(&action);
                self.actions.push((simulation.steps(), action));
            }
        }
        let was_running = simulation.outcome().is_none();
        simulation.step(drivers.iter().any(|driver| driver.is_waiting()));
        // A tape waits for each of its actions on purpose, so it would not stall by itself.
        if was_running && simulation.outcome() == Some(Outcome::Stalled) {
            self.actions.push((simulation.steps(), Action::Stall));
        }
    }

    /// Runs it again. `watch` sees the start of each step, with that step's actions done, and the end.
    pub fn play<E>(&self, mut watch: impl FnMut(&Simulation) -> Result<(), E>) -> Result<(), E> {
        let mut simulation = self.start.clone();
        let mut actions = self.actions.iter().peekable();
        loop {
            while let Some((_, action)) = actions.next_if(|(steps, _)| *steps == simulation.steps())
            {
                simulation.apply(action);
            }
            watch(&simulation)?;
            if simulation.outcome().is_some() {
                return Ok(());
            }
            simulation.step(true);
        }
    }

    /// The driver's actions as a run file.
    pub fn to_run_file(&self) -> String {
        let mut text =
            "// Recorded by `mechanik replay`. Replay it with --run and the same options.\n"
                .to_owned();
        for (steps, action) in &self.actions {
            // `//` would begin a comment. Twice, since once leaves one in `///`.
            let words =
                |text: &str| crate::base::printable(text).replace("//", "/ /").replace("//", "/ /");
            let action = match action {
                Action::Power(power) => format!("power {}", power.step()),
                Action::Brake(brake) => format!("brake {}", brake.step()),
                Action::Horn => "horn".into(),
                Action::Acknowledge => "acknowledge".into(),
                Action::Speed { kmh } => format!("speed {kmh}"),
                Action::Message(text) => format!("say {}", words(text)),
                Action::Stall => "stall".into(),
                Action::Fail(cause) => format!("fail {}", words(cause)),
                Action::SetSignal { .. }
                | Action::Order { .. }
                | Action::EmergencyBrake
                | Action::CutTraction(_) => continue,
            };
            _ = writeln!(
                text,
                "{:<10} {}",
                format!("{}s", round_to(*steps as f64 * STEP_S, 2)),
                action.trim_end()
            );
        }
        text
    }
}
