use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "km-goes-back",
    group: Group::Order,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A km that is more than 50 m less than one before it.",
    reason: "The format's authors ask for near things first, and allow only small slips. The game \
        may miss a record that comes late.",
    bad: &[Route(
        "'z_p 40000 0 0 60\n\
         'z_p 20000 0 0 40",
    )],
    good: &[Route(
        "'z_p 40000 0 0 60\n\
         'z_p 38000 0 0 40",
    )],
    check,
};

const SLIP_M: f64 = 50.0;

fn check(route: &Context, findings: &mut Findings) {
    let Some(mut farthest) = route.records().first() else { return };
    for record in route.records() {
        let back_m = farthest.km.metres() - record.km.metres();
        if back_m > SLIP_M {
            findings.push(Place::Field(record, field::KM), || {
                say(format!("`km` goes back by {back_m:.0} m from line {}", farthest.line))
                    .help(format!("keep records in order of km, or mend line {} if its km is the mistyped one", farthest.line))
            });
        }
        // Reset after a finding, so that one mistyped km does not flag every later record.
        if back_m > SLIP_M || back_m <= 0.0 {
            farthest = record;
        }
    }
}
