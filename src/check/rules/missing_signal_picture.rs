use super::prelude::*;
use crate::{assets::Fault, route::ListKind};

pub(super) const RULE: Rule = Rule {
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
    ..Rule::new("missing-signal-picture", Group::Files, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    let list = &route.files.textures;
    for (&number, used) in route.uses(ListKind::Textures) {
        let is_absent = matches!(used.fault, Some(Fault::Unlisted | Fault::Missing));
        if list.file.is_some() && is_absent && matches!(used.first.body, Body::Semaphore(_)) {
            findings.push(Place::Record(used.first), || match list.get(number) {
                Some(entry) => msg!(
                    "missing-signal-picture",
                    number,
                    file = quoted(&entry.file.shown),
                    uses = used.count
                ),
                None => msg!("unlisted-signal-picture", number, uses = used.count),
            });
        }
    }
}
