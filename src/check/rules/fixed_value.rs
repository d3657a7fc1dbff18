use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "fixed-value",
    group: Group::Fields,
    level: Severity::Warning,
    fixable: Fixable::Safe,
    implies: Implies::Nothing,
    summary: "Another value in a field that has only one.",
    reason: "A sound marker's `k` is always 5, and an SHP magnet's `status` always 1. What the \
        game does with anything else is unknown.",
    bad: &[Route(
        "'z_d 0 0 0 3 4 0 0 128\n\
         'z_shp 0 0 9000 0",
    )],
    good: &[Route(
        "'z_d 0 0 0 3 5 0 0 128\n\
         'z_shp 0 0 9000 1",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for record in route.records() {
        let (field, value, fixed) = match &record.body {
            Body::Sound { sound, .. } => (field::RESERVED, sound.reserved, 5),
            Body::Magnet { status, .. } => (field::STATUS, *status, 1),
            _ => continue,
        };
        if value != fixed {
            findings.push_fixable(Place::Field(record, field), fixed, || {
                say(format!(
                    "the `{}` of a `{}` is always {fixed}, not {value}",
                    field.polish,
                    record.tag()
                ))
            });
        }
    }
}
