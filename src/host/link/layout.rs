//! A route as a dispatcher knows it: named tracks and sections, and which of them the train is on.

use std::ops::Range;

use super::message::{ALL, Stretch};
use crate::{replay::LiveRun, syntax::SectionKind, world::World};

/// Stretches of one kind, in order along the route. They do not overlap.
pub(super) struct Layout {
    prefix: &'static str,
    first_number: usize,
    bounds_m: Vec<Range<f64>>,
    occupied: Range<usize>,
}

impl Layout {
    /// The tracks between semaphores. The first and the last are unbounded, to cover a train that
    /// is partly off the route.
    pub fn tracks(world: &World) -> Self {
        let signals_m = || world.signals.iter().map(|signal| signal.at.metres());
        let starts = [f64::NEG_INFINITY].into_iter().chain(signals_m());
        let bounds_m = starts.zip(signals_m().chain([f64::INFINITY])).map(|(from, to)| from..to);
        Self { prefix: "t", first_number: 0, bounds_m: bounds_m.collect(), occupied: 0..0 }
    }

    pub fn stop_zones(world: &World) -> Self {
        let zones = world.sections.of_kind(SectionKind::StopZone);
        let bounds_m = zones.map(|zone| zone.start.at.metres()..zone.end_at().metres());
        Self { prefix: "stop", first_number: 1, bounds_m: bounds_m.collect(), occupied: 0..0 }
    }

    /// Updates the occupancy, and returns the changes: stretches entered, then stretches left.
    pub fn follow(&mut self, live: &LiveRun) -> Vec<Stretch> {
        let head_m = live.at_m();
        let tail_m = head_m - live.options.train.length_m();
        let left = self.bounds_m.partition_point(|bounds| bounds.end <= tail_m);
        let entered = self.bounds_m.partition_point(|bounds| bounds.start <= head_m);
        let before = std::mem::replace(&mut self.occupied, left..entered);
        let entries = (before.end..entered).map(|index| (index, true));
        let exits = (before.start..left).map(|index| (index, false));
        entries
            .chain(exits)
            .map(|(index, occupied)| Stretch { occupied, ..self.stretch(index, &live.world) })
            .collect()
    }

    pub fn all(&self, world: &World) -> Vec<Stretch> {
        (0..self.bounds_m.len()).map(|index| self.stretch(index, world)).collect()
    }

    pub fn occupied(&self, world: &World) -> Vec<Stretch> {
        self.occupied.clone().map(|index| self.stretch(index, world)).collect()
    }

    pub fn named(&self, name: &str, world: &World) -> Option<Stretch> {
        let index = number_in(name, self.prefix)?.checked_sub(self.first_number)?;
        (index < self.bounds_m.len()).then(|| self.stretch(index, world))
    }

    /// The one of this name, or all of them.
    pub fn matching(&self, name: &str, world: &World) -> Option<Vec<Stretch>> {
        if name == ALL { Some(self.all(world)) } else { Some(vec![self.named(name, world)?]) }
    }

    fn stretch(&self, index: usize, world: &World) -> Stretch {
        let on_route = |at_m: f64| at_m.min(world.length.metres()).max(0.0);
        Stretch {
            name: format!("{}{}", self.prefix, index + self.first_number),
            occupied: self.occupied.contains(&index),
            from_m: on_route(self.bounds_m[index].start),
            to_m: on_route(self.bounds_m[index].end),
        }
    }
}

/// Parses the 3 of `sem3`. Only the canonical form is accepted, so `sem03` and `sem+3` give `None`.
pub(super) fn number_in(name: &str, prefix: &str) -> Option<usize> {
    let digits = name.strip_prefix(prefix)?;
    digits.parse().ok().filter(|number: &usize| number.to_string() == digits)
}
