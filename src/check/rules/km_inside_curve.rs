use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "km-inside-curve",
    group: Group::Curves,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A km that falls between the first and the last marker of an earlier km's curve.",
    reason: "Which way such a km's frame points is not documented. We take the curve's frame \
        moved straight on, so its records do not follow the track. Give everything along a \
        curve the curve's own km.",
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
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for records in route.records().chunk_by(|a, b| a.km == b.km) {
        if let Some(curve) = route.world.path.curve_around(records[0].km) {
            findings.push(Place::Field(&records[0], field::KM), || {
                say(format!(
                    "km {} is inside the curve of km {} ({})",
                    records[0].km.units(),
                    curve.units(),
                    count(records.len(), "record")
                ))
                .help(format!(
                    "write them in the frame of km {}, or move them past the curve's last marker",
                    curve.units()
                ))
            });
        }
    }
}
