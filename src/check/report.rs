//! Findings, as rules make them and as users get them.

use std::fmt::{self, Display};

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{Context, Rule, ValidateOptions, context::Place, fix::Edit};
use crate::base::{Excerpt, Source, Span, printable, round_to};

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
    /// Whether `validate --fix` mends it.
    pub fixable: bool,
    #[serde(skip)]
    excerpt: Option<Excerpt>,
}

impl miette::Diagnostic for Finding {
    fn code<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        // With no source line to show, nothing else says which file is meant.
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

/// What validating a route found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    findings: Vec<Finding>,
    pub(crate) tallies: Vec<Tally>,
    /// For one route's files, so they are not appended.
    pub(super) edits: Vec<Edit>,
    /// The file, line, column and message of each finding that was appended.
    appended: FxHashSet<(String, u32, u32, String)>,
}

/// How often one rule fired.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    pub rule: &'static str,
    pub severity: Severity,
    pub count: usize,
    /// How many of them are past the cap.
    pub omitted: usize,
    pub fixable: usize,
}

impl Report {
    pub(super) fn new(route: &Context, each: Vec<Findings>) -> Self {
        let mut report = Self::default();
        for findings in each.into_iter().filter(|findings| findings.count > 0) {
            let Findings { rule, severity, count, .. } = findings;
            report.tallies.push(Tally {
                rule: rule.name,
                severity,
                count,
                omitted: count - findings.listed.len(),
                fixable: findings.edits.len(),
            });
            report.findings.extend(findings.listed);
            report.edits.extend(findings.edits);
        }
        let file_order =
            |name: &str| route.text_files().position(|file| file.source.name() == name);
        report
            .findings
            .sort_by_key(|finding| (file_order(&finding.file), finding.line, finding.column));
        report
    }

    /// By file and line. Those past [`max_per_rule`](super::ValidateOptions::max_per_rule) are left out.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// How many findings have this severity, listed or not.
    pub fn count(&self, severity: Severity) -> usize {
        self.tallies
            .iter()
            .filter(|tally| tally.severity == severity)
            .map(|tally| tally.count)
            .sum()
    }

    pub(crate) fn fixable(&self) -> usize {
        self.tallies.iter().map(|tally| tally.fixable).sum()
    }

    /// Adds another route's report. What both say of a list that they share is kept once.
    pub(crate) fn append(&mut self, mut other: Self) {
        let key = |f: &Finding| (f.file.clone(), f.line, f.column, f.message.clone());
        for repeated in other.findings.extract_if(.., |f| self.appended.contains(&key(f))) {
            for tally in other.tallies.iter_mut().filter(|tally| tally.rule == repeated.rule) {
                tally.count -= 1;
                tally.fixable -= usize::from(repeated.fixable);
            }
        }
        self.appended.extend(other.findings.iter().map(key));
        self.findings.extend(other.findings);
        for tally in other.tallies {
            match self.tallies.iter_mut().find(|old| old.rule == tally.rule) {
                Some(old) => {
                    old.count += tally.count;
                    old.omitted += tally.omitted;
                    old.fixable += tally.fixable;
                }
                None => self.tallies.push(tally),
            }
        }
    }
}

/// A finding's words.
pub(super) struct Wording {
    message: String,
    help: Option<String>,
}

pub(super) fn say(message: impl Into<String>) -> Wording {
    Wording { message: message.into(), help: None }
}

impl Wording {
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Where one rule puts what it finds.
pub(super) struct Findings<'a> {
    route: &'a Context<'a>,
    rule: &'static Rule,
    severity: Severity,
    cap: usize,
    count: usize,
    listed: Vec<Finding>,
    edits: Vec<Edit>,
    /// The files and lines with a comment that allows this rule; found at the first finding.
    allowed: Option<FxHashSet<(&'a str, u32)>>,
}

impl<'a> Findings<'a> {
    pub fn new(
        route: &'a Context<'a>,
        rule: &'static Rule,
        severity: Severity,
        options: &ValidateOptions,
    ) -> Self {
        Self {
            route,
            rule,
            severity,
            cap: options.max_per_rule,
            count: 0,
            listed: Vec::new(),
            edits: Vec::new(),
            allowed: (!options.heeds_comments).then(FxHashSet::default),
        }
    }

    /// `wording` is called only if the finding is listed, so a million of one fault cost little.
    pub fn push(&mut self, place: Place, wording: impl FnOnce() -> Wording) {
        if self.is_allowed(place) {
            return;
        }
        self.count += 1;
        if self.listed.len() >= self.cap {
            return;
        }
        let (source, span) = self.locate(place);
        let (record, label) = match place {
            Place::Record(record) => (Some(record), None),
            Place::Field(record, field) => (Some(record), Some(field.polish.to_owned())),
            _ => (None, None),
        };
        let excerpt = span.map(|span| Excerpt::new(source, span, label));
        let Wording { message, help } = wording();
        self.listed.push(Finding {
            rule: self.rule.name,
            severity: self.severity,
            file: source.name().to_owned(),
            line: excerpt.as_ref().map_or(1, |excerpt| excerpt.line),
            column: excerpt.as_ref().map_or(1, |excerpt| excerpt.column),
            message: printable(&message),
            help: help.as_deref().map(printable),
            at_m: record.map(|record| round_to(self.route.world.position_of(record).metres(), 3)),
            fixable: self.rule.fixable && self.route.can_be_mended(place),
            excerpt,
        });
    }

    /// A finding that is mended by writing `replacement` in its place. For a whole file, the fix is
    /// to save it without its byte-order mark.
    pub fn push_fixable(
        &mut self,
        place: Place,
        replacement: impl Display,
        wording: impl FnOnce() -> Wording,
    ) {
        if !self.is_allowed(place) && self.route.can_be_mended(place) {
            let (source, span) = self.locate(place);
            let file = self
                .route
                .text_files()
                .position(|file| std::ptr::eq(file.source, source))
                .unwrap_or(0);
            self.edits.push(Edit { file, span, replacement: replacement.to_string() });
        }
        self.push(place, wording);
    }

    fn locate<'b>(&self, place: Place<'b>) -> (&'b Source, Option<Span>)
    where
        'a: 'b,
    {
        let route = &self.route.files.source;
        match place {
            Place::Record(record) => (route, Some(record.tag_span(route))),
            Place::Field(record, field) => (route, Some(record.field_span(route, field))),
            Place::Text(source, span) => (source, Some(span)),
            Place::File(source) => (source, None),
        }
    }

    fn is_allowed(&mut self, place: Place) -> bool {
        let allowed = self.allowed.get_or_insert_with(|| allowing_lines(self.route, self.rule));
        if allowed.is_empty() {
            return false;
        }
        let route = &self.route.files.source;
        let (source, span) = match place {
            Place::Record(record) | Place::Field(record, _) => (route, record.span),
            Place::Text(source, span) => (source, span),
            Place::File(source) => (source, Span::default()),
        };
        (source.line_of(span.start())..=source.line_of(span.end()))
            .any(|line| allowed.contains(&(source.name(), line)))
    }
}

/// The lines whose comment has `allow:` and then the rule's name, alone or among others.
fn allowing_lines<'a>(route: &Context<'a>, rule: &Rule) -> FxHashSet<(&'a str, u32)> {
    let allows = |comment: &[u8]| {
        let comment = String::from_utf8_lossy(comment).to_ascii_lowercase();
        let names = comment.split_once("allow:").map_or("", |(_, names)| names);
        names.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').any(|name| name == rule.name)
    };
    let comments = route
        .text_files()
        .flat_map(|file| file.comments.iter().map(move |comment| (file.source, comment)));
    comments
        .map(|(source, comment)| (source, comment.line, &source.bytes()[comment.span.range()]))
        .filter(|(_, _, text)| text.contains(&b':') && allows(text))
        .map(|(source, line, _)| (source.name(), line))
        .collect()
}
