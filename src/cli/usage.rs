//! Mistakes in the command's own words, which clap finds.

use std::{error::Error as _, num::ParseFloatError};

use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::{console, help};
use crate::base::{Error, Language, Message, ToArg, all_of, msg, one_of, printable, quoted};

/// clap speaks only English, so for another language the error is made again from its facts.
pub(super) fn exit(error: clap::Error) -> ! {
    let code = error.exit_code();
    if console::voice().language != Language::English {
        if let Some(restated) = restated(&error) {
            console::report(&restated);
        } else {
            let text = help::finished(made_printable(error).render().ansi().to_string());
            if code == 0 { _ = console::print(&text) } else { console::tell(text) }
        }
        std::process::exit(code);
    }
    made_printable(error).exit()
}

fn restated(error: &clap::Error) -> Option<Error> {
    let words = |kind: ContextKind| match error.get(kind) {
        Some(ContextValue::String(word)) => vec![quoted(word)],
        Some(ContextValue::Strings(words)) => words.iter().map(|word| quoted(word)).collect(),
        _ => Vec::new(),
    };
    let (arg, value) =
        (all_of(words(ContextKind::InvalidArg)), words(ContextKind::InvalidValue).concat());
    let (prior, valid) = (words(ContextKind::PriorArg), words(ContextKind::ValidValue));
    let message: Message = match error.kind() {
        ErrorKind::InvalidValue | ErrorKind::TooFewValues if value.len() <= 2 => {
            msg!("usage-no-value", arg)
        }
        ErrorKind::InvalidValue => {
            let cause = msg!("usage-choices", choices = one_of(valid));
            msg!("usage-bad-value", value, arg, cause)
        }
        ErrorKind::ValueValidation => {
            let cause = match error.source()?.downcast_ref::<Error>() {
                Some(own) => own.to_arg(),
                None if error.source()?.is::<ParseFloatError>() => {
                    msg!("usage-not-number").to_arg()
                }
                None => msg!("usage-not-whole").to_arg(),
            };
            msg!("usage-bad-value", value, arg, cause)
        }
        ErrorKind::UnknownArgument | ErrorKind::TooManyValues => msg!("usage-unexpected", arg),
        ErrorKind::InvalidSubcommand => {
            msg!("usage-no-command", name = all_of(words(ContextKind::InvalidSubcommand)))
        }
        ErrorKind::MissingRequiredArgument => msg!("usage-missing", arg),
        ErrorKind::MissingSubcommand => msg!("usage-needs-command"),
        ErrorKind::ArgumentConflict if prior == words(ContextKind::InvalidArg) => {
            msg!("usage-twice", arg)
        }
        ErrorKind::ArgumentConflict => msg!("usage-conflict", arg, other = all_of(prior)),
        _ => return None,
    };
    let kinds =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    let meant = kinds.map(words).concat();
    let help = if meant.is_empty() {
        msg!("usage-help")
    } else {
        msg!("usage-meant", meant = one_of(meant))
    };
    Some(Error::usage(message).help(help))
}

/// clap quotes the user's words in its errors just as they were given.
fn made_printable(mut error: clap::Error) -> clap::Error {
    let context: Vec<_> = error.context().map(|(kind, value)| (kind, value.clone())).collect();
    for (kind, value) in context {
        match value {
            ContextValue::String(text) => {
                _ = error.insert(kind, ContextValue::String(printable(&text)))
            }
            // Tips, which may quote the words again among their own colour codes.
            ContextValue::StyledStrs(tips) => {
                let plain = tips.iter().map(|tip| printable(&tip.to_string()).into());
                error.insert(kind, ContextValue::StyledStrs(plain.collect()));
            }
            _ => {}
        }
    }
    error
}
