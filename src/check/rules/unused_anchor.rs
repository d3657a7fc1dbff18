use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unused-anchor",
    group: Group::Fields,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A `nr_0` that names a corner which the polygon does not have.",
    reason: "The texture is then anchored at whatever was written there, usually zeros. Points 6 \
        and 7 are meant for an anchor that is no corner. An anchor of 0 is read as 1.",
    bad: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 5 1 1 25 0 6",
    )],
    good: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 2000 400 400 2000 400 400 0 0 0 0 0 0 0 0 0 0 7 1 1 25 0 6",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (record, polygon) in route.polygons() {
        let (anchor, count) = (polygon.anchor, polygon.corner_count);
        let place = Place::Field(record, field::ANCHOR);
        if anchor == 0 {
            findings.push(place, || say("`nr_0` counts points from 1, so 0 is read as 1"));
        } else if count >= 3 && anchor > count && anchor <= 5 {
            findings.push(place, || {
                say(format!(
                    "`nr_0` anchors the texture at point {anchor}, but the polygon has {count} \
                     corners"
                ))
                .help("name a corner, or write the anchor as point 6 or 7")
            });
        }
    }
}
