mod level;

use super::prelude::*;
use crate::{
    check::upright::{COMPARED, Upright},
    syntax::Record,
};
use arrayvec::ArrayVec;

pub(super) const RULE: Rule = Rule {
    name: "paint-order",
    group: Group::Order,
    level: Severity::Note,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A record that the game will paint over something that is in front of it.",
    reason: "The game paints a km's records in file order, so what is behind must come first. We \
        compare each with the few just before it, as seen from 30 m before both. It paints \
        far kms first, so a km's ground also covers the track or platform of a later km that \
        it reaches under by over half a metre. `render \
        --order paint` shows the effect.",
    bad: &[Route(
        "#t 0 4 400 400 4000 400 -200 4000 2000 -200 4000 2000 400 4000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3\n\
         #t 0 4 400 400 9000 400 -200 9000 2000 -200 9000 2000 400 9000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3",
    )],
    good: &[Route(
        "#t 0 4 400 400 9000 400 -200 9000 2000 -200 9000 2000 400 9000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3\n\
         #t 0 4 400 400 4000 400 -200 4000 2000 -200 4000 2000 400 4000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    level::check(route, findings);
    let mut earlier: ArrayVec<(&Record, Upright), COMPARED> = ArrayVec::new();
    let picture = |id| (!route.textures().is_placeholder(id)).then(|| route.textures().picture(id));
    for record in route.records() {
        let Some(later) = Upright::of(record, picture) else { continue };
        earlier.retain(|(other, _)| other.km == record.km);
        if let Some((hiding, _)) = earlier.iter().find(|(_, upright)| upright.hides(&later)) {
            findings.push(Place::Record(record), || {
                say(format!(
                    "this is behind line {}, but the game will paint it on top",
                    hiding.line
                ))
                .help("within a km, write far and outer things first")
            });
        }
        if earlier.is_full() {
            earlier.remove(0);
        }
        earlier.push((record, later));
    }
}
