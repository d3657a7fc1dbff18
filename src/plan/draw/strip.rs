//! One side of one stretch, on which scenery is planted.

use std::ops::Range;

use super::{
    Site,
    art::{self, Art},
    canvas::spot,
    paint_order::Layer,
};
use crate::{
    author::Dice,
    plan::model::{Side, Stretch},
    world::SPRITE_TEXEL_M,
};

pub(super) struct Strip<'a> {
    pub stretch: &'a Stretch,
    pub side: Side,
    pub dice: Dice,
    /// The middle of the outer track of the open line.
    pub track_m: f64,
}

impl Strip<'_> {
    /// A place so far outside the outer track.
    pub fn outside(&self, metres: f64) -> f64 {
        self.track_m + self.side.sign() * metres
    }

    /// The stretch in plots of one length, each with dice of its own for one `purpose`.
    pub fn plots(&self, purpose: u64, length_m: f64) -> impl Iterator<Item = (f64, Dice)> + use<> {
        let (Range { start, end }, dice) = (self.stretch.along_m.clone(), self.dice.fork(purpose));
        let count = ((end - start) / length_m).ceil() as u64;
        (0..count).map(move |plot| (start + plot as f64 * length_m, dice.fork(plot)))
    }

    /// Stands a sprite there, if there is room.
    pub fn plant(&self, site: &mut Site, at_m: f64, outside_m: f64, (art, scale): (&Art, f64)) {
        let half_m = 0.3 * f64::from(art.size().x) * scale * SPRITE_TEXEL_M;
        let beside_m = self.outside(outside_m);
        if at_m + 1.0 < self.stretch.along_m.end
            && site.claims.is_free(at_m - 1.0..at_m + 1.0, beside_m - half_m..beside_m + half_m)
        {
            site.canvas.begin(Layer::Standing).sprite(spot(at_m, beside_m, 0.0), art, scale);
        }
    }
}

/// Bushes and a few trees along the verge.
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
}
