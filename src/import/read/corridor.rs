//! The land along a line, as squares of a grid in degrees.

use glam::I64Vec2;
use rustc_hash::FxHashSet;

use crate::import::place::Place;

/// A square is 2¹⁵ units, or 365 m, from north to south.
const SQUARE_BITS: u32 = 15;
const MARGIN_SQUARES: f64 = 1.0;

pub(crate) struct Corridor {
    squares: FxHashSet<I64Vec2>,
    bounds: [I64Vec2; 2],
}

fn square(place: Place) -> I64Vec2 {
    I64Vec2::new(place.lon.into(), place.lat.into()) >> SQUARE_BITS
}

fn bounds(squares: impl Iterator<Item = I64Vec2>) -> [I64Vec2; 2] {
    squares.fold([I64Vec2::MAX, I64Vec2::MIN], |[min, max], it| [min.min(it), max.max(it)])
}

impl Corridor {
    /// No two of the `places` are more than a square apart.
    pub fn along(places: &[Place]) -> Self {
        let mut squares = FxHashSet::default();
        for run in places.chunk_by(|a, b| square(*a) == square(*b)) {
            let narrowing = run[0].degrees().y.to_radians().cos().max(0.1);
            let [wide, high] = [narrowing, 1.0].map(|it| (MARGIN_SQUARES / it).ceil() as i64);
            let around =
                (-wide..=wide).flat_map(|x| (-high..=high).map(move |y| I64Vec2::new(x, y)));
            squares.extend(around.map(|offset| square(run[0]) + offset));
        }
        Self { bounds: bounds(squares.iter().copied()), squares }
    }

    pub(super) fn holds(&self, place: Place) -> bool {
        let (square, [min, max]) = (square(place), self.bounds);
        square.cmpge(min).all() && square.cmple(max).all() && self.squares.contains(&square)
    }

    /// Whether an outline may cross it or lie round it, even with no corner inside.
    pub(super) fn may_meet(&self, places: impl Iterator<Item = Place>) -> bool {
        let [min, max] = bounds(places.map(square));
        let [min, max] = [min.max(self.bounds[0]), max.min(self.bounds[1])];
        let mut shared =
            (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| I64Vec2::new(x, y)));
        min.cmple(max).all()
            && ((max - min).max_element() > 16 || shared.any(|it| self.squares.contains(&it)))
    }
}
