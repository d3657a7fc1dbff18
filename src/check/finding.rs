//! One fault in a route, as reported to users.

use std::{
    fmt::{self, Display},
    ops::Range,
};

use serde::Serialize;

use super::{Fix, Implies, LineColumn};
use crate::{
    base::{Excerpt, Message, Span, printable},
    route::TextFile,
};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Advice.
    Note,
    /// A doubt.
    Warning,
    /// It would break the game or the run.
    Error,
}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One fault in a route. As a [`miette::Diagnostic`] it shows the line that it is about.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[error("{message}")]
#[non_exhaustive]
pub struct Finding {
    /// The rule's stable name.
    pub rule: &'static str,
    /// The rule's level, as the options have set it.
    pub severity: Severity,
    /// The route file or the list that it is in.
    pub file: String,
    /// From 1. A finding about a whole file has line 1.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// Where the train passes it, in metres along the route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_m: Option<f64>,
    /// Whether `validate --fix` mends it. An unsafe fix counts only where those were asked for.
    pub fixable: bool,
    #[serde(skip)]
    pub(super) excerpt: Option<Excerpt>,
    #[serde(skip)]
    pub(super) text_file: TextFile,
    #[serde(skip)]
    pub(super) end: LineColumn,
    /// None if it is about the whole file.
    #[serde(skip)]
    pub(crate) span: Option<Span>,
    #[serde(skip)]
    pub(super) fix: Option<Fix>,
    /// `help` before the names of settings are substituted into it.
    #[serde(skip)]
    pub(super) advice: Option<Message>,
    #[serde(skip)]
    pub(crate) implies: Implies,
}

impl Finding {
    /// Which of the route's files it is in.
    pub fn text_file(&self) -> TextFile {
        self.text_file
    }

    /// The text that it is about. A finding about a whole file has an empty range at its start.
    pub fn range(&self) -> Range<LineColumn> {
        LineColumn { line: self.line, column: self.column }..self.end
    }

    /// Says so if the letters of its line depend on a guess at the code page.
    pub(crate) fn guess_notice(&self) -> Option<&Message> {
        self.excerpt.as_ref()?.guess.as_ref()
    }

    /// The change that fixes it, for [`Route::with_fixes`](crate::Route::with_fixes) or an editor.
    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_ref()
    }
}

impl miette::Diagnostic for Finding {
    fn code<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        // Without a source excerpt, this is the only place where the file is named.
        let file = if self.excerpt.is_none() { printable(&self.file) } else { String::new() };
        Some(Box::new(format!("{}[{}] {file}", self.severity, self.rule).trim_end().to_owned()))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.severity {
            Severity::Note => miette::Severity::Advice,
            Severity::Warning => miette::Severity::Warning,
            Severity::Error => miette::Severity::Error,
        })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        self.help.as_ref().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        self.excerpt.as_ref().map(|excerpt| excerpt as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        self.excerpt.as_ref().map(Excerpt::labels)
    }
}
