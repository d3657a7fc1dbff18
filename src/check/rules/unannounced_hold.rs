use super::prelude::*;
use crate::world::SpeedCode;

pub(super) const RULE: Rule = Rule {
    fixable: Fixable::Unsafe,
    bad: &[Route(
        "'sem 200000 500 -240 0 5 5 3\n\
         'sem 400000 500 -240 0 5 5 1",
    )],
    good: &[Route(
        "'sem 200000 500 -240 0 5 1 3\n\
         'sem 400000 500 -240 0 5 5 1",
    )],
    ..Rule::new("unannounced-hold", Group::Signals, Severity::Note, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for [signal, next] in route.lit_signals().array_windows() {
        let warns = signal.aspect.is_stop() || signal.aspect.next == SpeedCode::Stop;
        // These are left to `aspect-mismatch` and `unannounced-stop`.
        let is_worse = signal.misleads_about(next) || next.aspect.is_stop();
        if next.held && !warns && !is_worse {
            let place = Place::Field(route.record(signal.origin), field::SPEED_NEXT);
            findings.push_fixable(place, 1, || {
                msg!("unannounced-hold", line = route.line(next.origin.line))
            });
        }
    }
}
