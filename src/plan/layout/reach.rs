//! How far the ground reaches beside the line, before it would meet that of another part of it.

use glam::{DVec2, I64Vec2};
use rustc_hash::FxHashMap;

use super::cell::{CELL_M, Cell};
use crate::{
    base::{Error, Position, Result, UNITS_PER_METRE, msg},
    plan::model::LinePlan,
};

pub(super) const MOST_REACH_M: f64 = 220.0;
/// The share of the room that is used. The rest keeps the inner edge of a curve from shrinking to a point.
const USED_SHARE: f64 = 0.9;
/// Parts of the line that are nearer than this have no room for their scenery.
const LEAST_APART_M: f64 = 80.0;
const SEARCH_M: f64 = 2.0 * MOST_REACH_M / USED_SHARE;

/// A point of the through track.
struct Post {
    at_m: f64,
    place_m: DVec2,
    right: DVec2,
}

/// Sets each cell's reach. It fails if the line runs into itself.
pub(super) fn limit(plan: &LinePlan, cells: &mut [Cell]) -> Result<()> {
    let post = |cell: &Cell, at_m: f64| {
        let [place_m, right_m] = [0.0, 1.0]
            .map(|beside_m| cell.frame.plan_point(cell.place(at_m, beside_m)) / UNITS_PER_METRE);
        Post { at_m, place_m, right: right_m - place_m }
    };
    let last = cells.last().map(|cell| post(cell, cell.along_m.end));
    let posts: Vec<Post> =
        cells.iter().map(|cell| post(cell, cell.along_m.start)).chain(last).collect();
    let mut room_m = vec![[f64::INFINITY; 2]; posts.len()];
    let mut squares: FxHashMap<I64Vec2, Vec<usize>> = FxHashMap::default();
    for (index, here) in posts.iter().enumerate() {
        let square = (here.place_m / SEARCH_M).floor().as_i64vec2();
        let around = (0..9).map(|n| square + I64Vec2::new(n % 3 - 1, n / 3 - 1));
        for &other in around.filter_map(|square| squares.get(&square)).flatten() {
            let earlier = &posts[other];
            let apart_m = here.place_m.distance(earlier.place_m);
            if apart_m < LEAST_APART_M && here.at_m - earlier.at_m > 2.0 * LEAST_APART_M {
                return Err(runs_into_itself(plan, here.at_m, earlier.at_m));
            }
            narrow(&mut room_m[index], here, earlier);
            narrow(&mut room_m[other], earlier, here);
        }
        squares.entry(square).or_default().push(index);
    }
    // The path runs straight on past the end, and ground that lay nearer to that would make the route longer.
    let end = &posts[posts.len() - 1];
    for step in 1..=(SEARCH_M / CELL_M) as u32 {
        let past =
            Post { place_m: end.place_m + end.right.perp() * CELL_M * f64::from(step), ..*end };
        for (room_m, post) in room_m
            .iter_mut()
            .zip(&posts)
            .rev()
            .take_while(|it| end.at_m - it.1.at_m < 2.0 * SEARCH_M)
        {
            narrow(room_m, post, &past);
            *room_m = room_m.map(|room_m| room_m.max(LEAST_APART_M / 2.0));
        }
    }
    for (index, cell) in cells.iter().enumerate() {
        if let Some(arc) = &cell.arc {
            for room_m in &mut room_m[index..=index + 1] {
                let inside = &mut room_m[usize::from(arc.radius_units > 0.0)];
                *inside = inside.min(arc.radius_units.abs() / UNITS_PER_METRE);
            }
        }
    }
    for (cell, ends) in cells.iter_mut().zip(room_m.array_windows::<2>()) {
        cell.reach_m =
            ends.map(|sides| sides.map(|room_m| (room_m * USED_SHARE).min(MOST_REACH_M).floor()));
    }
    Ok(())
}

/// Limits the room beside a post to the circle that touches the line there and passes through `other`.
fn narrow(room_m: &mut [f64; 2], post: &Post, other: &Post) {
    let to_other = other.place_m - post.place_m;
    let aside_m = to_other.dot(post.right);
    // Between near posts that would measure only rounding.
    if aside_m.abs() > 1.0 {
        let room_m = &mut room_m[usize::from(aside_m > 0.0)];
        *room_m = room_m.min(to_other.length_squared() / (2.0 * aside_m.abs()));
    }
}

fn runs_into_itself(plan: &LinePlan, at_m: f64, earlier_m: f64) -> Error {
    let message = msg!(
        "plan-meets-itself",
        at = Position::from_metres(plan.written(at_m)),
        apart_m = LEAST_APART_M,
        earlier = Position::from_metres(plan.written(earlier_m)),
        line = plan.line_of(plan.stretch_at(earlier_m).span)
    );
    plan.error(plan.stretch_at(at_m - 1.0).span, message)
}
