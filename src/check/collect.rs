//! Collects the findings of a rule.

use std::fmt::Display;

use rustc_hash::FxHashSet;

use super::{Context, Finding, Fix, Fixable, Rule, Severity, ValidateOptions, context::Place};
use crate::base::{Diagnostic, Excerpt, SourceFile, Span, round_to};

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
    pub fn push<D: Into<Diagnostic>>(&mut self, place: Place, wording: impl FnOnce() -> D) {
        self.push_with(place, None, wording);
    }

    /// A finding that is fixed by writing `replacement` in its place. For a whole file, the fix is
    /// to save it without its byte-order mark.
    pub fn push_fixable<D: Into<Diagnostic>>(
        &mut self,
        place: Place,
        replacement: impl Display,
        wording: impl FnOnce() -> D,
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
    pub fn push_with<D: Into<Diagnostic>>(
        &mut self,
        place: Place,
        fix: Option<Fix>,
        wording: impl FnOnce() -> D,
    ) {
        if self.is_allowed(place) {
            return;
        }
        // A fix would change the built text, which nobody has.
        let is_built = !self.route.files.sources.files.is_empty();
        let mut fix = fix.filter(|_| !is_built && self.route.is_safe_to_fix(place));
        if fix.take_if(|fix| !fix.is_safe() && !self.takes_unsafe_fixes).is_some() {
            self.withheld += 1;
        }
        self.count += 1;
        if self.listed.len() >= self.cap {
            return self.unlisted_fixes.extend(fix);
        }
        let (source, span) = self.locate(place);
        let text_file = self.route.text_file(source);
        let sources = &self.route.files.sources;
        let mut diagnostic: Diagnostic = wording().into();
        diagnostic.excerpt = span.map(|span| {
            match (sources.locate(text_file, source.line_of(span.start())), place) {
                (Some((source, span)), _) => Excerpt::new(source, span, None),
                (None, Place::Field(_, field)) => Excerpt::new(source, span, Some(field.polish)),
                (None, _) => Excerpt::new(source, span, None),
            }
        });
        let (file, seen) = (sources.files.first().unwrap_or(source), self.route.whereabouts(place));
        self.listed.push(Finding {
            at_m: seen.map(|(_, at)| round_to(at.metres(), 3)),
            record_line: seen.and_then(|(line, _)| line),
            fixable: fix.is_some(),
            text_file,
            fix,
            ..Finding::new(self.rule, self.severity, file.name(), diagnostic)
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
            Place::MissingList(_) => (route, None),
        }
    }

    fn is_allowed(&mut self, place: Place) -> bool {
        let (route, rule) = (self.route, self.rule);
        if self.allowed.get_or_insert_with(|| allowing_lines(route, rule)).is_empty() {
            return false;
        }
        let (source, span) = match place {
            Place::Record(record) | Place::Field(record, _) => {
                (&route.files.source, Some(record.span))
            }
            _ => self.locate(place),
        };
        let span = span.unwrap_or_default();
        let built =
            route.files.sources.locate(route.text_file(source), source.line_of(span.start()));
        let (source, span) = built.unwrap_or((source, span));
        (source.line_of(span.start())..=source.line_of(span.end()))
            .any(|line| self.allowed.as_ref().is_some_and(|it| it.contains(&(source.name(), line))))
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
    let comments = comments
        .map(|(source, comment)| (source, comment.line, &source.bytes()[comment.span.range()]));
    // In a plan or a part, `allow:` could stand nowhere but in a comment.
    let written = route.files.sources.files.iter().flat_map(|source| {
        let lines = 1..=source.line_of(source.bytes().len());
        lines.map(move |line| (source, line, &source.bytes()[source.line_span(line).range()]))
    });
    comments
        .chain(written)
        .filter(|(_, _, text)| text.contains(&b':') && allows(text))
        .map(|(source, line, _)| (source.name(), line))
        .collect()
}
