//! A level pinhole camera: it turns, but never rolls or pitches.

use glam::{DVec2, DVec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Camera {
    /// Y is up.
    pub eye: DVec3,
    /// A unit vector (X, Z).
    pub forward: DVec2,
    pub width: u32,
    pub height: u32,
    pub focal_px: f64,
    pub near_m: f64,
    pub far_m: f64,
    /// Lens shift: how far above the middle of the picture the horizon is.
    pub horizon_up_px: f64,
}

/// `per_x · x + per_y · y + base` at the centre of the pixel in column x and row y.
#[derive(Clone, Copy, Debug)]
pub(super) struct Linear {
    pub per_x: f64,
    pub per_y: f64,
    pub base: f64,
}

impl Linear {
    #[inline(always)]
    pub fn at(self, x: f64, y: f64) -> f64 {
        self.per_x * x + self.per_y * y + self.base
    }
}

impl Camera {
    /// Rotates a direction into camera space: (right, up, ahead).
    pub fn turn(&self, direction: DVec3) -> DVec3 {
        let DVec2 { x: forward_x, y: forward_z } = self.forward;
        DVec3::new(
            direction.z * forward_x - direction.x * forward_z,
            direction.y,
            direction.x * forward_x + direction.z * forward_z,
        )
    }

    /// Transforms a point into camera space. It uses `f64`, so that the `f32` inner loops are as
    /// precise at km 500 as at the start.
    pub fn see(&self, point: DVec3) -> DVec3 {
        self.turn(point - self.eye)
    }

    /// Projects a camera-space point to the screen. Pixel centres are at whole numbers.
    pub fn project(&self, seen: DVec3) -> DVec2 {
        self.centre() + DVec2::new(seen.x, -seen.y) * (self.focal_px / seen.z)
    }

    pub(super) fn centre(&self) -> DVec2 {
        let middle = (DVec2::new(f64::from(self.width), f64::from(self.height)) - 1.0) / 2.0;
        middle - DVec2::new(0.0, self.horizon_up_px)
    }

    /// The dot product of `seen` with each pixel's ray, scaled to a depth of one metre.
    pub(super) fn along_rays(&self, seen: DVec3) -> Linear {
        let (per_x, per_y) = (seen.x / self.focal_px, -seen.y / self.focal_px);
        Linear { per_x, per_y, base: seen.z - per_x * self.centre().x - per_y * self.centre().y }
    }

    /// The (X, Z) bounding box of the view frustum.
    pub fn footprint(&self) -> (DVec2, DVec2) {
        let eye = DVec2::new(self.eye.x, self.eye.z);
        let far = eye + self.forward * self.far_m;
        let half = self.forward.perp() * (self.far_m * f64::from(self.width) / 2.0 / self.focal_px);
        (eye.min(far - half.abs()), eye.max(far + half.abs()))
    }
}

/// The pixels, of `count`, whose centres are from `from` up to but not including `to`.
pub(super) fn pixels_between(from: f64, to: f64, count: u32) -> std::ops::Range<usize> {
    // Written out because `ceil` is a library call on the baseline instruction set.
    let ceil = |at: f64| {
        let at = at.clamp(0.0, f64::from(count));
        at as u32 as usize + usize::from(f64::from(at as u32) < at)
    };
    ceil(from)..ceil(to)
}
