//! What was done in a run and when, which is enough to run it again.

use std::fmt::Write;

use super::LiveRun;
use crate::{
    base::{Position, round_to},
    replay::Action,
    train::STEP_S,
};

impl LiveRun {
    /// The same run before its first step.
    pub(crate) fn restarted(&self) -> Self {
        Self::new(&self.world, &self.options).expect("it has started with these options before")
    }

    /// Takes the actions that a later state of this run, `recorded`, took before the coming step.
    pub(crate) fn take_actions_of(&mut self, recorded: &Self) {
        while self.outcome.is_none()
            && let Some((steps, action)) = recorded.actions.get(self.actions.len())
            && *steps == self.steps
        {
            self.act(action.clone());
        }
    }

    /// Takes the same actions at the same steps as `other`, a run that may be on another route.
    pub(crate) fn repeat(&mut self, other: &Self) {
        self.take_actions_of(other);
        while self.outcome.is_none() && self.steps < other.steps {
            self.advance(true);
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
            live.advance(true);
        }
    }

    /// A `stall` is not counted, since a run may record one of its own.
    pub(crate) fn action_count(&self) -> usize {
        self.actions.iter().filter(|(_, action)| *action != Action::Stall).count()
    }

    /// The driver's actions so far, as the text of a run file. With the same options, that replays
    /// to the same result.
    pub fn to_run_file(&self) -> String {
        let mut text = "// Recorded by mechanik. Replay it with the same options.\n".to_owned();
        let from = self.options.from;
        if from != Position::START {
            _ = writeln!(text, "{:<10} start {}m", "0s", round_to(from.metres(), 9));
        }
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
