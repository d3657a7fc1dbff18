//! Where the train passes a point, and which legs come near a place.
//!
//! A route may put all its records and turns under one km, so that every search covers every leg.
//! A tree of bounds over the legs keeps a search short even then.

use std::{f64::consts::PI, ops::Range};

use glam::DVec2;

use super::{
    Pose,
    leg::{Leg, Legs, SAME_READING_UNITS},
};
use crate::base::Position;

/// Legs are tried one by one below this many.
const LEGS_IN_A_LEAF: usize = 4;

/// The search returns its best result after this many nodes. Nearer legs are visited first, so only
/// thousands of turns on one spot, or circling the point, reach the limit.
const MOST_NODES: usize = 2048;

/// How far either side of its km a point is searched for.
pub(super) fn reach_units(local: DVec2) -> f64 {
    2.0 * local.abs().element_sum()
}

/// Bounds on the train's position and heading over a run of legs, including the turn that ends it.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    min: DVec2,
    max: DVec2,
    headings_rad: (f64, f64),
    middle: Pose,
}

impl Bounds {
    fn of(pose: Pose) -> Self {
        let heading_rad = pose.heading_rad();
        Self {
            min: pose.place,
            max: pose.place,
            headings_rad: (heading_rad, heading_rad),
            middle: pose,
        }
    }

    fn union(self, other: Self) -> Self {
        let (a, b) = (self.headings_rad, other.headings_rad);
        let (min, max) = (self.min.min(other.min), self.max.max(other.max));
        let (low, high) = (a.0.min(b.0), a.1.max(b.1));
        let middle = Pose::new((min + max) / 2.0, (low + high) / 2.0);
        Self { min, max, headings_rad: (low, high), middle }
    }

    fn distance_squared(&self, point: DVec2) -> f64 {
        point.clamp(self.min, self.max).distance_squared(point)
    }

    /// False if the point is ahead of every pose within these bounds, or behind every one.
    fn may_pass(&self, point: DVec2) -> bool {
        let ((low, high), middle) = (self.headings_rad, self.middle);
        let radius = self.min.distance(self.max) / 2.0;
        let swing = point.distance(middle.place) * ((high - low) / 2.0).min(PI);
        middle.ahead(point).abs() <= radius + swing + SAME_READING_UNITS
    }
}

/// A binary tree over all legs except the unbounded first and last. Node `n` has children `2n` and
/// `2n + 1`.
#[derive(Debug, Default)]
pub(super) struct LegTree {
    nodes: Vec<Bounds>,
}

impl LegTree {
    pub fn new(path: &Legs) -> Self {
        let legs = inner_legs(path);
        let size = 2 * legs.len().div_ceil(LEGS_IN_A_LEAF).next_power_of_two();
        let mut tree = Self { nodes: vec![Bounds::of(Pose::START); size] };
        if !legs.is_empty() {
            tree.build(path, 1, legs);
        }
        tree
    }

    fn build(&mut self, path: &Legs, node: usize, legs: Range<usize>) -> Bounds {
        let steerings = &path.steerings;
        self.nodes[node] = match halves(&legs) {
            Some([left, right]) => {
                self.build(path, 2 * node, left).union(self.build(path, 2 * node + 1, right))
            }
            None => steerings[legs.clone()]
                .iter()
                .flat_map(|steering| [steering.before, steering.after])
                .fold(Bounds::of(steerings[legs.start - 1].after), |all, pose| {
                    all.union(Bounds::of(pose))
                }),
        };
        self.nodes[node]
    }
}

fn inner_legs(path: &Legs) -> Range<usize> {
    1..path.steerings.len().max(1)
}

fn halves(legs: &Range<usize>) -> Option<[Range<usize>; 2]> {
    let middle = legs.start + legs.len() / 2;
    (legs.len() > LEGS_IN_A_LEAF).then_some([legs.start..middle, middle..legs.end])
}

/// A walk over the legs of a stretch, nearest to a point first.
trait Visitor {
    fn point(&self) -> DVec2;
    fn wants(&mut self, bounds: &Bounds) -> bool;
    fn visit(&mut self, path: &Legs, leg: usize);
}

impl LegTree {
    pub fn passing(&self, path: &Legs, km: Position, frame: Pose, local: DVec2) -> Position {
        let reach = reach_units(local);
        let window = km.units() - reach..km.units() + reach;
        let mut search = Passing {
            point: frame.plan_point(local),
            window: window.clone(),
            best: None,
            nodes: 0,
        };
        self.walk(path, window, &mut search);
        // Rounded, so that markers which an author put at one place sort as equal after a curve.
        search.best.map_or(km, |(_, units)| Position::from_units(crate::base::round_to(units, 4)))
    }

    pub fn near(
        &self,
        path: &Legs,
        window: Range<f64>,
        point: DVec2,
        radius_units: f64,
        visit: impl FnMut(Leg),
    ) {
        self.walk(path, window, &mut Near { point, radius_units, visit });
    }

    fn walk(&self, path: &Legs, window: Range<f64>, visitor: &mut impl Visitor) {
        let first = path.index_at(window.start - 2.0 * SAME_READING_UNITS);
        let last = path.index_at(window.end);
        if last - first < LEGS_IN_A_LEAF {
            return (first..=last).for_each(|leg| visitor.visit(path, leg));
        }
        for endless in [0, path.steerings.len()] {
            if (first..=last).contains(&endless) {
                visitor.visit(path, endless);
            }
        }
        self.descend(path, 1, inner_legs(path), &(first..last + 1), visitor);
    }

    fn descend(
        &self,
        path: &Legs,
        node: usize,
        legs: Range<usize>,
        wanted: &Range<usize>,
        visitor: &mut impl Visitor,
    ) {
        let shared = legs.start.max(wanted.start)..legs.end.min(wanted.end);
        if shared.is_empty() || !visitor.wants(&self.nodes[node]) {
            return;
        }
        let Some([left, right]) = halves(&legs) else {
            return shared.for_each(|leg| visitor.visit(path, leg));
        };
        let mut children = [(2 * node, left), (2 * node + 1, right)];
        let distance = |child: usize| self.nodes[child].distance_squared(visitor.point());
        if distance(2 * node + 1) < distance(2 * node) {
            children.reverse();
        }
        children
            .into_iter()
            .for_each(|(child, legs)| self.descend(path, child, legs, wanted, visitor));
    }
}

struct Passing {
    point: DVec2,
    window: Range<f64>,
    /// The squared distance from the train to the point, and the reading.
    best: Option<(f64, f64)>,
    nodes: usize,
}

impl Passing {
    fn offer(&mut self, units: f64, place: DVec2) {
        let inside = (self.window.start - SAME_READING_UNITS
            ..=self.window.end + SAME_READING_UNITS)
            .contains(&units);
        let candidate = (place.distance_squared(self.point), units);
        if inside && self.best.is_none_or(|best| candidate < best) {
            self.best = Some(candidate);
        }
    }
}

impl Visitor for Passing {
    fn point(&self) -> DVec2 {
        self.point
    }

    fn wants(&mut self, bounds: &Bounds) -> bool {
        self.nodes += 1;
        self.nodes <= MOST_NODES
            && self.best.is_none_or(|(distance, _)| bounds.distance_squared(self.point) < distance)
            && bounds.may_pass(self.point)
    }

    fn visit(&mut self, path: &Legs, index: usize) {
        let leg = path.get(index);
        let abreast = leg.abreast(self.point);
        if abreast > leg.to_units + SAME_READING_UNITS {
            // Still ahead at the leg's end, but the turn or correction there may put it behind.
            let steering = &path.steerings[index];
            if steering.after.ahead(self.point) <= SAME_READING_UNITS {
                self.offer(leg.to_units, steering.before.place);
                self.offer(leg.to_units, steering.after.place);
            }
        } else if abreast > leg.from_units + SAME_READING_UNITS / 2.0 {
            self.offer(abreast.min(leg.to_units), leg.pose(abreast).place);
        }
    }
}

struct Near<F> {
    point: DVec2,
    radius_units: f64,
    visit: F,
}

impl<F: FnMut(Leg)> Visitor for Near<F> {
    fn point(&self) -> DVec2 {
        self.point
    }

    fn wants(&mut self, bounds: &Bounds) -> bool {
        bounds.distance_squared(self.point) <= self.radius_units.powi(2)
    }

    fn visit(&mut self, path: &Legs, leg: usize) {
        (self.visit)(path.get(leg));
    }
}
