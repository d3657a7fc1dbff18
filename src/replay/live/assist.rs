//! What the run does for its driver: driving after `auto`, and answering alarms.
//!
//! These actions are recorded like any other, so a recording does not depend on how the built-in
//! driver of a later release drives.

use super::{BuiltinDriver, Driver, LiveRun, builtin::alarm_needs_answer, recording::Source};
use crate::{
    replay::Action,
    train::{Brake, Independent, Power},
};

impl LiveRun {
    /// Passes the train to or from the built-in driver, if the driver's `action` asks for that.
    pub(super) fn change_hands(&mut self, action: &Action) {
        if *action == Action::Auto && !self.is_auto {
            self.is_auto = true;
            match &mut self.builtin {
                Some(builtin) => builtin.resume(),
                None => self.builtin = Some(BuiltinDriver::new(self)),
            }
            // Moving any handle also lets go of a held speed.
            if self.independent != Independent::RELEASE {
                self.perform(Action::Independent { step: 0 }, Source::Assistant);
            } else if self.holds_speed {
                self.perform(Action::Power(self.power), Source::Assistant);
            }
        } else if self.is_auto && action.takes_over() {
            self.is_auto = false;
            // Whoever wrote the action cannot know where the built-in driver has the handles.
            if self.power != Power::OFF && !matches!(action, Action::Power(_)) {
                self.perform(Action::Power(Power::OFF), Source::Assistant);
            }
            if self.brake != Brake::RELEASE && !matches!(action, Action::Brake(_)) {
                self.perform(Action::Brake(Brake::RELEASE), Source::Assistant);
            }
        }
    }

    /// Acts after the driver has, just before the step.
    pub(super) fn assist(&mut self) {
        if self.is_auto
            && let Some(mut builtin) = self.builtin.take()
        {
            while let Some(action) = builtin.poll(self) {
                self.perform(action, Source::Assistant);
            }
            self.builtin = Some(builtin);
        }
        if self.options.acknowledge && alarm_needs_answer(self) {
            self.perform(Action::Acknowledge, Source::Assistant);
        }
    }

    /// Whether the built-in driver has the train, after an `auto`.
    pub(crate) fn is_auto(&self) -> bool {
        self.is_auto
    }
}
