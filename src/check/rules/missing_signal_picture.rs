use super::prelude::*;
use crate::{assets::Fault, route::ListKind};

pub(super) const RULE: Rule = Rule {
    name: "missing-signal-picture",
    group: Group::Files,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "An aspect whose picture is not listed or not there.",
    reason: "The game takes the pictures of semaphores from textures 80 to 92, and a flashing \
        aspect needs two. We draw our own in their place.",
    bad: &[
        Route("'sem 0 500 -240 9000 5 4 3"),
        Text("tekstury.dat", "82 green.bmp"),
        Bitmap { name: "green.bmp", bits: 8, side: 64 },
    ],
    good: &[
        Route("'sem 0 500 -240 9000 5 4 3"),
        Text(
            "tekstury.dat",
            "80 dark.bmp\n\
         82 green.bmp",
        ),
        Bitmap { name: "dark.bmp", bits: 8, side: 64 },
        Bitmap { name: "green.bmp", bits: 8, side: 64 },
    ],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    let list = &route.files.textures;
    for (&number, used) in route.uses(ListKind::Textures) {
        let is_absent = matches!(used.fault, Some(Fault::Unlisted | Fault::Missing));
        if list.file.is_some() && is_absent && matches!(used.first.body, Body::Semaphore(_)) {
            findings.push(Place::Record(used.first), || {
                let cause = list.get(number).map_or("is not listed".into(), |entry| {
                    format!("is {} and is missing", quoted(&entry.file.shown))
                });
                say(format!(
                    "this semaphore needs texture {number}, which {cause} ({})",
                    count(used.count, "use")
                ))
                .help(
                    "if it is one of the game's own, name the game's folder with "
                        + Setting::Assets,
                )
            });
        }
    }
}
