mod level;

use super::prelude::*;
use crate::{
    check::upright::{COMPARED, Upright},
    syntax::Record,
};
use arrayvec::ArrayVec;

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "#t 0 4 400 400 4000 400 -200 4000 2000 -200 4000 2000 400 4000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3\n\
         #t 0 4 400 400 9000 400 -200 9000 2000 -200 9000 2000 400 9000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3",
    )],
    good: &[Route(
        "#t 0 4 400 400 9000 400 -200 9000 2000 -200 9000 2000 400 9000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3\n\
         #t 0 4 400 400 4000 400 -200 4000 2000 -200 4000 2000 400 4000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3",
    )],
    ..Rule::new("paint-order", Group::Order, Severity::Note, check)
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
                msg!("painted-over-nearer", line = route.line(hiding.line))
            });
        }
        if earlier.is_full() {
            earlier.remove(0);
        }
        earlier.push((record, later));
    }
}
