use super::prelude::*;

pub(in crate::check) const RULE: Rule = Rule {
    implies: Implies::NoRoute,
    bad: &[Text("line.toml", "[[line]]\nstraight = 1000")],
    good: &[Text("line.toml", "[[line]]\nstraight_m = 1000")],
    // Such a plan has no route to check, so its findings come from `Report::of_plan`.
    ..Rule::new("plan-mistake", Group::Files, Severity::Error, |_, _| {})
};
