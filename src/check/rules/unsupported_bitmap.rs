use super::prelude::*;
use crate::base::all_of;

pub(super) const RULE: Rule = Rule {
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
    ..Rule::new("unsupported-bitmap", Group::Files, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (place, name, info) in route.bitmaps() {
        let oddities = info.oddities();
        if !oddities.is_empty() {
            findings.push(place, || {
                msg!("unsupported-bitmap", name = quoted(name), oddities = all_of(oddities))
            });
        }
    }
}
