//! The one error type, which knows what kind of failure it is and how to show itself.

use std::{fmt::Display, io};

use super::{Excerpt, Message, SettingNames};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The route is too faulty to work with, or has no record at all.
    Route,
    /// The request makes no sense, or a run, rules or train file is wrong.
    Usage,
    /// A file or a program could not be read, written or run.
    Io,
    /// The input or the output is past a documented limit.
    Limit,
    /// Whoever was reading the output has stopped.
    ClosedPipe,
    /// The user pressed Ctrl-C.
    Interrupted,
}

/// A failure, with a message that names the file and the cause.
///
/// It is a [`miette::Diagnostic`], with advice and the faulty line where there is one.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    help: Option<Message>,
    excerpt: Option<Box<Excerpt>>,
}

impl Error {
    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into(), help: None, excerpt: None }
    }

    pub(crate) fn route(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Route, message)
    }

    pub(crate) fn usage(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// `cannot {verb} {name}: {cause}`
    pub(crate) fn io(verb: &str, name: impl Display, cause: impl Into<io::Error>) -> Self {
        let cause = cause.into();
        let (kind, cause) = match cause.kind() {
            io::ErrorKind::BrokenPipe => (ErrorKind::ClosedPipe, cause.to_string()),
            // The system's own words differ between platforms and may name a temporary file.
            io::ErrorKind::NotFound => (ErrorKind::Io, "no such file or folder".into()),
            io::ErrorKind::PermissionDenied => (ErrorKind::Io, "permission denied".into()),
            io::ErrorKind::IsADirectory => (ErrorKind::Io, "it is a folder".into()),
            io::ErrorKind::NotADirectory => (ErrorKind::Io, "part of the path is a file".into()),
            // Such as a wildcard that matches nothing.
            io::ErrorKind::InvalidFilename if cfg!(windows) => {
                (ErrorKind::Io, "no file has or can have that name".into())
            }
            _ => (ErrorKind::Io, cause.to_string()),
        };
        Self::new(kind, format!("cannot {verb} {name}: {cause}"))
    }

    pub(crate) fn help(mut self, help: impl Into<Message>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds a sentence to its help.
    pub(crate) fn also(self, more: Option<Message>) -> Self {
        let help = match (self.help, more) {
            (Some(help), Some(more)) => Some(help + ". Also, " + more),
            (help, more) => help.or(more),
        };
        Self { help, ..self }
    }

    /// The same error, with each setting that it mentions named as a front names it.
    pub(crate) fn spelled(&self, names: SettingNames) -> Self {
        let spell = |message: &Message| message.spelled(names).into();
        Self { message: spell(&self.message), help: self.help.as_ref().map(spell), ..self.clone() }
    }

    pub(crate) fn showing(mut self, excerpt: Excerpt) -> Self {
        self.excerpt = Some(Box::new(excerpt));
        self
    }
}

impl miette::Diagnostic for Error {
    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        self.help.as_ref().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        self.excerpt.as_deref().map(|excerpt| excerpt as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        self.excerpt.as_deref().map(Excerpt::labels)
    }
}
