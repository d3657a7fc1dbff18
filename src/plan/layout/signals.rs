//! Where the semaphores stand: exits, entries, the plan's own, and the block between them.

use super::{
    claims::{Claim, Claims, Owner},
    limits::{Profile, room_m},
    semaphore::{Role, Semaphore},
};
use crate::{
    base::{Error, Result, Span, msg},
    plan::model::{Kind, SAME_PLACE_M},
};

/// The least between two semaphores.
const LEAST_APART_M: f64 = 60.0;
/// How far before its station an entry semaphore stands, and before the buffer stops the last red.
const ENTRY_M: f64 = 30.0;
const LAST_RED_M: f64 = 30.0;
/// How far before an overbridge, or past it, a semaphore can be seen.
const SIGHT_M: f64 = 25.0;
/// A semaphore that would have to move further than this is better removed.
const MOST_MOVE_M: u32 = 1000;
/// Working out the advice for each is slow.
const MOST_MISFITS: usize = 20;

/// One of the plan's own semaphores, and why it cannot stand where it is.
struct Misfit(Semaphore, Cause);

enum Cause {
    InStation,
    Obstructed(Owner, Span),
    PastLastRed,
    /// `forward` is the way from the other semaphore: 1 or -1.
    TooNear {
        apart_m: f64,
        forward: f64,
    },
}

/// In order. There is at least the permanent red.
pub(crate) fn place(claims: &Claims, limits: &Profile) -> Result<Vec<Semaphore>> {
    let plan = claims.line.plan;
    // Each misfit is left out in turn, to find the next.
    let mut left_out = Vec::new();
    loop {
        match fixed(claims, limits, &left_out, None) {
            Ok(fixed) => return Ok(with_block(claims, &fixed, limits)),
            Err(misfit) => {
                let (span, error) = (misfit.0.span, refusal(claims, limits, &left_out, misfit));
                if left_out.contains(&span) || left_out.len() == MOST_MISFITS {
                    return Err(error);
                }
                plan.mistakes.add(error);
                left_out.push(span);
            }
        }
    }
}

/// All but the block. `moved` puts one of the plan's own so many metres further on, as a trial.
fn fixed(
    claims: &Claims,
    limits: &Profile,
    left_out: &[Span],
    moved: Option<(Span, f64)>,
) -> Result<Vec<Semaphore>, Misfit> {
    let plan = claims.line.plan;
    let braking_m = room_m(limits.highest(0.0..plan.length_m()), 0.0).ceil();
    let mut row = Row { all: Vec::new(), is_lenient: plan.is_reversed };
    // Where the last station ends and the open line begins, and where the last platform does.
    let (mut open_m, mut platform_m) = (0.0f64, 0.0);
    for (stretch, station) in claims.line.stretches() {
        let things = stretch.things.iter().filter(|it| !left_out.contains(&it.span));
        let mut own = Vec::from_iter(things.filter_map(|thing| {
            let Kind::Semaphore { kmh } = thing.kind else { return None };
            let by_m = moved.filter(|(span, _)| *span == thing.span).map_or(0.0, |it| it.1);
            let at_m = thing.along_m.start.round() + by_m;
            Some(Semaphore { at_m, role: Role::Own { kmh }, span: thing.span })
        }));
        own.sort_by(|a, b| a.at_m.total_cmp(&b.at_m));
        platform_m = station.map_or(platform_m, |station| station.exit_m.round());
        let station = station.filter(|station| station.has_signals);
        for semaphore in own {
            match obstruction(claims, semaphore.at_m, 0.0) {
                _ if station.is_some() => row.refuse(Misfit(semaphore, Cause::InStation))?,
                Some(claim) => {
                    row.refuse(Misfit(semaphore, Cause::Obstructed(claim.owner, claim.span)))?
                }
                None => row.push(semaphore)?,
            }
        }
        let Some(station) = station else { continue };
        let has_loop = station.lane().is_some();
        let role = if stretch.along_m.end == plan.length_m() {
            Role::Last
        } else {
            Role::Exit { is_held: station.is_stop, is_from_loop: has_loop }
        };
        let exit = Semaphore { at_m: platform_m, role, span: stretch.span };
        let role = if has_loop { Role::IntoLoop } else { Role::Clear };
        let approach_kmh =
            if has_loop { 0.0 } else { limits.highest(exit.at_m - braking_m..exit.at_m) };
        let wanted_m =
            (stretch.along_m.start - ENTRY_M).min(exit.at_m - room_m(approach_kmh, 0.0)).floor();
        let last = row.all.last();
        let earliest_m = last.map_or(open_m, |last| open_m.max(last.at_m)) + LEAST_APART_M;
        let at_m = in_sight(claims, wanted_m, -1.0).max(in_sight(claims, earliest_m.ceil(), 1.0));
        // A semaphore of the plan's own that stands nearer serves as the entry.
        let has_entry = last.is_some_and(|last| {
            last.role.is_own() && last.at_m > open_m && last.at_m + LEAST_APART_M > wanted_m
        });
        if !has_entry && at_m <= stretch.along_m.start {
            row.push(Semaphore { at_m, role, span: stretch.span })?;
        }
        row.push(exit)?;
        open_m = stretch.along_m.end;
    }
    if row.all.last().is_none_or(|last| last.role != Role::Last) {
        let at_m =
            in_sight(claims, (plan.length_m() - LAST_RED_M).floor(), -1.0).max(1.0).max(platform_m);
        let span = plan.stretch_at(plan.length_m()).span;
        match row.all.last_mut() {
            // The line ends so soon after a station that its exit is the last red.
            Some(exit)
                if !exit.role.is_own()
                    && exit.at_m == platform_m
                    && at_m - exit.at_m < LEAST_APART_M =>
            {
                exit.role = Role::Last
            }
            _ => row.push(Semaphore { at_m, role: Role::Last, span })?,
        }
    }
    Ok(row.all)
}

struct Row {
    all: Vec<Semaphore>,
    /// A plan's own semaphores were placed for the direction that it is written in. From the other
    /// end, those that have no room are left out.
    is_lenient: bool,
}

impl Row {
    fn refuse(&self, misfit: Misfit) -> Result<(), Misfit> {
        if self.is_lenient { Ok(()) } else { Err(misfit) }
    }

    /// Adds the next semaphore, if the one before leaves it room. Only the plan's own can lack that.
    fn push(&mut self, next: Semaphore) -> Result<(), Misfit> {
        while let Some(&last) = self.all.last() {
            let apart_m = next.at_m - last.at_m;
            if apart_m >= LEAST_APART_M || !(last.role.is_own() || next.role.is_own()) {
                break;
            }
            if !last.role.is_own() {
                return self
                    .refuse(Misfit(next, Cause::TooNear { apart_m: apart_m.abs(), forward: 1.0 }));
            }
            let cause = if apart_m < 0.0 {
                Cause::PastLastRed
            } else {
                Cause::TooNear { apart_m, forward: -1.0 }
            };
            self.refuse(Misfit(last, cause))?;
            self.all.pop();
        }
        self.all.push(next);
        Ok(())
    }
}

fn refusal(
    claims: &Claims,
    limits: &Profile,
    left_out: &[Span],
    Misfit(semaphore, cause): Misfit,
) -> Error {
    let plan = claims.line.plan;
    let advice = |forward: f64| match least_move_m(claims, limits, left_out, semaphore, forward) {
        Some(by_m) if forward < 0.0 => msg!("move-back", by_m),
        Some(by_m) => msg!("move-on", by_m),
        None => msg!("move-away"),
    };
    let (message, help) = match cause {
        Cause::InStation => (msg!("semaphore-in-station"), msg!("semaphore-outside")),
        Cause::Obstructed(owner, span) => (
            msg!("semaphore-obstructed", other = owner.noun(), line = plan.line_of(span)),
            advice(-1.0),
        ),
        Cause::PastLastRed => (msg!("semaphore-past-end"), advice(-1.0)),
        Cause::TooNear { apart_m, forward } => (
            msg!("semaphores-near", apart_m),
            msg!("semaphores-need", least_m = LEAST_APART_M, advice = advice(forward)),
        ),
    };
    plan.error(semaphore.span, message).help(help)
}

/// How far a semaphore must move within its stretch, `forward` 1 or -1. Each place is tried, since
/// the limit there and the entry semaphore after it depend on the place.
fn least_move_m(
    claims: &Claims,
    limits: &Profile,
    left_out: &[Span],
    semaphore: Semaphore,
    forward: f64,
) -> Option<f64> {
    let (stretch, thing) =
        claims.line.plan.things().find(|(_, thing)| thing.span == semaphore.span)?;
    let within_m = stretch.along_m.start - SAME_PLACE_M..=stretch.along_m.end;
    let moves_m = (1..=MOST_MOVE_M).map(f64::from);
    moves_m.take_while(|by_m| within_m.contains(&(thing.along_m.start + forward * by_m))).find(
        |by_m| {
            match fixed(claims, limits, left_out, Some((semaphore.span, forward * by_m))) {
                Ok(_) => true,
                // A later one gets an error of its own.
                Err(Misfit(other, _)) => {
                    other.span != semaphore.span && other.at_m >= semaphore.at_m
                }
            }
        },
    )
}

/// Fills the open line between the `fixed` semaphores, as evenly as braking and roads allow.
fn with_block(claims: &Claims, fixed: &[Semaphore], limits: &Profile) -> Vec<Semaphore> {
    let (block_m, mut all) = (claims.line.plan.block_m.floor(), Vec::<Semaphore>::new());
    for &semaphore in fixed {
        let (previous_m, first) = (all.last().map_or(0.0, |last| last.at_m), all.len());
        let mut next = semaphore;
        while next.at_m - previous_m > block_m {
            let gap_m = next.at_m - previous_m;
            let kmh = limits.highest(next.at_m - block_m..next.at_m);
            let braking_m = next.role.approach_kmh().map_or(0.0, |to_kmh| room_m(kmh, to_kmh));
            let step_m = (gap_m / (gap_m / block_m).ceil())
                .max(braking_m.min(block_m))
                .min(gap_m - LEAST_APART_M);
            let wanted_m = (next.at_m - step_m).ceil();
            let is_between = |at_m: &f64| {
                (previous_m + LEAST_APART_M / 2.0..next.at_m - LEAST_APART_M / 2.0).contains(at_m)
            };
            let earlier_m =
                Some(in_sight(claims, wanted_m, -1.0)).filter(|at_m| next.at_m - at_m <= block_m);
            let places_m = earlier_m
                .into_iter()
                .chain([in_sight(claims, wanted_m, 1.0), in_sight(claims, wanted_m, -1.0)]);
            // Within a station there is no block.
            let Some(at_m) = places_m.into_iter().find(is_between) else { break };
            next =
                Semaphore { at_m, role: Role::Clear, span: claims.line.plan.stretch_at(at_m).span };
            all.push(next);
        }
        all[first..].reverse();
        all.push(semaphore);
    }
    all
}

fn obstruction<'a>(claims: &'a Claims, at_m: f64, sight_m: f64) -> Option<&'a Claim> {
    let near = claims.within(at_m - sight_m - 1.0..at_m + 1.0, 0.0..0.1);
    near.into_iter().find(|claim| match claim.owner {
        Owner::Overbridge => true,
        Owner::Crossing | Owner::Works => claim.along_m.end > at_m - 1.0,
        _ => false,
    })
}

/// The nearest whole metre, `forward` 1 or -1, at which a semaphore is off the road and can be seen.
fn in_sight(claims: &Claims, mut at_m: f64, forward: f64) -> f64 {
    while let Some(claim) = obstruction(claims, at_m, SIGHT_M).filter(|_| at_m.is_finite()) {
        at_m = if forward > 0.0 {
            (claim.along_m.end + SIGHT_M + 2.0).ceil()
        } else {
            (claim.along_m.start - 2.0).floor()
        };
    }
    at_m
}
