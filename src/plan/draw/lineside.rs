//! What the driver must heed: semaphores with their magnets, limits, and sections, each with its board.

use std::collections::HashMap;

use std::ops::Range;

use glam::{DVec2, UVec2};

use super::{
    Site,
    art::{self, Art},
    boards,
    canvas::{Spot, spot},
    media::Made,
    paint_order::Layer,
};
use crate::{
    base::Span,
    plan::model::Kind,
    plan::{
        layout::{LOOP_KMH, Owner, Profile, Role, Semaphore, horn_sections},
        model::{Side, Thing, Word},
    },
    syntax::{self, Body, SectionKind},
};

/// From the middle of the driver's track to the middle of a semaphore, and of a board.
const SEMAPHORE_M: f64 = 2.6;
const BOARD_M: f64 = 3.8;
const MAGNET_M: f64 = 200.0;
/// A limit's marker stands this far before or past its place, to be clear of a semaphore there.
const NUDGE_M: f64 = 0.4;

/// `pr_z` and `pr_na`.
const STOP: i64 = 1;
const KMH_40: i64 = 2;
const TOP_SPEED: i64 = 5;

fn shown(role: Role) -> i64 {
    match role {
        Role::Clear | Role::Own | Role::Exit { is_from_loop: false } => TOP_SPEED,
        Role::IntoLoop | Role::Exit { is_from_loop: true } => KMH_40,
        Role::Last => STOP,
    }
}

pub(super) fn semaphores(site: &mut Site, all: &[Semaphore]) {
    let mut previous_m = 0.0;
    for (index, &Semaphore { at_m, role, span }) in all.iter().enumerate() {
        site.canvas.origin = span;
        let speed_next = all.get(index + 1).map_or(0, |next| match next.role {
            Role::Exit { .. } => STOP,
            role => shown(role),
        });
        let signal_type = if matches!(role, Role::Exit { .. }) { 1 } else { 3 };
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
        let is_shown = code == Some(KMH_40) && post.kmh == LOOP_KMH;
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
        let foot = beside_track(site, off_the_road(site, at_m), BOARD_M);
        if let Some(board) = board {
            site.canvas.begin(Layer::Standing).sprite(foot, board, 1.0);
        }
    }
}

fn off_the_road(site: &Site, at_m: f64) -> f64 {
    let road =
        site.claims.within(at_m..at_m + 0.1, 0.0..0.1).find(|claim| claim.owner == Owner::Crossing);
    road.map_or(at_m, |road| road.along_m.start)
}

fn beside_track(site: &Site, at_m: f64, beside_m: f64) -> Spot {
    spot(at_m, site.line.outer_track(at_m, Side::Right).beside_m + beside_m, 0.0)
}
