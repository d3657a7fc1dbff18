//! Speed limits along the line, lowered in steps wherever the next one leaves no room to brake.

use std::{collections::BTreeMap, ops::Range, sync::LazyLock};

use super::{
    line::Line,
    semaphore::{Role, Semaphore},
    stations::LOOP_KMH,
    swing::TURNOUT_RADIUS_M,
};
use crate::{
    base::{KMH_PER_MPS, Result, msg},
    plan::model::Kind,
    train::{Brake, Power, Train},
};

/// The train that a plan is made for, which is also the one that `validate` assumes.
static TRAIN: LazyLock<Train> = LazyLock::new(Train::default);
/// Limits are lowered in steps of this.
const STEP_KMH: f64 = 10.0;
/// A curve's limit in km/h, for each square root of its radius in metres.
const CURVE_FACTOR: f64 = 4.3;
/// Markers stand half a metre either side of their place, and a driver takes a moment to react.
const SPARE_M: f64 = 5.0;
/// A run is ended after 24 hours.
const MOST_HOURS: f64 = 18.0;
const HOURS_AT_A_STATION: f64 = 0.03;

/// The distance that a train needs to brake from one speed to another.
pub(super) fn room_m(from_kmh: f64, to_kmh: f64) -> f64 {
    let from_kmh = from_kmh.min(TRAIN.top_speed_kmh());
    if from_kmh <= to_kmh {
        return 0.0;
    }
    TRAIN.braking_distance_m(Brake::FULL_SERVICE, from_kmh / KMH_PER_MPS, to_kmh / KMH_PER_MPS)
        + SPARE_M
}

pub(crate) fn curve_kmh(radius_m: f64) -> f64 {
    (CURVE_FACTOR * radius_m.sqrt() / STEP_KMH).floor() * STEP_KMH
}

/// A place where the limit changes, or a semaphore stands, with the limit from there on.
#[derive(Clone, Copy)]
pub(crate) struct Post {
    /// A whole number.
    pub at_m: f64,
    pub kmh: f64,
    pub semaphore: Option<Semaphore>,
}

/// In order. The first is at the start.
pub(crate) struct Profile(pub Vec<Post>);

impl Profile {
    /// What the plan, its curves and its loops ask for, and `more` restrictions.
    pub fn asked(line: &Line, more: impl Iterator<Item = (Range<f64>, f64)>) -> Self {
        let mut restrictions: Vec<(Range<f64>, f64)> = more.collect();
        for (stretch, station) in line.stretches() {
            let along_m = stretch.along_m.start.round()..stretch.along_m.end.round();
            restrictions.push((along_m, stretch.limit_kmh.min(curve_kmh(stretch.radius_m))));
            if let Some(station) = station.filter(|station| station.lane().is_some()) {
                let Range { start, end } = station.extent_m();
                let along_m = start.max(0.0).round()..end.min(line.plan.length_m()).round();
                // A turnout may bend the same way as the curve that it lies in.
                let cells = line.cells[line.cells_in(&along_m)].iter();
                let radius_m = cells
                    .map(|it| line.plan.stretches[it.stretch].radius_m)
                    .fold(f64::INFINITY, f64::min);
                let kmh = curve_kmh((radius_m.recip() + TURNOUT_RADIUS_M.recip()).recip());
                restrictions.push((along_m, kmh.min(LOOP_KMH)));
            }
            for thing in &stretch.things {
                if let Kind::Limit { kmh } = thing.kind {
                    restrictions
                        .push((thing.along_m.start.round()..thing.along_m.end.round(), kmh));
                }
            }
        }
        let ends = restrictions
            .iter()
            .flat_map(|(along_m, kmh)| [(along_m.start, *kmh, 1), (along_m.end, *kmh, -1)]);
        let mut ends: Vec<(f64, f64, i32)> = ends.collect();
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        // How many restrictions of each speed are in force.
        let (mut in_force, mut posts) = (BTreeMap::<u32, i32>::new(), Vec::<Post>::new());
        for same_place in ends.chunk_by(|a, b| a.0 == b.0) {
            same_place
                .iter()
                .for_each(|&(_, kmh, change)| *in_force.entry(kmh as u32).or_default() += change);
            in_force.retain(|_, count| *count > 0);
            let lowest = in_force.keys().next().map(|&kmh| f64::from(kmh));
            let kmh = lowest.filter(|&kmh| posts.last().is_none_or(|last| last.kmh != kmh));
            posts.extend(kmh.map(|kmh| Post { at_m: same_place[0].0, kmh, semaphore: None }));
        }
        Self(posts)
    }

    /// The final limits, with the semaphores among them.
    pub fn with_semaphores(line: &Line, semaphores: &[Semaphore]) -> Result<Self> {
        // What an exit shows holds only through the turnout.
        let shown =
            semaphores.array_windows().filter(|[it, _]| !matches!(it.role, Role::Exit { .. }));
        let asked = Self::asked(
            line,
            shown.filter_map(|[it, next]| Some((it.at_m..next.at_m, it.role.shown_kmh()?))),
        );
        let post = |&semaphore: &Semaphore| Post {
            at_m: semaphore.at_m,
            kmh: asked.at(semaphore.at_m),
            semaphore: Some(semaphore),
        };
        let mut posts: Vec<Post> = semaphores.iter().map(post).collect();
        // Nothing past the last red is driven.
        let end_m = posts.last().map_or(0.0, |last| last.at_m);
        posts.extend(asked.0.iter().filter(|post| post.at_m < end_m));
        posts.sort_by(|a, b| a.at_m.total_cmp(&b.at_m));
        posts.dedup_by_key(|post| post.at_m);
        let mut profile = Self(posts);
        profile.make_room_to_brake(line);
        profile.check_time(line).map(|()| profile)
    }

    /// Works from the end backwards, since a lowered limit may itself need room.
    fn make_room_to_brake(&mut self, line: &Line) {
        let stops_m: Vec<f64> = line
            .stations
            .iter()
            .flatten()
            .filter(|it| it.is_stop)
            .map(|it| it.stop_zone_m().start)
            .collect();
        let pull_mps2 = TRAIN.acceleration_mps2(Power::FULL, 0.0);
        let attainable_kmh = |at_m: f64| {
            let stop_m =
                stops_m[..stops_m.partition_point(|&stop_m| stop_m < at_m)].last().unwrap_or(&0.0);
            (2.0 * pull_mps2 * (at_m - stop_m + SPARE_M)).sqrt() * KMH_PER_MPS
        };
        // Each is a place and the speed that the train must be down to there.
        let [mut next, mut next_semaphore] = [None::<(f64, f64)>; 2];
        for post in self.0.iter_mut().rev() {
            let approach_kmh = post.semaphore.and_then(|semaphore| semaphore.role.approach_kmh());
            let most_kmh = if approach_kmh == Some(0.0) { 0.0 } else { attainable_kmh(post.at_m) };
            let targets = [next, next_semaphore.filter(|_| post.semaphore.is_some())];
            for (at_m, to_kmh) in targets.into_iter().flatten() {
                while post.kmh > to_kmh.max(STEP_KMH)
                    && room_m(post.kmh.min(most_kmh), to_kmh) > at_m - post.at_m
                {
                    post.kmh = ((post.kmh / STEP_KMH).ceil() * STEP_KMH - STEP_KMH)
                        .max(to_kmh)
                        .max(STEP_KMH);
                }
            }
            next = Some((post.at_m, post.kmh));
            if post.semaphore.is_some() {
                next_semaphore = approach_kmh.map(|kmh| (post.at_m, kmh));
            }
        }
    }

    fn check_time(&self, line: &Line) -> Result<()> {
        let plan = line.plan;
        // The run ends at a last station.
        let stops = line
            .stations
            .iter()
            .flatten()
            .filter(|it| it.is_stop && it.along_m.end < plan.length_m())
            .count();
        let mut hours = stops as f64 * HOURS_AT_A_STATION;
        for [post, next] in self.0.array_windows() {
            hours += (next.at_m - post.at_m) / 1000.0 / post.kmh.min(TRAIN.top_speed_kmh());
            if hours > MOST_HOURS {
                let error = plan
                    .error(plan.stretch_at(post.at_m).span, msg!("plan-slow", hours = MOST_HOURS));
                return Err(error);
            }
        }
        Ok(())
    }

    fn within(&self, along_m: Range<f64>) -> impl Iterator<Item = f64> {
        let first = self.0.partition_point(|post| post.at_m <= along_m.start).max(1) - 1;
        let later = self.0[first + 1..].iter().take_while(move |post| post.at_m < along_m.end);
        [&self.0[first]].into_iter().chain(later).map(|post| post.kmh)
    }

    fn at(&self, at_m: f64) -> f64 {
        self.lowest(at_m..at_m)
    }

    pub fn lowest(&self, along_m: Range<f64>) -> f64 {
        self.within(along_m).fold(f64::INFINITY, f64::min)
    }

    pub fn highest(&self, along_m: Range<f64>) -> f64 {
        self.within(along_m).fold(0.0, f64::max)
    }
}
