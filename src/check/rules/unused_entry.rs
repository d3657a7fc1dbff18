use super::prelude::*;
use crate::{assets::SIGNAL_TEXTURES, route::ListKind};

pub(super) const RULE: Rule = Rule {
    name: "unused-entry",
    group: Group::Files,
    level: Severity::Note,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A listed bitmap or sound that no record uses.",
    reason: "It need not be shipped with the route. The pictures of semaphores are exempt, and so \
        is a list that comes from `--assets` or serves several routes in one folder.",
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
    check,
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
                say(format!(
                    "no record uses {} {}, {}",
                    list.kind.noun(),
                    entry.number,
                    quoted(&entry.file.shown)
                ))
            });
        }
    }
}
