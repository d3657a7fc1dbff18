//! A polygon placed in the world, with its texture mapping.

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

use super::{Pose, RecordId};
use crate::{
    base::{Position, UNITS_PER_METRE},
    syntax::{Polygon, Surface, TextureId},
};

/// A texel smaller than this many units is treated as zero, since it would overflow 32-bit floats.
const SMALLEST_TEXEL_UNITS: f64 = 1e-9;

#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub origin: RecordId,
    pub km: Position,
    pub texture: TextureId,
    /// Palette index 0 is transparent.
    pub masked: bool,
    /// In the record's order: clockwise from the front.
    pub corners: ArrayVec<DVec3, 5>,
    /// The point where texel coordinates are zero.
    pub anchor: DVec3,
    /// Texels to the right in the bitmap, and down, for each metre moved.
    pub texel_axes: [DVec3; 2],
}

impl Face {
    /// False if its count of corners or its anchor is out of range.
    pub(super) fn is_possible(polygon: &Polygon) -> bool {
        !polygon.corners().is_empty() && polygon.anchor_point().is_some()
    }

    pub(super) fn new(origin: RecordId, km: Position, frame: Pose, polygon: &Polygon) -> Self {
        let corners = polygon.corners();
        let anchor = polygon.anchor_point().expect("the face is possible");
        let (along, across) = texture_directions(corners);
        let axis = |direction: DVec3, stretch: f64| match polygon.texel_size * stretch {
            texel if texel.abs() < SMALLEST_TEXEL_UNITS => DVec3::ZERO,
            texel => frame.world_direction(direction) * (UNITS_PER_METRE / texel),
        };
        Self {
            origin,
            km,
            texture: polygon.texture,
            masked: polygon.surface == Surface::Masked,
            corners: corners.iter().map(|&corner| frame.world_point(corner)).collect(),
            anchor: frame.world_point(anchor),
            texel_axes: [axis(across, polygon.scale_u), axis(-along, polygon.scale_v)],
        }
    }

    /// Texels right and down from the bitmap's top-left corner, before they repeat.
    pub fn texel(&self, point: DVec3) -> DVec2 {
        DVec2::from_array(self.texel_axes.map(|axis| (point - self.anchor).dot(axis)))
    }
}

/// The unit vectors V, along the first edge, and U, at right angles to it towards the third corner.
/// Where the first three corners do not span a plane, later ones stand in for them.
pub(crate) fn texture_directions(corners: &[DVec3]) -> (DVec3, DVec3) {
    let mut edges = corners.windows(2).map(|pair| pair[1] - pair[0]);
    let along = edges.find_map(DVec3::try_normalize).unwrap_or_default();
    let across =
        edges.map(|edge| edge - along * edge.dot(along)).find(|rest| rest.length_squared() > 1e-12);
    (along, across.map_or(DVec3::ZERO, DVec3::normalize))
}
