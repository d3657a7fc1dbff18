use crate::check::{openbve::MOST_DRIFT_M, rules::prelude::*};

pub(in crate::check::rules) const RULE: Rule = Rule {
    bad: &[Route("'o 0 0 1000 1500000")],
    good: &[Route("'o 0 0 1000 1000000")],
    ..Rule::new("openbve-heading", Group::OpenBve, Severity::Note, check)
};

/// The plugin moves all scenery this far to the right of the start, whichever way the line runs.
const SHIFT_M: f64 = 0.7;
const TRACK_M: f64 = 0.75;

fn check(route: &Context, findings: &mut Findings) {
    let mut steerings = route.world.path.steerings().iter();
    if let Some(first) =
        steerings.find(|it| TRACK_M - SHIFT_M * it.after.heading_rad().cos() > MOST_DRIFT_M)
    {
        findings.push(route.at(first.origin), || msg!("openbve-heading"));
    }
}
