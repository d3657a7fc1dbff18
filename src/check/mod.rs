//! Finding faults in a route. Each rule is one file in `rules/`, and all are given one [`Context`].

mod collect;
mod context;
pub(crate) mod facing;
mod finding;
mod fix;
mod fix_loop;
pub(crate) mod ground;
mod levels;
pub(crate) mod openbve;
mod report;
mod rule;
mod rules;
#[cfg(test)]
mod tests;
pub(crate) mod upright;

use rayon::prelude::*;

pub(crate) use context::Context;
pub use finding::{Finding, Severity};
pub(crate) use fix::FixedFile;
pub(crate) use fix::apply_fixes;
pub use fix::{Edit, Fix, LineColumn};
pub(crate) use fix_loop::fix_repeatedly;
pub use levels::ValidateOptions;
pub use report::Report;
pub(crate) use rule::{Fixable, Group, Implies};
pub(crate) use rules::manual;
pub(crate) use rules::{RULES, bad_number, cut_short};

use collect::Findings;

pub(crate) struct Rule {
    /// Stable: users' scripts and `// allow:` comments name it.
    pub name: &'static str,
    pub group: Group,
    pub level: Severity,
    pub fixable: Fixable,
    pub implies: Implies,

    /// A route on which it fires.
    pub bad: &'static [rule::Sample],
    /// A similar route on which it must not fire.
    pub good: &'static [rule::Sample],
    check: fn(&Context, &mut Findings),
}

impl Rule {
    /// One with no fix, whose findings imply nothing. It still needs its examples.
    const fn new(
        name: &'static str,
        group: Group,
        level: Severity,
        check: fn(&Context, &mut Findings),
    ) -> Self {
        let (fixable, implies) = (Fixable::No, Implies::Nothing);
        Self { name, group, level, fixable, implies, bad: &[], good: &[], check }
    }
}

/// Runs the rules that `wanted` selects and `options` leave enabled.
pub(crate) fn run<'a>(
    route: &'a Context<'a>,
    options: &ValidateOptions,
    wanted: impl Fn(&Rule) -> bool,
) -> Report {
    let chosen: Vec<_> = RULES
        .iter()
        .filter(|rule| wanted(rule))
        .filter_map(|rule| Some((*rule, options.severity(rule)?)))
        .collect();
    // A few rules take most of the time, so any idle thread must be able to take any rule.
    let each = chosen.into_par_iter().with_max_len(1).map(|(rule, severity)| {
        let mut findings = Findings::new(route, rule, severity, options);
        (rule.check)(route, &mut findings);
        findings
    });
    Report::new(each.collect())
}
