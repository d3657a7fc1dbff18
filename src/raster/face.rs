//! Flat convex faces.
//!
//! Faces are not clipped. Each edge and the eye define a plane, which is a line on the screen; the
//! near and far planes give two more lines. Two faces that share an edge compute an identical line
//! and take opposite sides of it, so no pixel is missed or drawn twice.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

use super::{
    Camera, DrawOrder, Filter, Rank, Texture, TextureSlot,
    band::{Band, Drawing, Nearness, Pending, TILE, nearness},
    camera::{Linear, pixels_between},
    lanes::{Floats, Ints, Isa, Job, LaneSet, each},
    span::Ramp,
    texels::{ALPHA, Runs},
    texture::Level,
};

#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub corners: ArrayVec<DVec3, 5>,
    /// Faces with the same `plane` number must have bit-identical `normal` and `on_plane`.
    pub plane: u32,
    pub normal: DVec3,
    pub on_plane: DVec3,
    /// The texture origin. `texel_axes` are the gradients of the texel coordinates, per metre.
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
    /// For a level face, how far its plane is above or below the eye; for another, its nearest depth.
    pub distance_m: f64,
    pub is_level: bool,
    pub texture: TextureSlot,
    pub columns: Range<usize>,
    boundaries: ArrayVec<Boundary, 7>,
    inverse_depth: Linear,
    /// A texel coordinate is `at_eye + depth · per_depth`.
    per_depth: [Linear; 2],
    at_eye: [f32; 2],
    /// ORed into each texel: [`ALPHA`] for an opaque face, and 0 for a masked one.
    pub solid: i32,
    pub nearest: Nearness,
    by_depth: bool,
}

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
        let is_level = face.normal.y.abs() == 1.0;
        let mut screen = Self {
            rows,
            rank: face.rank,
            plane: face.plane,
            distance_m: if is_level { distance_m.abs() } else { nearest_m },
            is_level,
            texture: face.texture,
            columns,
            boundaries: ArrayVec::new(),
            inverse_depth,
            per_depth: face.texel_axes.map(|axis| camera.along_rays(camera.turn(axis))),
            at_eye: at_eye.rem_euclid(texture.size()).as_vec2().to_array(),
            solid: if face.masked { 0 } else { ALPHA },
            // The margin allows for a shared plane, which may not pass exactly through the corners.
            nearest: if by_depth {
                nearness((1.001 + 0.01 / distance_m.abs()) / nearest_m)
            } else {
                face.rank.painted()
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
        // Round to `f32` as for columns, so that collinear edges of different lengths agree.
        let row = f64::from((-side.base / side.per_y) as f32);
        let kept = match side.per_y {
            0.0 if side.base >= -1e-12 => return,
            0.0 => 0..0,
            per_y if per_y > 0.0 => pixels_between(row, f64::INFINITY, height),
            _ => pixels_between(0.0, row, height),
        };
        self.rows = self.rows.start.max(kept.start)..self.rows.end.min(kept.end);
    }

    /// The face's left and right x on each of a band's rows, as bit patterns of non-negative
    /// floats. An uncovered row gets an empty span, from `f32::MAX` to 0.
    #[inline(always)]
    pub fn spans<I: Isa>(&self, isa: I, band: &Band, ys: &[f64; TILE]) -> (Ints<I>, Ints<I>) {
        let mut lefts = isa.splat(self.columns.start as f32);
        let mut rights = isa.splat(self.columns.end as f32);
        for boundary in &self.boundaries {
            let xs = isa.load(each(|row| (boundary.per_y * ys[row] + boundary.base) as f32));
            if boundary.is_left { lefts = xs.max(lefts) } else { rights = xs.min(rights) }
        }
        let (lefts, rights) = (lefts.to_bits(), rights.to_bits());
        let covered = band.has_rows(isa, &self.rows) & rights.above(lefts);
        (covered.select(lefts, isa.splat(f32::MAX).to_bits()), covered & rights)
    }

    /// For a level face, on one row of the frame. Whatever else is just as near is drawn over it.
    #[inline(always)]
    pub fn nearness_on(&self, y: usize) -> Nearness {
        if self.by_depth {
            (nearness(self.inverse_depth.at(0.0, y as i32 as f64)) - 1).max(1)
        } else {
            self.nearest
        }
    }

    /// A level face's texel coordinates on one row of the frame, times `scale`.
    #[inline(always)]
    pub fn ramp_on(&self, y: usize, scale: [f32; 2]) -> Ramp {
        let (y, scale) = (y as i32 as f64, scale.map(f64::from));
        let depth_m = 1.0 / self.inverse_depth.at(0.0, y);
        let first =
            |axis: usize| self.per_depth[axis].at(0.0, y) * depth_m + f64::from(self.at_eye[axis]);
        Ramp {
            first: [first(0) * scale[0], first(1) * scale[1]],
            step: [0, 1].map(|axis| self.per_depth[axis].per_x * depth_m * scale[axis]),
        }
    }

    /// How many texels a pixel spans, across the bitmap and down it.
    #[inline(always)]
    pub fn footprint(&self, x: f64, y: f64) -> [f32; 2] {
        let depth_m = 1.0 / self.inverse_depth.at(x, y);
        let [across, down] = self.per_depth.map(|linear| {
            let texel = linear.at(x, y) * depth_m;
            let per_x = (linear.per_x - texel * self.inverse_depth.per_x) * depth_m;
            let per_y = (linear.per_y - texel * self.inverse_depth.per_y) * depth_m;
            [per_x.abs() as f32, per_y.abs() as f32]
        });
        let most = |[per_x, per_y]: [f32; 2]| if per_x > per_y { per_x } else { per_y };
        // Ground is seen at a glancing angle. Its lines that run into the distance stand still as the
        // train moves, so they can stay sharper without shimmering.
        let sharper = |[per_x, per_y]: [f32; 2]| most([0.6 * per_x, 0.3 * per_y]);
        match (most(across), most(down)) {
            (u, v) if self.is_level && 1.5 * u < v => [sharper(across), v],
            (u, v) if self.is_level && 1.5 * v < u => [u, sharper(down)],
            (u, v) => [u, v],
        }
    }

    /// `UPRIGHT` means that the depth and the bitmap's column are the same all down each column of
    /// pixels, as on most walls. They are then worked out once for a tile, with its one divide.
    #[inline(always)]
    fn draw_tiles<I: Isa, const UPRIGHT: bool>(
        &self,
        isa: I,
        texture: &Texture,
        filter: Filter,
        band: &mut Band,
    ) {
        let (top, ys) = (band.top, each(|row| (band.top + row) as i32 as f64));
        let (lefts, rights) = self.spans(isa, band, &ys);
        let tile_of = |bits: i32| f32::from_bits(bits as u32) as usize / TILE;
        let last = tile_of(-(isa.splat(0) - rights).least());
        // Measuring x from the middle of the frame keeps `f32` precise enough.
        let middle = (band.tiles.len() * TILE / 2) as f32;
        let inverse = OnRows::new(isa, self.inverse_depth, middle, &ys);
        let across = OnRows::new(isa, self.per_depth[0], middle, &ys);
        let down = OnRows::new(isa, self.per_depth[1], middle, &ys);
        // In paint order, mask out the depth and use a constant instead.
        let (kept, painted) = if self.by_depth { (-1, 0) } else { (0, self.nearest) };

        for index in tile_of(lefts.least())..(last + 1).min(band.tiles.len()) {
            if band.farthest[index] >= self.nearest {
                continue;
            }
            let xs = isa.count_from((index * TILE) as f32);
            let (columns, xs) = (xs.to_bits(), xs - middle);
            let (first, last) = (isa.splat(columns.values[0]), isa.splat(columns.values[TILE - 1]));
            let rows = lefts.above(last).clears(rights.above(first)).bits();
            let top_inverse = inverse.at(0, xs);
            let top_nearness = top_inverse.to_bits() & kept | painted;
            if rows.0 == 0
                || (UPRIGHT && !top_nearness.above(isa.splat(band.farthest[index])).any())
            {
                continue;
            }
            let (mut tile, pending) = band.tile(index);

            // Short branch-free passes let the processor overlap the work on several rows.
            let mut showing = LaneSet(0);
            for row in rows {
                let (left, right) = (isa.splat(lefts.values[row]), isa.splat(rights.values[row]));
                let near = left.above(columns).clears(right.above(columns))
                    & if UPRIGHT {
                        top_nearness
                    } else {
                        inverse.at(row, xs).to_bits() & kept | painted
                    };
                pending[row].nearness = near.values;
                showing.0 |= u32::from(tile.shows(row, near).any()) << row;
            }
            if showing.0 == 0 {
                continue;
            }
            let Level { texels, scale } = texture.level(filter, self.solid == 0, || {
                let row = (rows.0.trailing_zeros() + rows.0.ilog2()) as usize / 2;
                let [left, right] =
                    [lefts, rights].map(|bits| f32::from_bits(bits.values[row % TILE] as u32));
                self.footprint(
                    f64::from(((index * TILE + TILE / 2) as f32).min(right).max(left)),
                    (top + row) as f64,
                )
            });
            let (reader, at_eye) =
                (texels.reader(), [self.at_eye[0] * scale[0], self.at_eye[1] * scale[1]]);
            let mut depths = isa.splat(1.0) / top_inverse;
            let mut texel_columns =
                wrap(across.at(0, xs) * (depths * scale[0]) + at_eye[0], texels.width);
            let may_shuffle =
                I::SHUFFLES && (!UPRIGHT || Runs::of(isa, &texel_columns.values).is_some());
            let mut gathered = if may_shuffle { LaneSet(0) } else { showing };
            for row in showing {
                if !UPRIGHT {
                    depths = isa.splat(1.0) / inverse.at(row, xs);
                    texel_columns =
                        wrap(across.at(row, xs) * (depths * scale[0]) + at_eye[0], texels.width);
                }
                let texel_rows =
                    wrap(down.at(row, xs) * (depths * scale[1]) + at_eye[1], texels.height);
                pending[row].indices = (texel_rows * texels.stride() + texel_columns).values;
                gathered.0 |=
                    u32::from(may_shuffle && Runs::of(isa, &pending[row].indices).is_none()) << row;
            }
            for row in gathered {
                let Pending { nearness, indices } = &pending[row];
                tile.put(row, isa.load(*nearness), reader.gather(isa, indices), self.solid);
            }
            for row in LaneSet(showing.0 ^ gathered.0) {
                let Pending { nearness, indices } = &pending[row];
                tile.put(
                    row,
                    isa.load(*nearness),
                    reader.shuffle(&Runs::unchecked(isa, indices)),
                    self.solid,
                );
            }
            band.update_farthest(isa, index);
        }
    }
}

impl Job for Drawing<'_, '_, ScreenFace> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self { what: face, texture, filter, band } = self;
        if face.inverse_depth.per_y == 0.0 && face.per_depth[0].per_y == 0.0 {
            face.draw_tiles::<I, true>(isa, texture, filter, band);
        } else {
            face.draw_tiles::<I, false>(isa, texture, filter, band);
        }
    }
}

/// A [`Linear`] on the rows of one band.
struct OnRows<I> {
    in_the_middle: Floats<I>,
    per_x: Floats<I>,
}

impl<I: Isa> OnRows<I> {
    #[inline(always)]
    fn new(isa: I, linear: Linear, middle: f32, ys: &[f64; TILE]) -> Self {
        let base = linear.per_x * f64::from(middle) + linear.base;
        let in_the_middle = isa.load(each(|row| (linear.per_y * ys[row] + base) as f32));
        Self { in_the_middle, per_x: isa.splat(linear.per_x as f32) }
    }

    /// `xs` are counted from the middle.
    #[inline(always)]
    fn at(&self, row: usize, xs: Floats<I>) -> Floats<I> {
        xs * self.per_x.values[row] + self.in_the_middle.values[row]
    }
}

/// Wraps texel coordinates into `0..side`.
#[inline(always)]
fn wrap<I: Isa>(coordinates: Floats<I>, side: u32) -> Ints<I> {
    if side.is_power_of_two() {
        return coordinates.floor() & ((side as i32 - 1) & 0xffff);
    }
    let whole = coordinates.floor().to_floats();
    let repeats = ((whole + 0.5) / side as f32 - 1.0 / 8192.0).floor().to_floats();
    (whole - repeats * side as f32).floor().clamp_below(side)
}

/// The screen bounding box of the part of a face beyond the near plane.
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
