use super::prelude::*;
use crate::{
    base::{KMH_PER_MPS, Position},
    syntax::SectionKind,
    train::{Brake, Power},
};

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "'sem 400000 500 -240 0 5 1 3\n\
         'sem 440000 500 -240 0 1 0 3",
    )],
    good: &[Route(
        "'sem 400000 500 -240 0 5 1 3\n\
         'sem 560000 500 -240 0 1 0 3",
    )],
    ..Rule::new("braking-distance", Group::Signals, Severity::Warning, check)
};

fn check(route: &Context, findings: &mut Findings) {
    let train = route.train;
    let top_mps = train.top_speed_kmh() / KMH_PER_MPS;
    let pull_mps2 = train.acceleration_mps2(Power::FULL, 0.0).max(0.0);
    let stops: Vec<Position> =
        route.world.sections.of_kind(SectionKind::StopZone).map(|zone| zone.start.at).collect();
    // The train's highest possible speed at the last limit, and the limit from there on.
    let (mut here, mut speed_mps, mut limit_mps) = (Position::START, 0.0f64, top_mps);
    let (mut last, mut last_signal): (Option<Warning>, Option<Warning>) = (None, None);
    for limit in route.world.limits() {
        let stop = stops[..stops.partition_point(|&stop| stop < limit.at)]
            .last()
            .filter(|&&stop| stop >= here);
        if let Some(&stop) = stop {
            (here, speed_mps, last, last_signal) = (stop, 0.0, None, None);
        }
        let signal = limit.signal.map(|index| &route.world.signals[index]);
        let target_mps = if signal.is_some_and(|signal| signal.held) {
            0.0
        } else {
            limit.speed_kmh / KMH_PER_MPS
        };
        if let Some(warning) = if signal.is_some() { last_signal } else { last } {
            // The train has already slowed enough for a limit in between.
            let from_mps = if last.is_some_and(|last| last.speed_mps <= target_mps) {
                0.0
            } else {
                warning.speed_mps
            };
            let needed_m = train.braking_distance_m(Brake::FULL_SERVICE, from_mps, target_mps);
            let room_m = limit.at.metres() - warning.at.metres();
            if needed_m > room_m && room_m > 0.0 {
                findings.push(route.at(limit.origin), || {
                    let [from, to] = [from_mps, target_mps].map(|speed| speed * KMH_PER_MPS);
                    msg!(
                        "braking-distance",
                        needed_m = fixed(needed_m, 0),
                        from = fixed(from, 0),
                        to = fixed(to, 0),
                        line = route.line(warning.line),
                        room_m = fixed(room_m, 0)
                    )
                });
            }
        }
        let run_m = (limit.at.metres() - here.metres()).max(0.0);
        speed_mps =
            (speed_mps.powi(2) + 2.0 * pull_mps2 * run_m).sqrt().min(limit_mps).min(target_mps);
        (here, limit_mps) = (
            if limit.at > here { limit.at } else { here },
            top_mps.min(limit.speed_kmh / KMH_PER_MPS),
        );
        last = Some(Warning { line: limit.origin.line, at: limit.at, speed_mps });
        last_signal = if signal.is_some() { last } else { last_signal };
    }
}

#[derive(Clone, Copy)]
struct Warning {
    line: u32,
    at: Position,
    speed_mps: f64,
}
