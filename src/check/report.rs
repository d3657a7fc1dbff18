//! All the findings of one route, or of several.

use rustc_hash::FxHashSet;

use super::ValidateOptions;
use super::{Finding, Fix, Implies, Severity, collect::Findings};
use crate::base::Error;
use crate::base::{ErrorKind, Language, Voice};

/// What validating a route found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) findings: Vec<Finding>,
    pub(crate) tallies: Vec<Tally>,
    /// The fixes of findings past the cap. They apply to one route, so `append` does not merge
    /// them.
    unlisted_fixes: Vec<Fix>,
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
    fixable: usize,
    /// How many have an unsafe fix that was not asked for.
    withheld: usize,
    implies: Implies,
}

impl Report {
    pub(super) fn new(each: Vec<Findings>) -> Self {
        let mut report = Self::default();
        for findings in each.into_iter().filter(|findings| findings.count > 0) {
            let Findings { rule, severity, count, listed, unlisted_fixes, withheld, .. } = findings;
            report.tallies.push(Tally {
                rule: rule.name,
                severity,
                count,
                omitted: count - listed.len(),
                fixable: listed.iter().filter(|f| f.fixable).count() + unlisted_fixes.len(),
                withheld,
                implies: rule.implies,
            });
            report.findings.extend(listed);
            report.unlisted_fixes.extend(unlisted_fixes);
        }
        report.findings.sort_by_cached_key(|finding| {
            (finding.text_file, finding.file.clone(), finding.line, finding.column)
        });
        report
    }

    /// The mistakes of a plan that could not be built. None if the error is of another kind.
    pub(crate) fn of_plan(error: &Error, options: &ValidateOptions) -> Option<Self> {
        let rule = &super::rules::PLAN_MISTAKE;
        let finding = |error: &Error| {
            let file = &error.diagnostic().excerpt.as_ref()?.file;
            Some(Finding::new(rule, rule.level, file, error.diagnostic().clone()))
        };
        let mut findings = error.each().map(finding).collect::<Option<Vec<_>>>()?;
        let count = findings.len();
        findings.truncate(options.max_per_rule);
        let (rule, severity, implies, omitted) =
            (rule.name, rule.level, rule.implies, count - findings.len());
        let tally = Tally { rule, severity, count, omitted, fixable: 0, withheld: 0, implies };
        Some(Self { findings, tallies: vec![tally], ..Self::default() })
    }

    /// By file and line. Those past [`max_per_rule`](super::ValidateOptions::max_per_rule) are left out.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// How many findings have this severity, listed or not.
    pub fn count(&self, severity: Severity) -> usize {
        let tallies = self.tallies.iter().filter(|tally| tally.severity == severity);
        tallies.map(|tally| tally.count).sum()
    }

    pub(crate) fn count_implying(&self, implies: Implies) -> usize {
        self.tallies.iter().filter(|tally| tally.implies == implies).map(|tally| tally.count).sum()
    }

    /// The fix of every finding that has one, listed or not.
    pub fn fixes(&self) -> impl Iterator<Item = &Fix> {
        self.findings.iter().filter_map(Finding::fix).chain(&self.unlisted_fixes)
    }

    pub(crate) fn fixable(&self) -> usize {
        self.tallies.iter().map(|tally| tally.fixable).sum()
    }

    /// How many more findings would be fixable with unsafe fixes.
    pub(crate) fn unsafely_fixable(&self) -> usize {
        self.tallies.iter().map(|tally| tally.withheld).sum()
    }

    /// The error kind to fail with, or `None` if the report has no errors.
    pub(crate) fn failure(&self) -> Option<ErrorKind> {
        let mut errors =
            self.tallies.iter().filter(|tally| tally.severity == Severity::Error).peekable();
        errors.peek()?;
        let refusal = errors.find_map(|tally| match tally.implies {
            Implies::PastLimit => Some(ErrorKind::Limit),
            Implies::NoRoute => Some(ErrorKind::Usage),
            _ => None,
        });
        Some(refusal.unwrap_or(ErrorKind::Route))
    }

    /// The same findings, with their `message` and `help` in another language.
    pub fn in_language(self, language: Language) -> Self {
        self.voiced(Voice { language, ..Voice::default() })
    }

    /// Fills in each finding's `message` and `help`, which are empty until a front does this.
    pub(crate) fn voiced(mut self, voice: Voice) -> Self {
        for Finding { message, help, diagnostic, .. } in &mut self.findings {
            (*message, *help) = (voice.say(&diagnostic.message), diagnostic.advice(voice));
        }
        self
    }

    /// Merges another route's report. Duplicate findings about a shared list are kept once.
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
                    old.withheld += tally.withheld;
                }
                None => self.tallies.push(tally),
            }
        }
    }
}
