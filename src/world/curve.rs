//! The route's curves and their radii. The format has neither, only a row of small turns.

use super::{Steering, World};

/// A radius is measured between turns at least this far apart, which evens out their rounding.
const CHORD_M: f64 = 8.0;
/// Turns farther apart than this have a straight between them.
const STRAIGHT_M: f64 = 50.0;

/// The `'o` turns between two straights. It may bend both ways.
pub(crate) struct Curve<'a>(Vec<&'a Steering>);

/// A short part of a curve.
pub(crate) struct Bend<'a> {
    pub from: &'a Steering,
    pub to: &'a Steering,
    pub radius_m: f64,
}

impl World {
    pub fn curves(&self) -> impl Iterator<Item = Curve<'_>> {
        let mut turns = self.path.steerings().iter().filter(|it| !it.is_correction).peekable();
        std::iter::from_fn(move || {
            let mut own = vec![turns.next()?];
            while let Some(turn) = turns.next_if(|it| apart_m(own[own.len() - 1], it) <= STRAIGHT_M)
            {
                own.push(turn);
            }
            Some(Curve(own))
        })
    }
}

impl<'a> Curve<'a> {
    /// One from each turn that has a whole chord ahead of it.
    pub fn bends(&self) -> impl Iterator<Item = Bend<'a>> {
        let heading_rad = |it: &Steering| it.before.heading_rad().midpoint(it.after.heading_rad());
        let mut ahead = self.0.iter().peekable();
        self.0.iter().filter_map(move |&from| {
            while ahead.next_if(|to| apart_m(from, to) < CHORD_M).is_some() {}
            let to = **ahead.peek()?;
            let radius_m = apart_m(from, to) / (heading_rad(to) - heading_rad(from)).abs();
            Some(Bend { from, to, radius_m })
        })
    }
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
        world.curves().map(|it| it.bends().map(|it| of(it).map(f64::round)).collect()).collect()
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
