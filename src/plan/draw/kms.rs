//! The cells' records as the lines of a route file, under kms that are multiples of 100 m.
//!
//! A cell is never cut for a km, so its records have the same shape wherever its stretch lies.

use std::io::Write;

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::{
    Site, land,
    mend::{Approach, mend},
    paint_order::{self, Item, Layer},
    scenery, track,
};
use crate::{
    author::{
        follow::{SPARE_POINT, move_points},
        placed::{check_size, listed_number, record, update_far_corner},
    },
    base::{Position, Result, UNITS_PER_METRE},
    plan::{layout::Line, model::Stretch},
    route::FileSpan,
    syntax::{Body, Record},
    world::Pose,
};

/// Draws what is left, and adds the records to `text`, and for each of their lines what it was made from to `origins`.
pub(in crate::plan) fn write(
    site: &mut Site,
    text: &mut Vec<u8>,
    origins: &mut Vec<FileSpan>,
) -> Result<()> {
    let line = site.line;
    let mut write = |text: &mut Vec<u8>, record: &Record, comment: Option<&str>, origin| {
        _ = write!(text, "{record}");
        comment.into_iter().for_each(|comment| _ = write!(text, " // {comment}"));
        text.extend(b"\r\n");
        origins.push(origin);
    };
    let steered = |marker| FileSpan::in_plan(steered_stretch(line, marker).span);
    let (mut steering, mut windows) =
        (line.helm.markers.iter().peekable(), scenery::windows(site.plan).peekable());
    let mut next = 0;
    while next < line.cells.len() {
        let km_of = |index: usize| km_of(line, index, site.canvas.items(index));
        let (km, frame) = km_of(next);
        let cells = next..(next..line.cells.len())
            .find(|&index| km_of(index).0 > km)
            .unwrap_or(line.cells.len());
        next = cells.end;
        while let Some(window) =
            windows.next_if(|it| it.first_m() <= line.cells[next - 1].along_m.end)
        {
            scenery::draw(site, &window);
        }
        let items = items_of(site, cells, km, frame);
        while let Some(marker) = steering.next_if(|marker| marker.km < km) {
            write(text, marker, None, steered(marker));
        }
        for mut item in paint_order::hidden_first(items, |id| site.media.texture(id)) {
            if let Some((kind, number)) = listed_number(&mut item.record) {
                *number = site.media.take_number(kind, *number);
            }
            write(text, &item.record, item.comment.as_deref(), item.origin);
        }
        check_size(text.len() as f64)?;
    }
    steering.for_each(|marker| write(text, marker, None, steered(marker)));
    Ok(())
}

/// The records of a km's cells, in its frame and in the order of painting.
fn items_of(
    site: &mut Site,
    cells: std::ops::Range<usize>,
    km: Position,
    frame: Pose,
) -> Vec<Item> {
    let mut own: Vec<((u8, i64), Item)> = Vec::new();
    for index in cells {
        site.canvas.origin = site.plan.stretches[site.line.cells[index].stretch].span;
        land::draw(site, index);
        super::tunnel::draw(site, index);
        track::lay(site, index);
        let cell = site.line.cells[index].frame.seen_from(frame);
        let line = site.line;
        let pose = |at_m: f64| line.pose(at_m).seen_from(frame);
        let is_straight = !line.cells[index].is_bent && !line.cells[index].is_near_bend;
        let approach =
            Approach { cell: (line.cells[index].along_m.start, cell), is_straight, pose: &pose };
        // Where two tracks run together, their rails and wires would be written twice.
        let mut laid = FxHashSet::default();
        for mut item in paint_order::sorted(site.canvas.take(index)) {
            let Item { layer, group, footprint, origin, .. } = item;
            let (pass, is_backward) = layer.pass();
            let place = (pass, if is_backward { -(index as i64) } else { index as i64 });
            reframe(&mut item.record, km, |point| cell.plan_point(point).round());
            let may_repeat =
                matches!(layer, Layer::Spur | Layer::Turnout | Layer::Rails | Layer::Overhead);
            match item.record.body {
                Body::Polygon(polygon) if !item.keeps_order => {
                    mend(polygon, &approach, &mut |piece| {
                        if may_repeat && !laid.insert(piece.points.map(|it| it.as_i64vec3())) {
                            return;
                        }
                        let (record, comment) = (record(km, Body::Polygon(piece)), None);
                        own.push((
                            place,
                            Item {
                                record,
                                comment,
                                keeps_order: false,
                                layer,
                                group,
                                footprint,
                                origin,
                            },
                        ));
                    })
                }
                _ => own.push((place, item)),
            }
        }
    }
    own.sort_by_key(|(place, _)| *place);
    let mut items = Vec::from_iter(own.into_iter().map(|it| it.1));
    paint_order::lift_crowded_track(&mut items);
    items
}

/// The km that a cell begins in, with its frame. OpenBVE places a semaphore in the frame of the km that it
/// stands in, so a cell goes with its semaphore where the two frames differ.
fn km_of(line: &Line, index: usize, items: &[Item]) -> (Position, Pose) {
    let start_units = (line.cells[index].along_m.start * UNITS_PER_METRE).round();
    let own = line.helm.km_at(start_units);
    let semaphore = items.iter().find(|item| matches!(item.record.body, Body::Semaphore(_)));
    let other = semaphore.map(|item| line.helm.km_at(item.footprint.start_m() * UNITS_PER_METRE));
    let differs = |frame: Pose| {
        frame.heading_rad() != own.1.heading_rad() || own.1.local(frame.place).x.abs() > 1.0
    };
    other.filter(|other| other.0 > own.0 && differs(other.1)).unwrap_or(own)
}

/// The stretch whose curve a marker belongs to, though it may stand just past its end.
fn steered_stretch<'a>(line: &Line<'a>, marker: &Record) -> &'a Stretch {
    let at_m = marker.km.metres() + marker.plan_point().length() / UNITS_PER_METRE;
    let near = &line.cells[..=line.cell_at(at_m + 0.3)];
    let bent = near.iter().rev().take(8).find(|cell| cell.is_bent).unwrap_or(&near[near.len() - 1]);
    &line.plan.stretches[bent.stretch]
}

fn reframe(record: &mut Record, km: Position, to: impl Fn(DVec2) -> DVec2) {
    record.km = km;
    let Body::Polygon(polygon) = &mut record.body else {
        move_points(record, to);
        // Rounding must not put a semaphore before its km, where OpenBVE has another frame.
        if let Body::Semaphore(semaphore) = &mut record.body
            && (-5.0..0.0).contains(&semaphore.top_left.z)
        {
            semaphore.top_left.z = 0.0;
        }
        return;
    };
    let spare = (polygon.anchor > 5).then(|| (polygon.anchor as usize).min(SPARE_POINT) - 1);
    for index in (0..polygon.corners().len()).chain(spare) {
        let (point, plan) = (polygon.points[index], to(polygon.points[index].xz()));
        polygon.points[index] = DVec3::new(plan.x, point.y, plan.y);
    }
    update_far_corner(polygon);
}
