//! Straights and arcs on a plane in metres east and north. Angles and curvatures are positive to the left.

use glam::{DVec2, DVec4};

use crate::import::polyline::Polyline;

/// The radii that a plan takes.
pub(super) const LEAST_RADIUS_M: f64 = 100.0;
pub(super) const MOST_RADIUS_M: f64 = 100_000.0;
/// On the sharpest curve, a chord this long lies within 13 cm of its arc.
const CHORD_M: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub point: DVec2,
    /// Of length 1.
    pub ahead: DVec2,
}

impl Frame {
    /// A vector as so much ahead, and so much to the left.
    pub(super) fn unturned(self, vector: DVec2) -> DVec2 {
        DVec2::new(self.ahead.dot(vector), self.ahead.perp_dot(vector))
    }

    pub(super) fn local(self, point: DVec2) -> DVec2 {
        self.unturned(point - self.point)
    }

    /// How far another lies ahead and to the left, and how far it is turned.
    pub(super) fn offset_of(self, other: Self) -> DVec4 {
        self.local(other.point).extend(self.unturned(other.ahead).to_angle()).extend(0.0)
    }

    pub(super) fn moved(self, offset: DVec4) -> Self {
        let point = self.point + self.ahead.rotate(DVec2::new(offset.x, offset.y));
        Self { point, ahead: self.ahead.rotate(DVec2::from_angle(offset.z)).normalize() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub start: Frame,
    /// In radians a metre. It is 0 on a straight.
    pub curvature: f64,
    pub length_m: f64,
}

impl Piece {
    pub fn turn_rad(&self) -> f64 {
        self.curvature * self.length_m
    }

    /// A point of it, in the frame of its start.
    pub(super) fn local(&self, along_m: f64) -> DVec2 {
        let half_rad = self.curvature * along_m / 2.0;
        let toward = DVec2::from_angle(half_rad);
        toward * along_m * if half_rad == 0.0 { 1.0 } else { toward.y / half_rad }
    }

    pub fn frame(&self, along_m: f64) -> Frame {
        self.start.moved(self.local(along_m).extend(self.curvature * along_m).extend(0.0))
    }

    pub fn end(&self) -> Frame {
        self.frame(self.length_m)
    }
}

/// The line that lies so far to the left of some pieces, measured along them.
pub(crate) fn polyline(pieces: &[Piece], left_m: f64) -> Polyline {
    let beside = |frame: Frame| frame.point + frame.ahead.perp() * left_m;
    let (mut points, mut along_m) = (vec![beside(pieces[0].start)], vec![0.0]);
    for piece in pieces {
        let (start_m, count) = (along_m[along_m.len() - 1], (piece.length_m / CHORD_M).ceil());
        for at_m in (1..=count as u32).map(|step| piece.length_m * f64::from(step) / count) {
            points.push(beside(piece.frame(at_m)));
            along_m.push(start_m + at_m);
        }
    }
    Polyline::measured(&points, along_m)
}
