//! Wagons in sidings, and trains that stand on another track.

use std::ops::Range;

use glam::DVec2;

use super::{
    Site,
    art::{self, Art},
    canvas::spot,
    paint_order::Layer,
};
use crate::{
    author::Dice,
    base::Result,
    plan::{
        layout::{Track, between},
        model::{CAR_M, Thing, WAGON_M},
    },
};

const WIDTH_M: f64 = 2.9;
/// Of every picture. What it shows may be lower.
const HEIGHT_M: f64 = 4.2;

#[derive(Clone, Copy)]
struct Vehicle {
    side: &'static Art,
    end: &'static Art,
    /// The height of its roof or its load, if that is flat.
    top_m: Option<f64>,
}

const WAGONS: [Vehicle; 3] = [
    Vehicle { side: &art::BOX_WAGON, end: &art::BOX_WAGON_END, top_m: Some(3.7) },
    Vehicle { side: &art::COAL_WAGON, end: &art::COAL_WAGON_END, top_m: Some(3.0) },
    Vehicle { side: &art::TANK_WAGON, end: &art::TANK_WAGON_END, top_m: None },
];
const EN57: Vehicle = Vehicle { side: &art::EN57, end: &art::EN57_END, top_m: Some(3.7) };

/// They fill a siding from its buffer stop, in cuts of one kind, and leave roads free.
pub(super) fn wagons(site: &mut Site, index: usize) {
    let (spur, forward) = (&site.line.spurs[index], site.plan.forward());
    let Some(siding) = spur.siding else { return };
    site.canvas.origin = spur.span;
    let mut dice =
        Dice::new(site.plan.written(spur.tip_m).round() as u64).fork(siding.wagons as u64);
    let places = ((spur.tip_m - spur.clear_m()).abs() - 2.0) / WAGON_M;
    let places_m = (0..places as usize).map(|place| {
        let far_m = spur.tip_m - forward * (2.0 + place as f64 * WAGON_M);
        between(far_m, far_m - forward * WAGON_M)
    });
    let places_m = Vec::from_iter(
        places_m.filter(|it| site.claims.road_in(it.clone()).is_none()).take(siding.wagons),
    );
    let mut kind = dice.pick(&[0, 1, 2]);
    for (number, along_m) in places_m.into_iter().enumerate() {
        kind += usize::from(number % 3 == 2 || dice.chance(0.25));
        draw(site, Track::Spur(index), along_m, WAGONS[kind % WAGONS.len()]);
    }
}

pub(super) fn train(site: &mut Site, thing: &Thing, written: Option<usize>) -> Result<()> {
    let (track, Range { start, end }) =
        (site.claims.take_for_train(thing, written)?, thing.along_m.clone());
    site.canvas.origin = thing.span;
    for car in 0..((end - start) / CAR_M).round() as u32 {
        let near_m = start + f64::from(car) * CAR_M;
        draw(site, track, near_m..near_m + CAR_M, EN57);
    }
    Ok(())
}

fn draw(site: &mut Site, track: Track, along_m: Range<f64>, vehicle: Vehicle) {
    let line = site.line;
    let (start, end) = (along_m.start + 0.35, along_m.end - 0.35);
    let index = line.cell_at(start);
    let corner = |at_m: f64, sign: f64| (at_m, line.beside_m(track, at_m) + sign * WIDTH_M / 2.0);
    let outward = (line.beside_m(track, start) - line.driver_m(start)).signum();
    let length_m = (end - start) * line.cells[index].spread(line.beside_m(track, start));
    let [side, front] = [(vehicle.side, length_m), (vehicle.end, WIDTH_M)]
        .map(|(art, width_m)| art.fitted(DVec2::new(width_m, HEIGHT_M)).masked());
    let (canvas, height_m) = (site.canvas.begin(Layer::Standing), 0.0..HEIGHT_M);
    canvas.upright(index, [corner(end, -1.0), corner(end, 1.0)], &height_m, front);
    canvas.upright(index, [corner(start, outward), corner(end, outward)], &height_m, side);
    if let Some(top_m) = vehicle.top_m {
        let corners =
            [corner(start, -1.0), corner(end, -1.0), corner(end, 1.0), corner(start, 1.0)];
        canvas.polygon(
            index,
            &corners.map(|(at_m, beside_m)| spot(at_m, beside_m, top_m)),
            art::SLATE.paint(20.0),
        );
    }
    canvas.upright(index, [corner(start, -outward), corner(end, -outward)], &height_m, side);
    canvas.upright(index, [corner(start, -1.0), corner(start, 1.0)], &height_m, front);
}
