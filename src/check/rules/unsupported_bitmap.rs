use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unsupported-bitmap",
    group: Group::Files,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A bitmap that we can read and the game may not.",
    reason: "Every bitmap that the game is known to load is an 8-bit, uncompressed Windows one, with sides \
        that are powers of two up to 256.",
    bad: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Bitmap { name: "tree.bmp", bits: 24, side: 100 },
    ],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Bitmap { name: "tree.bmp", bits: 8, side: 256 },
    ],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (place, name, info) in route.bitmaps() {
        let oddities = info.oddities().join(" and ");
        if !oddities.is_empty() {
            findings.push(place, || {
                say(format!("{} is {oddities}, which the game may not load", quoted(name))).help(
                    "save it as an 8-bit, uncompressed Windows bitmap, with sides that are powers of two up to 256",
                )
            });
        }
    }
}
