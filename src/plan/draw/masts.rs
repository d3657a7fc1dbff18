//! The catenary's masts, and a beam between them where there are many tracks.

use std::ops::Range;

use super::{Site, art, canvas::spot, paint_order::Layer};
use crate::plan::{
    layout::{CELL_M, GROUND_M, Owner, Track},
    model::{Side, Stretch},
};

/// From the middle of a track to the middle of its mast's picture, which puts the arm over the wire, and to the pole.
const MAST_M: f64 = 1.52;
const POLE_M: f64 = 3.0;
const BEAM_M: Range<f64> = 7.1..7.74;

/// Those of a stretch that are due within a range of it.
pub(super) fn draw(site: &mut Site, stretch: &Stretch, within_m: &Range<f64>) {
    let (line, Range { start, end }) = (site.line, stretch.along_m.clone());
    let span_m = (end - start) / ((end - start) / CELL_M).round();
    let [first, last] =
        [within_m.start, within_m.end].map(|at_m| ((at_m - start) / span_m - 0.5).ceil() as i64);
    for due_m in (first..last).map(|index| start + (index as f64 + 0.5) * span_m) {
        let places_m = [0.0, -6.0, 6.0, -11.0, 11.0].map(|by_m| due_m + by_m * site.plan.forward());
        let Some(at_m) = places_m
            .into_iter()
            .find(|&at_m| poles_m(site, at_m).all(|it| has_room(site, at_m, it.1)))
        else {
            continue;
        };
        let poles_m = Vec::from_iter(poles_m(site, at_m));
        for &(side, pole_m) in &poles_m {
            let mast = if side == Side::Left { &art::MAST_LEFT } else { &art::MAST_RIGHT };
            let foot = spot(at_m, pole_m - side.sign() * (POLE_M - MAST_M), GROUND_M);
            site.canvas.begin(Layer::Standing).sprite(foot, mast, 1.25);
        }
        let wired = line.tracks_at(at_m).filter(|it| !matches!(it.0, Track::Spur(_)));
        if let [(_, left_m), (_, right_m)] = poles_m[..]
            && wired.count() > 2
        {
            let beam = art::GANTRY.paint(8.0).masked();
            site.canvas.begin(Layer::Overhead).cross_wall(
                at_m - 0.1,
                [left_m, right_m],
                BEAM_M,
                beam,
            );
        }
    }
}

fn poles_m(site: &Site, at_m: f64) -> impl Iterator<Item = (Side, f64)> + use<> {
    let poles_m =
        Side::BOTH.map(|side| (side, site.line.tracks.outer_m(at_m, side) + side.sign() * POLE_M));
    let is_single = poles_m[1].1 - poles_m[0].1 < 2.0 * POLE_M + 1.5;
    poles_m.into_iter().skip(usize::from(is_single))
}

fn has_room(site: &Site, at_m: f64, pole_m: f64) -> bool {
    let mut near = site.claims.within(at_m - 2.0..at_m + 2.0, pole_m - 0.5..pole_m + 0.5);
    !near.any(|it| {
        matches!(
            it.owner,
            Owner::Crossing | Owner::Overbridge | Owner::Tunnel | Owner::Part | Owner::Sign
        )
    }) && site.line.tracks_at(at_m).all(|track| (track.1 - pole_m).abs() > 2.0)
}
