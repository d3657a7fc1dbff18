//! One fault in a route, as reported to users.

use std::{
    fmt::{self, Display},
    ops::Range,
};

use serde::Serialize;

use super::{Fix, Implies, LineColumn, Rule};
use crate::base::Span;
use crate::{
    base::{Arg, Diagnostic, Excerpt, Message, ToArg, printable},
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

impl Severity {
    pub(crate) fn for_miette(self) -> miette::Severity {
        match self {
            Self::Note => miette::Severity::Advice,
            Self::Warning => miette::Severity::Warning,
            Self::Error => miette::Severity::Error,
        }
    }
}

impl ToArg for Severity {
    fn to_arg(&self) -> Arg {
        Message::member("severity", self).to_arg()
    }
}

/// One fault in a route. As a [`miette::Diagnostic`] it shows the line that it is about.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Finding {
    /// The rule's stable name.
    pub rule: &'static str,
    /// The rule's level, as the options have set it.
    pub severity: Severity,
    /// The route file or the list that it is in. For a plan, the plan or one of its parts.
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
    /// Where the train passes it, in metres along the route. For a listed file, that is its first use.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_m: Option<f64>,
    /// Whether `validate --fix` mends it. An unsafe fix counts only where those were asked for.
    pub fixable: bool,
    #[serde(skip)]
    pub(crate) diagnostic: Diagnostic,
    #[serde(skip)]
    pub(crate) text_file: TextFile,
    /// The line of the route file whose record shows it.
    #[serde(skip)]
    pub(crate) record_line: Option<u32>,
    #[serde(skip)]
    pub(super) fix: Option<Fix>,

    #[serde(skip)]
    pub(crate) implies: Implies,
}

impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Finding {}

impl Finding {
    /// `file` counts only if the diagnostic is about no line.
    pub(super) fn new(rule: &Rule, severity: Severity, file: &str, diagnostic: Diagnostic) -> Self {
        let excerpt = diagnostic.excerpt.as_ref();
        Self {
            rule: rule.name,
            severity,
            file: excerpt.map_or(file, |it| &it.file).into(),
            line: excerpt.map_or(1, |it| it.line),
            column: excerpt.map_or(1, |it| it.column),
            message: String::new(),
            help: None,
            at_m: None,
            fixable: false,
            diagnostic,
            text_file: TextFile::Route,
            record_line: None,
            fix: None,
            implies: rule.implies,
        }
    }

    /// None if it is about the whole file.
    pub(crate) fn span(&self) -> Option<Span> {
        self.diagnostic.excerpt.as_ref().map(|excerpt| excerpt.span)
    }

    /// Which of the route's files it is in. For a plan, that is one of the files that are built.
    pub fn text_file(&self) -> TextFile {
        self.text_file
    }

    /// The text that it is about. A finding about a whole file has an empty range at its start.
    pub fn range(&self) -> Range<LineColumn> {
        let (line, column) = self.diagnostic.excerpt.as_ref().map_or((1, 1), |it| it.end);
        LineColumn { line: self.line, column: self.column }..LineColumn { line, column }
    }

    /// Says so if the letters of its line depend on a guess at the code page.
    pub(crate) fn guess_notice(&self) -> Option<&Message> {
        self.diagnostic.excerpt.as_ref()?.guess.as_ref()
    }

    /// The change that fixes it, for [`Route::with_fixes`](crate::Route::with_fixes) or an editor.
    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_ref()
    }
}

impl miette::Diagnostic for Finding {
    fn code<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        // Without a source excerpt, this is the only place where the file is named.
        let file =
            if self.diagnostic.excerpt.is_none() { printable(&self.file) } else { String::new() };
        Some(Box::new(format!("{}[{}] {file}", self.severity, self.rule).trim_end().to_owned()))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(self.severity.for_miette())
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        self.help.as_ref().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        self.diagnostic.excerpt.as_ref().map(|excerpt| excerpt as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        self.diagnostic.excerpt.as_ref().map(Excerpt::labels)
    }
}
