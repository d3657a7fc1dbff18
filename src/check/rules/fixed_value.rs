use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    fixable: Fixable::Safe,
    bad: &[Route(
        "'z_d 0 0 0 3 4 0 0 128\n\
         'z_shp 0 0 9000 0",
    )],
    good: &[Route(
        "'z_d 0 0 0 3 5 0 0 128\n\
         'z_shp 0 0 9000 1",
    )],
    ..Rule::new("fixed-value", Group::Fields, Severity::Warning, check)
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
                msg!("fixed-value", field = field.polish, tag = record.tag(), fixed, value)
            });
        }
    }
}
