//! A station's platforms, and what stands on and behind them.

use std::ops::Range;

use glam::DVec2;

use super::{
    Site,
    art::{self, Art},
    boards,
    canvas::{Paint, spot},
    house::{BAY_M, Finish, House, Roof},
    media::Made,
    paint_order::Layer,
};
use crate::{
    author::Dice,
    base::Result,
    plan::{
        layout::{PLATFORM_WIDTH_M, Platform, Station},
        model::{Side, Stretch},
    },
    syntax::{Body, SectionKind},
    world::station_comment,
};

const PLATFORM_HEIGHT_M: f64 = 0.55;

impl Station {
    pub(super) fn draw(&self, site: &mut Site, stretch: &Stretch) -> Result<()> {
        site.canvas.origin = self.name.span;
        let board = boards::name_board(&self.name.text)
            .map_err(|cause| site.plan.error(self.name.span, cause))?;
        let board_m = board.size().as_dvec2() * 0.015;
        let board =
            Paint::new(site.media.picture(Made::NameBoard, &self.name, || board), 3.0).masked();
        let mut dice = stretch.dice.fork(100);
        let has_canopy = dice.chance(0.5);
        let fence = dice.pick(&[&art::RAILING, &art::RAILING, &art::PALING]);
        for (number, platform) in self.platforms(site.line).iter().enumerate() {
            self.surface(site, platform, fence);
            self.furniture(site, platform, (board, board_m), &mut dice);
            if number == 0 && (has_canopy || platform.is_island) {
                self.canopy(site, platform);
            }
        }
        self.buildings(site, &mut dice);

        let zone_m = self.stop_zone_m();
        let end = |status| move |at| Body::Section { at, kind: SectionKind::StopZone, status };
        site.canvas.marker(zone_m.start, end(1)).comment =
            Some(station_comment(&self.name.text).into());
        site.canvas.marker(zone_m.end, end(0));
        let beside_m =
            site.line.outer_track(zone_m.end, Side::Right).beside_m + self.side.sign() * 2.6;
        let foot = spot(zone_m.end, beside_m, PLATFORM_HEIGHT_M);
        site.canvas.begin(Layer::Standing).sprite(foot, &art::STOP_BOARD, 0.8);
        Ok(())
    }

    fn surface(&self, site: &mut Site, platform: &Platform, fence: &Art) {
        let (along_m, sign) = (self.platform_m.clone(), platform.side.sign());
        let (edge_m, back_m) = (platform.edge_m, platform.edge_m + sign * PLATFORM_WIDTH_M);
        let canvas = site.canvas.begin(Layer::Platform);
        let kerb = art::KERB.paint(7.0);
        canvas.wall(along_m.clone(), back_m, 0.0..PLATFORM_HEIGHT_M, kerb);
        let middle_m = (edge_m + back_m) / 2.0;
        let (halves, whole) =
            ([(edge_m, middle_m, sign), (back_m, middle_m, -sign)], [(edge_m, back_m, sign)]);
        for &(from_m, to_m, sign) in if platform.is_island { &halves[..] } else { &whole } {
            // Each edge has the yellow line along it.
            let paint = Paint { stretch: DVec2::new(sign, 1.0), ..art::PLATFORM.paint(8.0) };
            for (_, piece_m) in canvas.line.pieces(along_m.clone()) {
                let paint = paint.anchored(spot(piece_m.start, from_m, PLATFORM_HEIGHT_M));
                canvas.level(piece_m, [from_m, to_m], PLATFORM_HEIGHT_M, f64::MAX, paint);
            }
        }
        if !platform.is_island {
            let fence = fence.paint(10.0).masked();
            canvas.wall(along_m.clone(), back_m, PLATFORM_HEIGHT_M..2.1, fence);
        }
        canvas.wall(along_m.clone(), edge_m, 0.0..PLATFORM_HEIGHT_M, kerb);
        canvas.cross_wall(along_m.start, [edge_m, back_m], 0.0..PLATFORM_HEIGHT_M, kerb);
    }

    fn furniture(
        &self,
        site: &mut Site,
        platform: &Platform,
        board: (Paint, DVec2),
        dice: &mut Dice,
    ) {
        let (Range { start, end }, (board, board_m)) = (self.platform_m.clone(), board);
        let beside_m = |in_m: f64| platform.edge_m + platform.side.sign() * in_m;
        let posts_m = beside_m(if platform.is_island { PLATFORM_WIDTH_M / 2.0 } else { 3.4 });
        for lamp in 0..((end - start - 10.0) / 24.0).ceil() as u32 {
            let at_m = start + 9.0 + 24.0 * f64::from(lamp);
            if self.canopy_m().contains(&at_m) {
                continue;
            }
            let canvas = site.canvas.begin(Layer::Standing);
            canvas.sprite(spot(at_m, posts_m, PLATFORM_HEIGHT_M), &art::LAMP, 1.5);
            if lamp % 2 == 0 {
                let across_m = [-0.5, 0.5].map(|share| posts_m + share * board_m.x);
                canvas.cross_wall(at_m - 0.1, across_m, 3.0..3.0 + board_m.y, board);
            }
        }
        for _ in 0..dice.between(3.0..12.0) as u32 {
            let at_m = dice.between(start + 14.0..end - 8.0);
            let foot = spot(at_m, beside_m(dice.between(1.3..3.8)), PLATFORM_HEIGHT_M);
            let person = dice.pick(&[&art::MAN, &art::WOMAN]);
            site.canvas.begin(Layer::Standing).sprite(foot, person, 1.1);
        }
    }

    fn canopy_m(&self) -> Range<f64> {
        let start_m = self.platform_m.end - 38.0;
        start_m..start_m + 20.0
    }

    fn canopy(&self, site: &mut Site, platform: &Platform) {
        let beside_m = |in_m: f64| platform.edge_m + platform.side.sign() * in_m;
        let (along_m, across_m) = (self.canopy_m(), [beside_m(0.9), beside_m(4.2)]);
        let canvas = &mut site.canvas;
        for at_m in [18.0, 10.0, 2.0].map(|in_m| along_m.start + in_m) {
            let (post_m, slate) = ([beside_m(2.46), beside_m(2.66)], art::SLATE.paint(10.0));
            canvas.begin(Layer::Standing).cross_wall(at_m, post_m, PLATFORM_HEIGHT_M..3.9, slate);
        }
        let boards = art::GABLE.paint(10.0);
        canvas.begin(Layer::Overhead).level(along_m.clone(), across_m, 3.9, f64::MAX, boards);
        canvas.wall(along_m.clone(), across_m[0], 3.9..4.25, art::TILES.paint(10.0));
        canvas.cross_wall(along_m.start, across_m, 3.9..4.25, art::TILES.paint(10.0));
    }

    fn buildings(&self, site: &mut Site, dice: &mut Dice) {
        let (Range { start, end }, sign) = (self.platform_m.clone(), self.side.sign());
        let beside_m = self.outside_m(site.line, self.side) + sign * 1.5;
        let walls = [&art::PLASTER, &art::BRICK, &art::WHITEWASH, &art::PINK_PLASTER, &art::TIMBER];
        let (finish, cover) =
            (Finish::of(dice.pick(&walls)), dice.pick(&[&art::TILES, &art::SLATE]));
        // Each wing's bays and storeys.
        let designs: [&[(f64, f64)]; 5] = [
            &[(5.0, 1.0)],
            &[(8.0, 2.0), (4.0, 1.0)],
            &[(3.0, 1.0), (4.0, 2.0), (3.0, 1.0)],
            &[(3.0, 2.0), (6.0, 1.0), (3.0, 2.0)],
            &[(5.0, 1.0), (5.0, 2.0)],
        ];
        let mut start_m = start + ((end - start - 45.0) * dice.between(0.3..0.7)).floor();
        for &(bays, storeys) in dice.pick(&designs[usize::from(self.has_loop())..]) {
            let (length_m, depth_m) = (bays * BAY_M, (storeys + 1.0) * BAY_M);
            let roof = Roof::Pitched { cover, rise_m: 0.4 * depth_m };
            House { start_m, length_m, beside_m, depth_m, eaves_m: storeys * BAY_M, finish, roof }
                .draw(&mut site.canvas);
            start_m += length_m + 0.05;
        }
        let (landmark, scale) =
            dice.pick(&[(&art::WATER_TOWER, 6.0), (&art::OAK, 4.0), (&art::POPLAR, 6.0)]);
        let foot = spot(end - 4.0, beside_m + sign * 6.0, 0.0);
        site.canvas.begin(Layer::Standing).sprite(foot, landmark, scale);
    }
}
