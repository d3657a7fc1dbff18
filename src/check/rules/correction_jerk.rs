use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "correction-jerk",
    group: Group::Curves,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A `'k` that moves the train by over 5 cm, or turns it by over a quarter of a degree.",
    reason: "The driver sees the world jump. The `'o` markers before it do not bring the train to \
        where the `'k` says that it is.",
    bad: &[Route("'k 0 100 2000 100 9000")],
    good: &[Route("'k 0 4 2000 4 9000")],
    check,
};

const MOST_M: f64 = 0.05;
const MOST_DEG: f64 = 0.25;

fn check(route: &Context, findings: &mut Findings) {
    for correction in route.world.path.steerings().iter().filter(|steering| steering.is_correction)
    {
        let (shift_m, turn_deg) = (correction.shift_m(), correction.turn_deg().abs());
        if (shift_m > MOST_M || turn_deg > MOST_DEG) && shift_m <= super::correction_jump::MOST_M {
            findings.push(route.at(correction.origin), || {
                say(format!(
                    "this `'k` jerks the train by {:.0} cm and {turn_deg:.2}°",
                    shift_m * 100.0
                ))
            });
        }
    }
}
