//! Flat convex faces.
//!
//! Nothing is clipped. Each edge, with the eye, spans a plane, and that plane is a line on the
//! screen; the near and far limits are two more lines. Two faces that share an edge get the very
//! same line, and each takes one side of it, so no pixel is missed or drawn twice.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

use super::{
    Camera, DrawOrder, Rank, Texture, TextureSlot,
    band::{Band, LANE_OFFSETS, Lanes, Nearness, TILE, floor_bits, lanes, nearness},
    camera::{Linear, pixels_between},
    texture::ALPHA,
};

#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub corners: ArrayVec<DVec3, 5>,
    /// Faces with one `plane` number must have the same `normal` and `on_plane`, to the bit.
    pub plane: u32,
    pub normal: DVec3,
    pub on_plane: DVec3,
    /// Where texel coordinates are zero, and how fast each grows along a metre.
    pub anchor: DVec3,
    pub texel_axes: [DVec3; 2],
    pub texture: TextureSlot,
    pub masked: bool,
    pub rank: Rank,
}

/// A face's boundary crosses row y at `per_y · y + base`.
#[derive(Clone, Copy)]
struct Boundary {
    per_y: f64,
    base: f64,
    is_left: bool,
}

pub(super) struct ScreenFace {
    pub rows: Range<usize>,
    pub rank: Rank,
    pub plane: u32,
    pub sort_depth: f32,
    pub texture: TextureSlot,
    columns: Range<usize>,
    boundaries: ArrayVec<Boundary, 7>,
    inverse_depth: Linear,
    /// A texel coordinate is `at_eye + depth · per_depth`.
    per_depth: [Linear; 2],
    at_eye: [f32; 2],
    /// Set in every texel of an opaque face.
    solid: u32,
    nearest: Nearness,
    by_depth: bool,
}

/// In paint order everything is equally near, and the first thing drawn keeps a pixel.
pub(super) const PAINTED: Nearness = 1;

impl ScreenFace {
    pub fn new(face: &Face, texture: &Texture, camera: &Camera, order: DrawOrder) -> Option<Self> {
        let seen: ArrayVec<DVec3, 5> =
            face.corners.iter().map(|&corner| camera.see(corner)).collect();
        let edges = || (0..seen.len()).map(|index| (seen[index], seen[(index + 1) % seen.len()]));
        let nearest_m =
            seen.iter().map(|corner| corner.z).fold(f64::INFINITY, f64::min).max(camera.near_m);
        let (min, max) = screen_bounds(edges(), camera).filter(|_| nearest_m <= camera.far_m)?;
        let columns = pixels_between(min.x - 1e-3, max.x + 1e-3, camera.width);
        let rows = pixels_between(min.y - 1e-3, max.y + 1e-3, camera.height);
        let distance_m = face.normal.dot(face.on_plane - camera.eye);
        if columns.is_empty() || rows.is_empty() || distance_m.abs() < 1e-9 {
            return None;
        }

        let by_depth = order == DrawOrder::Depth;
        let inverse_depth = camera.along_rays(camera.turn(face.normal) / distance_m);
        let at_eye =
            DVec2::from_array(face.texel_axes.map(|axis| axis.dot(camera.eye - face.anchor)));
        let mut screen = Self {
            rows,
            rank: face.rank,
            plane: face.plane,
            // Level faces go last: things stand on them, and they seldom hide anything.
            sort_depth: if face.normal.y.abs() == 1.0 { 1e6 + distance_m.abs() } else { nearest_m }
                as f32,
            texture: face.texture,
            columns,
            boundaries: ArrayVec::new(),
            inverse_depth,
            per_depth: face.texel_axes.map(|axis| camera.along_rays(camera.turn(axis))),
            at_eye: at_eye.rem_euclid(texture.size()).as_vec2().to_array(),
            solid: if face.masked { 0 } else { ALPHA },
            // With room for a plane that is shared with a neighbour, and so a little off the corners.
            nearest: if by_depth {
                nearness(((1.001 + 0.01 / distance_m.abs()) / nearest_m) as f32)
            } else {
                PAINTED
            },
            by_depth,
        };

        let inward = edges().map(|(a, b)| a.cross(b).dot(seen[0])).sum::<f64>().signum();
        for (a, b) in edges().filter(|(a, b)| a != b) {
            screen.keep_side(camera.along_rays(a.cross(b) * inward), camera.height);
        }
        let Linear { per_x, per_y, base } = inverse_depth;
        screen.keep_side(Linear { per_x, per_y, base: base - 1.0 / camera.far_m }, camera.height);
        screen.keep_side(
            Linear { per_x: -per_x, per_y: -per_y, base: 1.0 / camera.near_m - base },
            camera.height,
        );
        (!screen.rows.is_empty()).then_some(screen)
    }

    /// Keeps the pixels at which `side` is positive.
    fn keep_side(&mut self, side: Linear, height: u32) {
        if side.per_x.abs() > side.per_y.abs() * 1e-9 {
            let (per_y, base) = (-side.per_y / side.per_x, -side.base / side.per_x);
            return self.boundaries.push(Boundary { per_y, base, is_left: side.per_x > 0.0 });
        }
        // Rounded as columns are, so that edges on one line agree whatever their lengths.
        let row = f64::from((-side.base / side.per_y) as f32);
        let kept = match side.per_y {
            0.0 if side.base >= -1e-12 => return,
            0.0 => 0..0,
            per_y if per_y > 0.0 => pixels_between(row, f64::INFINITY, height),
            _ => pixels_between(0.0, row, height),
        };
        self.rows = self.rows.start.max(kept.start)..self.rows.end.min(kept.end);
    }

    #[inline(always)]
    pub fn draw(&self, texture: &Texture, band: &mut Band) {
        let rows = band.own_rows(&self.rows);
        let ys = lanes(|row| band.top as f64 + f64::from(LANE_OFFSETS[row]));
        let mut lefts = [self.columns.start as f32; TILE];
        let mut rights = [self.columns.end as f32; TILE];
        for boundary in &self.boundaries {
            let xs = lanes(|row| (boundary.per_y * ys[row] + boundary.base) as f32);
            match boundary.is_left {
                true => {
                    lefts = lanes(|row| if xs[row] > lefts[row] { xs[row] } else { lefts[row] })
                }
                false => {
                    rights = lanes(|row| if xs[row] < rights[row] { xs[row] } else { rights[row] })
                }
            }
        }
        let (mut from, mut to) = (f32::MAX, 0.0);
        for row in rows.clone().filter(|&row| lefts[row] < rights[row]) {
            from = if lefts[row] < from { lefts[row] } else { from };
            to = if rights[row] > to { rights[row] } else { to };
        }
        if from >= to {
            return;
        }

        for index in from as usize / TILE..(to as usize / TILE + 1).min(band.tiles.len()) {
            if band.summaries[index].farthest >= self.nearest {
                continue;
            }
            let tile = &mut band.tiles[index];
            let left = (index * TILE) as f32;
            let xs = lanes(|lane| left + LANE_OFFSETS[lane]);
            let [inverse, across, down] =
                [self.inverse_depth, self.per_depth[0], self.per_depth[1]]
                    .map(|linear| InTile::new(linear, left, &ys));
            let mut drew = false;
            for row in rows.clone() {
                if rights[row] <= left || lefts[row] > left + LANE_OFFSETS[TILE - 1] {
                    continue;
                }
                let inverse = inverse.row(row);
                let near = lanes(|lane| {
                    let inside = (xs[lane] >= lefts[row]) & (xs[lane] < rights[row]);
                    let near = if self.by_depth { nearness(inverse[lane]) } else { PAINTED };
                    if inside { near } else { 0 }
                });
                if !tile.shows(row, &near) {
                    continue;
                }
                let depths = lanes(|lane| 1.0 / inverse[lane]);
                let (across, down) = (across.row(row), down.row(row));
                let columns =
                    wrap(lanes(|lane| self.at_eye[0] + across[lane] * depths[lane]), texture.width);
                let lines =
                    wrap(lanes(|lane| self.at_eye[1] + down[lane] * depths[lane]), texture.height);
                let texels =
                    texture.fetch(lanes(|lane| lines[lane] << texture.row_shift | columns[lane]));
                tile.put(row, &near, &lanes(|lane| texels[lane] | self.solid));
                drew = true;
            }
            if drew {
                band.summaries[index] = tile.summary();
            }
        }
    }
}

/// A [`Linear`] within one tile, where 32 bits are enough.
struct InTile {
    starts: Lanes<f32>,
    steps: Lanes<f32>,
}

impl InTile {
    #[inline(always)]
    fn new(linear: Linear, left: f32, ys: &Lanes<f64>) -> Self {
        let base = linear.per_x * f64::from(left) + linear.base;
        Self {
            starts: lanes(|row| (linear.per_y * ys[row] + base) as f32),
            steps: lanes(|lane| linear.per_x as f32 * LANE_OFFSETS[lane]),
        }
    }

    #[inline(always)]
    fn row(&self, row: usize) -> Lanes<f32> {
        lanes(|lane| self.starts[row] + self.steps[lane])
    }
}

/// The texel, of `side`, that each repeating coordinate falls in.
#[inline(always)]
fn wrap(coordinates: Lanes<f32>, side: u32) -> Lanes<u32> {
    if side.is_power_of_two() {
        return lanes(|lane| floor_bits(coordinates[lane]) & (side - 1));
    }
    lanes(|lane| {
        let whole = ((floor_bits(coordinates[lane]) << 10) as i32 >> 10) as f32;
        let repeats =
            ((floor_bits((whole + 0.5) / side as f32 - 1.0 / 8192.0) << 10) as i32 >> 10) as f32;
        floor_bits(whole - repeats * side as f32).min(side - 1)
    })
}

/// The corners of the rectangle that holds the part of a face beyond the near limit.
fn screen_bounds(
    edges: impl Iterator<Item = (DVec3, DVec3)>,
    camera: &Camera,
) -> Option<(DVec2, DVec2)> {
    let (mut min, mut max) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    let mut include =
        |seen: DVec3| (min, max) = (min.min(camera.project(seen)), max.max(camera.project(seen)));
    for (a, b) in edges {
        if a.z >= camera.near_m {
            include(a);
        }
        if (a.z < camera.near_m) != (b.z < camera.near_m) {
            include(a.lerp(b, (camera.near_m - a.z) / (b.z - a.z)).with_z(camera.near_m));
        }
    }
    (min.x <= max.x).then_some((min, max))
}
