use super::prelude::*;
use crate::{assets::SIGNAL_TEXTURES, route::ListKind};

pub(super) const RULE: Rule = Rule {
    bad: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text(
            "tekstury.dat",
            "7 tree.bmp\n\
         8 oak.bmp",
        ),
    ],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text(
            "tekstury.dat",
            "7 tree.bmp\n\
         81 red.bmp",
        ),
    ],
    ..Rule::new("unused-entry", Group::Files, Severity::Note, check)
};

fn check(route: &Context, findings: &mut Findings) {
    if route.records().is_empty() {
        return;
    }
    let shared = route.files.lists().map(|list| route.files.shares(list));
    for (list, source, entry) in route.entries().filter(|(list, ..)| !shared[list.kind as usize]) {
        let is_signal = list.kind == ListKind::Textures && SIGNAL_TEXTURES.contains(&entry.number);
        if !is_signal && !route.uses(list.kind).contains_key(&entry.number) {
            findings.push(Place::Text(source, entry.number_span), || {
                msg!(
                    "unused-entry",
                    list = list.kind.noun(),
                    number = entry.number,
                    file = quoted(&entry.file.shown)
                )
            });
        }
    }
}
