use super::prelude::*;
use crate::assets::Fault;

pub(super) const RULE: Rule = Rule {
    implies: Implies::MissingFile,
    bad: &[Route("'s 0 900 -600 5000 2 7"), Text("tekstury.dat", "7 tree.bmp")],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Bitmap { name: "TREE.BMP", bits: 8, side: 64 },
    ],
    ..Rule::new("missing-file", Group::Files, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (place, entry, used) in route.needed_entries() {
        if used.fault == Some(Fault::Missing) && !matches!(used.first.body, Body::Semaphore(_)) {
            findings.push(place, || {
                let guess = match place {
                    Place::Text(list, _) => list.guess_notice_for(&entry.file.bytes),
                    _ => None,
                };
                Diagnostic::from(msg!(
                    "missing-file",
                    file = quoted(&entry.file.shown),
                    number = entry.number,
                    uses = used.count,
                    line = route.line(used.first.line),
                    is_sound = matches!(used.first.body, Body::Sound { .. })
                ))
                .also(guess)
            });
        }
    }
}
