//! Towns, works and farms. A town is a row of quarters, each of one kind.

use std::ops::Range;

use super::{
    Site,
    art::{self, Art},
    buildings::try_house,
    canvas::{Paint, spot},
    house::{BAY_M, Finish, House, Roof},
    paint_order::Layer,
    strip::{Strip, hedgerow},
};
use crate::{author::Dice, plan::layout::between};

/// The free ground that is kept round a house.
const GARDEN_M: f64 = 1.5;
/// A quarter changes its kind after this far.
const QUARTER_M: f64 = 420.0;
const WALLS: [&Art; 5] =
    [&art::PLASTER, &art::BRICK, &art::WHITEWASH, &art::PINK_PLASTER, &art::TIMBER];

#[derive(Clone, Copy, PartialEq)]
enum Quarter {
    Cottages,
    Tenements,
    Estate,
    Works,
}

/// Builds on the plot that begins at a place.
type FillPlot = fn(&mut Site, &Strip, f64, &mut Dice);

/// A house's length and depth in bays, and its storeys.
struct Size(f64, f64, f64);

pub(super) fn draw(site: &mut Site, strip: &Strip) {
    use Quarter::*;
    quarters(site, strip, &[Cottages, Cottages, Tenements, Estate, Works]);
    hedgerow(site, strip);
}

pub(super) fn industry(site: &mut Site, strip: &Strip) {
    quarters(site, strip, &[Quarter::Works]);
    for (start_m, mut dice) in strip.plots(12, 60.0) {
        let heap = dice.pick(&[(&art::COAL_HEAP, 8.0), (&art::OIL_TANK, 9.0), (&art::CRANE, 9.0)]);
        strip.plant(site, start_m + dice.between(0.0..55.0), dice.between(62.0..130.0), heap);
    }
}

fn quarters(site: &mut Site, strip: &Strip, quarters: &[Quarter]) {
    for (start_m, mut dice) in strip.plots(10, QUARTER_M) {
        let quarter = dice.pick(quarters);
        let (plot_m, build): (f64, FillPlot) = match quarter {
            Quarter::Cottages => (28.0, cottage),
            Quarter::Tenements => (30.0, tenement),
            Quarter::Estate => (70.0, block_of_flats),
            Quarter::Works => (70.0, works),
        };
        for plot in 0..((strip.along_m.end - start_m).min(QUARTER_M) / plot_m).ceil() as u64 {
            build(site, strip, start_m + plot as f64 * plot_m, &mut dice.fork(plot));
        }
        let landmark =
            if quarter == Quarter::Works { (&art::CHIMNEY, 7.0) } else { (&art::CHURCH, 6.0) };
        if strip.has_houses && (quarter == Quarter::Works || dice.chance(0.35)) {
            let at_m = start_m + dice.between(60.0..QUARTER_M);
            strip.plant(site, at_m, dice.between(95.0..130.0), landmark);
        }
    }
    for (start_m, mut dice) in strip.plots(11, 19.0) {
        let sprite = if dice.chance(0.12) {
            (&art::CABINET, 2.0)
        } else {
            (&art::WEEDS, dice.pick(&[1.0, 1.5]))
        };
        strip.plant(site, start_m + dice.between(0.0..18.0), dice.between(5.6..9.0), sprite);
    }
}

fn cottage(site: &mut Site, strip: &Strip, start_m: f64, dice: &mut Dice) {
    for outside_m in [dice.between(17.0..23.0), dice.between(48.0..62.0)] {
        let size =
            Size(dice.pick(&[3.0, 3.0, 4.0]), dice.pick(&[2.0, 3.0]), dice.pick(&[1.0, 1.0, 2.0]));
        let (wall, cover) =
            (dice.pick(&WALLS), dice.pick(&[&art::TILES, &art::TILES, &art::SLATE]));
        build(site, strip, (start_m + dice.between(2.0..6.0), outside_m), size, wall, Some(cover));
        let tree =
            dice.pick(&[(&art::APPLE_TREE, 4.0), (&art::APPLE_TREE, 3.0), (&art::SPRUCE, 3.0)]);
        strip.plant(site, start_m + 24.0, outside_m + dice.between(-2.0..8.0), tree);
    }
    fence(site, strip, start_m..start_m + 28.0, art::PALING.paint(9.0).masked(), 1.4);
}

fn tenement(site: &mut Site, strip: &Strip, start_m: f64, dice: &mut Dice) {
    for outside_m in [dice.between(20.0..22.0), 55.0] {
        let size = Size(dice.pick(&[6.0, 7.0, 8.0]), 4.0, dice.pick(&[2.0, 4.0, 4.0]));
        let (wall, cover) = (dice.pick(&WALLS[..4]), dice.pick(&[&art::TILES, &art::SLATE]));
        build(site, strip, (start_m + 2.0, outside_m), size, wall, Some(cover));
    }
    if dice.chance(0.5) {
        let at_m = start_m + dice.between(0.0..28.0);
        strip.plant(site, at_m, 16.0, (dice.pick(&[&art::CAR, &art::VAN]), 1.2));
    }
    fence(site, strip, start_m..start_m + 30.0, art::RAILING.paint(10.0).masked(), 1.55);
}

fn block_of_flats(site: &mut Site, strip: &Strip, start_m: f64, dice: &mut Dice) {
    for (outside_m, storeys) in
        [(dice.between(30.0..40.0), 5.0), (dice.between(75.0..95.0), dice.pick(&[5.0, 11.0]))]
    {
        let size = dice.pick(&[(14.0, 4.0), (10.0, 4.0), (4.0, 8.0)]);
        let size = Size(size.0, size.1, storeys);
        build(site, strip, (start_m + 4.0, outside_m), size, &art::PANELS, None);
    }
    if dice.chance(0.6) {
        let (length_m, beside_m) =
            (dice.pick(&[8.0, 12.0, 16.0]) * BAY_M, strip.outside(site, start_m, 11.0));
        let (finish, roof) = (Finish::garages(), Roof::Flat);
        put_up(
            site,
            strip,
            House {
                start_m: start_m + 4.0,
                length_m,
                beside_m,
                depth_m: 6.0,
                eaves_m: 2.6,
                turn_rad: 0.0,
                finish,
                roof,
            },
        );
    }
    for _ in 0..2 {
        let tree = dice.pick(&[(&art::POPLAR, 5.0), (&art::BIRCH, 3.0)]);
        strip.plant(site, start_m + dice.between(0.0..68.0), dice.between(16.0..26.0), tree);
    }
}

fn works(site: &mut Site, strip: &Strip, start_m: f64, dice: &mut Dice) {
    let size =
        Size(dice.pick(&[8.0, 12.0, 16.0]), dice.pick(&[4.0, 6.0]), dice.pick(&[2.0, 2.0, 4.0]));
    let cover = dice.pick(&[Some(&art::SLATE), None]);
    build(site, strip, (start_m + 5.0, dice.between(19.0..34.0)), size, &art::WORKS, cover);
    strip.plant(site, start_m + 64.0, 17.0, (&art::VAN, 1.5));
    fence(site, strip, start_m..start_m + 70.0, art::CONCRETE.paint(8.0), 1.9);
}

pub(super) fn farm(site: &mut Site, strip: &Strip, start_m: f64, dice: &mut Dice) {
    let outside_m = dice.between(35.0..110.0);
    let (size, wall) = (Size(4.0, 2.0, 1.0), dice.pick(&WALLS));
    build(site, strip, (start_m, outside_m), size, wall, Some(&art::TILES));
    let (barn, size) = ((start_m + 20.0, outside_m + 9.0), Size(6.0, 3.0, 1.0));
    build(site, strip, barn, size, &art::TIMBER, Some(&art::SLATE));
    strip.plant(site, start_m - 6.0, outside_m + 12.0, (&art::OAK, 4.0));
    strip.plant(site, start_m + 17.0, outside_m - 3.0, (&art::APPLE_TREE, 4.0));
}

/// Builds a house at a place along the line and outside it, if there is room. With no `cover`, its roof is flat.
fn build(
    site: &mut Site,
    strip: &Strip,
    (start_m, outside_m): (f64, f64),
    size: Size,
    wall: &Art,
    cover: Option<&'static Art>,
) {
    let [length_m, depth_m, eaves_m] = [size.0, size.1, size.2].map(|bays| bays * BAY_M);
    let roof = cover
        .map_or(Roof::Flat, |cover| Roof::Pitched { cover, rise_m: (0.38 * depth_m).min(4.0) });
    let (beside_m, finish) = (strip.outside(site, start_m, outside_m), Finish::of(wall));
    put_up(
        site,
        strip,
        House { start_m, length_m, beside_m, depth_m, eaves_m, turn_rad: 0.0, finish, roof },
    );
}

fn put_up(site: &mut Site, strip: &Strip, house: House) {
    if strip.has_houses && house.start_m + house.length_m + GARDEN_M < strip.along_m.end {
        try_house(site, house, strip.span, GARDEN_M);
    }
}

/// It follows the land, and is left out of a cell where something is in its way.
fn fence(site: &mut Site, strip: &Strip, written_m: Range<f64>, paint: Paint, height_m: f64) {
    let (plan, line) = (site.plan, site.line);
    let written_m = written_m.start..written_m.end.min(strip.along_m.end);
    if written_m.end - written_m.start < 2.0 {
        return;
    }
    for (cell, Range { start, end }) in line.pieces(plan.written_range(&written_m)) {
        let [near, far] = [start, end].map(|at_m| {
            let beside_m = strip.outside(site, plan.written(at_m), 10.0);
            spot(
                at_m,
                beside_m,
                line.cells[cell].section(at_m, strip.side).height_m(beside_m.abs()),
            )
        });
        let across_m = between(near.beside_m, far.beside_m);
        // A texture cannot slope, so on a ramp the fence would stand in steps.
        if (near.height_m - far.height_m).abs() < 0.3
            && site
                .claims
                .is_free(start + 0.01..end - 0.01, across_m.start - 0.2..across_m.end + 0.2)
        {
            let foot_m = near.height_m.min(far.height_m);
            let ends = [(start, near.beside_m), (end, far.beside_m)];
            site.canvas.begin(Layer::on_land(false, foot_m)).upright(
                cell,
                ends,
                &(foot_m..foot_m + height_m),
                paint,
            );
        }
    }
}
