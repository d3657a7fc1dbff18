//! Which of a km's walls and sprites hides which, for the `paint-order` rule and for plans.

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

use crate::{
    base::UNITS_PER_METRE,
    raster::Texture,
    syntax::{Body, Record, Surface, TextureId},
    world::{
        SPRITE_TEXEL_M,
        shape::{self, Plane},
    },
};

/// Each is compared with so many before it.
pub(crate) const COMPARED: usize = 3;
const LOOK_FROM_UNITS: f64 = 6000.0;

/// A wall or a sprite, in its km's frame.
pub(crate) struct Upright<'a> {
    corners: ArrayVec<DVec3, 5>,
    centre: DVec3,
    nearest_z: f64,
    /// A sprite's picture, and the side of its texels.
    sprite: Option<(&'a Texture, f64)>,
}

impl<'a> Upright<'a> {
    /// `picture` gives a sprite's bitmap, or none if that is missing.
    pub fn of(
        record: &Record,
        picture: impl FnOnce(TextureId) -> Option<&'a Texture>,
    ) -> Option<Self> {
        let (corners, sprite): (ArrayVec<_, 5>, _) = match &record.body {
            // Skip ground, which may be painted first, and masked faces, which are costly to test.
            Body::Polygon(polygon) if polygon.surface == Surface::Opaque => {
                (polygon.corners().iter().copied().collect(), None)
            }
            Body::Sprite(sprite) => {
                let (picture, texel) =
                    (picture(sprite.texture)?, SPRITE_TEXEL_M * UNITS_PER_METRE * sprite.scale);
                let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
                    .map(|uv| sprite.top_left + (uv * picture.size() * texel).extend(0.0));
                (corners.into_iter().collect(), Some((picture, texel)))
            }
            _ => return None,
        };
        let nearest_z = corners.iter().map(|corner| corner.z).reduce(f64::min)?;
        Some(Self { centre: shape::centre(&corners), corners, nearest_z, sprite })
    }

    fn is_solid_at(&self, point: DVec3) -> bool {
        self.sprite.is_none_or(|(picture, texel)| {
            picture.is_solid_at((point - self.corners[0]).truncate() / texel)
        })
    }

    /// Whether it stands between the driver and the middle of `other`.
    pub fn hides(&self, other: &Self) -> bool {
        if self.nearest_z >= other.centre.z || self.centre.x * other.centre.x < 0.0 {
            return false;
        }
        let eye = DVec3::Z * (self.nearest_z.min(other.nearest_z) - LOOK_FROM_UNITS);
        // The ray stops just short, so that a sign on this wall does not count as hidden.
        let hit = Plane::of(&self.corners).and_then(|plane| {
            shape::segment_hit(&self.corners, &plane, eye, eye.lerp(other.centre, 0.99))
        });
        hit.is_some_and(|point| self.is_solid_at(point) && other.is_solid_at(other.centre))
    }
}
