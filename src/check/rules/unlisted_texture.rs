use super::prelude::*;
use crate::{assets::Fault, route::ListKind};

pub(super) const RULE: Rule = Rule {
    implies: Implies::MissingFile,
    bad: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "8 tree.bmp"),
        Bitmap { name: "tree.bmp", bits: 8, side: 64 },
    ],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Bitmap { name: "tree.bmp", bits: 8, side: 64 },
    ],
    ..Rule::new("unlisted-texture", Group::Files, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    if route.files.textures.file.is_none() {
        return;
    }
    for (number, used) in route.uses(ListKind::Textures) {
        if used.fault == Some(Fault::Unlisted)
            && *number >= 0
            && !matches!(used.first.body, Body::Semaphore(_))
        {
            findings.push(Place::Field(used.first, field::TEXTURE), || {
                msg!("unlisted-texture", number, uses = used.count)
            });
        }
    }
}
