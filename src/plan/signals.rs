//! Where the semaphores stand: exits, entries, the plan's own, and the block between them.

use super::{
    claims::Owner,
    limits::{Profile, room_m},
    model::Kind,
    site::Site,
};
use crate::base::{Error, Result, Span};

/// The least between two semaphores.
const LEAST_APART_M: f64 = 60.0;
/// How far before its station an entry semaphore stands, and before the buffer stops the last red.
const ENTRY_M: f64 = 30.0;
const LAST_RED_M: f64 = 30.0;
/// How far before an overbridge, or past it, a semaphore can be seen.
const SIGHT_M: f64 = 25.0;

/// It stands at a whole number of metres.
#[derive(Clone, Copy)]
pub(super) struct Semaphore {
    pub at_m: f64,
    pub role: Role,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Clear,
    /// It shows the speed into a loop.
    IntoLoop,
    /// It is red until the train has stopped. Out of a loop, it then shows the turnout's speed.
    Exit {
        is_from_loop: bool,
    },
    /// The permanent red.
    Last,
}

impl Role {
    /// The speed that a train must be down to when it gets there, if the semaphore sets one.
    pub fn approach_kmh(self) -> Option<f64> {
        match self {
            Self::Clear => None,
            Self::IntoLoop => Some(super::station::LOOP_KMH),
            Self::Exit { .. } | Self::Last => Some(0.0),
        }
    }
}

/// In order. There is at least the permanent red.
pub(super) fn place(site: &Site, limits: &Profile) -> Result<Vec<Semaphore>> {
    let plan = site.plan;
    let top_kmh = limits.highest(0.0..plan.length_m());
    let least_block_m = room_m(top_kmh, 0.0).ceil();
    if plan.block_m < least_block_m {
        let message =
            format!("a block of {} m leaves no room to brake from {top_kmh} km/h", plan.block_m);
        let error = plan.error(plan.block_span.unwrap_or_default(), message);
        return Err(error.help(format!("write at least {least_block_m}, or lower the limit")));
    }
    let mut all: Vec<Semaphore> = Vec::new();
    // Where the last station ends, and the open line begins.
    let mut open_m = 0.0f64;
    for (stretch, station) in plan.stretches.iter().zip(&site.line.stations) {
        let mut own: Vec<_> =
            stretch.things.iter().filter(|it| matches!(it.kind, Kind::Semaphore)).collect();
        own.sort_by(|a, b| a.along_m.start.total_cmp(&b.along_m.start));
        for thing in own {
            let at_m = thing.along_m.start.round();
            if station.is_some() {
                let error = plan.error(thing.span, "a station has its own semaphores");
                return Err(error.help("put this one in the stretch before or after it"));
            }
            if let Some(claim) = obstruction(site, at_m, 0.0) {
                let message = format!(
                    "this semaphore stands in the {} on line {}",
                    claim.owner.noun(),
                    plan.line_of(claim.span)
                );
                return Err(plan.error(thing.span, message).help("move it 20 m or so"));
            }
            push(site, &mut all, Semaphore { at_m, role: Role::Clear, span: thing.span }, limits)?;
        }
        let Some(station) = station else { continue };
        let is_last = stretch.along_m.end == plan.length_m();
        let role =
            if is_last { Role::Last } else { Role::Exit { is_from_loop: station.has_loop() } };
        let exit = Semaphore { at_m: station.exit_m().round(), role, span: stretch.span };
        let role = if station.has_loop() { Role::IntoLoop } else { Role::Clear };
        let approach_kmh = if station.has_loop() {
            0.0
        } else {
            limits.highest(exit.at_m - least_block_m..exit.at_m)
        };
        let wanted_m =
            (stretch.along_m.start - ENTRY_M).min(exit.at_m - room_m(approach_kmh, 0.0)).floor();
        let earliest_m = all.last().map_or(open_m, |last| open_m.max(last.at_m)) + LEAST_APART_M;
        let at_m = in_sight(site, wanted_m, -1.0).max(in_sight(site, earliest_m.ceil(), 1.0));
        // A semaphore of the plan's own that stands nearer serves as the entry.
        let has_entry = all
            .last()
            .is_some_and(|last| last.at_m > open_m && last.at_m + LEAST_APART_M > wanted_m);
        if !has_entry && at_m <= stretch.along_m.start {
            push(site, &mut all, Semaphore { at_m, role, span: stretch.span }, limits)?;
        }
        push(site, &mut all, exit, limits)?;
        open_m = stretch.along_m.end;
    }
    if all.last().is_none_or(|last| last.role != Role::Last) {
        let at_m = in_sight(site, (plan.length_m() - LAST_RED_M).floor(), -1.0).max(1.0);
        let last =
            Semaphore { at_m, role: Role::Last, span: plan.stretch_at(plan.length_m()).span };
        push(site, &mut all, last, limits)?;
    }
    Ok(with_block(site, &all, limits))
}

/// Adds the next semaphore, if the one before leaves it room.
fn push(site: &Site, all: &mut Vec<Semaphore>, next: Semaphore, limits: &Profile) -> Result<()> {
    let is_own = |semaphore: &Semaphore| {
        let things = &site.plan.stretch_at(semaphore.at_m - 0.6).things;
        things
            .iter()
            .chain(&site.plan.stretch_at(semaphore.at_m + 0.6).things)
            .any(|it| it.span == semaphore.span)
    };
    if let Some(&last) = all.last() {
        let apart_m = next.at_m - last.at_m;
        let kmh = limits.highest(last.at_m..last.at_m + 1.0);
        let needed_m = next
            .role
            .approach_kmh()
            .filter(|_| is_own(&last))
            .map_or(0.0, |to_kmh| room_m(kmh, to_kmh))
            .ceil();
        if apart_m < needed_m {
            let message = format!(
                "this semaphore is {apart_m} m before the next, which leaves no room to brake from {kmh} km/h"
            );
            let help =
                format!("move it back by at least {} m, or lower the limit", needed_m - apart_m);
            return Err(site.plan.error(last.span, message).help(help));
        }
        if apart_m < LEAST_APART_M {
            return Err(too_near(site, if is_own(&last) { last } else { next }, apart_m));
        }
    }
    all.push(next);
    Ok(())
}

fn too_near(site: &Site, semaphore: Semaphore, apart_m: f64) -> Error {
    let message = format!("this puts two semaphores only {} m apart", apart_m.abs());
    site.plan
        .error(semaphore.span, message)
        .help(format!("they need {LEAST_APART_M} m: move it, or make the stretch longer"))
}

/// Fills the open line between the `fixed` semaphores, as evenly as braking and roads allow.
fn with_block(site: &Site, fixed: &[Semaphore], limits: &Profile) -> Vec<Semaphore> {
    let (block_m, mut all) = (site.plan.block_m.floor(), Vec::<Semaphore>::new());
    for &semaphore in fixed {
        let (previous_m, first) = (all.last().map_or(0.0, |last| last.at_m), all.len());
        let mut next = semaphore;
        while next.at_m - previous_m > block_m {
            let gap_m = next.at_m - previous_m;
            let kmh = limits.highest(next.at_m - block_m..next.at_m);
            let braking_m = next.role.approach_kmh().map_or(0.0, |to_kmh| room_m(kmh, to_kmh));
            let step_m =
                (gap_m / (gap_m / block_m).ceil()).max(braking_m).min(gap_m - LEAST_APART_M);
            let wanted_m = (next.at_m - step_m).ceil();
            let is_between = |at_m: &f64| {
                (previous_m + LEAST_APART_M / 2.0..next.at_m - LEAST_APART_M / 2.0).contains(at_m)
            };
            let earlier_m =
                Some(in_sight(site, wanted_m, -1.0)).filter(|at_m| next.at_m - at_m <= block_m);
            let places_m = earlier_m
                .into_iter()
                .chain([in_sight(site, wanted_m, 1.0), in_sight(site, wanted_m, -1.0)]);
            // Within a station there is no block.
            let Some(at_m) = places_m.into_iter().find(is_between) else { break };
            next = Semaphore { at_m, role: Role::Clear, span: site.plan.stretch_at(at_m).span };
            all.push(next);
        }
        all[first..].reverse();
        all.push(semaphore);
    }
    all
}

fn obstruction<'a>(site: &'a Site, at_m: f64, sight_m: f64) -> Option<&'a super::claims::Claim> {
    let near = site.claims.within(at_m - sight_m - 1.0..at_m + 1.0, 0.0..0.1);
    near.into_iter().find(|claim| match claim.owner {
        Owner::Overbridge => true,
        Owner::Crossing | Owner::Station => claim.along_m.end > at_m - 1.0,
        _ => false,
    })
}

/// The nearest whole metre, `forward` 1 or -1, at which a semaphore is off the road and can be seen.
fn in_sight(site: &Site, mut at_m: f64, forward: f64) -> f64 {
    while let Some(claim) = obstruction(site, at_m, SIGHT_M) {
        at_m = if forward > 0.0 {
            (claim.along_m.end + SIGHT_M + 2.0).ceil()
        } else {
            (claim.along_m.start - 2.0).floor()
        };
    }
    at_m
}
