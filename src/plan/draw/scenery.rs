//! What grows and stands on the land: fields, meadows, forests and shores.
//!
//! Every throw of the dice belongs to one place in one stretch, and is made whether or not there
//! is room for what it decides. So a new thing removes only the scenery that was in its way.

use std::ops::Range;

use super::{
    Site, art,
    land::FIELD_CELLS,
    masts,
    strip::{Strip, hedgerow, stand},
    town,
};
use crate::plan::{
    layout::{CELL_M, Section},
    model::{LinePlan, Scenery, Side, Stretch},
};

/// Scenery is drawn for so much of a stretch at a time, which reaches no farther than this beyond.
const WINDOW_M: f64 = 3360.0;
const OVERHANG_M: f64 = 700.0;

pub(super) struct Window<'a> {
    stretch: &'a Stretch,
    along_m: Range<f64>,
}

impl Window<'_> {
    /// Nothing of it lies before this.
    pub fn first_m(&self) -> f64 {
        self.along_m.start - OVERHANG_M
    }
}

/// In the order in which the train comes to them.
pub(super) fn windows(plan: &LinePlan) -> impl Iterator<Item = Window<'_>> {
    plan.stretches.iter().flat_map(move |stretch| {
        let Range { start, end } = plan.written_range(&stretch.along_m);
        let count = ((end - start) / WINDOW_M).ceil() as u32;
        (0..count).map(move |index| {
            let index = f64::from(if plan.is_reversed { count - 1 - index } else { index });
            let written_m = start + index * WINDOW_M..end.min(start + (index + 1.0) * WINDOW_M);
            Window { stretch, along_m: plan.written_range(&written_m) }
        })
    })
}

pub(super) fn draw(site: &mut Site, Window { stretch, along_m }: &Window) {
    let plan = site.plan;
    site.canvas.origin = stretch.span;
    masts::draw(site, stretch, along_m);
    for side in Side::BOTH {
        let dice = stretch.dice.fork(if plan.is_reversed { side.other() } else { side } as u64);
        let [along_m, window_m] = [&stretch.along_m, along_m].map(|it| plan.written_range(it));
        let strip = Strip {
            along_m,
            window_m,
            span: stretch.span,
            side,
            has_houses: stretch.has_houses,
            dice,
        };
        match stretch.scenery[side as usize] {
            Scenery::Fields => fields(site, &strip),
            Scenery::Forest => forest(site, &strip, stretch.dice.fork(4).between(0.1..0.7)),
            Scenery::Town => town::draw(site, &strip),
            Scenery::Industry => town::industry(site, &strip),
            Scenery::Meadow => meadow(site, &strip),
            Scenery::Water => shore(site, &strip),
            Scenery::None => {}
        }
    }
}

fn meadow(site: &mut Site, strip: &Strip) {
    for (start_m, mut dice) in strip.plots(6, 140.0) {
        let (at_m, outside_m) = (start_m + dice.between(0.0..90.0), dice.between(18.0..70.0));
        let (sprite, count) = dice.pick(&[
            ((&art::COW, 1.5), 6),
            ((&art::HAYSTACK, 4.0), 4),
            ((&art::BUSH, 4.0), 3),
            ((&art::OAK, 3.0), 2),
        ]);
        for _ in 0..count {
            strip.plant(
                site,
                at_m + dice.between(0.0..45.0),
                outside_m + dice.between(0.0..35.0),
                sprite,
            );
        }
    }
    hedgerow(site, strip);
}

fn shore(site: &mut Site, strip: &Strip) {
    for (start_m, mut dice) in strip.plots(7, 22.0) {
        let at_m =
            site.plan.written((start_m + dice.between(0.0..20.0)).min(strip.along_m.end - 2.0));
        let Section(points) = site.line.cell(at_m).section(at_m, strip.side);
        let (sprite, out_m) = if dice.chance(0.08) {
            ((&art::BOAT, 5.0), points[Section::WATER].x + dice.between(30.0..170.0))
        } else if dice.chance(0.5) {
            (
                (&art::STONES, dice.pick(&[1.0, 1.5])),
                points[Section::WATER].x - dice.between(0.0..3.0),
            )
        } else {
            (
                (&art::WEEDS, dice.pick(&[1.0, 1.5])),
                points[Section::SHORE].x + dice.between(-2.0..1.0),
            )
        };
        stand(site, at_m, strip.side.sign() * out_m, sprite);
    }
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

/// `birches` is their share among spruces.
fn forest(site: &mut Site, strip: &Strip, birches: f64) {
    for (start_m, mut dice) in strip.plots(4, 11.0) {
        let kind = if dice.chance(birches) { &art::BIRCH } else { &art::SPRUCE };
        let tree = (kind, dice.pick(&[4.0, 5.0, 6.0]));
        strip.plant(site, start_m + dice.between(0.0..9.0), dice.between(11.0..18.0), tree);
    }
    hedgerow(site, strip);
}
