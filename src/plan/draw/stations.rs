//! A station: its platforms, its stop zone, and the buildings behind.

use std::ops::Range;

use super::{
    Site, art, boards,
    buildings::try_house,
    canvas::{Paint, spot},
    house::{BAY_M, Finish, House, Roof},
    media::Made,
    paint_order::Layer,
    platforms::{PLATFORM_HEIGHT_M, Piece},
};
use crate::{
    author::Dice,
    base::Result,
    plan::{
        layout::{GROUND_M, Owner, Section, Station},
        model::Stretch,
    },
    syntax::{Body, SectionKind},
    world::station_comment,
};

/// Each wing's bays and storeys.
const DESIGNS: [&[(f64, f64)]; 5] = [
    &[(5.0, 1.0)],
    &[(8.0, 2.0), (4.0, 1.0)],
    &[(3.0, 1.0), (4.0, 2.0), (3.0, 1.0)],
    &[(3.0, 2.0), (6.0, 1.0), (3.0, 2.0)],
    &[(5.0, 1.0), (5.0, 2.0)],
];
/// The narrow one is a clock tower.
const BIG_DESIGN: &[(f64, f64)] = &[(8.0, 2.0), (2.0, 10.0), (9.0, 4.0), (12.0, 2.0), (4.0, 4.0)];

pub(super) fn draw(site: &mut Site, stretch: &Stretch, station: &Station) -> Result<()> {
    let (line, name) = (site.line, &station.name);
    site.canvas.origin = name.span;
    let board =
        boards::name_board(&name.text).map_err(|cause| site.plan.error(name.span, cause))?;
    let board_m = board.size().as_dvec2() * 0.015;
    let board = Paint::new(site.media.picture(Made::NameBoard, name, || board), 3.0).masked();
    let mut dice = stretch.dice.fork(100);
    let has_roof = dice.chance(0.5) && station.has_signals;
    let fence = dice.pick(&[&art::RAILING, &art::RAILING, &art::PALING]);
    let lengths_m = site.claims.off_road(station.platform_m.clone());
    let longest_m = lengths_m.iter().map(|it| it.end - it.start).fold(0.0, f64::max);
    for (number, &platform) in station.platforms.iter().enumerate() {
        for along_m in lengths_m.iter().cloned() {
            let (length_m, middle_m) =
                (along_m.end - along_m.start, along_m.start.midpoint(along_m.end));
            let is_main = length_m == longest_m && length_m > 30.0;
            let roof_m = match () {
                _ if !is_main
                    || line
                        .cells_in(&along_m)
                        .any(|cell| line.is_covered(line.cells[cell].middle_m())) =>
                {
                    0.0
                }
                _ if station.is_big => 0.7 * length_m,
                _ if platform.is_island => (0.3 * length_m).max(20.0),
                _ if has_roof && number == 0 => 20.0,
                _ => 0.0,
            };
            let piece = Piece {
                line,
                platform,
                along_m,
                roof_m: middle_m - roof_m / 2.0..middle_m + roof_m / 2.0,
            };
            piece.surface(site, fence);
            piece.furniture(
                site,
                (board, board_m),
                if station.is_big { 9.0 } else { 4.0 },
                &mut dice,
            );
            if roof_m > 0.0 {
                piece.roof(site);
            } else if is_main && !station.has_signals && !line.is_covered(middle_m) {
                piece.shelter(site);
            }
        }
    }
    if station.has_signals {
        buildings(site, station, stretch.has_houses, &mut stretch.dice.fork(101));
    }
    if station.is_stop {
        stop_zone(site, station);
    }
    Ok(())
}

fn stop_zone(site: &mut Site, station: &Station) {
    let zone_m = station.stop_zone_m();
    let end = |status| move |at| Body::Section { at, kind: SectionKind::StopZone, status };
    site.canvas.marker(zone_m.start, end(1)).comment =
        Some(station_comment(&station.name.text).into());
    site.canvas.marker(zone_m.end, end(0));
    let at_m = site
        .claims
        .road_in(zone_m.end..zone_m.end + 0.1)
        .map_or(zone_m.end, |road| road.along_m.start - 0.5);
    let height_m = if at_m > station.platform_m.start { PLATFORM_HEIGHT_M } else { GROUND_M };
    let foot = spot(at_m, site.line.on_platform_m(&station.platforms[0], at_m, 0.9), height_m);
    site.canvas.begin(Layer::Standing).sprite(foot, &art::STOP_BOARD, 0.8);
}

/// They make way for all that the plan puts there.
fn buildings(site: &mut Site, station: &Station, has_houses: bool, dice: &mut Dice) {
    let (plan, line, side) = (site.plan, site.line, station.house_side);
    let Range { start, end } = plan.written_range(&station.platform_m);
    let cells = line.cells[line.cells_in(&station.platform_m)].iter();
    let crests_m = cells.flat_map(|cell| cell.land.map(|it| it[side as usize].0[Section::CREST].x));
    let beside_m = side.sign() * (crests_m.fold(0.0, f64::max) + 1.2);
    let walls = [&art::BRICK, &art::PLASTER, &art::WHITEWASH, &art::PINK_PLASTER, &art::TIMBER];
    let finish = Finish::of(dice.pick(&walls[..if station.is_big { 2 } else { 5 }]));
    let cover = dice.pick(&[&art::TILES, &art::SLATE]);
    let design = if station.is_big {
        BIG_DESIGN
    } else {
        dice.pick(&DESIGNS[usize::from(station.turn_off.is_some())..])
    };
    let length_m: f64 = design.iter().map(|wing| wing.0 * BAY_M).sum();
    let mut start_m = start + ((end - start - length_m) * dice.between(0.3..0.7)).floor();
    for &(bays, storeys) in design.iter().filter(|_| has_houses) {
        let is_tower = storeys > 2.0 * bays;
        let (length_m, depth_m) =
            (bays * BAY_M, if is_tower { bays } else { storeys + 1.0 } * BAY_M);
        let roof = Roof::Pitched { cover, rise_m: if is_tower { 1.2 } else { 0.4 } * depth_m };
        let house = House {
            start_m,
            length_m,
            beside_m,
            depth_m,
            eaves_m: storeys * BAY_M,
            turn_rad: 0.0,
            finish,
            roof,
        };
        let along_m = house.placed(line).claim(Owner::Scenery, station.name.span, 0.0).along_m;
        if try_house(site, house, station.name.span, 0.0) && is_tower {
            let (at_m, middle_m) = (along_m.start - 0.1, beside_m + side.sign() * depth_m / 2.0);
            let foot = spot(at_m, middle_m, line.ground_m(at_m, middle_m) + house.eaves_m - 4.6);
            site.canvas.begin(Layer::Overhead).sprite(foot, &art::CLOCK, 5.0);
        }
        start_m += along_m.end - along_m.start + 0.05;
    }
    let landmarks = [(&art::WATER_TOWER, 6.0), (&art::OAK, 4.0), (&art::POPLAR, 6.0)];
    let landmark = dice.pick(&landmarks[usize::from(!has_houses)..]);
    super::strip::plant(site, plan.written(end - 4.0), beside_m + side.sign() * 6.0, landmark);
}
