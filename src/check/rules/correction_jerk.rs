use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    bad: &[Route("'k 0 100 2000 100 9000")],
    good: &[Route("'k 0 4 2000 4 9000")],
    ..Rule::new("correction-jerk", Group::Curves, Severity::Warning, check)
};

const MOST_M: f64 = 0.05;
const MOST_DEG: f64 = 0.25;

fn check(route: &Context, findings: &mut Findings) {
    for correction in route.world.path.steerings().iter().filter(|steering| steering.is_correction)
    {
        let (shift_m, turn_deg) = (correction.shift_m(), correction.turn_deg().abs());
        if (shift_m > MOST_M || turn_deg > MOST_DEG) && shift_m <= super::correction_jump::MOST_M {
            findings.push(route.at(correction.origin), || {
                msg!(
                    "correction-jerk",
                    shift_cm = fixed(shift_m * 100.0, 0),
                    turn_deg = fixed(turn_deg, 2)
                )
            });
        }
    }
}
