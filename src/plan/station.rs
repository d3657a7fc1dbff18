//! Stations: where their platforms and sidings lie, and what stands on and behind them.

use std::ops::Range;

use glam::DVec2;

use super::{
    art::{self, Art},
    boards,
    canvas::{Paint, spot},
    claims::{Claim, Owner, between},
    house::{BAY_M, Finish, House, Roof},
    line::{SAME_PLACE_M, TRACK_SPACING_M},
    media::Made,
    model::{Plan, Shape, Side, Stretch, Word},
    paint_order::Layer,
    siding::{Siding, Turnout},
    site::Site,
    track::CLEARANCE_M,
};
use crate::{
    author::Dice,
    base::Result,
    syntax::{Body, SectionKind},
    world::station_comment,
};

pub(super) const LOOP_KMH: f64 = 40.0;
const PLATFORM_HEIGHT_M: f64 = 0.55;
/// Its bitmap's width.
const PLATFORM_WIDTH_M: f64 = 5.12;
/// From the middle of a track to a platform's edge.
const EDGE_M: f64 = 1.7;
/// Between two tracks with a platform between them, and with none.
const ISLAND_M: f64 = 2.0 * EDGE_M + PLATFORM_WIDTH_M;
const LOOP_M: f64 = 4.5;
/// An EN57 is 65 m long.
const PLATFORM_LENGTHS_M: Range<f64> = 70.0..192.0;
/// From the platform's end to the exit semaphore, and to whatever follows.
const EXIT_M: f64 = 12.0;
const OVERRUN_M: f64 = 25.0;
/// Plain track between a turnout and a platform or the station's end.
const GAP_M: f64 = 8.0;
/// How far behind the platform the station's buildings reach.
const YARD_M: f64 = 14.0;

pub(super) struct Station {
    name: Word,
    pub platform_m: Range<f64>,
    /// The platform's side of the train.
    side: Side,
    /// By [`Side`]: the other track where it makes room for a platform, and the loop.
    pub sidings: [Option<Siding>; 2],
}

/// One platform, from the edge that trains stop at.
struct Platform {
    edge_m: f64,
    /// The way from that edge to its back.
    side: Side,
    /// Whether a track runs along its back too.
    is_island: bool,
}

impl Station {
    /// None for another kind of stretch.
    pub fn of(plan: &Plan, stretch: &Stretch) -> Result<Option<Self>> {
        let Shape::Station { name, platform: side, has_loop } = &stretch.shape else {
            return Ok(None);
        };
        let shift_m = match (has_loop, side) {
            (true, Side::Left) => Some(ISLAND_M),
            (true, Side::Right) => Some(LOOP_M),
            (false, Side::Left) if plan.is_double => Some(TRACK_SPACING_M - ISLAND_M),
            _ => None,
        };
        let turnout = shift_m.map(Turnout::new).transpose()?;
        let throat_m =
            turnout.as_ref().map_or(0.0, |turnout| (turnout.length_m + 2.0 * GAP_M).ceil());
        let Range { start, end } = stretch.along_m;
        // The train sets out from the first platform, so nothing lies before that.
        let is_first = start == 0.0;
        let before_m = if is_first { 0.0 } else { throat_m.max(GAP_M) };
        let room_m = end - start - before_m - throat_m - OVERRUN_M;
        if room_m + SAME_PLACE_M < PLATFORM_LENGTHS_M.start {
            let what = match (has_loop, shift_m) {
                (true, _) => "its loop",
                (_, Some(_)) => "a platform between the tracks",
                _ => "its platform",
            };
            let least_m = (end - start - room_m + PLATFORM_LENGTHS_M.start).round();
            let error = plan.error(stretch.span, format!("this station is too short for {what}"));
            return Err(error.help(format!("it needs a `length_m` of at least {least_m}")));
        }
        let room_m = room_m.max(PLATFORM_LENGTHS_M.start);
        let length_m = room_m.min(PLATFORM_LENGTHS_M.end).floor();
        let first_m =
            if is_first { 0.0 } else { start + before_m + ((room_m - length_m) / 2.0).floor() };
        let platform_m = first_m..first_m + length_m;
        let mut sidings = [None, None];
        if let Some(turnout) = turnout {
            // A loop takes the whole station. The other track swings out only round the platform.
            let outer_m =
                if *has_loop { start..end } else { first_m - throat_m..platform_m.end + throat_m };
            let from_m = if is_first { -throat_m } else { outer_m.start + GAP_M };
            sidings[usize::from(*has_loop)] =
                Some(Siding { turnout, along_m: from_m..outer_m.end - GAP_M });
        }
        Ok(Some(Self { name: name.clone(), platform_m, side: *side, sidings }))
    }

    pub fn has_loop(&self) -> bool {
        self.sidings[Side::Right as usize].is_some()
    }

    pub fn exit_m(&self) -> f64 {
        self.platform_m.end + EXIT_M
    }

    /// The whole train is at the platform when its driver is within this.
    pub fn stop_zone_m(&self) -> Range<f64> {
        let Range { start, end } = self.platform_m;
        (if start == 0.0 { 0.0 } else { (start + 66.0).min(end - 40.0) })..end - 4.0
    }

    /// What nothing may cross: the platform, the turnouts and the exit semaphore.
    fn works_m(&self) -> Range<f64> {
        let sidings = self.sidings.iter().flatten().map(|siding| siding.along_m.clone());
        let own_m = self.platform_m.start - 2.0..self.exit_m() + 2.0;
        sidings.fold(own_m, |all, it| all.start.min(it.start)..all.end.max(it.end))
    }

    /// The train's own comes first.
    fn platforms(&self, site: &Site) -> Vec<Platform> {
        let middle_m = (self.platform_m.start + self.platform_m.end) / 2.0;
        let platform = |track: Side, side: Side, is_island| {
            let edge_m = site.line.outer_track(middle_m, track).beside_m + side.sign() * EDGE_M;
            Platform { edge_m, side, is_island }
        };
        let is_island = self.side == Side::Left && self.sidings.iter().any(Option::is_some);
        let mut platforms = vec![platform(Side::Right, self.side, is_island)];
        if site.plan.is_double && self.sidings[Side::Left as usize].is_none() {
            platforms.push(platform(Side::Left, Side::Left, false));
        }
        platforms
    }

    /// Where the outermost track or platform ends on a side.
    fn outside_m(&self, site: &Site, side: Side) -> f64 {
        let track_m =
            site.line.outer_track(self.platform_m.start + 1.0, side).beside_m.abs() + CLEARANCE_M;
        let platforms =
            self.platforms(site).into_iter().filter(|it| it.side == side && !it.is_island);
        side.sign() * platforms.map(|it| it.edge_m.abs() + PLATFORM_WIDTH_M).fold(track_m, f64::max)
    }

    pub fn claim(&self, site: &mut Site, stretch: &Stretch) {
        let [left_m, right_m] = Side::BOTH.map(|side| self.outside_m(site, side));
        let claim = |along_m, across_m| Claim {
            along_m,
            across_m,
            owner: Owner::Station,
            span: stretch.span,
        };
        site.claims.add(&claim(self.works_m(), left_m..right_m));
        let outside_m = self.outside_m(site, self.side);
        let yard_m = between(outside_m, outside_m + self.side.sign() * YARD_M);
        site.claims.add(&claim(self.platform_m.clone(), yard_m));
    }

    pub fn draw(&self, site: &mut Site, stretch: &Stretch) -> Result<()> {
        site.canvas.origin = self.name.span;
        let board = boards::name_board(&self.name.text)
            .map_err(|cause| site.plan.error(self.name.span, cause))?;
        let board_m = board.size().as_dvec2() * 0.015;
        let board =
            Paint::new(site.media.picture(Made::NameBoard, &self.name, || board), 3.0).masked();
        let mut dice = stretch.dice.fork(100);
        let has_canopy = dice.chance(0.5);
        let fence = dice.pick(&[&art::RAILING, &art::RAILING, &art::PALING]);
        for (number, platform) in self.platforms(site).iter().enumerate() {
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
        site.canvas.begin(Layer::Standing).sprite(
            spot(zone_m.end, beside_m, PLATFORM_HEIGHT_M),
            &art::STOP_BOARD,
            0.8,
        );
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
            canvas.wall(
                along_m.clone(),
                back_m,
                PLATFORM_HEIGHT_M..2.1,
                fence.paint(10.0).masked(),
            );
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
            let foot = spot(
                dice.between(start + 14.0..end - 8.0),
                beside_m(dice.between(1.3..3.8)),
                PLATFORM_HEIGHT_M,
            );
            site.canvas.begin(Layer::Standing).sprite(
                foot,
                dice.pick(&[&art::MAN, &art::WOMAN]),
                1.1,
            );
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
            canvas.begin(Layer::Standing).cross_wall(
                at_m,
                [beside_m(2.46), beside_m(2.66)],
                PLATFORM_HEIGHT_M..3.9,
                art::SLATE.paint(10.0),
            );
        }
        canvas.begin(Layer::Overhead).level(
            along_m.clone(),
            across_m,
            3.9,
            f64::MAX,
            art::GABLE.paint(10.0),
        );
        canvas.wall(along_m.clone(), across_m[0], 3.9..4.25, art::TILES.paint(10.0));
        canvas.cross_wall(along_m.start, across_m, 3.9..4.25, art::TILES.paint(10.0));
    }

    fn buildings(&self, site: &mut Site, dice: &mut Dice) {
        let (Range { start, end }, sign) = (self.platform_m.clone(), self.side.sign());
        let beside_m = self.outside_m(site, self.side) + sign * 1.5;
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
        site.canvas.begin(Layer::Standing).sprite(
            spot(end - 4.0, beside_m + sign * 6.0, 0.0),
            landmark,
            scale,
        );
    }
}
