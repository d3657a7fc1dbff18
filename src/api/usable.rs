//! Whether a faulty route can still be used, and what its user should be told.

use super::{Implies, Route, Rule};
use crate::{
    base::{Error, ErrorKind, Message, Result, Setting, count},
    check::{Group, Report, Severity, ValidateOptions},
};

/// What a route is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// To draw, drive or convert it. Faulty records are skipped, unless it is `strict`.
    Use { strict: bool, needs_media: bool },
    /// To write its records into another route. It must have some, and all must be readable.
    Copy,
    /// To add records to it, which a wrong idea of the old ones would misplace.
    Extend,
}

pub(crate) struct Admission {
    /// What is skipped and what is missing. They are errors only if the route is refused for them.
    pub notices: Vec<Report>,
    pub verdict: Result<()>,
}

impl Purpose {
    fn minds(self, rule: &Rule) -> bool {
        let is_syntax_error = rule.group == Group::Syntax && rule.level == Severity::Error;
        match self {
            Self::Use { .. } => {
                (rule.group == Group::Syntax && rule.level > Severity::Note)
                    || rule.implies == Implies::IgnoresRecord
            }
            Self::Copy => is_syntax_error || rule.implies == Implies::LosesLine,
            Self::Extend => is_syntax_error && rule.implies != Implies::NoRecords,
        }
    }
}

impl Route {
    pub(crate) fn admit(&self, purpose: Purpose) -> Admission {
        let report = self.check(&ValidateOptions::before_writing(), |rule| purpose.minds(rule));
        if let Some(refusal) = self.refusal(purpose, &report) {
            return Admission { notices: vec![report], verdict: Err(refusal) };
        }
        let mut notices = vec![report];
        if matches!(purpose, Purpose::Use { needs_media: true, .. }) {
            notices.push(
                self.check(&ValidateOptions::default(), |rule| {
                    rule.implies == Implies::MissingFile
                }),
            );
        }
        for finding in notices.iter_mut().flat_map(|report| &mut report.findings) {
            finding.severity = finding.severity.min(Severity::Warning);
            if finding.implies == Implies::SkipsRecord {
                finding.message += "; it is skipped";
            }
        }
        Admission { notices, verdict: Ok(()) }
    }

    fn refusal(&self, purpose: Purpose, report: &Report) -> Option<Error> {
        let name = self.file_name();
        match (report.failure(), purpose) {
            (Some(ErrorKind::Limit), _) => {
                Some(Error::limit(format!("{name} has a number past the limit")))
            }
            (_, Purpose::Use { .. }) if self.records().is_empty() => {
                Some(Error::route(format!("{name} has no record that can be read")))
            }
            (None, _) | (_, Purpose::Use { strict: false, .. }) => None,
            (_, Purpose::Use { .. }) => {
                let errors = count(report.count(Severity::Error), "error");
                let message =
                    Message::from(format!("{name} has {errors}, so with ")) + Setting::Strict;
                Some(Error::route(message + " nothing is written"))
            }
            _ => Some(Error::route(format!("{name} cannot be read whole, so nothing is written"))),
        }
    }
}
