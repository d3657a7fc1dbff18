//! One side of a part of a stretch, on which scenery is planted.
//!
//! Places along it are as the plan is written, so a line looks the same from its other end.

use std::ops::Range;

use super::{
    Site,
    art::{self, Art},
    canvas::spot,
    paint_order::Layer,
};
use crate::{
    author::Dice,
    base::Span,
    plan::{
        layout::{SHOULDER_M, Section},
        model::Side,
    },
    world::SPRITE_TEXEL_M,
};

pub(super) struct Strip {
    /// The whole stretch, and the part in which plots begin.
    pub along_m: Range<f64>,
    pub window_m: Range<f64>,
    pub span: Span,
    pub side: Side,
    pub has_houses: bool,
    pub dice: Dice,
}

impl Strip {
    /// A place so far outside the outer track, not counting a slope.
    pub fn outside(&self, site: &Site, written_m: f64, metres: f64) -> f64 {
        let at_m = site.plan.written(written_m);
        site.line.cell(at_m).beside_m(at_m, self.side, Section::CREST)
            + self.side.sign() * (metres - SHOULDER_M)
    }

    /// The stretch in plots of one length, each with dice of its own for one `purpose`.
    pub fn plots(&self, purpose: u64, length_m: f64) -> impl Iterator<Item = (f64, Dice)> + use<> {
        let (start_m, dice) = (self.along_m.start, self.dice.fork(purpose));
        let [first, end] = [self.window_m.start, self.window_m.end]
            .map(|at_m| ((at_m - start_m) / length_m - 1e-9).ceil() as u64);
        (first..end).map(move |plot| (start_m + plot as f64 * length_m, dice.fork(plot)))
    }

    pub fn plant(&self, site: &mut Site, written_m: f64, outside_m: f64, sprite: (&Art, f64)) {
        if written_m > 1.0 && written_m + 1.0 < self.along_m.end {
            let at_m = site.plan.written(written_m);
            // One that overhangs the crest of a cutting would be painted in front of the slope.
            let half_m = f64::from(sprite.0.size().x) * sprite.1 * SPRITE_TEXEL_M / 2.0;
            let is_cut = site.line.cell(at_m).section(at_m, self.side).0[Section::CREST].y > 1.0;
            let least_m = if is_cut { SHOULDER_M + half_m + 1.0 } else { outside_m };
            plant(site, at_m, self.outside(site, written_m, outside_m.max(least_m)), sprite);
        }
    }
}

/// Stands a sprite on the land, if there is room.
pub(super) fn plant(site: &mut Site, at_m: f64, beside_m: f64, sprite: (&Art, f64)) {
    if site.line.is_dry(at_m, beside_m) {
        stand(site, at_m, beside_m, sprite);
    }
}

/// The same, on land or on water.
pub(super) fn stand(site: &mut Site, at_m: f64, beside_m: f64, (art, scale): (&Art, f64)) {
    let half_m = 0.3 * f64::from(art.size().x) * scale * SPRITE_TEXEL_M;
    let [a, b] = [-0.5, 0.5].map(|share| site.line.ground_m(at_m, beside_m + share * half_m));
    // Nothing grows on a wall.
    let is_steep =
        (site.line.ground_m(at_m, beside_m + 1.0) - site.line.ground_m(at_m, beside_m - 1.0)).abs()
            > 1.5;
    if !is_steep
        && site.claims.is_free(at_m - 1.0..at_m + 1.0, beside_m - half_m..beside_m + half_m)
    {
        // On a slope, its lower side stands on the ground.
        let foot_m = a.min(b);
        site.canvas.begin(Layer::on_land(false, foot_m)).sprite(
            spot(at_m, beside_m, foot_m),
            art,
            scale,
        );
    }
}

/// Bushes and a few trees along the verge, and scrub on a slope.
pub(super) fn hedgerow(site: &mut Site, strip: &Strip) {
    for (start_m, mut dice) in strip.plots(2, 36.0) {
        let at_m = start_m + dice.between(0.0..30.0);
        if dice.chance(0.7) {
            strip.plant(site, at_m, dice.between(6.5..8.5), (&art::BUSH, dice.pick(&[2.0, 3.0])));
        } else if dice.chance(0.7) {
            let tree = dice.pick(&[(&art::BIRCH, 3.0), (&art::OAK, 3.0), (&art::APPLE_TREE, 4.0)]);
            strip.plant(site, at_m, dice.between(11.0..16.0), tree);
        }
    }
    for (start_m, mut dice) in strip.plots(5, 17.0) {
        let at_m =
            site.plan.written((start_m + dice.between(0.0..15.0)).min(strip.along_m.end - 2.0));
        let Section([foot, crest, ..]) = site.line.cell(at_m).section(at_m, strip.side);
        if crest.x - foot.x > 3.0 && crest.y > foot.y && crest.x - foot.x > crest.y {
            let beside_m =
                strip.side.sign() * (foot.x + (crest.x - foot.x) * dice.between(0.35..0.9));
            plant(
                site,
                at_m,
                beside_m,
                dice.pick(&[(&art::BUSH, 1.0), (&art::BUSH, 1.5), (&art::WEEDS, 1.0)]),
            );
        }
    }
}
