//! Errors and findings as the page shows them. They travel in every language, since a page is read
//! in its reader's.

use serde::{Deserialize, Serialize};

use crate::{
    base::{Error, Front, Language, Voice, file_name},
    check::{Finding, Implies, Report, Severity},
    route::TextFile,
};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Translated<T>([T; Language::ALL.len()]);

impl<T: Clone> Translated<T> {
    pub fn new(say: impl Fn(Voice) -> T) -> Self {
        Self(Language::ALL.map(|language| say(Voice { language, front: Front::Page })))
    }

    pub fn get(&self, voice: Voice) -> T {
        self.0[voice.language as usize].clone()
    }
}

/// A text that the page can edit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Document {
    Route,
    Textures,
    Sounds,
    Plan,
}

impl Document {
    pub fn text_file(self) -> Option<TextFile> {
        TextFile::ALL.get(self as usize).copied()
    }
}

impl From<TextFile> for Document {
    fn from(file: TextFile) -> Self {
        [Self::Route, Self::Textures, Self::Sounds][file as usize]
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Problem {
    message: String,
    help: Option<String>,
}

impl Problem {
    pub fn of(error: &Error, voice: Voice) -> Self {
        Self { message: voice.say(error), help: error.diagnostic().advice(voice) }
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Findings {
    /// Errors, warnings and notes, listed or not.
    counts: [usize; 3],
    /// Whether the game's own files might mend some of them.
    lacks_files: bool,
    list: Vec<ListedFinding>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ListedFinding {
    rule: String,
    severity: String,
    /// The severity, in the page's language.
    level: String,
    file: String,
    line: u32,
    column: u32,
    /// Which file of a route that has no plan.
    document: Document,
    /// The line as it is written.
    source: Option<String>,
    is_fixable: bool,
    /// The line of the route file whose record shows it.
    record_line: Option<u32>,
    message: String,
    help: Option<String>,
    at_m: Option<f64>,
}

impl Findings {
    pub fn of(report: &Report) -> Translated<Self> {
        let findings = report.findings();
        Translated::new(|voice| Self {
            counts: [Severity::Error, Severity::Warning, Severity::Note].map(|it| report.count(it)),
            lacks_files: findings.iter().any(|finding| finding.implies == Implies::MissingFile),
            list: findings.iter().map(|finding| ListedFinding::of(finding, voice)).collect(),
        })
    }
}

impl ListedFinding {
    fn of(finding: &Finding, voice: Voice) -> Self {
        Self {
            rule: finding.rule.into(),
            severity: finding.severity.to_string(),
            level: voice.say(&finding.severity),
            file: voice.say(&file_name(&finding.file)),
            line: finding.line,
            column: finding.column,
            document: finding.text_file.into(),
            source: finding.diagnostic.excerpt.as_ref().map(|it| it.text.trim_end().into()),
            is_fixable: finding.fixable,
            record_line: finding.record_line,
            message: voice.say(&finding.diagnostic.message),
            help: finding.diagnostic.advice(voice),
            at_m: finding.at_m,
        }
    }
}
