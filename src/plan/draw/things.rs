//! The things that cross the line, and the plan's own buildings.

use std::ops::Range;

use glam::DVec2;

use super::{
    Site, art,
    canvas::{Paint, spot},
    house::{Finish, House, Roof},
    paint_order::Layer,
};
use crate::{
    base::{Result, msg, one_of, quoted, round_to, slip_for},
    plan::model::LinePlan,
    plan::model::Word,
    plan::{
        layout::{Claim, Owner},
        model::{Building, Kind, Side, Stretch, Thing},
    },
};

/// A deeper river would be hidden by its near bank, since the driver's eye is only 2 m up.
const WATER_M: f64 = -0.7;
/// From the middle of the outer track to a bridge's side.
const DECK_M: f64 = 4.3;
/// The truss's bitmap is a square of this side.
const TRUSS_M: f64 = 8.32;
/// The underside and the top of the road over the line.
const SPAN_M: Range<f64> = 6.6..7.8;
const ABUTMENT_M: f64 = 6.0;
const RAMP_M: f64 = 130.0;
/// About how many records a building has.
const BUILDING_RECORDS: usize = 12;

/// Draws a crossing, a bridge or an overbridge, and passes over any other thing.
pub(super) fn across(site: &mut Site, thing: &Thing) {
    let draw = match thing.kind {
        Kind::Crossing => crossing,
        Kind::Bridge => bridge,
        Kind::Overbridge => overbridge,
        _ => return,
    };
    site.canvas.origin = thing.span;
    draw(site, thing.along_m.clone());
}

/// A place so far outside the outer track on a side of the open line.
fn outside(site: &Site, side: Side, metres: f64) -> f64 {
    site.line.main_track_m(side) + side.sign() * metres
}

/// A level band from one edge of the ground to the other, with its bitmap's top to the right.
fn band(site: &mut Site, along_m: Range<f64>, height_m: f64, paint: Paint) {
    let paint = paint.anchored(spot(along_m.end, 0.0, height_m));
    for (index, Range { start, end }) in site.line.pieces(along_m) {
        let cell = &site.line.cells[index];
        let corners =
            [(end, Side::Left), (end, Side::Right), (start, Side::Right), (start, Side::Left)];
        let corners = corners.map(|(at_m, side)| spot(at_m, cell.edge_m(at_m, side), height_m));
        site.canvas.polygon(index, &corners, paint);
    }
}

fn crossing(site: &mut Site, along_m: Range<f64>) {
    let Range { start, end } = along_m;
    site.canvas.begin(Layer::Road);
    band(site, start..end, 0.0, art::ROAD.paint(20.0));
    super::track::rails(site, start..end);
    for side in Side::BOTH {
        let [barrier_m, car_m] = [4.8, 8.5].map(|metres| outside(site, side, metres));
        let canvas = site.canvas.begin(Layer::Standing);
        let rest_m = [barrier_m - 0.05, barrier_m + 0.05];
        canvas.cross_wall(end + 0.3, rest_m, 0.0..1.06, art::SLATE.paint(10.0));
        canvas.wall(start - 0.8..end + 0.3, barrier_m, 0.9..1.06, art::BARRIER.paint(8.0));
        canvas.sprite(spot(start - 0.8, barrier_m, 0.0), &art::CROSS, 1.1);
        let drive_m = [barrier_m - 0.2, barrier_m + 0.2];
        canvas.cross_wall(start - 0.9, drive_m, 0.0..1.2, art::CONCRETE.paint(10.0));
        let (at_m, car) =
            if side == Side::Left { (start + 1.7, &art::VAN) } else { (end - 1.7, &art::CAR) };
        site.canvas.begin(Layer::Standing).sprite(spot(at_m, car_m, 0.0), car, 1.2);
    }
}

fn bridge(site: &mut Site, along_m: Range<f64>) {
    let (line, Range { start, end }) = (site.line, along_m);
    site.canvas.begin(Layer::Water);
    band(site, start..end, WATER_M, art::WATER.paint(25.0));
    let (canvas, bank) = (site.canvas.begin(Layer::Bank), art::BANK.paint(10.0));
    let cells = line.cells_in(&(start..end));
    for (cell, at_m) in [(cells.end - 1, end), (cells.start, start)] {
        let ends = Side::BOTH.map(|side| (at_m, line.cells[cell].edge_m(at_m, side)));
        canvas.upright(cell, ends, &(WATER_M..0.0), bank);
    }
    for (cell, piece_m) in line.pieces(start..end) {
        for side in Side::BOTH {
            let ends = [piece_m.start, piece_m.end]
                .map(|at_m| (at_m, line.cells[cell].edge_m(at_m, side)));
            canvas.upright(cell, ends, &(WATER_M..0.0), bank);
        }
    }
    let sides_m = Side::BOTH.map(|side| outside(site, side, DECK_M));
    let deck_m = Side::BOTH.map(|side| outside(site, side, DECK_M + 0.4));
    site.canvas.begin(Layer::Verge).level(start..end, deck_m, 0.0, 0.1, art::CONCRETE.paint(10.0));

    let bays = ((end - start) / TRUSS_M).round().max(1.0);
    let bay_m = (end - start) / bays;
    let mut truss = art::TRUSS.paint(13.0).masked();
    truss.stretch.x = round_to(bay_m / TRUSS_M, 3);
    // One row of the bitmap's top chord, drawn out as plain steel.
    let steel = |at_m| Paint {
        stretch: DVec2::new(1.0, 200.0),
        ..art::TRUSS.paint(13.0).anchored(spot(at_m, 0.0, 30.0))
    };
    for frame in 0..=bays as u32 {
        let at_m = start + f64::from(frame) * bay_m;
        let cell = line.cell_at(at_m.clamp(start + 0.5, end - 0.5));
        for (side, beside_m) in Side::BOTH.into_iter().zip(sides_m) {
            let canvas = site.canvas.begin(Layer::Standing);
            if f64::from(frame) < bays {
                canvas.wall(at_m..at_m + bay_m, beside_m, 0.0..TRUSS_M, truss);
            }
            let ends = [(at_m, beside_m), (at_m, beside_m + side.sign() * 0.35)];
            canvas.upright(cell, ends, &(0.0..TRUSS_M), steel(at_m));
        }
        let ends = sides_m.map(|beside_m| (at_m, beside_m));
        let beam_m = TRUSS_M - 0.42..TRUSS_M;
        site.canvas.begin(Layer::Overhead).upright(cell, ends, &beam_m, steel(at_m));
    }
}

fn overbridge(site: &mut Site, along_m: Range<f64>) {
    let (line, Range { start, end }) = (site.line, along_m);
    let cells = line.cells_in(&(start..end));
    let faces = [(cells.end - 1, end), (cells.start, start)];
    let sides_m = Side::BOTH.map(|side| outside(site, side, ABUTMENT_M));
    let (concrete, shaded) = (art::CONCRETE.paint(12.0), art::CONCRETE_END.paint(12.0));
    for (side, wall_m) in Side::BOTH.into_iter().zip(sides_m) {
        let foot_m = side.sign() * site.claims.least_reach_m(&(start..end), side).min(RAMP_M);
        let [wing_m, crest_m] = [7.0, 12.0].map(|metres| wall_m + side.sign() * metres);
        let canvas = site.canvas.begin(Layer::Standing);
        for (cell, at_m) in faces {
            let on_face = |(beside_m, height_m)| spot(at_m, beside_m, height_m);
            let ramp = [(wall_m, 0.0), (wall_m, SPAN_M.end), (crest_m, SPAN_M.end), (foot_m, 0.0)];
            canvas.polygon(cell, &ramp.map(on_face), art::EMBANKMENT.paint(15.0));
            // Just before the slope, so that the two share no plane.
            let proud = |(beside_m, height_m)| {
                spot(at_m + if at_m == start { -0.08 } else { 0.08 }, beside_m, height_m)
            };
            let wing = [(wall_m, 0.0), (wall_m, SPAN_M.end), (wing_m, 0.0)].map(proud);
            canvas.triangle(cell, wing, concrete);
        }
        canvas.wall(start..end, wall_m, 0.0..SPAN_M.start, shaded);
    }
    let canvas = site.canvas.begin(Layer::Overhead);
    canvas.level(start..end, sides_m, SPAN_M.start, f64::MAX, shaded);
    canvas.sprite(spot(start + 2.0, sides_m[1] - 3.0, SPAN_M.end), &art::VAN, 1.3);
    canvas.upright(cells.start, sides_m.map(|beside_m| (start, beside_m)), &SPAN_M, concrete);
    let ends = Side::BOTH.map(|side| (start, sides_m[side as usize] + side.sign() * 12.0));
    let railing = art::RAILING.paint(8.0).masked();
    canvas.upright(cells.start, ends, &(SPAN_M.end..SPAN_M.end + 1.25), railing);
}

/// Returns the ground from which they are seen, for the scenery to keep off.
pub(super) fn buildings(
    site: &mut Site,
    stretch: &Stretch,
    thing: &Thing,
    building: &Building,
) -> Result<Vec<Claim>> {
    let Building { beside_m, depth_m, height_m, repeat, .. } = *building;
    let name = building.texture.as_ref().map_or(art::PLASTER.name, |word| &word.text);
    let own = site.media.own_picture(name);
    let roof = if building.is_pitched.unwrap_or(own.is_none() && height_m <= 12.0) {
        // The eaves stay above the driver's eye.
        let rise_m = (0.4 * depth_m).min(0.4 * height_m).min(height_m - 2.3);
        Roof::Pitched { cover: &art::TILES, rise_m }
    } else {
        Roof::Flat
    };
    let eaves_m =
        if let Roof::Pitched { rise_m, .. } = roof { height_m - rise_m } else { height_m };
    // `check_wall` has reported one that is not there. Any other takes the same ground.
    let finish = own.map(|picture| Finish::own(picture, eaves_m)).or(Finish::named(name));
    let Some(finish) = finish.or(Finish::named(art::PLASTER.name)) else { return Ok(Vec::new()) };
    let length_m = thing.along_m.end - thing.along_m.start;
    let first =
        House { start_m: thing.along_m.start, length_m, beside_m, depth_m, eaves_m, finish, roof };
    let starts_m = repeat.starts(&first.along_m(&site.canvas), stretch.along_m.end);
    site.check_room(starts_m.len() * BUILDING_RECORDS, thing.span)?;
    site.canvas.origin = thing.span;
    let mut views = Vec::new();
    for start_m in starts_m {
        let house = House { start_m, ..first.clone() };
        let (along_m, across_m) = (house.along_m(&site.canvas), house.across_m());
        let claim = Claim { along_m, across_m, owner: Owner::Building, span: thing.span };
        if let Some(view) = site.claims.take_for_building(&claim, building, stretch)? {
            views.push(view);
            house.draw(&mut site.canvas);
        }
    }
    Ok(views)
}

pub(super) fn check_wall(plan: &LinePlan, building: &Building) -> Result<()> {
    let Some(Word { text: name, span }) = &building.texture else { return Ok(()) };
    let own = plan.textures.iter().map(|texture| texture.name.text.as_str());
    let own = own
        .filter(|&own| art::ALL.iter().all(|art| art.name != own && own.parse() != Ok(art.id.0)));
    let walls = || own.clone().chain(Finish::built_in_names().map(|name| name as &str));
    if walls().any(|wall| wall == name) {
        return Ok(());
    }
    let help = match slip_for(name, walls()) {
        _ if name.contains('.') => msg!("plan-name-the-file"),
        Some(nearest) => msg!("plan-nearest-wall", nearest = quoted(nearest)),
        None => msg!("plan-walls", walls = one_of(Finish::built_in_names().map(quoted))),
    };
    Err(plan.error(*span, msg!("plan-unknown-wall", name = quoted(name))).help(help))
}
