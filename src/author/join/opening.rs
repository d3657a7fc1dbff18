//! Opening a route's ends where it meets another.
//!
//! The barriers go, and with them the reason for the permanent red before them. That becomes the
//! exit of the station that it stands at, or is removed on the open line.

use std::collections::HashSet;

use glam::DVec2;

use super::barriers;
use crate::{
    author::{Survey, follow::move_points},
    base::{Position, UNITS_PER_METRE},
    syntax::{Body, Record, SectionKind},
    world::{MarkerKind, RecordId, Signal, SpeedCode},
};

/// A marker this far behind a semaphore sets again the limit that the semaphore ends.
const BEHIND_UNITS: f64 = 0.4 * UNITS_PER_METRE;
/// `typ_sem` of a semaphore that is red until the train has stopped.
const HELD: i64 = 1;

/// A route as it is once its ends are open.
pub(super) struct Opened {
    /// The semaphores that are not dark, in order.
    pub signals: Vec<Signal>,
    /// Whether the last of them is to announce whatever follows the seam.
    pub adapts: bool,
    /// By their indices.
    removed: HashSet<usize>,
    /// The red that became an exit, with the limit to restore behind it.
    exit: Option<(RecordId, Option<f64>)>,
}

impl Opened {
    /// `seams` says whether another route comes before it, and after it.
    pub fn new(route: &Survey, seams: [bool; 2]) -> Self {
        let [at_start, at_end] = [(seams[0], Position::START), (seams[1], route.end)]
            .map(|(is_seam, end)| if is_seam { barriers::at(route, end) } else { Vec::new() });
        let lit = route.world.signals.iter().filter(|signal| !signal.first_aspect().is_dark());
        let mut opened = Self {
            signals: lit.cloned().collect(),
            adapts: false,
            removed: at_start.iter().chain(&at_end).map(|it| it.index()).collect(),
            exit: None,
        };
        // Where the track stops short of the seam, the red is still needed.
        let runs_on = !at_end.is_empty() && route.has_track_to_end();
        if let Some(red) = opened.signals.pop_if(|last| last.aspect.is_stop() && runs_on) {
            opened.clear(route, red);
        }
        opened
    }

    fn clear(&mut self, route: &Survey, mut red: Signal) {
        let previous = self.signals.last().map(|signal| signal.at);
        let is_on_approach = |at: Position| previous < Some(at) && at <= red.at;
        let mut zones = route.world.sections.of_kind(SectionKind::StopZone);
        self.adapts = true;
        if zones.any(|zone| is_on_approach(zone.start.at)) {
            let limit_kmh = route.world.limit_before(red.at).map(|limit| limit.in_force_kmh);
            let shown = [SpeedCode::Kmh40, SpeedCode::Kmh60]
                .into_iter()
                .find(|it| it.limit_kmh() == limit_kmh);
            (red.aspect.here, red.held) = (shown.unwrap_or(SpeedCode::Top), true);
            self.exit =
                Some((red.origin, limit_kmh.filter(|kmh| kmh.is_finite() && shown.is_none())));
            self.signals.push(red);
        } else {
            let mut markers = route.world.markers.iter();
            let magnet = markers.rfind(|it| it.kind == MarkerKind::Magnet && is_on_approach(it.at));
            self.removed
                .extend(magnet.map(|it| it.origin.index()).into_iter().chain([red.origin.index()]));
        }
    }

    /// What becomes of the route's record number `index`. A new record has line 0.
    pub fn records(&self, index: usize, old: &Record) -> impl Iterator<Item = Record> + use<> {
        let mut record = old.clone();
        let exit = self.exit.filter(|(exit, _)| exit.index() == index);
        let last = self.signals.last().filter(|last| self.adapts && last.origin.index() == index);
        if let (Some(last), Body::Semaphore(semaphore)) = (last, &mut record.body) {
            (semaphore.speed_here, semaphore.speed_next) =
                (last.aspect.here.code(), last.aspect.next.code());
            semaphore.signal_type = exit.map_or(semaphore.signal_type, |_| HELD);
        }
        let restored = exit.and_then(|(_, limit_kmh)| limit_kmh).map(|speed_kmh| {
            let body = Body::SpeedLimit { at: old.plan_point(), speed_kmh };
            let mut marker = Record { line: 0, body, ..old.clone() };
            move_points(&mut marker, |point| point + DVec2::Y * BEHIND_UNITS);
            marker
        });
        (!self.removed.contains(&index)).then_some(record).into_iter().chain(restored)
    }
}

/// Opens each seam of a chain of routes.
pub(super) fn open<'a>(routes: impl ExactSizeIterator<Item = &'a Survey<'a>>) -> Vec<Opened> {
    let count = routes.len();
    let mut all: Vec<Opened> = routes
        .enumerate()
        .map(|(index, route)| Opened::new(route, [index > 0, index + 1 < count]))
        .collect();
    let mut next = SpeedCode::NotShown;
    for opened in all.iter_mut().rev() {
        if let Some(last) = opened.signals.last_mut().filter(|_| opened.adapts) {
            last.aspect.next = next;
        }
        next = opened.signals.first().map_or(next, |first| first.first_aspect().here);
    }
    all
}
