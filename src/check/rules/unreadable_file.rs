use super::prelude::*;
use crate::{assets::Fault, route::SKY_FILE};

pub(super) const RULE: Rule = Rule {
    name: "unreadable-file",
    group: Group::Files,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::MissingFile,
    summary: "A bitmap or a sound that is damaged, or is another kind of file.",
    reason: "A bitmap with a side of over 4,096 pixels is refused too, as are those past 256 \
        megapixels in all, and sounds past 128 million samples. We draw a placeholder instead.",
    bad: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Text("tree.bmp", "GIF89a"),
    ],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Bitmap { name: "tree.bmp", bits: 8, side: 64 },
    ],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for (place, entry, used) in route.needed_entries() {
        if let Some(Fault::Unreadable(cause)) = &used.fault {
            findings.push(place, || {
                say(format!("{} cannot be read: {cause}", quoted(&entry.file.shown)))
            });
        }
    }
    if let Err(Fault::Unreadable(cause)) = &route.textures().sky_status {
        findings.push(Place::File(&route.files.source), || {
            say(format!("the sky, `{SKY_FILE}`, cannot be read: {cause}"))
        });
    }
}
