//! The cells' records as the lines of a route file, under kms that are multiples of 100 m.
//!
//! A cell is never cut for a km, so its records have the same shape wherever its stretch lies.

use std::io::Write;

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::{
    Canvas,
    paint_order::{self, Item},
};
use crate::{
    author::{
        follow::{SPARE_POINT, move_points},
        placed::{listed_number, update_far_corner},
    },
    base::{Position, UNITS_PER_METRE},
    plan::{layout::Line, model::Stretch},
    raster::Texture,
    route::FileSpan,
    syntax::{Body, Record, TextureId},
    world::Pose,
};

/// The numbers that records use, by [`ListKind`](crate::route::ListKind).
pub(super) type Used = [FxHashSet<i64>; 2];

/// Adds the records to `text`, and for each of their lines what it was made from to `origins`.
pub(in crate::plan) fn write<'t>(
    canvas: Canvas,
    picture: impl Fn(TextureId) -> Option<&'t Texture>,
    text: &mut Vec<u8>,
    origins: &mut Vec<FileSpan>,
) -> Used {
    let (line, mut used) = (canvas.line, Used::default());
    let mut write = |record: &Record, comment: Option<&str>, origin| {
        _ = write!(text, "{record}");
        comment.into_iter().for_each(|comment| _ = write!(text, " // {comment}"));
        text.extend(b"\r\n");
        origins.push(origin);
    };
    let mut steering = line.helm.markers.iter().peekable();
    let mut steer_before = |km_units: f64, write: &mut dyn FnMut(&Record, FileSpan)| {
        while let Some(marker) = steering.next_if(|marker| marker.km.units() < km_units) {
            write(marker, FileSpan::in_plan(steered_stretch(line, marker).span));
        }
    };
    let cells = canvas.into_cells().into_iter().enumerate();
    let mut cells =
        cells.map(|(index, items)| (index, km_of(line, index, &items), items)).peekable();
    while let Some(&(_, (km, frame), _)) = cells.peek() {
        let mut own: Vec<((u8, i64), Item)> = Vec::new();
        while let Some((index, _, items)) = cells.next_if(|(_, (its, _), _)| *its <= km) {
            let cell = line.cells[index].frame.seen_from(frame);
            own.extend(paint_order::sorted(items).into_iter().map(|mut item| {
                reframe(&mut item.record, km, |point| cell.plan_point(point).round());
                let (pass, is_backward) = item.layer.pass();
                ((pass, if is_backward { -(index as i64) } else { index as i64 }), item)
            }));
        }
        own.sort_by_key(|(place, _)| *place);
        steer_before(km.units(), &mut |marker, origin| write(marker, None, origin));
        for mut item in
            paint_order::hidden_first(own.into_iter().map(|it| it.1).collect(), &picture)
        {
            if let Some((kind, number)) = listed_number(&mut item.record) {
                used[kind as usize].insert(*number);
            }
            write(&item.record, item.comment.as_deref(), item.origin);
        }
    }
    steer_before(f64::INFINITY, &mut |marker, origin| write(marker, None, origin));
    used
}

/// The km that a cell begins in, with its frame. OpenBVE places a semaphore in the frame of the km that it
/// stands in, so a cell goes with its semaphore where the two frames differ.
fn km_of(line: &Line, index: usize, items: &[Item]) -> (Position, Pose) {
    let start_units = (line.cells[index].along_m.start * UNITS_PER_METRE).round();
    let own = line.helm.km_at(start_units);
    let semaphore = items.iter().find(|item| matches!(item.record.body, Body::Semaphore(_)));
    let other = semaphore.map(|item| line.helm.km_at(item.footprint.start_m() * UNITS_PER_METRE));
    other
        .filter(|other| other.0 > own.0 && other.1.heading_rad() != own.1.heading_rad())
        .unwrap_or(own)
}

/// The stretch whose curve a marker belongs to, though it may stand just past its end.
fn steered_stretch<'a>(line: &Line<'a>, marker: &Record) -> &'a Stretch {
    let at_m = marker.km.metres() + marker.plan_point().length() / UNITS_PER_METRE;
    let near = &line.cells[..=line.cell_at(at_m + 0.3)];
    let bent = near.iter().rev().take(6).find(|cell| cell.is_bent).unwrap_or(&near[near.len() - 1]);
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
