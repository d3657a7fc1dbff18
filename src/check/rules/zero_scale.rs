use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "zero-scale",
    group: Group::Fields,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A zero `dlugosc`, `m_v`, `m_u` or sprite scale.",
    reason: "Drawing divides by each of them. A negative `m_v` or `m_u` is fine: it mirrors the \
        texture.",
    bad: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 0 0 6",
    )],
    good: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 1 -1 1 25 0 6",
    )],
    check,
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
            findings.push(Place::Field(record, field), || say(format!("{field} must not be 0")));
        }
    }
}
