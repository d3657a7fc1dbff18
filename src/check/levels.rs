//! Which rules run, and how much each one matters.

use std::collections::BTreeMap;

use super::{Group, Rule, Severity};
use crate::{base::Result, train::Train};

const OPENBVE: &str = "openbve";
const GROUPS: [(&str, Severity); 2] = [("warnings", Severity::Warning), ("notes", Severity::Note)];

/// How a route is validated. Start from [`ValidateOptions::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ValidateOptions {
    /// The train that braking distances are worked out for.
    pub train: Train,
    /// Findings of one rule past this many are counted and not listed; 20 by default.
    pub max_per_rule: usize,
    /// Whether findings also carry the fixes that guess what the author meant; off by default.
    pub unsafe_fixes: bool,
    pub(super) levels: BTreeMap<&'static str, Option<Severity>>,
    pub(super) heeds_comments: bool,
}

impl Default for ValidateOptions {
    fn default() -> Self {
        Self {
            train: Train::default(),
            max_per_rule: 20,
            unsafe_fixes: false,
            levels: BTreeMap::new(),
            heeds_comments: true,
        }
    }
}

impl ValidateOptions {
    /// Sets a rule's severity, or turns it off with `None`. The names `warnings` and `notes` select
    /// every rule with that default severity. A setting for a single rule takes precedence over
    /// them. The rules for OpenBVE are off, unless they or `openbve` are given a severity.
    pub fn set_level(&mut self, name: &str, severity: Option<Severity>) -> Result<()> {
        let name = match GROUPS.iter().find(|(group, _)| *group == name) {
            Some((group, _)) => group,
            None if name.eq_ignore_ascii_case(OPENBVE) => OPENBVE,
            None => Rule::named(name)?.name,
        };
        self.levels.insert(name, severity);
        Ok(())
    }

    /// Ignores `allow:` comments, so that a record dropped from an output is always reported.
    pub(crate) fn before_writing() -> Self {
        Self { heeds_comments: false, ..Self::default() }
    }

    pub(super) fn severity(&self, rule: &Rule) -> Option<Severity> {
        if rule.group == Group::OpenBve {
            // No layout mends what a note is about, so it never fails a check.
            let of_group = |severity: Severity| {
                if rule.level == Severity::Note { rule.level } else { severity }
            };
            let set = self.levels.get(OPENBVE).map(|severity| severity.map(of_group));
            let is_quiet = rule.level == Severity::Note && self.levels.get("notes") == Some(&None);
            let is_strict = rule.level == Severity::Warning
                && self.levels.get("warnings") == Some(&Some(Severity::Error));
            let set = set
                .flatten()
                .filter(|_| !is_quiet)
                .map(|it| if is_strict { Severity::Error } else { it });
            return self.levels.get(rule.name).copied().unwrap_or(set);
        }
        let group =
            GROUPS.iter().find(|(_, severity)| *severity == rule.level).map(|(group, _)| group);
        let set = self.levels.get(rule.name).or_else(|| self.levels.get(group?));
        set.copied().unwrap_or(Some(rule.level))
    }
}
