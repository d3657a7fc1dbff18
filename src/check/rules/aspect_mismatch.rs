use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "aspect-mismatch",
    group: Group::Signals,
    level: Severity::Warning,
    fixable: Fixable::Unsafe,
    implies: Implies::Nothing,
    summary: "A `pr_na` that is not what the next semaphore shows.",
    reason: "The driver is told one thing and finds another. Announcing stop for a held semaphore \
        is right, since it is red on the approach. 40 and 60 km/h are announced by the same \
        lamp, and dark semaphores are passed over. The fix trusts the next semaphore, though that \
        may be the wrong one.",
    bad: &[Route(
        "'sem 200000 500 -240 0 5 5 3\n\
         'sem 400000 500 -240 0 2 5 3",
    )],
    good: &[Route(
        "'sem 200000 500 -240 0 5 1 3\n\
         'sem 400000 500 -240 0 2 5 1",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for [signal, next] in route.lit_signals().array_windows() {
        let (told, found) = (signal.aspect.next, next.aspect.here);
        if signal.misleads_about(next) {
            let place = Place::Field(route.record(signal.origin), field::SPEED_NEXT);
            findings.push_fixable(place, next.first_aspect().here as u8, || {
                say(format!(
                    "this semaphore announces {told}, but the next one, on line {}, shows {found}",
                    next.origin.line
                ))
            });
        }
    }
}
