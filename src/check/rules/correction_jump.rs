use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    bad: &[Route("'k 0 1100 2000 1100 9000")],
    good: &[Route("'k 0 900 2000 900 9000")],
    ..Rule::new("correction-jump", Group::Curves, Severity::Error, check)
};

pub(super) const MOST_M: f64 = 5.0;

fn check(route: &Context, findings: &mut Findings) {
    for correction in
        route.world.path.steerings().iter().filter(|steering| steering.shift_m() > MOST_M)
    {
        findings.push(route.at(correction.origin), || {
            msg!(
                "correction-jump",
                shift_cm = fixed(correction.shift_m() * 100.0, 0),
                turn_deg = fixed(correction.turn_deg().abs(), 2)
            )
        });
    }
}
