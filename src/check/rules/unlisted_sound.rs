use super::prelude::*;
use crate::{assets::Fault, route::ListKind};

pub(super) const RULE: Rule = Rule {
    name: "unlisted-sound",
    group: Group::Files,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::MissingFile,
    summary: "A sound number that is not in dzwieki.dat.",
    reason: "The game has nothing to play there. It is reported once, at its first use.",
    bad: &[Route("'z_d 0 0 5000 3 5 0 0 128"), Text("dzwieki.dat", "2 bell.wav"), Wave("bell.wav")],
    good: &[
        Route("'z_d 0 0 5000 3 5 0 0 128"),
        Text("dzwieki.dat", "3 bell.wav"),
        Wave("bell.wav"),
    ],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    if route.files.sounds.file.is_none() {
        return;
    }
    for (number, used) in route.uses(ListKind::Sounds) {
        if used.fault == Some(Fault::Unlisted) && *number >= 0 {
            findings.push(Place::Field(used.first, field::SOUND), || {
                say(format!(
                    "sound {number} is not in the sound list ({})",
                    count(used.count, "use")
                ))
            });
        }
    }
}
