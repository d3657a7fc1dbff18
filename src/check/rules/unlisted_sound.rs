use super::prelude::*;
use crate::{assets::Fault, route::ListKind};

pub(super) const RULE: Rule = Rule {
    implies: Implies::MissingFile,
    bad: &[Route("'z_d 0 0 5000 3 5 0 0 128"), Text("dzwieki.dat", "2 bell.wav"), Wave("bell.wav")],
    good: &[
        Route("'z_d 0 0 5000 3 5 0 0 128"),
        Text("dzwieki.dat", "3 bell.wav"),
        Wave("bell.wav"),
    ],
    ..Rule::new("unlisted-sound", Group::Files, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    if route.files.sounds.file.is_none() {
        return;
    }
    for (number, used) in route.uses(ListKind::Sounds) {
        if used.fault == Some(Fault::Unlisted) && *number >= 0 {
            findings.push(Place::Field(used.first, field::SOUND), || {
                msg!("unlisted-sound", number, uses = used.count)
            });
        }
    }
}
