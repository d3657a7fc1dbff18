//! A track that moves aside through two opposite curves, stays there, and comes back.

use std::ops::Range;

use crate::base::UNITS_PER_METRE;

/// The usual radius of a turnout that is taken at 40 km/h.
pub(super) const TURNOUT_RADIUS_M: f64 = 190.0;

pub(crate) fn overlap(a: &Range<f64>, b: &Range<f64>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The range between two numbers, whichever is the greater.
pub(crate) fn between(a: f64, b: f64) -> Range<f64> {
    a.min(b)..a.max(b)
}

/// How much line it takes to move so far aside, in whole route units.
pub(super) fn ramp_m(shift_m: f64) -> f64 {
    let turn_rad = (1.0 - shift_m.abs() / (2.0 * TURNOUT_RADIUS_M)).acos();
    (2.0 * TURNOUT_RADIUS_M * turn_rad * UNITS_PER_METRE + 2.0).ceil() / UNITS_PER_METRE
}

/// From 0 to 1 along two parabolas, which are within 2 cm of the two arcs.
pub(super) fn ease(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    if share < 0.5 { 2.0 * share * share } else { 1.0 - 2.0 * (1.0 - share).powi(2) }
}

#[derive(Clone)]
pub(crate) struct Swing {
    /// Where it is wholly aside. An end is infinite if the line ends first.
    pub full_m: Range<f64>,
    pub ramp_m: f64,
    /// Positive to the right.
    pub shift_m: f64,
}

impl Swing {
    pub fn new(full_m: Range<f64>, shift_m: f64) -> Self {
        Self { full_m, ramp_m: ramp_m(shift_m), shift_m }
    }

    pub fn along_m(&self) -> Range<f64> {
        self.full_m.start - self.ramp_m..self.full_m.end + self.ramp_m
    }

    pub fn ramps_m(&self) -> [Range<f64>; 2] {
        let along_m = self.along_m();
        [along_m.start..self.full_m.start, self.full_m.end..along_m.end]
    }

    /// How much of a ramp lies between a place and the nearer end.
    fn progress(&self, at_m: f64) -> f64 {
        (1.0 + (at_m - self.full_m.start).min(self.full_m.end - at_m) / self.ramp_m).clamp(0.0, 1.0)
    }

    pub fn share(&self, at_m: f64) -> f64 {
        ease(self.progress(at_m))
    }

    /// Metres to the right for each metre along.
    pub fn slope(&self, at_m: f64) -> f64 {
        let progress = self.progress(at_m);
        let slope = 4.0 * progress.min(1.0 - progress) * self.shift_m / self.ramp_m;
        if at_m < self.full_m.start { slope } else { -slope }
    }
}

/// In order, and no two overlap.
#[derive(Default)]
pub(crate) struct Swings(pub Vec<Swing>);

impl Swings {
    /// Those that are too close for the track to come back between them become one.
    pub fn merged(swings: impl IntoIterator<Item = Swing>) -> Self {
        let mut all = Vec::from_iter(swings);
        all.sort_by(|a, b| a.full_m.start.total_cmp(&b.full_m.start));
        all.dedup_by(|next, last| {
            let is_joined = next.along_m().start < last.along_m().end;
            if is_joined {
                last.full_m.end = last.full_m.end.max(next.full_m.end);
            }
            is_joined
        });
        Self(all)
    }

    pub fn within(&self, along_m: Range<f64>) -> impl Iterator<Item = &Swing> {
        let first = self.0.partition_point(|it| it.along_m().end < along_m.start);
        self.0[first..].iter().take_while(move |it| it.along_m().start <= along_m.end)
    }

    pub fn at(&self, at_m: f64) -> Option<&Swing> {
        self.within(at_m..at_m).next()
    }

    pub fn shift_m(&self, at_m: f64) -> f64 {
        self.at(at_m).map_or(0.0, |swing| swing.shift_m * swing.share(at_m))
    }
}
