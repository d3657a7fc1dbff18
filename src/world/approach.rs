//! How fast a train can come up to each limit, and whether it has the room to slow down for it.

use super::{RecordId, World, limit::Limit};
use crate::{
    base::{KMH_PER_MPS, Position},
    syntax::SectionKind,
    train::{Brake, Power, Train},
};

/// The way to a limit, from where the driver is last told anything: for a semaphore that is the
/// semaphore before it, and for a marker any limit.
pub(crate) struct Approach {
    pub limit: Limit,
    /// It is 0 at a held semaphore.
    pub target_mps: f64,
    /// None at the first limit after the start or a stop.
    pub warning: Option<Warning>,
    /// The limit or else the stop before it, or the start.
    pub since: Position,
    /// The highest speed at which the train could come to it without braking.
    pub reachable_mps: f64,
    /// The semaphore before it, even if a stop lies between them.
    pub last_signal: Option<Warning>,
}

#[derive(Clone, Copy)]
pub(crate) struct Warning {
    pub origin: RecordId,
    pub at: Position,
    /// The highest that the train can have there.
    pub speed_mps: f64,
}

impl Approach {
    /// With full service braking.
    pub fn needed_m(&self, train: &Train, from_mps: f64) -> f64 {
        train.braking_distance_m(Brake::FULL_SERVICE, from_mps, self.target_mps)
    }

    pub fn room_m(&self, from: Position) -> f64 {
        self.limit.at.since(from).metres()
    }
}

impl World {
    /// One for each of [`World::limits`], for a train that stops at every station.
    pub fn approaches(&self, train: &Train) -> impl Iterator<Item = Approach> {
        let top_mps = train.top_speed_kmh() / KMH_PER_MPS;
        let pull_mps2 = train.acceleration_mps2(Power::FULL, 0.0).max(0.0);
        let stops: Vec<Position> =
            self.sections.of_kind(SectionKind::StopZone).map(|zone| zone.start.at).collect();
        // The train's highest possible speed at the last limit, and the limit from there on.
        let (mut here, mut speed_mps, mut limit_mps) = (Position::START, 0.0f64, top_mps);
        let (mut last, mut last_signal): (Option<Warning>, Option<Warning>) = (None, None);
        let mut has_stopped_since_signal = false;

        self.limits().into_iter().map(move |limit| {
            let stop = stops[..stops.partition_point(|&stop| stop < limit.at)].last();
            if let Some(&stop) = stop.filter(|&&stop| stop >= here) {
                (here, speed_mps, last, has_stopped_since_signal) = (stop, 0.0, None, true);
            }
            let is_held = limit.signal.is_some_and(|index| self.signals[index].held);
            let target_mps = if is_held { 0.0 } else { limit.speed_kmh / KMH_PER_MPS };
            let warning = match limit.signal {
                Some(_) => last_signal.filter(|_| !has_stopped_since_signal),
                None => last,
            };
            // The train may have slowed enough already, for a limit in between.
            let is_slow = last.is_some_and(|last| last.speed_mps <= target_mps);
            let warning =
                warning.map(|it| if is_slow { Warning { speed_mps: 0.0, ..it } } else { it });
            let run_m = limit.at.since(here).metres().max(0.0);
            let reachable_mps = (speed_mps.powi(2) + 2.0 * pull_mps2 * run_m).sqrt().min(limit_mps);
            let approach =
                Approach { limit, target_mps, warning, since: here, reachable_mps, last_signal };

            speed_mps = reachable_mps.min(target_mps);
            here = if limit.at > here { limit.at } else { here };
            limit_mps = top_mps.min(limit.speed_kmh / KMH_PER_MPS);
            last = Some(Warning { origin: limit.origin, at: limit.at, speed_mps });
            if limit.signal.is_some() {
                (last_signal, has_stopped_since_signal) = (last, false);
            }
            approach
        })
    }
}
