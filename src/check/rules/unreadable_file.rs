use super::prelude::*;
use crate::{assets::Fault, route::SKY_FILE};

pub(super) const RULE: Rule = Rule {
    implies: Implies::MissingFile,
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
    ..Rule::new("unreadable-file", Group::Files, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for (place, entry, used) in route.needed_entries() {
        if let Some(Fault::Unreadable(cause)) = &used.fault {
            findings
                .push(place, || msg!("unreadable-file", file = quoted(&entry.file.shown), cause));
        }
    }
    if let Err(Fault::Unreadable(cause)) = &route.textures().sky_status {
        findings.push(Place::File(&route.files.source), || {
            msg!("unreadable-sky", file = SKY_FILE, cause)
        });
    }
}
