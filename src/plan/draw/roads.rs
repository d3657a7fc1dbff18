//! Roads across the line: on the level, and over it.

use std::ops::Range;

use super::{
    Site, art,
    canvas::{Paint, spot},
    paint_order::Layer,
};
use crate::plan::{
    layout::{GROUND_M, Section},
    model::Side,
};

const LEAST_ROAD_HEIGHT_M: f64 = 7.8;
/// How thick a bridge's deck is.
const DECK_M: f64 = 1.2;
const ABUTMENT_M: f64 = 6.0;
const RAMP_M: f64 = 130.0;

/// A level band out to a point of the section on each side, with its bitmap's top to the right.
pub(super) fn band(
    site: &mut Site,
    along_m: Range<f64>,
    height_m: f64,
    point: usize,
    paint: Paint,
) {
    let paint = paint.anchored(spot(along_m.end, 0.0, height_m));
    for (index, Range { start, end }) in site.line.pieces(along_m) {
        let cell = &site.line.cells[index];
        let corners =
            [(end, Side::Left), (end, Side::Right), (start, Side::Right), (start, Side::Left)];
        let corners =
            corners.map(|(at_m, side)| spot(at_m, cell.beside_m(at_m, side, point), height_m));
        site.canvas.polygon(index, &corners, paint);
    }
}

/// How far out the outermost track is in a range. A branch counts while it is within `near_m` of the others.
fn outer_m(site: &Site, along_m: &Range<f64>, side: Side, near_m: f64) -> f64 {
    let line = site.line;
    let own_m = line.cells_in(along_m).map(|cell| line.outer_m(cell, side)).fold(0.0, f64::max);
    let tracks = [along_m.start, along_m.end].into_iter().flat_map(|at_m| line.tracks_at(at_m));
    tracks.map(|it| side.sign() * it.1).filter(|&it| it < own_m + near_m).fold(own_m, f64::max)
}

pub(super) fn crossing(site: &mut Site, along_m: Range<f64>) {
    let Range { start, end } = along_m;
    site.canvas.begin(Layer::Road);
    band(site, start..end, 0.0, Section::SHORE, art::ROAD.paint(20.0));
    for side in Side::BOTH {
        let track_m = outer_m(site, &along_m, side, 15.0);
        let [barrier_m, car_m] = [4.8, 8.5].map(|metres| side.sign() * (track_m + metres));
        let canvas = site.canvas.begin(Layer::Standing);
        let rest_m = [barrier_m - 0.05, barrier_m + 0.05];
        canvas.cross_wall(end + 0.3, rest_m, GROUND_M..1.06, art::SLATE.paint(10.0));
        canvas.wall(start - 0.8..end + 0.3, barrier_m, 0.9..1.06, art::BARRIER.paint(8.0));
        canvas.sprite(spot(start - 0.8, barrier_m, GROUND_M), &art::CROSS, 1.1);
        let drive_m = [barrier_m - 0.2, barrier_m + 0.2];
        canvas.cross_wall(start - 0.9, drive_m, GROUND_M..1.2, art::CONCRETE.paint(10.0));
        let (at_m, car) =
            if side == Side::Left { (start + 1.7, &art::VAN) } else { (end - 1.7, &art::CAR) };
        if site.line.is_dry(at_m, car_m + side.sign() * 2.0) {
            site.canvas.begin(Layer::Standing).sprite(spot(at_m, car_m, 0.04), car, 1.2);
        }
    }
}

pub(super) fn overbridge(site: &mut Site, along_m: Range<f64>) {
    let (line, Range { start, end }) = (site.line, along_m.clone());
    let cells = line.cells_in(&along_m);
    let faces = [(cells.end - 1, end), (cells.start, start)];
    let reach_m = Side::BOTH.map(|side| site.claims.least_reach_m(&along_m, side));
    let walls_m = Side::BOTH.map(|side| {
        let platform_m =
            cells.clone().filter_map(|cell| line.platform_back_m(cell, side)).fold(0.0, f64::max);
        let clear_m =
            (outer_m(site, &along_m, side, f64::INFINITY) + ABUTMENT_M).max(platform_m + 0.4);
        clear_m.min(reach_m[side as usize] - 1.0)
    });
    let lands_m = faces.iter().flat_map(|&(cell, at_m)| {
        Side::BOTH.map(|side| line.cells[cell].section(at_m, side).0[Section::CREST].y)
    });
    let top_m = lands_m.fold(LEAST_ROAD_HEIGHT_M, f64::max);
    let (concrete, shaded) = (art::CONCRETE.paint(12.0), art::CONCRETE_END.paint(12.0));
    for side in Side::BOTH {
        let (wall_m, sign) = (walls_m[side as usize], side.sign());
        let foot_m = reach_m[side as usize].min(wall_m + RAMP_M);
        let crest_m = (wall_m + 12.0).min(wall_m.midpoint(foot_m));
        let canvas = site.canvas.begin(Layer::Standing);
        let mut lowest_m = top_m;
        for (cell, at_m) in faces {
            let land = line.cells[cell].section(at_m, side);
            let road_m = |out_m: f64| {
                top_m
                    + (land.height_m(foot_m) - top_m)
                        * ((out_m - crest_m) / (foot_m - crest_m)).max(0.0)
            };
            let mut places_m = Vec::from_iter(
                land.0.iter().map(|it| it.x).filter(|it| (wall_m..foot_m).contains(it)),
            );
            places_m.retain(|_| land.0.iter().any(|it| it.y != GROUND_M));
            places_m.extend([wall_m, crest_m, foot_m]);
            places_m.sort_by(f64::total_cmp);
            let ribs = Vec::from_iter(
                places_m.into_iter().map(|it| [sign * it, land.height_m(it), road_m(it)]),
            );
            canvas.screen(cell, at_m, &ribs, art::EMBANKMENT.paint(15.0));
            // Just before the slope, so that the two share no plane.
            let proud_m = at_m + if at_m == start { -0.08 } else { 0.08 };
            let wing_m = (wall_m + 7.0).min(crest_m);
            let wing = [
                [sign * wall_m, land.height_m(wall_m), top_m],
                [sign * wing_m, land.height_m(wing_m), f64::MIN],
            ];
            canvas.screen(cell, proud_m, &wing, concrete);
            lowest_m = lowest_m.min(land.height_m(wall_m));
        }
        if lowest_m < top_m - DECK_M - 0.1 {
            canvas.wall(start..end, sign * wall_m, lowest_m..top_m - DECK_M, shaded);
        }
    }
    let (canvas, sides_m) = (site.canvas.begin(Layer::Overhead), [-walls_m[0], walls_m[1]]);
    canvas.level(start..end, sides_m, top_m - DECK_M, f64::MAX, shaded);
    canvas.sprite(spot(start + 2.0, sides_m[1] - 3.0, top_m), &art::VAN, 1.3);
    canvas.upright(
        cells.start,
        sides_m.map(|beside_m| (start, beside_m)),
        &(top_m - DECK_M..top_m),
        concrete,
    );
    let ends = [(start, sides_m[0] - 12.0), (start, sides_m[1] + 12.0)];
    canvas.upright(cells.start, ends, &(top_m..top_m + 1.25), art::RAILING.paint(8.0).masked());
}
