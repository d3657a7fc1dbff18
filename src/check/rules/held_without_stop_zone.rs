use super::prelude::*;
use crate::{base::Position, syntax::SectionKind};

pub(super) const RULE: Rule = Rule {
    name: "held-without-stop-zone",
    group: Group::Signals,
    level: Severity::Warning,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A held semaphore with no stop zone between it and the semaphore before.",
    reason: "`typ_sem` 1 stays red until the train has stopped at a station. With no station, the \
        game may never clear it.",
    bad: &[Route("'sem 50000 500 -240 0 5 5 1")],
    good: &[Route(
        "'z_z 0 0 20000 1\n\
         'z_z 0 0 40000 0\n\
         'sem 50000 500 -240 0 5 5 1",
    )],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    let zones: Vec<_> = route.world.sections.of_kind(SectionKind::StopZone).collect();
    let mut previous = Position::from_units(f64::NEG_INFINITY);
    for signal in &route.world.signals {
        let last_zone = zones[..zones.partition_point(|zone| zone.start.at < signal.at)].last();
        if signal.held && last_zone.is_none_or(|zone| zone.end_at() <= previous) {
            findings.push(Place::Field(route.record(signal.origin), field::SIGNAL_TYPE), || {
                say("this semaphore is held at red for a stop, but no stop zone comes before it")
                    .help("add a pair of `'z_z` markers, or write 3 to show its aspect")
            });
        }
        previous = signal.at;
    }
}
