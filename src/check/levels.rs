//! Which rules run, and how much each one matters.

use std::collections::BTreeMap;

use super::{Rule, Severity};
use crate::{base::Result, train::Train};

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
    /// them.
    pub fn set_level(&mut self, name: &str, severity: Option<Severity>) -> Result<()> {
        let name = match GROUPS.iter().find(|(group, _)| *group == name) {
            Some((group, _)) => group,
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
        let group =
            GROUPS.iter().find(|(_, severity)| *severity == rule.level).map(|(group, _)| group);
        let set = self.levels.get(rule.name).or_else(|| self.levels.get(group?));
        set.copied().unwrap_or(Some(rule.level))
    }
}
