//! What is wrong, and where: the one form of errors and findings.

use super::{Excerpt, Message, Voice, say};

#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub message: Message,
    /// Advice in place of the message's own `.help`.
    help: Option<Message>,
    /// A sentence to follow the advice.
    also: Option<Message>,
    /// The file and the span, unless it is about no line.
    pub excerpt: Option<Excerpt>,
}

impl From<Message> for Diagnostic {
    fn from(message: Message) -> Self {
        Self { message, help: None, also: None, excerpt: None }
    }
}

impl Diagnostic {
    pub fn help(self, help: impl Into<Option<Message>>) -> Self {
        Self { help: help.into().or(self.help), ..self }
    }

    pub fn also(self, also: Option<Message>) -> Self {
        Self { also: also.or(self.also), ..self }
    }

    /// Says more about the same fault, and keeps its advice.
    pub fn reworded(self, reword: impl FnOnce(&Message) -> Message) -> Self {
        let help = self.help.or_else(|| Some(self.message.part("help")));
        Self { message: reword(&self.message), help, ..self }
    }

    pub fn advice(&self, voice: Voice) -> Option<String> {
        let help = voice.try_say(self.help.as_ref().unwrap_or(&self.message.part("help")));
        match (help, &self.also) {
            (Some(help), Some(also)) => Some(say!(voice, "also", help, also)),
            (help, also) => help.or_else(|| Some(voice.say(also.as_ref()?))),
        }
    }
}
