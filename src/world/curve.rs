//! The route's curves and their radii. The format has neither, only a row of small turns.

#[cfg(feature = "cli")]
use std::ops::Range;

use super::{Steering, World};
#[cfg(feature = "cli")]
use crate::base::Position;

/// A radius is measured between turns at least this far apart, which evens out their rounding.
const CHORD_M: f64 = 8.0;
/// Turns farther apart than this have a straight between them.
const STRAIGHT_M: f64 = 50.0;
/// A route's author may still mean them as one curve, up to this.
#[cfg(feature = "cli")]
const ONE_CURVE_M: f64 = 200.0;

/// The `'o` turns between two straights. It may bend both ways.
pub(crate) struct Winding<'a>(Vec<&'a Steering>);

/// Turns to one side, and their corrections. It begins with a turn.
#[derive(Clone, Copy)]
#[cfg(feature = "cli")]
pub(crate) struct Curve<'a>(pub &'a [Steering]);

/// A short part of a curve.
pub(crate) struct Bend<'a> {
    pub from: &'a Steering,
    pub to: &'a Steering,
    pub radius_m: f64,
}

impl World {
    /// A curve ends at a straight, where it starts to turn the other way, or at its km's last `'k`.
    #[cfg(feature = "cli")]
    pub fn curves(&self) -> impl Iterator<Item = Curve<'_>> {
        let mut rest = self.path.steerings();
        let runs = std::iter::from_fn(move || {
            let first = rest.first()?;
            let goes_on = |[last, next]: &&[Steering; 2]| {
                let is_closed = last.is_correction && last.km != next.km;
                let turns_back = !next.is_correction && next.turn_deg() * first.turn_deg() < 0.0;
                !first.is_correction
                    && apart_m(last, next) <= ONE_CURVE_M
                    && !is_closed
                    && !turns_back
            };
            rest.split_off(..1 + rest.array_windows().take_while(goes_on).count())
        });
        runs.filter(|run| !run[0].is_correction).map(Curve)
    }

    pub fn windings(&self) -> impl Iterator<Item = Winding<'_>> {
        let mut turns = self.path.steerings().iter().filter(|it| !it.is_correction).peekable();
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

#[cfg(feature = "cli")]
impl Curve<'_> {
    pub fn stretch(self) -> Range<Position> {
        self.0[0].at..self.0[self.0.len() - 1].at
    }

    /// Positive to the right.
    pub fn turn_deg(self) -> f64 {
        self.0.iter().map(Steering::turn_deg).sum()
    }

    /// Without the first and the last turn, which may be half steps. None if too few are left.
    pub fn radius_m(self) -> Option<f64> {
        let mut turns = self.0.iter().filter(|it| !it.is_correction);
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
