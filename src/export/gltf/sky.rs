//! The sky, as a dome round the whole route, mapped as the rasterizer maps it.

use crate::export::mesh::Batch;
use std::{f64::consts::PI, ops::Range};

use glam::{DVec2, DVec3};

use crate::{
    base::Position,
    raster::SKY_SLOPE,
    world::{World, shape},
};

const SEGMENTS: u32 = 48;

pub(super) struct Dome {
    pub centre: DVec3,
    pub radius_m: f64,
}

impl Dome {
    /// Large enough for the sky to seem still as the camera rides inside it.
    pub fn round(world: &World, ride: &Range<Position>) -> Self {
        let at = |step: u32| {
            ride.start.plus_metres(ride.end.since(ride.start).metres() * f64::from(step) / 100.0)
        };
        let places: Vec<_> = (0..=100).map(|step| world.path.pose(at(step)).eye()).collect();
        let (min, max) = shape::bounds(&places);
        Self {
            centre: min.midpoint(max).round(),
            radius_m: (2.0 * min.distance(max) + 2000.0).round(),
        }
    }

    /// From the centre. The bitmap goes round twice; its top row also covers the zenith, and its
    /// bottom row reaches a little under the horizon.
    pub fn batch(&self, rows: u32) -> Batch {
        let (top, bottom) = (0.5 / f64::from(rows), 1.0 - 0.5 / f64::from(rows));
        // The radius, the height and v of each ring.
        let rings =
            [(1.0, -0.1, bottom), (1.0, 0.0, bottom), (1.0, SKY_SLOPE, top), (0.0, 1.0, top)];
        let corner = |segment: u32, (radius, height, v): (f64, f64, f64)| {
            let u = 2.0 * f64::from(segment) / f64::from(SEGMENTS);
            let (sin, cos) = (u * PI).sin_cos();
            (DVec3::new(radius * sin, height, -radius * cos) * self.radius_m, DVec2::new(u, v))
        };
        let mut batch = Batch::default();
        for left in 0..SEGMENTS {
            for &[low, high] in rings.array_windows() {
                let corners = [(left + 1, low), (left, low), (left, high), (left + 1, high)];
                let count = if high.0 == 0.0 { 3 } else { 4 };
                batch.add(
                    corners.into_iter().take(count).map(|(segment, ring)| corner(segment, ring)),
                );
            }
        }
        batch
    }
}
