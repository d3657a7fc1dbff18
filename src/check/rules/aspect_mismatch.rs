use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    fixable: Fixable::Unsafe,
    bad: &[Route(
        "'sem 200000 500 -240 0 5 5 3\n\
         'sem 400000 500 -240 0 2 5 3",
    )],
    good: &[Route(
        "'sem 200000 500 -240 0 5 1 3\n\
         'sem 400000 500 -240 0 2 5 1",
    )],
    ..Rule::new("aspect-mismatch", Group::Signals, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for [signal, next] in route.lit_signals().array_windows() {
        let (told, found) = (signal.aspect.next, next.aspect.here);
        if signal.misleads_about(next) {
            let place = Place::Field(route.record(signal.origin), field::SPEED_NEXT);
            findings.push_fixable(place, next.first_aspect().here as u8, || {
                msg!("aspect-mismatch", told, line = route.line(next.origin.line), found)
            });
        }
    }
}
