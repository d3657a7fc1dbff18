//! The one error type, which knows what kind of failure it is and how to show itself.

use std::{
    fmt::{self, Display},
    io,
};

use super::{Arg, Diagnostic, Excerpt, Language, Message, ToArg, Voice, file_name, msg, quoted};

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
/// It is a [`miette::Diagnostic`], with advice and the faulty line where there is one. The error
/// of a plan with several mistakes shows the first, and has the others as its `related`.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    diagnostic: Box<Diagnostic>,
    related: Vec<Error>,
    voice: Voice,
}

impl Error {
    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same error, shown in another language.
    pub fn in_language(self, language: Language) -> Self {
        let voice = Voice { language, ..self.voice };
        self.voiced(voice)
    }

    pub(crate) fn voiced(self, voice: Voice) -> Self {
        let related = self.related.into_iter().map(|it| it.voiced(voice)).collect();
        Self { voice, related, ..self }
    }

    pub(crate) fn new(kind: ErrorKind, diagnostic: impl Into<Diagnostic>) -> Self {
        let diagnostic = Box::new(diagnostic.into());
        Self { kind, diagnostic, related: Vec::new(), voice: Voice::default() }
    }

    pub(crate) fn route(diagnostic: impl Into<Diagnostic>) -> Self {
        Self::new(ErrorKind::Route, diagnostic)
    }

    pub(crate) fn usage(diagnostic: impl Into<Diagnostic>) -> Self {
        Self::new(ErrorKind::Usage, diagnostic)
    }

    pub(crate) fn limit(diagnostic: impl Into<Diagnostic>) -> Self {
        Self::new(ErrorKind::Limit, diagnostic)
    }

    /// `{what}: {cause}`
    pub(crate) fn io(what: Message, cause: impl Into<io::Error>) -> Self {
        let cause = cause.into();
        let is_closed = cause.kind() == io::ErrorKind::BrokenPipe;
        let kind = if is_closed { ErrorKind::ClosedPipe } else { ErrorKind::Io };
        Self::new(kind, msg!("failed", what, cause))
    }

    pub(crate) fn reading(name: impl Display, cause: impl Into<io::Error>) -> Self {
        Self::io(msg!("cannot-read", name = file_name(name)), cause)
    }

    pub(crate) fn writing(name: impl Display, cause: impl Into<io::Error>) -> Self {
        Self::io(msg!("cannot-write", name = file_name(name)), cause)
    }

    pub(crate) fn help(self, help: impl Into<Option<Message>>) -> Self {
        Self { diagnostic: Box::new(self.diagnostic.help(help)), ..self }
    }

    /// Adds a sentence to its help.
    pub(crate) fn also(self, more: Option<Message>) -> Self {
        let related = self.related.into_iter().map(|it| it.also(more.clone())).collect();
        Self { diagnostic: Box::new(self.diagnostic.also(more)), related, ..self }
    }

    pub(crate) fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// Itself, and then the errors that came with it.
    pub(crate) fn each(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.related)
    }

    /// Fails with all of these errors, if there is any.
    pub(crate) fn gather(errors: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut all = errors.into_iter().flat_map(|mut error| {
            let related = std::mem::take(&mut error.related);
            [error].into_iter().chain(related)
        });
        all.next().map_or(Ok(()), |first| Err(Self { related: all.collect(), ..first }))
    }
}

impl ToArg for Error {
    fn to_arg(&self) -> Arg {
        let Diagnostic { message, excerpt, .. } = &*self.diagnostic;
        match excerpt {
            Some(Excerpt { file, line, .. }) => {
                msg!("at-line", file = file_name(file), line, message).to_arg()
            }
            None => message.to_arg(),
        }
    }
}

impl ToArg for io::Error {
    fn to_arg(&self) -> Arg {
        if let Some(own) = self.get_ref().and_then(|inner| inner.downcast_ref::<Error>()) {
            return own.to_arg();
        }
        // The system's own words differ between platforms and may name a temporary file.
        Arg::Message(match self.kind() {
            io::ErrorKind::NotFound => msg!("io-not-found"),
            io::ErrorKind::PermissionDenied => msg!("io-denied"),
            io::ErrorKind::IsADirectory => msg!("io-is-folder"),
            io::ErrorKind::NotADirectory => msg!("io-not-folder"),
            io::ErrorKind::StorageFull => msg!("io-full"),
            io::ErrorKind::ReadOnlyFilesystem => msg!("io-read-only"),
            io::ErrorKind::UnexpectedEof => msg!("io-cut-short"),
            // Such as a wildcard that matches nothing.
            io::ErrorKind::InvalidFilename if cfg!(windows) => msg!("io-bad-name"),
            _ => return Arg::Text(self.to_string()),
        })
    }
}

/// A cause of our own, for code that must return an `io::Error`.
impl From<Message> for io::Error {
    fn from(message: Message) -> Self {
        Self::other(Error::new(ErrorKind::Io, message))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.voice.say(self))
    }
}

impl std::error::Error for Error {}

impl miette::Diagnostic for Error {
    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        self.diagnostic.advice(self.voice).map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        self.diagnostic.excerpt.as_ref().map(|excerpt| excerpt as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        self.diagnostic.excerpt.as_ref().map(Excerpt::labels)
    }

    fn related<'a>(&'a self) -> Option<Box<dyn Iterator<Item = &'a dyn miette::Diagnostic> + 'a>> {
        Some(Box::new(self.related.iter().map(|error| error as _)))
    }
}

impl std::str::FromStr for Language {
    type Err = Error;

    fn from_str(locale: &str) -> Result<Self, Error> {
        let tag = locale.split(['-', '_', '.']).next().unwrap_or_default();
        let known = Self::ALL.into_iter().find(|it| it.tag().eq_ignore_ascii_case(tag));
        known.ok_or_else(|| Error::usage(msg!("unknown-language", name = quoted(locale))))
    }
}
