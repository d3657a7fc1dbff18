use super::prelude::*;
use crate::world::SpeedCode;

pub(super) const RULE: Rule = Rule {
    name: "unannounced-stop",
    group: Group::Signals,
    level: Severity::Warning,
    fixable: Fixable::Unsafe,
    implies: Implies::Nothing,
    summary: "A `pr_na` of 0 before a semaphore that is always red.",
    reason: "With `pr_na` 0 the upper lamp is green, so the driver meets the red at speed. The \
        fix writes 1.",
    bad: &[Route(
        "'sem 200000 500 -240 0 5 0 3\n\
         'sem 400000 500 -240 0 1 0 3",
    )],
    good: &[Route(
        "'sem 200000 500 -240 0 5 1 3\n\
         'sem 400000 500 -240 0 1 0 3",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for [signal, next] in route.lit_signals().array_windows() {
        let is_green = !signal.aspect.is_stop() && signal.aspect.next == SpeedCode::NotShown;
        if is_green && next.aspect.is_stop() {
            let place = Place::Field(route.record(signal.origin), field::SPEED_NEXT);
            findings.push_fixable(place, 1, || {
                say(format!(
                    "this semaphore shows green, but the next, on line {}, is always red",
                    next.origin.line
                ))
                .help("write 1 to announce stop")
            });
        }
    }
}
