use super::prelude::*;

pub(super) const RULE: Rule = Rule {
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
    ..Rule::new("index-past-palette", Group::Files, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (place, name, info) in route.bitmaps().filter(|(.., info)| info.past_palette > 0) {
        findings.push(place, || {
            msg!(
                "index-past-palette",
                name = quoted(name),
                pixels = info.past_palette,
                colours = info.palette_size
            )
        });
    }
}
