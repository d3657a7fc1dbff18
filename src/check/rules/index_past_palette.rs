use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "index-past-palette",
    group: Group::Files,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A bitmap with pixels whose colour is not in its palette.",
    reason: "We draw them solid black, as Pillow and ffmpeg do. What the game draws is unknown.",
    bad: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Indexed { name: "tree.bmp", index: 2 },
    ],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Indexed { name: "tree.bmp", index: 1 },
    ],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (place, name, info) in route.bitmaps().filter(|(.., info)| info.past_palette > 0) {
        findings.push(place, || {
            say(format!(
                "{} has {} with an index past its palette of {}, drawn black",
                quoted(name),
                count(info.past_palette, "pixel"),
                count(info.palette_size, "colour")
            ))
            .help("repaint them, and save it with a full palette of 256 colours")
        });
    }
}
