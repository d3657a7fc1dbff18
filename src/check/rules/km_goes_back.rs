use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "'z_p 40000 0 0 60\n\
         'z_p 20000 0 0 40",
    )],
    good: &[Route(
        "'z_p 40000 0 0 60\n\
         'z_p 38000 0 0 40",
    )],
    ..Rule::new("km-goes-back", Group::Order, Severity::Warning, check)
};

const SLIP_M: f64 = 50.0;

fn check(route: &Context, findings: &mut Findings) {
    let Some(mut farthest) = route.records().first() else { return };
    for record in route.records() {
        let back_m = farthest.km.metres() - record.km.metres();
        if back_m > SLIP_M {
            findings.push(Place::Field(record, field::KM), || {
                msg!("km-goes-back", back_m = fixed(back_m, 0), line = route.line(farthest.line))
            });
        }
        // Reset after a finding, so that one mistyped km does not flag every later record.
        if back_m > SLIP_M || back_m <= 0.0 {
            farthest = record;
        }
    }
}
