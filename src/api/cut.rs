//! Cutting a stretch out of a route.

use std::ops::Range;

use glam::Vec3Swizzles;

use super::Route;
use crate::{
    base::Position,
    syntax::{Body, Record},
    world::MarkerKind,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cut {
    Exact,
    /// Also both ends of each section that reaches in, and the limit and looped sounds at the start.
    Drivable,
}

impl Route {
    /// Only the records that reach into a stretch, and the turns that keep them where they are.
    pub(super) fn cut(self, stretch: &Range<Position>, cut: Cut) -> Self {
        let Self { mut files, world, cache, .. } = self;
        let reaches_in = |record: &Record| match record.polygon() {
            Some(polygon) => {
                let frame = world.path.frame(record.km);
                let places = || {
                    polygon
                        .corners()
                        .iter()
                        .map(|corner| world.path.passing(record.km, frame, corner.xz()))
                };
                places().any(|at| at > stretch.start || stretch.start == Position::START)
                    && places().any(|at| at < stretch.end || stretch.end == world.length)
            }
            None => {
                let at = world.position_of(record);
                (at >= stretch.start || stretch.start == Position::START) && at <= stretch.end
            }
        };
        let mut kept: Vec<bool> = files.records().iter().map(reaches_in).collect();
        if cut == Cut::Drivable {
            let sections = world.sections.all.iter().filter(|section| {
                section.start.at <= stretch.end && section.end_at() >= stretch.start
            });
            let ends = sections.flat_map(|section| section.end.into_iter().chain([section.start]));
            let limit = world.limit_before(stretch.start).filter(|it| it.in_force_kmh.is_finite());
            let behind = world.markers.partition_point(|marker| marker.at < stretch.start);
            let since_silence = world.markers[..behind]
                .iter()
                .rev()
                .take_while(|it| it.kind != MarkerKind::Silence);
            let loops =
                since_silence.filter(|it| matches!(it.kind, MarkerKind::Sound(cue) if cue.looped));
            let markers = ends.chain(loops.copied()).map(|marker| marker.origin);
            for origin in markers.chain(limit.map(|limit| limit.origin)) {
                kept[origin.index()] = true;
            }
            // The semaphore itself would stand in the void, and might hold the train there.
            if let Some(limit) = limit.filter(|limit| limit.signal.is_some()) {
                let record = &mut files.parsed.items[limit.origin.index()];
                record.body =
                    Body::SpeedLimit { at: record.plan_point(), speed_kmh: limit.in_force_kmh };
            }
        }
        let kms = files
            .records()
            .iter()
            .zip(&kept)
            .filter(|(_, kept)| **kept)
            .map(|(record, _)| record.km);
        let last_km = kms.chain([stretch.end]).max_by(Position::order);
        for (record, kept) in files.records().iter().zip(&mut kept) {
            *kept |= record.steers() && Some(record.km) <= last_km;
        }
        files.keep(&kept, reaches_in);
        Self::new(files, cache)
    }
}
