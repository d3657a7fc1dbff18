//! The line over a river or a road: the bed, its banks, and a truss or a plain deck.

use std::ops::Range;

use glam::DVec2;

use super::{
    Site, art,
    canvas::{Paint, spot},
    paint_order::Layer,
};
use crate::{
    base::round_to,
    plan::{
        layout::{Cover, GROUND_M, Section},
        model::Side,
    },
};

/// The truss's bitmap is a square of this side.
const TRUSS_M: f64 = 8.32;
/// A shorter bridge has no truss, and nor has a wider one.
const LEAST_TRUSS_M: f64 = 28.0;
const WIDEST_TRUSS_M: f64 = 14.0;
const GIRDER_M: f64 = 1.3;

pub(super) fn draw(site: &mut Site, along_m: &Range<f64>) {
    let (line, cells) = (site.line, site.line.cells_of(along_m));
    let Some(Cover::Bridge { bed_m, is_over_road }) =
        line.cells[cells.clone()].first().map(|it| it.cover)
    else {
        return;
    };
    let Range { start, end } =
        line.cells[cells.start].along_m.start..line.cells[cells.end - 1].along_m.end;
    let surface = if is_over_road { art::ROAD.paint(20.0) } else { art::WATER.paint(25.0) };
    site.canvas.begin(Layer::Water);
    super::roads::band(site, start..end, bed_m, Section::EDGE, surface);
    for (index, far, beyond) in
        [(cells.end - 1, 1, cells.end), (cells.start, 0, cells.start.wrapping_sub(1))]
    {
        // A tunnel's portal reaches down to the bed.
        let Some(other) = line.cells.get(beyond).filter(|it| it.cover != Cover::Tunnel) else {
            continue;
        };
        let [Section(left), Section(right)] = other.land[1 - far];
        let outline = left.iter().rev().map(|it| it.with_x(-it.x)).chain(right);
        let top_m = |land_m: f64| {
            if let Cover::Bridge { bed_m, .. } = other.cover { bed_m } else { land_m }
        };
        let mut ribs = Vec::from_iter(outline.map(|it| [it.x, bed_m, top_m(it.y)]));
        // Level land needs only one face.
        if ribs.iter().all(|rib| rib[2] == ribs[0][2]) {
            ribs.drain(1..ribs.len() - 1);
        }
        let layer = if ribs.iter().any(|rib| rib[2] > 0.5) { Layer::Platform } else { Layer::Bank };
        let bank =
            if is_over_road { art::RETAINING_WALL.paint(10.0) } else { art::BANK.paint(10.0) };
        site.canvas.begin(layer).screen(index, [start, end][far], &ribs, bank);
    }

    let feet_m = |sides: [Section; 2]| {
        Side::BOTH.map(|side| side.sign() * sides[side as usize].0[Section::FOOT].x)
    };
    let sides_m = feet_m(line.cells[cells.start].land[0]);
    let is_even = line.cells[cells.clone()].iter().all(|cell| feet_m(cell.land[1]) == sides_m);
    let has_truss = is_even
        && !is_over_road
        && end - start >= LEAST_TRUSS_M
        && sides_m[1] - sides_m[0] < WIDEST_TRUSS_M
        && cells
            .clone()
            .all(|cell| line.station_in(cell).is_none() && line.cells[cell].spurs.is_empty());
    if has_truss {
        truss(site, start..end, [sides_m[0] + 0.4, sides_m[1] - 0.4]);
    }
    for index in cells.clone() {
        let cell = &line.cells[index];
        let ([near_m, far_m], [from_m, to_m]) = (cell.land.map(feet_m), cell.ends_m());
        let under_m = (GROUND_M - GIRDER_M).max(bed_m);
        if index > cells.start && under_m > bed_m + 0.5 {
            let pier = art::CONCRETE_END.paint(12.0);
            site.canvas.begin(Layer::Sunken).cross_wall(from_m, near_m, bed_m..under_m, pier);
        }
        for side in Side::BOTH {
            let ends = [(from_m, near_m[side as usize]), (to_m, far_m[side as usize])];
            site.canvas.begin(Layer::Sunken).upright(
                index,
                ends,
                &(under_m..GROUND_M),
                art::CONCRETE_END.paint(12.0),
            );
            if !has_truss
                && !cell
                    .spurs
                    .iter()
                    .any(|&it| line.spurs[it].side == side && line.spurs[it].siding.is_none())
            {
                let railing = art::RAILING.paint(8.0).masked();
                site.canvas.begin(Layer::Standing).upright(
                    index,
                    ends,
                    &(GROUND_M..GROUND_M + 1.25),
                    railing,
                );
            }
        }
    }
}

fn truss(site: &mut Site, Range { start, end }: Range<f64>, sides_m: [f64; 2]) {
    let bays = ((end - start) / TRUSS_M).round().max(1.0);
    let (bay_m, height_m) = ((end - start) / bays, GROUND_M..GROUND_M + TRUSS_M);
    let mut truss = art::TRUSS.paint(13.0).masked();
    truss.stretch.x = round_to(bay_m / TRUSS_M, 3);
    // One row of the bitmap's top chord, drawn out as plain steel.
    let steel = |at_m| Paint {
        stretch: DVec2::new(1.0, 200.0),
        ..art::TRUSS.paint(13.0).anchored(spot(at_m, 0.0, 30.0))
    };
    for frame in 0..=bays as u32 {
        let at_m = start + f64::from(frame) * bay_m;
        let cell = site.line.cell_at(at_m.clamp(start + 0.5, end - 0.5));
        for (side, beside_m) in Side::BOTH.into_iter().zip(sides_m) {
            let canvas = site.canvas.begin(Layer::Standing);
            if f64::from(frame) < bays {
                canvas.wall(at_m..at_m + bay_m, beside_m, height_m.clone(), truss);
            }
            let ends = [(at_m, beside_m), (at_m, beside_m + side.sign() * 0.35)];
            canvas.upright(cell, ends, &height_m, steel(at_m));
        }
        let ends = sides_m.map(|beside_m| (at_m, beside_m));
        let beam_m = height_m.end - 0.42..height_m.end;
        site.canvas.begin(Layer::Overhead).upright(cell, ends, &beam_m, steel(at_m));
    }
}
