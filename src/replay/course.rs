//! Everything that acts on the train, in the one order in which it is met.

use serde::{Deserialize, Serialize};

use crate::{
    syntax::SectionKind,
    world::{MarkerKind, RecordId, World},
};

/// The shortest stretch in which a train can reliably be stopped.
pub(super) const SHORTEST_STAND_M: f64 = 2.0;

/// The end of a stretch that was cut out of a route which goes on. Its own records do not show it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct CutEnd {
    pub at_m: f64,
    /// Whether the stretch's [`terminus`] is that of the whole route.
    pub keeps_terminus: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub at_m: f64,
    pub origin: RecordId,
    pub kind: PointKind,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum PointKind {
    Marker(MarkerKind),
    /// Its place among the world's signals.
    Signal(usize),
}

pub(super) fn points(world: &World) -> Vec<Point> {
    let markers = world.markers.iter().map(|m| (m.at, m.origin, PointKind::Marker(m.kind)));
    let signals = world
        .signals
        .iter()
        .enumerate()
        .map(|(index, s)| (s.at, s.origin, PointKind::Signal(index)));
    let mut points: Vec<Point> = markers
        .chain(signals)
        .map(|(at, origin, kind)| Point { at_m: at.metres(), origin, kind })
        .collect();
    points.sort_by(|a, b| a.at_m.total_cmp(&b.at_m).then(a.origin.cmp(&b.origin)));
    points
}

/// The start marker of the stop zone that ends the run: one with no semaphore or zone after it.
pub(crate) fn terminus(world: &World) -> Option<RecordId> {
    let last = world.sections.of_kind(SectionKind::StopZone).last()?;
    world
        .signals
        .last()
        .is_none_or(|signal| signal.at <= last.end_at())
        .then_some(last.start.origin)
}
