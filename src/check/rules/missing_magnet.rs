use super::prelude::*;
use crate::{
    base::Position,
    syntax::SectionKind,
    world::{MarkerKind, Signal},
};

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "'z_shp 160000 0 0 1\n\
         'sem 200000 500 -240 0 5 5 3\n\
         'sem 400000 500 -240 0 5 5 3",
    )],
    good: &[Route(
        "'z_shp 160000 0 0 1\n\
         'sem 200000 500 -240 0 5 5 3\n\
         'z_shp 360000 0 0 1\n\
         'sem 400000 500 -240 0 5 5 3",
    )],
    ..Rule::new("missing-magnet", Group::Signals, Severity::Note, check)
};

const BEFORE_M: f64 = 400.0;
const AFTER_M: f64 = 20.0;
const SETTING_OFF_M: f64 = 200.0;

fn check(route: &Context, findings: &mut Findings) {
    let markers = route.world.markers.iter();
    let magnets: Vec<Position> =
        markers.filter(|marker| marker.kind == MarkerKind::Magnet).map(|it| it.at).collect();
    let zones: Vec<_> = route.world.sections.of_kind(SectionKind::StopZone).collect();
    let has_magnet = |signal: &&Signal| {
        let first = magnets.partition_point(|&at| at < signal.at.plus_metres(-BEFORE_M));
        magnets.get(first).is_some_and(|&at| at <= signal.at.plus_metres(AFTER_M))
    };
    let is_at_a_stop = |signal: &Signal| {
        let zone = zones[..zones.partition_point(|zone| zone.start.at < signal.at)].last();
        let stop = zone.map_or(Position::START, |zone| zone.end_at());
        signal.held || signal.at <= stop.plus_metres(SETTING_OFF_M)
    };
    let (with, mut without): (Vec<_>, Vec<_>) =
        route.lit_signals().into_iter().partition(has_magnet);
    without.retain(|signal| !is_at_a_stop(signal));
    if with.len() < without.len() {
        return;
    }
    for signal in without {
        findings.push(route.at(signal.origin), || msg!("missing-magnet", others = with.len()));
    }
}
