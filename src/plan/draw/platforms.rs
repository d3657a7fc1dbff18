//! A platform, and what stands on it. It follows its track, and leaves a gap for a road.

use std::ops::Range;

use glam::DVec2;

use super::{
    Site,
    art::{self, Art},
    canvas::{Paint, Spot, spot},
    paint_order::Layer,
};
use crate::{
    author::Dice,
    plan::layout::{GROUND_M, Line, Owner, PLATFORM_WIDTH_M, Platform},
};

pub(super) const PLATFORM_HEIGHT_M: f64 = 0.55;
/// The underside of a roof, and the top of its fascia.
const ROOF_M: Range<f64> = 4.0..4.45;

/// A platform between two roads.
pub(super) struct Piece<'a> {
    pub line: &'a Line<'a>,
    pub platform: Platform,
    pub along_m: Range<f64>,
    pub roof_m: Range<f64>,
}

impl Piece<'_> {
    /// A place so far in from the edge.
    fn spot(&self, at_m: f64, in_m: f64, height_m: f64) -> Spot {
        spot(at_m, self.line.on_platform_m(&self.platform, at_m, in_m), height_m)
    }

    /// A range from far to near, in lengths that keep the edge true.
    fn lengths(&self, site: &Site, along_m: Range<f64>) -> Vec<(usize, Range<f64>)> {
        let mut lengths = Vec::from_iter(site.canvas.short_pieces(along_m, 0.04));
        lengths.reverse();
        lengths
    }

    /// A face along the platform between two lines, each so far in from the edge and so high.
    fn face(
        &self,
        site: &mut Site,
        (cell, along_m): &(usize, Range<f64>),
        [a, b]: [(f64, f64); 2],
        paint: Paint,
    ) {
        let Range { start, end } = *along_m;
        let corners = if a.1 == b.1 {
            [(start, a), (end, a), (end, b), (start, b)]
        } else {
            [(start, a), (start, b), (end, b), (end, a)]
        };
        site.canvas.polygon(*cell, &corners.map(|(at_m, it)| self.spot(at_m, it.0, it.1)), paint);
    }

    fn end(&self, site: &mut Site, at_m: f64, in_m: [f64; 2], height_m: Range<f64>, paint: Paint) {
        let cell = self.line.cell_at(at_m.clamp(self.along_m.start + 0.5, self.along_m.end - 0.5));
        let ends = in_m.map(|in_m| (at_m, self.spot(at_m, in_m, 0.0).beside_m));
        site.canvas.upright(cell, ends, &height_m, paint);
    }

    pub fn surface(&self, site: &mut Site, fence: &Art) {
        let (back_m, top_m, sign) =
            (PLATFORM_WIDTH_M, PLATFORM_HEIGHT_M, self.platform.side.sign());
        let kerb = art::KERB.fitted(DVec2::new(2.24, top_m - GROUND_M));
        let (halves, whole) =
            ([(0.0, back_m / 2.0, sign), (back_m, back_m / 2.0, -sign)], [(0.0, back_m, sign)]);
        // The driver passes the back of another track's island.
        let is_behind = (self.spot(self.along_m.start, 0.0, 0.0).beside_m
            - self.line.driver_m(self.along_m.start))
            * sign
            < 0.0;
        let [far_m, near_m] = if is_behind { [0.0, back_m] } else { [back_m, 0.0] };
        site.canvas.begin(Layer::Platform);
        // The wall that ends the world would share its plane.
        if self.along_m.end < self.line.plan.length_m() - 0.1 {
            self.end(site, self.along_m.end, [0.0, back_m], GROUND_M..top_m, kerb);
        }
        for length in self.lengths(site, self.along_m.clone()) {
            self.face(site, &length, [(far_m, GROUND_M), (far_m, top_m)], kerb);
            for &(from_m, to_m, sign) in if self.platform.is_island { &halves[..] } else { &whole }
            {
                // Each edge has the yellow line along it.
                let paint = Paint { stretch: DVec2::new(sign, 1.0), ..art::PLATFORM.paint(8.0) };
                let paint = paint.anchored(self.spot(length.1.start, from_m, top_m));
                self.face(site, &length, [(from_m, top_m), (to_m, top_m)], paint);
            }
            if !self.platform.is_island && !self.line.is_covered(length.1.start) {
                self.face(
                    site,
                    &length,
                    [(back_m, top_m), (back_m, 2.1)],
                    fence.paint(10.0).masked(),
                );
            }
            // What lay below a track's own level would be painted over it.
            let foot_m = if self.platform.is_island || near_m == 0.0 { 0.0 } else { GROUND_M };
            self.face(site, &length, [(near_m, foot_m), (near_m, top_m)], kerb);
        }
        self.end(site, self.along_m.start, [0.0, back_m], GROUND_M..top_m, kerb);
    }

    fn posts_m(&self) -> f64 {
        if self.platform.is_island { PLATFORM_WIDTH_M / 2.0 } else { 3.4 }
    }

    /// Whether no sign or part stands there.
    fn is_free(&self, site: &Site, Spot { at_m, beside_m, .. }: Spot) -> bool {
        let mut near = site.claims.within(at_m - 1.0..at_m + 1.0, beside_m - 0.5..beside_m + 0.5);
        !near.any(|claim| matches!(claim.owner, Owner::Part | Owner::Sign))
    }

    /// `board` is the name board, and its size. `crowd` is about how many wait on 100 m.
    pub fn furniture(
        &self,
        site: &mut Site,
        (board, board_m): (Paint, DVec2),
        crowd: f64,
        dice: &mut Dice,
    ) {
        let Range { start, end } = self.along_m;
        for lamp in 0..((end - start - 10.0) / 24.0).ceil() as u32 {
            let foot =
                self.spot(start + 9.0 + 24.0 * f64::from(lamp), self.posts_m(), PLATFORM_HEIGHT_M);
            if !self.is_free(site, foot) {
                continue;
            }
            let (canvas, is_roofed) =
                (site.canvas.begin(Layer::Standing), self.roof_m.contains(&foot.at_m));
            if !is_roofed {
                canvas.sprite(foot, &art::LAMP, 1.5);
            }
            if lamp % 2 == 0 {
                let across_m = [-0.5, 0.5].map(|share| foot.beside_m + share * board_m.x);
                let top_m = if is_roofed { ROOF_M.start } else { 3.0 + board_m.y };
                canvas.cross_wall(foot.at_m - 0.1, across_m, top_m - board_m.y..top_m, board);
            }
        }
        for _ in 0..(dice.between(0.5..1.5) * crowd * (end - start - 22.0) / 100.0) as u32 {
            let foot = self.spot(
                dice.between(start + 14.0..end - 8.0),
                dice.between(1.3..3.8),
                PLATFORM_HEIGHT_M,
            );
            let person = dice.pick(&[&art::MAN, &art::WOMAN]);
            if self.is_free(site, foot) {
                site.canvas.begin(Layer::Standing).sprite(foot, person, 1.1);
            }
        }
    }

    pub fn roof(&self, site: &mut Site) {
        let Range { start, end } = self.roof_m;
        // On a side platform it leaves room for the masts.
        let in_m = if self.platform.is_island { [0.6, 4.5] } else { [1.8, 5.0] };
        let posts = ((end - start - 4.0) / 8.0).round().max(1.0);
        for post in 0..=posts as u32 {
            let at_m = start + 2.0 + (end - start - 4.0) * f64::from(post) / posts;
            site.canvas.begin(Layer::Standing);
            let post_m = [-0.1, 0.1].map(|it| self.posts_m() + it);
            self.end(site, at_m, post_m, PLATFORM_HEIGHT_M..ROOF_M.start, art::SLATE.paint(10.0));
        }
        let fascia = art::FASCIA.fitted(DVec2::new(1.8, ROOF_M.end - ROOF_M.start));
        // It hides nothing that stands under it.
        site.canvas.begin(Layer::Platform);
        for length in self.lengths(site, start..end) {
            let is_right = self.spot(start, in_m[0], 0.0).beside_m > self.line.driver_m(start);
            let near = usize::from(is_right != (self.platform.side.sign() > 0.0));
            self.face(
                site,
                &length,
                [ROOF_M.start, ROOF_M.end].map(|it| (in_m[1 - near], it)),
                fascia,
            );
            self.face(site, &length, in_m.map(|it| (it, ROOF_M.start)), art::CANOPY.paint(12.0));
            self.face(site, &length, [ROOF_M.start, ROOF_M.end].map(|it| (in_m[near], it)), fascia);
        }
        self.end(site, start, in_m, ROOF_M, fascia);
    }

    /// A halt's.
    pub fn shelter(&self, site: &mut Site) {
        let start_m = self.along_m.start.midpoint(self.along_m.end);
        let (glass, top_m) = (art::SHELTER.fitted(DVec2::new(1.6, 2.5)), PLATFORM_HEIGHT_M + 2.5);
        let length = (self.line.cell_at(start_m), start_m..start_m + 4.8);
        site.canvas.begin(Layer::Standing);
        self.end(site, start_m + 4.8, [3.4, 5.0], PLATFORM_HEIGHT_M..top_m, glass);
        self.face(site, &length, [(5.0, PLATFORM_HEIGHT_M), (5.0, top_m)], glass);
        self.face(site, &length, [(3.0, top_m), (5.0, top_m)], art::CANOPY.paint(12.0));
        self.end(site, start_m, [3.4, 5.0], PLATFORM_HEIGHT_M..top_m, glass);
    }
}
