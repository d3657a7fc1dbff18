//! The route's curves and their radii. The format has neither, only a row of small turns.

use std::ops::Range;

use super::{Steering, World};
use crate::base::Position;

use crate::base::{Message, msg, round_to};

/// A radius is measured between turns at least this far apart, which evens out their rounding.
const CHORD_M: f64 = 8.0;
/// Turns farther apart than this have a straight between them.
const STRAIGHT_M: f64 = 50.0;
/// A route's author may still mean them as one curve, up to this.
const ONE_CURVE_M: f64 = 200.0;

/// The turns of two kms are one curve if they are this near, and their radii differ by less than this share.
const SEAM_M: f64 = 25.0;
const ONE_RADIUS: f64 = 0.03;

/// The `'o` turns between two straights. It may bend both ways.
pub(crate) struct Winding<'a>(Vec<&'a Steering>);

/// Turns to one side, and their corrections. It begins with a turn.
#[derive(Clone, Copy)]
pub(crate) struct Curve<'a>(pub &'a [Steering]);

/// A short part of a curve.
pub(crate) struct Bend<'a> {
    pub from: &'a Steering,
    pub to: &'a Steering,
    pub radius_m: f64,
}

impl World {
    /// A curve ends at a straight, where it starts to turn the other way, or at a `'k`, unless
    /// what follows goes on with the same radius.
    pub fn curves(&self) -> impl Iterator<Item = Curve<'_>> {
        let all = self.path.steerings();
        let mut start = 0;
        let runs = std::iter::from_fn(move || {
            let first = all.get(start)?;
            let mut last_turn = first.at;
            let goes_on = |[last, next]: &&[Steering; 2]| {
                last_turn = if last.is_turn() { last.at } else { last_turn };
                let is_closed = last.is_correction && (last.km != next.km || next.is_turn());
                let turns_back = next.is_turn() && next.turn_deg() * first.turn_deg() < 0.0;
                first.is_turn()
                    && next.at.since(last_turn).metres() <= ONE_CURVE_M
                    && !is_closed
                    && !turns_back
            };
            let end = start + 1 + all[start..].array_windows().take_while(goes_on).count();
            Some(std::mem::replace(&mut start, end)..end)
        });
        let mut runs = runs.filter(|run| all[run.start].is_turn()).peekable();
        std::iter::from_fn(move || {
            let mut last = runs.next()?;
            let (start, mut radius_m) = (last.start, None);
            while let Some(next) = runs.next_if(|next| {
                let [last, next] = [&last, next].map(|run| Curve(&all[run.clone()]));
                radius_m = radius_m.or(last.radius_m());
                let most_m = if last.0[0].km == next.0[0].km { ONE_CURVE_M } else { SEAM_M };
                last.turn_deg() * next.turn_deg() > 0.0
                    && next.stretch().start.since(last.stretch().end).metres() <= most_m
                    && radius_m
                        .zip(next.radius_m())
                        .is_none_or(|(a, b)| (a / b - 1.0).abs() < ONE_RADIUS)
            }) {
                last = next;
            }
            Some(Curve(&all[start..last.end]))
        })
    }

    pub fn windings(&self) -> impl Iterator<Item = Winding<'_>> {
        let mut turns = self.path.steerings().iter().filter(|it| it.is_turn()).peekable();
        std::iter::from_fn(move || {
            let mut own = vec![turns.next()?];
            while let Some(turn) = turns.next_if(|it| apart_m(own[own.len() - 1], it) <= STRAIGHT_M)
            {
                own.push(turn);
            }
            Some(Winding(own))
        })
    }
}

impl Curve<'_> {
    pub fn stretch(self) -> Range<Position> {
        let last = self.0.iter().rfind(|it| it.is_turn()).unwrap_or(&self.0[self.0.len() - 1]);
        self.0[0].at..last.at
    }

    /// Its radius and its angle, for people.
    pub fn message(self) -> Message {
        let turn_deg = self.turn_deg();
        let side = if turn_deg < 0.0 { "left" } else { "right" };
        let turn = msg!("curve-turn", angle_deg = round_to(turn_deg.abs(), 2), side);
        match self.radius_m() {
            Some(radius_m) => msg!("curve-with-radius", radius_m = radius_m.round(), turn),
            None => turn,
        }
    }

    /// Positive to the right.
    pub fn turn_deg(self) -> f64 {
        self.0.iter().map(Steering::turn_deg).sum()
    }

    /// Without the first and the last turn, which may be half steps. None if too few are left.
    pub fn radius_m(self) -> Option<f64> {
        let mut turns = self.0.iter().filter(|it| it.is_turn());
        let (first, last) = (turns.nth(1)?, turns.nth_back(1)?);
        Some(radius_m(first, last)).filter(|radius_m| radius_m.is_normal())
    }
}

impl<'a> Winding<'a> {
    /// One from each turn that has a whole chord ahead of it.
    pub fn bends(&self) -> impl Iterator<Item = Bend<'a>> {
        let mut ahead = self.0.iter().peekable();
        self.0.iter().filter_map(move |&from| {
            while ahead.next_if(|to| apart_m(from, to) < CHORD_M).is_some() {}
            let to = **ahead.peek()?;
            Some(Bend { from, to, radius_m: radius_m(from, to) })
        })
    }
}

fn radius_m(from: &Steering, to: &Steering) -> f64 {
    let heading_rad = |it: &Steering| it.before.heading_rad().midpoint(it.after.heading_rad());
    apart_m(from, to) / (heading_rad(to) - heading_rad(from)).abs()
}

fn apart_m(from: &Steering, to: &Steering) -> f64 {
    to.at.since(from.at).metres()
}

#[cfg(test)]
mod tests {
    use crate::world::tests::world;

    /// For each curve, where each bend starts and ends, and its radius.
    fn bends_m(turns_m_rad: &[(i32, f64)]) -> Vec<Vec<[f64; 3]>> {
        let line = |(m, rad): &(i32, f64)| format!("'o {} 0 0 {}\n", m * 200, rad * 1e6);
        let world = world(&turns_m_rad.iter().map(line).collect::<String>());
        let of = |it: super::Bend| [it.from.at.metres(), it.to.at.metres(), it.radius_m];
        world.windings().map(|it| it.bends().map(|it| of(it).map(f64::round)).collect()).collect()
    }

    #[test]
    fn a_radius_is_a_chord_of_at_least_8_m_over_its_angle() {
        let bends = bends_m(&[(10, 0.02), (15, 0.02), (20, 0.02), (25, 0.06)]);
        assert_eq!(bends, [[[10.0, 20.0, 10.0 / 0.04], [15.0, 25.0, (10.0f64 / 0.06).round()]]]);
    }

    #[test]
    fn over_50_m_without_a_turn_is_a_straight() {
        let bends = bends_m(&[(10, 0.1), (59, 0.1), (110, -0.05), (130, -0.05)]);
        assert_eq!(bends, [[[10.0, 59.0, 49.0 / 0.1]], [[110.0, 130.0, 20.0 / 0.05]]]);
    }
}
