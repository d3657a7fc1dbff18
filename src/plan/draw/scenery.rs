//! The ground, the trees on the horizon, and fields and forests.
//!
//! Every throw of the dice belongs to one place in one stretch, and is made whether or not there
//! is room for what it decides. So a new thing removes only the scenery that was in its way.

use std::ops::Range;

use super::{
    Site,
    art::{self, Art},
    canvas::spot,
    paint_order::Layer,
    strip::{Strip, hedgerow},
    town,
};
use crate::plan::{
    layout::{CELL_M, Owner, between},
    model::{Scenery, Side, Stretch},
};

/// From the middle of the outer track to where the fields begin.
const VERGE_M: f64 = 8.5;
const FOREST_EDGE_M: f64 = 22.0;
const FOREST_HEIGHT_M: f64 = 19.2;
/// How many cells one field lies along.
const FIELD_CELLS: u64 = 4;

impl Strip<'_> {
    fn crop(&self, at_m: f64) -> &'static Art {
        let field = ((at_m - self.stretch.along_m.start) / CELL_M) as u64 + 2 * self.side as u64;
        let crops =
            [&art::CORN, &art::CORN, &art::RAPE, &art::PLOUGHED, &art::MEADOW, &art::MEADOW];
        match self.stretch.scenery {
            Scenery::Fields => self.dice.fork(1).fork(field / FIELD_CELLS).pick(&crops),
            Scenery::Forest => &art::FOREST_FLOOR,
            Scenery::Town => &art::MEADOW,
            Scenery::None => &art::GRASS,
        }
    }
}

pub(super) fn draw(site: &mut Site, stretch: &Stretch) {
    site.canvas.origin = stretch.span;
    let cells = site.line.cells_in(&stretch.along_m);
    for side in Side::BOTH {
        let (dice, track_m) = (stretch.dice.fork(side as u64), site.line.main_track_m(side));
        let strip = Strip { stretch, side, dice, track_m };
        let mut forest_m = f64::INFINITY;
        for cell in cells.clone() {
            ground(site, &strip, cell);
            match stretch.scenery {
                Scenery::Forest => forest_m = forest_edge(site, &strip, cell, forest_m),
                Scenery::Fields | Scenery::Town => horizon(site, side, cell),
                Scenery::None => {}
            }
        }
        match stretch.scenery {
            Scenery::Fields => fields(site, &strip),
            Scenery::Forest => forest(site, &strip),
            Scenery::Town => town::draw(site, &strip),
            Scenery::None => {}
        }
    }
}

fn ground(site: &mut Site, strip: &Strip, index: usize) {
    let cell = &site.line.cells[index];
    for Range { start, end } in site.claims.dry(cell.along_m.clone()) {
        // In a curve the verge is a chord, so the field begins well under it.
        let inner_m = strip.outside(VERGE_M - 2.0);
        let [near_m, far_m] = [start, end].map(|at_m| cell.edge_m(at_m, strip.side));
        let corners = [(start, inner_m), (end, inner_m), (end, far_m), (start, near_m)];
        let paint = strip.crop((cell.along_m.start + cell.along_m.end) / 2.0).paint(25.0);
        let corners = corners.map(|(at_m, beside_m)| spot(at_m, beside_m, 0.0));
        site.canvas.begin(Layer::Field).polygon(index, &corners, paint);
        if strip.side == Side::Right {
            let left_m = site.line.main_track_m(Side::Left) - VERGE_M;
            let corners = [(start, left_m), (end, left_m), (end, VERGE_M), (start, VERGE_M)];
            let corners = corners.map(|(at_m, beside_m)| spot(at_m, beside_m, 0.0));
            site.canvas.begin(Layer::Verge).polygon(index, &corners, art::GRASS.paint(15.0));
        }
    }
}

fn horizon(site: &mut Site, side: Side, index: usize) {
    let cell = &site.line.cells[index];
    let ends = [cell.along_m.start, cell.along_m.end].map(|at_m| (at_m, cell.edge_m(at_m, side)));
    let paint = art::HORIZON.paint(25.0).masked();
    site.canvas.begin(Layer::Backdrop).upright(index, ends, &(0.0..16.0), paint);
}

/// The wall of trees along one cell, which steps back round whatever stands there. It returns its
/// distance from the track; `before_m` is that of the cell before.
fn forest_edge(site: &mut Site, strip: &Strip, index: usize, before_m: f64) -> f64 {
    let (cell, sign) = (&site.line.cells[index], strip.side.sign());
    let Range { start, end } = cell.along_m;
    let claims = site.claims.within(start..end, between(0.0, sign * f64::INFINITY));
    let claims = claims.filter(|it| it.owner != Owner::Track);
    let outer_m =
        claims.map(|claim| (sign * claim.across_m.start).max(sign * claim.across_m.end) + 6.0);
    let edge_m = outer_m.fold(strip.outside(FOREST_EDGE_M).abs(), f64::max);
    let [near_m, far_m] = [start, end].map(|at_m| edge_m.min(cell.edge_m(at_m, strip.side).abs()));
    let (canvas, paint) = (site.canvas.begin(Layer::Backdrop), art::FOREST.paint(30.0).masked());
    let ends = [(start, sign * near_m), (end, sign * far_m)];
    canvas.upright(index, ends, &(0.0..FOREST_HEIGHT_M), paint);
    let before_m = before_m.min(cell.edge_m(start, strip.side).abs());
    if (before_m - near_m).abs() > 0.5 {
        let ends = [(start, sign * near_m), (start, sign * before_m)];
        canvas.upright(index, ends, &(0.0..FOREST_HEIGHT_M), paint);
    }
    far_m
}

fn fields(site: &mut Site, strip: &Strip) {
    for (start_m, mut dice) in strip.plots(3, FIELD_CELLS as f64 * CELL_M) {
        let at_m = start_m + dice.between(10.0..120.0);
        match dice.between(0.0..8.0) as u8 {
            0 => town::farm(site, strip, at_m, &mut dice),
            // Poplars along a lane.
            1 => (0..9).for_each(|tree| {
                strip.plant(site, at_m, 20.0 + 15.0 * f64::from(tree), (&art::POPLAR, 6.0))
            }),
            2 => (0..7).for_each(|_| {
                let at_m = at_m + dice.between(0.0..60.0);
                strip.plant(site, at_m, dice.between(14.0..70.0), (&art::HAYSTACK, 4.0))
            }),
            _ => (0..3).for_each(|_| {
                let tree =
                    (dice.pick(&[&art::OAK, &art::OAK, &art::BIRCH]), dice.pick(&[3.0, 4.0, 5.0]));
                strip.plant(site, at_m + dice.between(0.0..30.0), dice.between(30.0..190.0), tree)
            }),
        }
    }
    hedgerow(site, strip);
}

fn forest(site: &mut Site, strip: &Strip) {
    // Birch woods, spruce woods, and those between.
    let birches = strip.stretch.dice.fork(4).between(0.1..0.7);
    for (start_m, mut dice) in strip.plots(4, 11.0) {
        let kind = if dice.chance(birches) { &art::BIRCH } else { &art::SPRUCE };
        let tree = (kind, dice.pick(&[4.0, 5.0, 6.0]));
        strip.plant(site, start_m + dice.between(0.0..9.0), dice.between(11.0..18.0), tree);
    }
    hedgerow(site, strip);
}
