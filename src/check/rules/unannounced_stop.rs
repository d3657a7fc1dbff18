use super::prelude::*;
use crate::world::SpeedCode;

pub(super) const RULE: Rule = Rule {
    fixable: Fixable::Unsafe,
    bad: &[Route(
        "'sem 200000 500 -240 0 5 0 3\n\
         'sem 400000 500 -240 0 1 0 3",
    )],
    good: &[Route(
        "'sem 200000 500 -240 0 5 1 3\n\
         'sem 400000 500 -240 0 1 0 3",
    )],
    ..Rule::new("unannounced-stop", Group::Signals, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for [signal, next] in route.lit_signals().array_windows() {
        let is_green = !signal.aspect.is_stop() && signal.aspect.next == SpeedCode::NotShown;
        if is_green && next.aspect.is_stop() {
            let place = Place::Field(route.record(signal.origin), field::SPEED_NEXT);
            findings.push_fixable(place, 1, || {
                msg!("unannounced-stop", line = route.line(next.origin.line))
            });
        }
    }
}
