//! What the driver must heed: semaphores with their magnets, limits, and sections, each with its board.
//! Also the posts that count the kilometres.

use std::{collections::HashMap, ops::Range};

use glam::{DVec2, UVec2};

use super::{
    Site,
    art::{self, Art},
    boards,
    canvas::{Spot, spot},
    media::Made,
    paint_order::Layer,
    platforms::PLATFORM_HEIGHT_M,
};
use crate::{
    base::Span,
    plan::{
        layout::{Claim, GROUND_M, Owner, Profile, Role, Semaphore, Track, horn_sections},
        model::{Kind, Thing, Word},
    },
    syntax::{self, Body, SectionKind},
};

/// From the middle of the driver's track to the middle of a semaphore, and of a board.
const SEMAPHORE_M: f64 = 2.6;
const BOARD_M: f64 = 3.8;
const POST_M: f64 = 3.3;
const MAGNET_M: f64 = 200.0;
/// A limit's marker stands this far before or past its place, to be clear of a semaphore there.
const NUDGE_M: f64 = 0.4;

/// `pr_z` and `pr_na`.
const STOP: i64 = 1;
const TOP_SPEED: i64 = 5;
/// From the code 1 on.
const SHOWN_KMH: [f64; 4] = [0.0, 40.0, 60.0, 100.0];

fn shown(role: Role) -> i64 {
    let index = SHOWN_KMH.iter().position(|&kmh| Some(kmh) == role.shown_kmh());
    index.map_or(TOP_SPEED, |index| STOP + index as i64)
}

pub(super) fn semaphores(site: &mut Site, all: &[Semaphore]) {
    let mut previous_m = 0.0;
    for (index, &Semaphore { at_m, role, span }) in all.iter().enumerate() {
        site.canvas.origin = span;
        let speed_next = all
            .get(index + 1)
            .map_or(0, |next| if next.role.is_held() { STOP } else { shown(next.role) });
        let signal_type = if role.is_held() { 1 } else { 3 };
        let foot = beside_track(site, at_m, SEMAPHORE_M);
        let speed_here = shown(role);
        site.canvas.begin(Layer::Standing).standing(foot, DVec2::new(0.8, 3.2), |top_left| {
            Body::Semaphore(syntax::Semaphore { top_left, speed_here, speed_next, signal_type })
        });
        let magnet_m = (at_m - MAGNET_M).max(previous_m + (at_m - previous_m).min(20.0) / 2.0);
        site.canvas.marker(magnet_m, |at| Body::Magnet { at, status: 1 });
        previous_m = at_m;
    }
}

pub(super) fn limits(site: &mut Site, profile: &Profile) {
    let (mut before_kmh, mut board_m) = (f64::NAN, 0.0f64);
    // The first board stands where the driver can still see it.
    let first_board_m = profile.0.get(1).map_or(0.0, |second| (second.at_m / 2.0).min(20.0));
    let asked = site.plan.things().filter(|(_, thing)| matches!(thing.kind, Kind::Limit { .. }));
    let ends = asked.flat_map(|(_, it)| {
        [it.along_m.end, it.along_m.start].map(|at_m| (at_m.round() as u64, it.span))
    });
    let ends: HashMap<u64, Span> = ends.collect();
    for post in &profile.0 {
        let own = ends.get(&(post.at_m as u64)).copied();
        site.canvas.origin = own.unwrap_or(site.plan.stretch_at(post.at_m).span);
        let limit = |at| Body::SpeedLimit { at, speed_kmh: post.kmh };
        let code = post.semaphore.map(|semaphore| shown(semaphore.role));
        let is_shown = post.semaphore.is_some_and(|it| it.role.shown_kmh() == Some(post.kmh));
        if post.kmh != before_kmh && !is_shown && code != Some(STOP) {
            site.canvas.marker((post.at_m - NUDGE_M).max(0.0), limit);
            let wanted_m = (post.at_m - if code.is_some() { 6.0 } else { 0.0 }).max(first_board_m);
            board_m = off_the_road(site, wanted_m).max(board_m + 0.5);
            speed_board(site, board_m, post.kmh);
        }
        // A semaphore ends the limit that was in force.
        if code.is_some_and(|code| code != STOP) && !is_shown {
            site.canvas.marker(post.at_m + NUDGE_M, limit);
        }
        before_kmh = post.kmh;
    }
}

fn speed_board(site: &mut Site, at_m: f64, kmh: f64) {
    let name = Word { text: format!("v{kmh}.bmp"), span: Span::default() };
    let texture = site.media.picture(Made::SpeedBoard, &name, || boards::speed_board(kmh));
    let foot = beside_track(site, at_m, BOARD_M);
    site.canvas.begin(Layer::Standing).own_sprite(foot, texture, UVec2::new(32, 128), 1.0);
}

pub(super) fn sections(site: &mut Site, no_current: &[&Thing]) {
    let boards = [Some(&art::POWER_OFF_BOARD), Some(&art::POWER_ON_BOARD)];
    for gap in no_current {
        site.canvas.origin = gap.span;
        section(site, SectionKind::NoCurrent, gap.along_m.clone(), boards);
    }
    for (along_m, span) in horn_sections(site.plan) {
        site.canvas.origin = span;
        section(site, SectionKind::Horn, along_m, [Some(&art::HORN_BOARD), None]);
    }
}

fn section(site: &mut Site, kind: SectionKind, along_m: Range<f64>, boards: [Option<&Art>; 2]) {
    for ((at_m, status), board) in [(along_m.start, 1), (along_m.end, 0)].into_iter().zip(boards) {
        site.canvas.marker(at_m, |at| Body::Section { at, kind, status });
        if let Some(board) = board {
            let foot = beside_track(site, off_the_road(site, at_m), BOARD_M);
            site.canvas.begin(Layer::Standing).sprite(foot, board, 1.0);
        }
    }
}

/// Each has the kilometre above the hectometre, on a white plate.
pub(super) fn posts(site: &mut Site) {
    /// Of one digit in their bitmap, which has texels of 1.5 cm.
    const DIGIT_M: DVec2 = DVec2::new(0.18, 0.24);
    let plan = site.plan;
    let Some(start_m) = plan.start_km.map(|km| (km * 1e6).round() / 1e3) else { return };
    for hectometre in (start_m / 100.0).ceil() as u32..=((start_m + plan.length_m()) / 100.0) as u32
    {
        // A board at the same place would share its plane.
        let at_m = plan.written(f64::from(hectometre) * 100.0 - start_m) + 0.3;
        if at_m > plan.length_m() - 1.0 || site.claims.road_in(at_m..at_m + 0.1).is_some() {
            continue;
        }
        site.canvas.origin = plan.stretch_at(at_m).span;
        let Spot { beside_m, height_m, .. } = beside_track(site, at_m, POST_M);
        let (canvas, plate_m) = (site.canvas.begin(Layer::Standing), height_m + 0.9);
        canvas.cross_wall(
            at_m,
            [beside_m - 0.04, beside_m + 0.04],
            height_m..plate_m,
            art::CONCRETE.paint(10.0),
        );
        for (row, number) in [hectometre % 10, hectometre / 10].into_iter().enumerate() {
            let (digits, bottom_m) = (number.to_string(), plate_m + row as f64 * DIGIT_M.y);
            for (column, digit) in digits.bytes().enumerate() {
                let left_m = beside_m + (column as f64 - digits.len() as f64 / 2.0) * DIGIT_M.x;
                let paint = art::DIGITS.paint(3.0).anchored(spot(
                    at_m,
                    left_m - f64::from(digit - b'0') * DIGIT_M.x,
                    bottom_m,
                ));
                canvas.cross_wall(
                    at_m,
                    [left_m, left_m + DIGIT_M.x],
                    bottom_m..bottom_m + DIGIT_M.y,
                    paint,
                );
            }
        }
    }
}

fn off_the_road(site: &Site, at_m: f64) -> f64 {
    site.claims.road_in(at_m..at_m + 0.1).map_or(at_m, |road| road.along_m.start)
}

/// A place for a sign about `wanted_m` to the right of the driver's track, which it takes. It is off
/// other tracks, and on a platform if one is there.
fn beside_track(site: &mut Site, at_m: f64, wanted_m: f64) -> Spot {
    let own_m = site.line.beside_m(Track::Loop, at_m);
    let tracks_m = Vec::from_iter(site.line.tracks_at(at_m).map(|track| track.1));
    let places_m = [wanted_m, 2.25].into_iter().chain((5..40).map(f64::from)).map(|it| own_m + it);
    let mut clear_m =
        places_m.filter(|place_m| tracks_m.iter().all(|it| (it - place_m).abs() > 1.85));
    let beside_m = clear_m.next().unwrap_or(own_m + wanted_m);
    let is_on_platform = site.claims.road_in(at_m..at_m + 0.01).is_none()
        && site
            .claims
            .within(at_m..at_m + 0.01, beside_m..beside_m + 0.01)
            .any(|it| it.owner == Owner::Platform);
    site.claims.add(&Claim::new(
        Owner::Sign,
        site.canvas.origin,
        at_m - 2.0..at_m + 1.0,
        beside_m - 0.5..beside_m + 0.5,
    ));
    spot(at_m, beside_m, if is_on_platform { PLATFORM_HEIGHT_M } else { GROUND_M })
}
