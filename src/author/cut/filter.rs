//! A stretch of a route left where it is, for an export.

use std::ops::Range;

use glam::Vec3Swizzles;

use super::carry;
use crate::{base::Position, route::RouteFiles, syntax::Record, world::World};

/// Keeps only the records that reach into a stretch, and the turns that keep them where they are.
/// One that `is_drivable` also keeps what is in force in it.
pub(crate) fn keep_stretch(
    files: &mut RouteFiles,
    world: &World,
    stretch: &Range<Position>,
    is_drivable: bool,
) {
    let reaches_in = |record: &Record| match record.polygon() {
        Some(polygon) => {
            let frame = world.path.frame(record.km);
            let corners = polygon.corners();
            let places = || corners.iter().map(|it| world.path.passing(record.km, frame, it.xz()));
            places().any(|at| at > stretch.start || stretch.start == Position::START)
                && places().any(|at| at < stretch.end || stretch.end == world.length)
        }
        None => {
            let at = world.position_of(record);
            (at >= stretch.start || stretch.start == Position::START) && at <= stretch.end
        }
    };
    let mut kept: Vec<bool> = files.records().iter().map(reaches_in).collect();
    if is_drivable {
        carry::keep_in_force(files, world, stretch, &mut kept);
    }
    let kms = files.records().iter().zip(&kept).filter_map(|(it, kept)| kept.then_some(it.km));
    let last_km = kms.chain([stretch.end]).max_by(Position::order);
    for (record, kept) in files.records().iter().zip(&mut kept) {
        *kept |= record.steers() && Some(record.km) <= last_km;
    }
    files.keep(&kept, reaches_in);
}
