//! A position and heading on the plan, and transforms between a km's frame and world space.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::base::UNITS_PER_METRE;

/// How far below the driver's eye the rails are.
pub(crate) const RAIL_Y_UNITS: f64 = 400.0;
/// Where routes usually have the middle of the track.
pub(crate) const TRACK_X_UNITS: f64 = -150.0;
pub(crate) const EYE_HEIGHT_M: f64 = RAIL_Y_UNITS / UNITS_PER_METRE;

/// The plan is in route units, x to the right of the start and y ahead of it. Whole numbers then
/// stay exact on straight track, which they would not in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub place: DVec2,
    /// Positive to the right. It is not wrapped at a full turn.
    heading_rad: f64,
    forward: DVec2,
}

impl Pose {
    pub const START: Self = Self { place: DVec2::ZERO, heading_rad: 0.0, forward: DVec2::Y };

    pub fn new(place: DVec2, heading_rad: f64) -> Self {
        let (sin, cos) = heading_rad.sin_cos();
        Self { place, heading_rad, forward: DVec2::new(sin, cos) }
    }

    pub fn heading_rad(self) -> f64 {
        self.heading_rad
    }

    pub fn right(self) -> DVec2 {
        DVec2::new(self.forward.y, -self.forward.x)
    }

    pub fn advanced(self, units: f64) -> Self {
        Self { place: self.place + self.forward * units, ..self }
    }

    /// How far ahead a point of the plan is, in units; negative when it is behind.
    pub fn ahead(self, point: DVec2) -> f64 {
        (point - self.place).dot(self.forward)
    }

    /// The (x, z) in this frame of a point of the plan.
    pub fn local(self, point: DVec2) -> DVec2 {
        DVec2::new((point - self.place).dot(self.right()), self.ahead(point))
    }

    /// This pose, on the plan of another frame.
    pub fn seen_from(self, frame: Self) -> Self {
        Self::new(frame.local(self.place), self.heading_rad - frame.heading_rad)
    }

    /// The point of the plan that is at (x, z) in this frame.
    pub fn plan_point(self, local: DVec2) -> DVec2 {
        self.place + self.right() * local.x + self.forward * local.y
    }

    /// The point of world space that is at (x, y, z) in this frame.
    pub fn world_point(self, local: DVec3) -> DVec3 {
        let plan = self.plan_point(local.xz());
        DVec3::new(plan.x, RAIL_Y_UNITS - local.y, -plan.y) / UNITS_PER_METRE
    }

    /// Transforms a direction from this frame to world space.
    pub fn world_direction(self, local: DVec3) -> DVec3 {
        let plan = self.right() * local.x + self.forward * local.z;
        DVec3::new(plan.x, -local.y, -plan.y)
    }

    /// The driver's eye, in world space.
    pub fn eye(self) -> DVec3 {
        self.world_point(DVec3::ZERO)
    }

    /// The point at the rails' level under the driver, in world space.
    pub fn ground(self) -> DVec3 {
        self.eye().with_y(0.0)
    }

    /// Projects a world-space point onto the plan.
    pub fn plan_of(world: DVec3) -> DVec2 {
        DVec2::new(world.x, -world.z) * UNITS_PER_METRE
    }
}
