use super::prelude::*;
use crate::{base::Position, syntax::SectionKind};

pub(super) const RULE: Rule = Rule {
    bad: &[Route("'sem 50000 500 -240 0 5 5 1")],
    good: &[Route(
        "'z_z 0 0 20000 1\n\
         'z_z 0 0 40000 0\n\
         'sem 50000 500 -240 0 5 5 1",
    )],
    ..Rule::new("held-without-stop-zone", Group::Signals, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    let zones: Vec<_> = route.world.sections.of_kind(SectionKind::StopZone).collect();
    let mut previous = Position::from_units(f64::NEG_INFINITY);
    for signal in &route.world.signals {
        let last_zone = zones[..zones.partition_point(|zone| zone.start.at < signal.at)].last();
        if signal.held && last_zone.is_none_or(|zone| zone.end_at() <= previous) {
            findings.push(Place::Field(route.record(signal.origin), field::SIGNAL_TYPE), || {
                msg!("held-without-stop-zone")
            });
        }
        previous = signal.at;
    }
}
