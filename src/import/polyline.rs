//! Segments and polylines in metres east and north, with a spatial index.

use glam::DVec2;
use static_aabb2d_index::StaticAABB2DIndex;

pub(super) struct Segments {
    pub all: Vec<[DVec2; 2]>,
    index: StaticAABB2DIndex<f64>,
}

/// The nearest point of a segment to some other point.
#[derive(Clone, Copy)]
pub(super) struct Foot {
    pub segment: usize,
    /// From 0 at the segment's start to 1 at its end.
    pub share: f64,
    /// The distance, which is negative if the other point lies to the left.
    pub beside_m: f64,
}

impl Foot {
    pub fn on([start, end]: [DVec2; 2], segment: usize, point: DVec2) -> Self {
        let along = end - start;
        let share =
            ((point - start).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
        let off = point - start - along * share;
        Self { segment, share, beside_m: off.length().copysign(off.perp_dot(along)) }
    }
}

/// Where a line from one point to another meets a segment.
pub(super) struct Meeting {
    pub segment: usize,
    pub share: f64,
    /// Of the way along that line.
    pub own_share: f64,
}

impl Segments {
    pub fn new(all: Vec<[DVec2; 2]>) -> Self {
        let boxes = all.iter().map(|&[start, end]| (start.min(end), start.max(end)));
        Self { index: crate::world::shape::index_of(all.len(), 16, boxes), all }
    }

    fn in_box(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = usize> {
        self.index.query_iter(min.x, min.y, max.x, max.y)
    }

    pub fn direction(&self, segment: usize) -> DVec2 {
        (self.all[segment][1] - self.all[segment][0]).normalize_or(DVec2::Y)
    }

    pub fn near(&self, point: DVec2, within_m: f64) -> impl Iterator<Item = Foot> {
        let boxed = self.in_box(point - within_m, point + within_m);
        let feet = boxed.map(move |segment| Foot::on(self.all[segment], segment, point));
        feet.filter(move |foot| foot.beside_m.abs() <= within_m)
    }

    pub fn nearest(&self, point: DVec2, within_m: f64) -> Option<Foot> {
        self.near(point, within_m).min_by(|a, b| a.beside_m.abs().total_cmp(&b.beside_m.abs()))
    }

    pub fn meetings(&self, from: DVec2, to: DVec2) -> impl Iterator<Item = Meeting> {
        self.in_box(from.min(to), from.max(to)).filter_map(move |segment| {
            let [start, end] = self.all[segment];
            let across = (end - start).perp_dot(to - from);
            let [share, own_share] =
                [to - from, end - start].map(|along| (from - start).perp_dot(along) / across);
            let is_within = (0.0..=1.0).contains(&share) && (0.0..=1.0).contains(&own_share);
            is_within.then_some(Meeting { segment, share, own_share })
        })
    }
}

/// It has at least two points.
pub(super) struct Polyline {
    pub segments: Segments,
    /// For each point, how far along it lies.
    pub along_m: Vec<f64>,
}

impl Polyline {
    pub fn through(points: &[DVec2]) -> Self {
        let steps_m = points.array_windows().map(|[a, b]| a.distance(*b));
        let along_m = [0.0].into_iter().chain(steps_m).scan(0.0, |sum_m, step_m| {
            *sum_m += step_m;
            Some(*sum_m)
        });
        Self::measured(points, along_m.collect())
    }

    pub fn measured(points: &[DVec2], along_m: Vec<f64>) -> Self {
        Self { segments: Segments::new(points.array_windows().copied().collect()), along_m }
    }

    pub fn length_m(&self) -> f64 {
        self.along_m[self.along_m.len() - 1]
    }

    /// Whether most points are under 55 m apart. In a sparser line, noise cannot be told from shape.
    pub fn is_dense(&self) -> bool {
        2 * self.along_m.array_windows().filter(|[a, b]| b - a < 55.0).count()
            > self.segments.all.len()
    }

    pub fn at_m(&self, segment: usize, share: f64) -> f64 {
        self.along_m[segment] + share * (self.along_m[segment + 1] - self.along_m[segment])
    }

    /// How far along it a point lies, and how far to the right.
    pub fn locate(&self, point: DVec2, within_m: f64) -> Option<(f64, f64)> {
        let foot = self.segments.nearest(point, within_m)?;
        Some((self.at_m(foot.segment, foot.share), foot.beside_m))
    }

    pub fn segment_at(&self, at_m: f64) -> usize {
        self.along_m.partition_point(|&it| it <= at_m).clamp(1, self.segments.all.len()) - 1
    }

    pub fn direction(&self, at_m: f64) -> DVec2 {
        self.segments.direction(self.segment_at(at_m))
    }

    /// Past its ends it goes straight on.
    pub fn point(&self, at_m: f64, beside_m: f64) -> DVec2 {
        let segment = self.segment_at(at_m);
        let ahead = self.segments.direction(segment);
        self.segments.all[segment][0] + ahead * (at_m - self.along_m[segment])
            - ahead.perp() * beside_m
    }
}
