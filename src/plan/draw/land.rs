//! The land of one cell, band by band from the track outwards, and the wall that ends it.

use glam::DVec2;

use super::{
    Site,
    art::{self, Art},
    canvas::{Paint, spot},
    paint_order::Layer,
};
use crate::{
    plan::{
        layout::{CELL_M, Cover, GROUND_M, Owner, Section, between},
        model::{Scenery, Side},
    },
    world::EYE_HEIGHT_M,
};

/// From the slope to the wall of a forest.
const FOREST_EDGE_M: f64 = 17.4;
const FOREST_HEIGHT_M: f64 = 19.2;
const HORIZON_HEIGHT_M: f64 = 16.0;
/// How many cells one field lies along.
pub(super) const FIELD_CELLS: u64 = 4;

pub(super) fn draw(site: &mut Site, index: usize) {
    let cell = &site.line.cells[index];
    match cell.cover {
        Cover::Open => {
            let halves = Side::BOTH.map(|side| open_side(site, index, side));
            verge(site, index, halves);
        }
        Cover::Tunnel => {
            Side::BOTH.into_iter().for_each(|side| hill(site, index, side));
            verge(site, index, [(Section::FOOT, &art::TUNNEL_ROOF); 2]);
        }
        Cover::Bridge { .. } => verge(site, index, [(Section::FOOT, &art::CONCRETE); 2]),
    }
    Side::BOTH.into_iter().for_each(|side| backdrop(site, index, side));
    if index + 1 == site.line.cells.len() {
        end_of_world(site, index);
    }
}

fn scenery(site: &Site, index: usize, side: Side) -> Scenery {
    site.plan.stretches[site.line.cells[index].stretch].scenery[side as usize]
}

fn crop(site: &Site, index: usize, side: Side) -> &'static Art {
    let (plan, cell) = (site.plan, &site.line.cells[index]);
    let stretch = &plan.stretches[cell.stretch];
    match stretch.scenery[side as usize] {
        Scenery::Fields => {
            let side = if plan.is_reversed { side.other() } else { side } as u64;
            let in_m = plan.written(cell.middle_m()) - plan.written_range(&stretch.along_m).start;
            let field = ((in_m / CELL_M) as u64 + 2 * side) / FIELD_CELLS;
            let crops =
                [&art::CORN, &art::CORN, &art::RAPE, &art::PLOUGHED, &art::MEADOW, &art::MEADOW];
            stretch.dice.fork(side).fork(1).fork(field).pick(&crops)
        }
        Scenery::Forest => &art::FOREST_FLOOR,
        Scenery::Town => &art::GARDENS,
        Scenery::Industry => &art::YARD,
        Scenery::Meadow | Scenery::Water => &art::MEADOW,
        Scenery::None => &art::GRASS,
    }
}

/// The land between two points of the section. A slope's texture stands upright on it.
fn band(site: &mut Site, index: usize, side: Side, [inner, outer]: [usize; 2], paint: Paint) {
    let cell = &site.line.cells[index];
    let corner = |end: usize, point: usize| {
        let DVec2 { x, y } = cell.land[end][side as usize].0[point];
        spot(cell.ends_m()[end], side.sign() * x, y)
    };
    let corners = if outer == Section::CREST {
        [corner(0, inner), corner(0, outer), corner(1, outer), corner(1, inner)]
    } else {
        [corner(0, inner), corner(1, inner), corner(1, outer), corner(0, outer)]
    };
    site.canvas.polygon(index, &corners, paint);
}

/// Returns how far the verge reaches on this side, and what it is made of.
fn open_side(site: &mut Site, index: usize, side: Side) -> (usize, &'static Art) {
    let cell = &site.line.cells[index];
    let ends = cell.land.map(|sides| sides[side as usize].0);
    let rises_m = ends.map(|points| points[Section::CREST].y - GROUND_M);
    let is_built_up = matches!(scenery(site, index, side), Scenery::Town | Scenery::Industry);
    let verge = if is_built_up { &art::CINDERS } else { &art::GRASS };
    let layer = match rises_m {
        [near_m, far_m] if near_m.min(far_m) < 0.0 => Layer::Low,
        [near_m, far_m] if far_m > near_m.max(EYE_HEIGHT_M) => Layer::Ramp,
        _ => Layer::Field,
    };

    let crop = crop(site, index, side).paint(25.0);
    site.canvas.begin(layer);
    if cell.is_wet[side as usize] {
        band(site, index, side, [Section::WATER, Section::EDGE], art::WATER.paint(25.0));
        if ends.iter().any(|it| it[Section::WATER].x - it[Section::SHORE].x > 0.5) {
            band(site, index, side, [Section::SHORE, Section::WATER], art::SAND.paint(15.0));
        }
    }
    band(site, index, side, [Section::FIELD, Section::SHORE], crop);
    if rises_m == [0.0; 2] {
        return (Section::FIELD, verge);
    }
    band(site, index, side, [Section::CREST, Section::FIELD], verge.paint(15.0));
    let is_wall = ends
        .iter()
        .zip(rises_m)
        .all(|(it, rise_m)| it[Section::CREST].x - it[Section::FOOT].x <= rise_m.abs() / 2.0);
    let face = if is_wall { art::RETAINING_WALL.paint(10.0) } else { art::SLOPE.paint(15.0) };
    let face =
        face.anchored(spot(cell.along_m.start, side.sign() * ends[0][Section::FOOT].x, GROUND_M));
    site.canvas.begin(if layer == Layer::Low { Layer::Field } else { Layer::Platform });
    band(site, index, side, [Section::FOOT, Section::CREST], face);
    (Section::FOOT, verge)
}

/// The level ground under the tracks, out to a point of the section on each side.
fn verge(site: &mut Site, index: usize, [left, right]: [(usize, &Art); 2]) {
    let cell = &site.line.cells[index];
    let [left_m, right_m] = [(Side::Left, left.0), (Side::Right, right.0)]
        .map(|(side, point)| cell.land.map(|sides| side.sign() * sides[side as usize].0[point].x));
    let (whole, halves) =
        ([(left_m, right_m, left.1)], [(left_m, [0.0; 2], left.1), ([0.0; 2], right_m, right.1)]);
    let [start, end] = cell.ends_m();
    for (a, b, art) in if left.1.id == right.1.id { &whole[..] } else { &halves } {
        let corners = [(start, a[0]), (end, a[1]), (end, b[1]), (start, b[0])];
        let corners = corners.map(|(at_m, beside_m)| spot(at_m, beside_m, GROUND_M));
        site.canvas.begin(Layer::Verge).polygon(index, &corners, art.paint(15.0));
    }
}

fn hill(site: &mut Site, index: usize, side: Side) {
    let cell = &site.line.cells[index];
    let corners = [(0, 0.0), (1, 0.0), (1, 1.0), (0, 1.0)].map(|(end, share): (usize, f64)| {
        let edge = cell.land[end][side as usize].0[Section::EDGE];
        spot(cell.ends_m()[end], side.sign() * share * edge.x, edge.y)
    });
    let paint = crop(site, index, side).paint(25.0);
    site.canvas.begin(Layer::Field).polygon(index, &corners, paint);
}

fn backdrop(site: &mut Site, index: usize, side: Side) {
    let cell = &site.line.cells[index];
    let edges = cell.land.map(|sides| sides[side as usize].0[Section::EDGE]);
    let ends = [0, 1].map(|end| (cell.ends_m()[end], side.sign() * edges[end].x));
    let foot_m = edges[0].y.min(edges[1].y);
    if let Cover::Bridge { bed_m, .. } = cell.cover
        && foot_m > bed_m + 0.05
    {
        site.canvas.begin(Layer::Bank).upright(
            index,
            ends,
            &(bed_m..foot_m),
            art::BANK.paint(10.0),
        );
    }
    match scenery(site, index, side) {
        _ if cell.is_wet[side as usize] => sea(site, index, ends, foot_m),
        Scenery::None => {}
        Scenery::Forest if cell.cover != Cover::Tunnel => forest_edge(site, index, side, foot_m),
        _ => trees(site, index, ends, foot_m, &art::HORIZON),
    }
}

/// A wall that is as high as the driver's eye looks like water up to the horizon.
fn sea(site: &mut Site, index: usize, ends: [(f64, f64); 2], foot_m: f64) {
    let paint = art::SEA.fitted(DVec2::new(48.0, EYE_HEIGHT_M - foot_m + 0.1));
    site.canvas.begin(Layer::Bank).upright(index, ends, &(foot_m..EYE_HEIGHT_M), paint);
}

/// On low land it is taller, so that its solid half still reaches the horizon.
pub(super) fn trees(site: &mut Site, index: usize, ends: [(f64, f64); 2], foot_m: f64, art: &Art) {
    trees_on_slope(site, index, ends, [foot_m; 2], art);
}

/// Its foot follows the land, as the game would paint a buried part over it.
fn trees_on_slope(
    site: &mut Site,
    index: usize,
    ends: [(f64, f64); 2],
    feet_m: [f64; 2],
    art: &Art,
) {
    let foot_m = feet_m[0].min(feet_m[1]);
    let usual_m = if art.id == art::FOREST.id { FOREST_HEIGHT_M } else { HORIZON_HEIGHT_M };
    let height_m = usual_m.max((2.0 * (EYE_HEIGHT_M + 0.5 - foot_m)).ceil());
    let paint = art.fitted(DVec2::new(2.0 * usual_m, height_m)).masked();
    let layer = Layer::on_land(false, foot_m).min(Layer::Backdrop);
    let corner = |end: usize, height_m: f64| spot(ends[end].0, ends[end].1, height_m);
    let is_level = feet_m[0] == feet_m[1];
    let paint = if is_level {
        paint
    } else {
        paint.anchored(corner(usize::from(feet_m[1] < feet_m[0]), foot_m))
    };
    let top_m = foot_m + height_m;
    let corners = [corner(0, feet_m[0]), corner(0, top_m), corner(1, top_m), corner(1, feet_m[1])];
    site.canvas.begin(layer).polygon(index, &corners, paint);
}

/// How far out the wall of a forest is at each end of a cell. It steps back round whatever stands there.
fn forest_m(site: &Site, index: usize, side: Side) -> [f64; 2] {
    let (cell, sign) = (&site.line.cells[index], side.sign());
    let inside_m = cell.along_m.start + 0.01..cell.along_m.end - 0.01;
    let claims = site.claims.within(inside_m, between(0.0, sign * f64::INFINITY));
    let outer_m = claims
        .filter(|it| it.owner != Owner::Track)
        .map(|it| (sign * it.across_m.start).max(sign * it.across_m.end));
    let taken_m = outer_m.fold(0.0, f64::max) + 6.0;
    cell.land.map(|sides| {
        let Section(points) = sides[side as usize];
        taken_m.max(points[Section::CREST].x + FOREST_EDGE_M).min(points[Section::EDGE].x)
    })
}

fn forest_edge(site: &mut Site, index: usize, side: Side, foot_m: f64) {
    let (cell, sign) = (&site.line.cells[index], side.sign());
    let ([start, end], [near_m, far_m]) = (cell.ends_m(), forest_m(site, index, side));
    let feet_m = cell.land.map(|sides| match cell.cover {
        Cover::Open => (sides[side as usize].0[Section::EDGE].y - 0.05).clamp(foot_m, foot_m + 8.0),
        _ => foot_m,
    });
    trees_on_slope(
        site,
        index,
        [(start, sign * near_m), (end, sign * far_m)],
        feet_m,
        &art::FOREST,
    );
    let before = index.checked_sub(1).filter(|&it| scenery(site, it, side) == Scenery::Forest);
    let before_m = before.map_or(cell.reach_m[0][side as usize], |it| forest_m(site, it, side)[1]);
    if (before_m - near_m).abs() > 0.5 {
        trees(
            site,
            index,
            [(start, sign * near_m), (start, sign * before_m)],
            foot_m,
            &art::FOREST,
        );
    }
}

fn end_of_world(site: &mut Site, index: usize) {
    let cell = &site.line.cells[index];
    for side in Side::BOTH {
        let edge = cell.land[1][side as usize].0[Section::EDGE];
        let ends = [0.0, side.sign() * edge.x].map(|beside_m| (cell.along_m.end, beside_m));
        let bed_m = if let Cover::Bridge { bed_m, .. } = cell.cover { bed_m } else { GROUND_M };
        match cell.cover {
            Cover::Tunnel => {
                let paint = art::TUNNEL_ROOF.paint(15.0);
                site.canvas.begin(Layer::Backdrop).upright(index, ends, &(GROUND_M..edge.y), paint);
            }
            _ if cell.is_wet[side as usize] => sea(site, index, ends, edge.y),
            _ => trees(site, index, ends, edge.y.min(bed_m), &art::FOREST),
        }
    }
}
