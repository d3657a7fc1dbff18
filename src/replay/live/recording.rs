//! What was done in a run and when, which is enough to run it again.

use std::fmt::Write;

use super::LiveRun;
use crate::{
    base::{Position, round_to},
    replay::Action,
    train::STEP_S,
};

#[derive(Clone)]
pub(super) struct Recorded {
    /// The number of steps before it.
    steps: u64,
    action: Action,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// Whatever is outside the run, a dispatcher included.
    Driver,
    /// The run itself, on the driver's behalf.
    Assistant,
}

impl LiveRun {
    pub(super) fn perform(&mut self, action: Action, source: Source) {
        self.apply(&action);
        self.record(action, source);
    }

    pub(super) fn record(&mut self, action: Action, source: Source) {
        self.actions.push(Recorded { steps: self.steps, action, source });
    }

    /// One step of a playback, which needs no assistance: the recording holds what that did.
    pub(crate) fn play_step(&mut self) {
        if self.outcome.is_none() {
            self.simulate_step(true);
        }
    }
    /// The same run before its first step.
    pub(crate) fn restarted(&self) -> Self {
        Self::new(&self.world, &self.options).expect("it has started with these options before")
    }

    /// Takes the actions that a later state of this run, `recorded`, took before the coming step.
    pub(crate) fn take_actions_of(&mut self, recorded: &Self) {
        while self.outcome.is_none()
            && let Some(Recorded { steps, action, source }) =
                recorded.actions.get(self.actions.len())
            && *steps == self.steps
        {
            self.perform(action.clone(), *source);
        }
    }

    /// Takes the same actions at the same steps as `other`, a run that may be on another route.
    pub(crate) fn repeat(&mut self, other: &Self) {
        self.take_actions_of(other);
        while self.outcome.is_none() && self.steps < other.steps {
            self.play_step();
            self.take_actions_of(other);
        }
    }

    /// Runs it again. `watch` sees the start of each step, with that step's actions done, and the end.
    pub(crate) fn play_back<E>(
        &self,
        mut watch: impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut live = self.restarted();
        loop {
            live.take_actions_of(self);
            watch(&mut live)?;
            if live.outcome.is_some() || live.steps == self.steps {
                return Ok(());
            }
            live.play_step();
        }
    }

    /// How many actions came from outside, apart from any `stall`.
    pub(crate) fn action_count(&self) -> usize {
        let given = self.actions.iter().filter(|recorded| recorded.source == Source::Driver);
        given.filter(|recorded| recorded.action != Action::Stall).count()
    }

    pub(crate) fn has_used_independent_brake(&self) -> bool {
        self.actions.iter().any(|it| matches!(it.action, Action::Independent { step: 1.. }))
    }

    /// The driver's actions so far, as the text of a run file. With the same options, that replays
    /// to the same result.
    pub fn to_run_file(&self) -> String {
        let mut text = "// Recorded by mechanik. Replay it with the same options.\n".to_owned();
        let from = self.options.from;
        if from != Position::START {
            _ = writeln!(text, "{:<10} start {}m", "0s", round_to(from.metres(), 9));
        }
        for Recorded { steps, action, .. } in &self.actions {
            // `//` would begin a comment. Twice, since once leaves one in `///`.
            let words =
                |text: &str| crate::base::printable(text).replace("//", "/ /").replace("//", "/ /");
            let action = match action {
                Action::Power(power) => format!("power {}", power.step()),
                Action::Brake(brake) => format!("brake {}", brake.step()),
                Action::Independent { step } => format!("independent {step}"),
                Action::Horn => "horn".into(),
                Action::Acknowledge => "acknowledge".into(),
                Action::Speed { kmh } => format!("speed {kmh}"),
                Action::Message(text) => format!("say {}", words(text)),
                Action::Stall => "stall".into(),
                Action::End => "end".into(),
                Action::Fail(cause) => format!("fail {}", words(cause)),
                // What the built-in driver did after `auto` is recorded in its place.
                Action::Auto
                | Action::SetSignal { .. }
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
