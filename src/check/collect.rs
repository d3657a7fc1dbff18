//! Collects the findings of a rule.

use std::fmt::Display;

use rustc_hash::FxHashSet;

use super::{
    Context, Finding, Fix, Fixable, LineColumn, Rule, Severity, ValidateOptions, context::Place,
};
use crate::base::{Excerpt, Message, SourceFile, Span, printable, round_to};

/// A finding's message and help text.
pub(super) struct Wording {
    message: String,
    help: Option<Message>,
}

pub(super) fn say(message: impl Into<String>) -> Wording {
    Wording { message: message.into(), help: None }
}

impl Wording {
    pub fn help(self, help: impl Into<Message>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// The findings of one rule.
pub(super) struct Findings<'a> {
    route: &'a Context<'a>,
    pub rule: &'static Rule,
    pub severity: Severity,
    cap: usize,
    pub count: usize,
    pub listed: Vec<Finding>,
    pub unlisted_fixes: Vec<Fix>,
    takes_unsafe_fixes: bool,
    /// How many unsafe fixes were left out.
    pub withheld: usize,
    /// The files and lines whose comments allow this rule. Computed on the first finding.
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
            unlisted_fixes: Vec::new(),
            takes_unsafe_fixes: options.unsafe_fixes,
            withheld: 0,
            allowed: (!options.heeds_comments).then(FxHashSet::default),
        }
    }

    /// `wording` is called only if the finding is listed, so findings past the cap are cheap.
    pub fn push(&mut self, place: Place, wording: impl FnOnce() -> Wording) {
        self.push_with(place, None, wording);
    }

    /// A finding that is fixed by writing `replacement` in its place. For a whole file, the fix is
    /// to save it without its byte-order mark.
    pub fn push_fixable(
        &mut self,
        place: Place,
        replacement: impl Display,
        wording: impl FnOnce() -> Wording,
    ) {
        let (source, span) = self.locate(place);
        let changes = Vec::from_iter(span.map(|span| (span, replacement.to_string())));
        let fix = self.fix(source, changes);
        self.push_with(place, Some(fix), wording);
    }

    /// A fix that writes each text in place of its span. It is as safe as the rule's fixes are.
    pub fn fix(&self, source: &SourceFile, changes: Vec<(Span, String)>) -> Fix {
        debug_assert!(self.rule.fixable != Fixable::No);
        Fix::new(self.rule, self.route.text_file(source), source, changes)
    }

    /// A finding whose fix, if it has one, is made by [`Findings::fix`].
    pub fn push_with(&mut self, place: Place, fix: Option<Fix>, wording: impl FnOnce() -> Wording) {
        if self.is_allowed(place) {
            return;
        }
        let mut fix = fix.filter(|_| self.route.is_safe_to_fix(place));
        if fix.take_if(|fix| !fix.is_safe() && !self.takes_unsafe_fixes).is_some() {
            self.withheld += 1;
        }
        self.count += 1;
        if self.listed.len() >= self.cap {
            return self.unlisted_fixes.extend(fix);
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
            help: help.as_ref().map(Message::to_string),
            at_m: record.map(|record| round_to(self.route.world.position_of(record).metres(), 3)),
            fixable: fix.is_some(),
            excerpt,
            text_file: self.route.text_file(source),
            end: span.map_or(LineColumn::FIRST, |span| LineColumn::of(source, span.end())),
            span,
            fix,
            advice: help,
            implies: self.rule.implies,
        });
    }

    fn locate<'b>(&self, place: Place<'b>) -> (&'b SourceFile, Option<Span>)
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
