//! Whether a faulty route can still be used, and what its user should be told.

use super::{Implies, Route, Rule};
use crate::{
    base::{Error, ErrorKind, Message, Result, file_name, msg},
    check::{Group, Report, Severity, ValidateOptions},
    syntax::ProblemKind,
};

/// What a route is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// To draw, drive or convert it. Faulty records are skipped, unless it is `strict`.
    Use { strict: bool, needs_media: bool },
    /// To write it again as a route. Faulty lines are kept as they are, unless it is `strict`.
    Rewrite { strict: bool, needs_media: bool },
    /// To repeat its records in another route. It must have some, and all must be readable.
    Copy,
    /// To add records to it, which a wrong idea of the old ones would misplace.
    Extend,
}

pub(crate) struct Usability {
    /// What is skipped and what is missing. They are errors only if the route is refused for them.
    pub notices: Vec<Report>,
    pub verdict: Result<()>,
}

impl Purpose {
    pub fn needs_media(self) -> bool {
        matches!(
            self,
            Self::Use { needs_media: true, .. } | Self::Rewrite { needs_media: true, .. }
        )
    }

    fn is_relevant(self, rule: &Rule) -> bool {
        let is_syntax_error = rule.group == Group::Syntax && rule.level == Severity::Error;
        match self {
            _ if rule.implies == Implies::OtherSource => true,
            Self::Use { .. } | Self::Rewrite { .. } => {
                (rule.group == Group::Syntax && rule.level > Severity::Note)
                    || rule.implies == Implies::IgnoresRecord
            }
            Self::Copy => rule.group == Group::Syntax && rule.level > Severity::Note,
            Self::Extend => is_syntax_error && rule.implies != Implies::NoRecords,
        }
    }
}

impl Route {
    pub(crate) fn check_usable(&self, purpose: Purpose) -> Usability {
        let report =
            self.check(&ValidateOptions::before_writing(), |rule| purpose.is_relevant(rule));
        if let Some(refusal) = self.refusal(purpose, &report) {
            return Usability { notices: vec![report], verdict: Err(refusal) };
        }
        let mut notices = vec![report];
        if purpose.needs_media() {
            notices.push(
                self.check(&ValidateOptions::default(), |rule| {
                    rule.implies == Implies::MissingFile
                }),
            );
        }
        for finding in notices.iter_mut().flat_map(|report| &mut report.findings) {
            finding.severity = finding.severity.min(Severity::Warning);
            let reword: fn(&Message) -> Message = match (purpose, finding.implies) {
                (Purpose::Rewrite { .. }, Implies::SkipsRecord) => {
                    |fault| msg!("and-copied", fault)
                }
                (_, Implies::SkipsRecord) => |fault| msg!("and-skipped", fault),
                _ => continue,
            };
            finding.diagnostic = finding.diagnostic.clone().reworded(reword);
        }
        Usability { notices, verdict: Ok(()) }
    }

    pub(crate) fn has_malformed_record(&self) -> bool {
        let mut kinds = self.files.parsed.problems.iter().map(|problem| problem.kind);
        kinds.any(ProblemKind::is_begun_record)
    }

    fn refusal(&self, purpose: Purpose, report: &Report) -> Option<Error> {
        let file = file_name(self.file_name());
        match (report.failure(), purpose) {
            (Some(ErrorKind::Limit), _) => Some(Error::limit(msg!("refused-number", file))),
            // Even with no record there is something to keep, and to mend afterwards.
            (_, Purpose::Rewrite { strict: false, .. }) if self.has_malformed_record() => None,
            (_, Purpose::Use { .. } | Purpose::Rewrite { .. }) if self.records().is_empty() => {
                Some(Error::route(msg!("refused-empty", file)))
            }
            (None, _)
            | (_, Purpose::Use { strict: false, .. } | Purpose::Rewrite { strict: false, .. }) => {
                None
            }
            (_, Purpose::Use { .. } | Purpose::Rewrite { .. }) => {
                let errors = report.count(Severity::Error);
                Some(Error::route(msg!("refused-strict", file, errors, name = "strict")))
            }
            _ => Some(Error::route(msg!("refused-unread", file))),
        }
    }
}
