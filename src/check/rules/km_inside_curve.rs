use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "'o 0 0 1000 100000\n\
         'k 0 100 1995 1098 11945\n\
         's 1500 900 -600 0 2 7",
    )],
    good: &[Route(
        "'o 0 0 1000 100000\n\
         'k 0 100 1995 1098 11945\n\
         's 2100 900 -600 0 2 7",
    )],
    ..Rule::new("km-inside-curve", Group::Curves, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for records in route.records().chunk_by(|a, b| a.km == b.km) {
        if let Some(curve) = route.world.path.curve_around(records[0].km) {
            findings.push(Place::Field(&records[0], field::KM), || {
                msg!(
                    "km-inside-curve",
                    km = records[0].km.units().to_string(),
                    curve = curve.units().to_string(),
                    records = records.len()
                )
            });
        }
    }
}
