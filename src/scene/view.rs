//! The camera's settings.

use std::{fmt, str::FromStr};

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::{
    base::{Error, Result, msg, quoted},
    raster::{Camera, DrawOrder, Filter},
    world::Pose,
};

const NEAR_M: f64 = 0.5;

/// A picture's size in pixels. It parses from `1280x720`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Size {
    pub(crate) const MAX_SIDE: u32 = 16_384;

    /// The width in pixels.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(self) -> u32 {
        self.height
    }

    /// Fails unless each side is from 1 to 16,384.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        match (width.min(height), width.max(height)) {
            (0, _) => Err(Error::usage(msg!("empty-picture"))),
            (_, 1..=Self::MAX_SIDE) => Ok(Self { width, height }),
            _ => Err(Error::limit(msg!("picture-too-large", width, height))),
        }
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text
            .split_once(['x', 'X', '×'])
            .map(|(width, height)| (width.trim().parse(), height.trim().parse()))
        {
            Some((Ok(width), Ok(height))) => Self::new(width, height),
            _ => Err(Error::usage(msg!("not-a-size", text = quoted(text)))),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// How the driver's view is drawn. Start from [`View::default`] and change what you need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// 1280x720 by default.
    pub size: Size,
    /// The horizontal field of view, from 1° to 179°; 60° by default.
    pub fov_deg: f64,
    /// How far one can see; 1,000 m by default.
    pub distance_m: f64,
    /// By depth, unless you want the game's paint order.
    pub order: DrawOrder,
    /// Nearest, as in the game, unless you want far textures to be calm.
    pub filter: Filter,
    /// Takes up to nine samples for each pixel, so that far detail does not shimmer.
    pub smooth: bool,
    pub(crate) head: Head,
}

/// How far the camera is from the driver's own view.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
pub(crate) struct Head {
    /// Positive to the right.
    pub turn_deg: f64,
    pub rise_m: f64,
}

impl Head {
    /// As a share of the picture's height. A raised camera looks down, since the sky tells nothing.
    fn horizon_up(self) -> f64 {
        0.4 * self.rise_m / (self.rise_m.abs() + 12.0)
    }
}

impl Default for View {
    fn default() -> Self {
        let size = Size { width: 1280, height: 720 };
        let (order, head) = (DrawOrder::Depth, Head::default());
        Self {
            size,
            fov_deg: 60.0,
            distance_m: 1000.0,
            order,
            filter: Filter::Nearest,
            smooth: false,
            head,
        }
    }
}

impl View {
    pub(crate) fn check(&self) -> Result<()> {
        if !(1.0..=179.0).contains(&self.fov_deg) {
            return Err(Error::usage(msg!("bad-field-of-view", fov_deg = self.fov_deg)));
        }
        if !(self.distance_m > NEAR_M && self.distance_m <= 1e8) {
            let message = msg!("bad-viewing-distance", distance_m = self.distance_m);
            return Err(Error::usage(message));
        }
        Ok(())
    }

    pub(super) fn samples_per_side(&self) -> u32 {
        if self.smooth {
            (Size::MAX_SIDE / self.size.width.max(self.size.height)).min(3)
        } else {
            1
        }
    }

    /// The camera at the driver's eye, with `factor` times as many pixels each way.
    pub(crate) fn camera(&self, pose: Pose, factor: u32) -> Camera {
        let (width, height) = (self.size.width * factor, self.size.height * factor);
        let turn = DVec2::from_angle(self.head.turn_deg.to_radians());
        Camera {
            eye: pose.eye() + DVec3::Y * self.head.rise_m,
            forward: turn.rotate(pose.world_direction(DVec3::Z).xz()),
            horizon_up_px: self.head.horizon_up() * f64::from(height),
            width,
            height,
            focal_px: f64::from(width) / 2.0 / (self.fov_deg.to_radians() / 2.0).tan(),
            near_m: NEAR_M,
            far_m: self.distance_m,
        }
    }
}
