//! Turns a plan round, for a train that sets out from its end.

use std::ops::Range;

use super::{Kind, LinePlan, whole_units};

pub(super) fn reverse(plan: &mut LinePlan) {
    let length_m = plan.length_m();
    let mirror = |along_m: &mut Range<f64>| {
        *along_m = whole_units(length_m - along_m.end)..whole_units(length_m - along_m.start);
    };
    plan.is_reversed = true;
    plan.stretches.reverse();
    for stretch in &mut plan.stretches {
        mirror(&mut stretch.along_m);
        stretch.turn_rad = -stretch.turn_rad;
        stretch.scenery.reverse();
        for thing in &mut stretch.things {
            mirror(&mut thing.along_m);
            match &mut thing.kind {
                Kind::Building(building) => building.beside_m = -building.beside_m,
                Kind::Siding { side, .. } | Kind::Junction { side } => *side = side.other(),
                _ => {}
            }
        }
    }
}
