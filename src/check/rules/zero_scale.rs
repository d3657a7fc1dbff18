use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 0 0 6",
    )],
    good: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 -1 1 25 0 6",
    )],
    ..Rule::new("zero-scale", Group::Fields, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for record in route.records() {
        let scales: &[_] = match &record.body {
            Body::Polygon(p) => &[
                (field::SCALE_V, p.scale_v),
                (field::SCALE_U, p.scale_u),
                (field::TEXEL_SIZE, p.texel_size),
            ],
            Body::Sprite(sprite) => &[(field::SCALE, sprite.scale)],
            _ => &[],
        };
        for &(field, _) in scales.iter().filter(|(_, scale)| *scale == 0.0) {
            findings.push(Place::Field(record, field), || msg!("zero-scale", field));
        }
    }
}
