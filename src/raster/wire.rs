//! Wires: faces so thin that pixel centres would hit them only here and there, leaving dots.
//!
//! They are drawn last, as lines, and each pixel takes as much of their colour as they cover of it.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec2Swizzles};

use super::{
    Camera, DrawOrder, Face, Filter, Rank, Texture, TextureSlot,
    band::{Band, Nearness, TILE, nearness},
    camera::pixels_between,
};

const WIDEST_M: f64 = 0.06;
const SHORTEST_M: f64 = 1.0;
/// A wire that lies on a wall is drawn over it.
const DEPTH_BIAS: f64 = 1.002;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wire {
    pub ends: [DVec3; 2],
    /// From one long edge to the other.
    pub across: DVec3,
    pub texture: TextureSlot,
    pub rank: Rank,
}

impl Wire {
    /// None unless the face is an opaque strip with four corners, long and thin.
    pub fn of(face: &Face) -> Option<Self> {
        let (&[a, b, c, d], false) = (&face.corners[..], face.masked) else { return None };
        let is_end = |a: DVec3, b: DVec3| a.distance_squared(b) <= WIDEST_M * WIDEST_M;
        let [a, b, c, d] = if is_end(a, b) { [a, b, c, d] } else { [b, c, d, a] };
        (is_end(a, b) && is_end(c, d) && b.distance(c) >= SHORTEST_M).then(|| Self {
            ends: [a.midpoint(b), c.midpoint(d)],
            across: (b - a).midpoint(c - d),
            texture: face.texture,
            rank: face.rank,
        })
    }
}

/// A wire is stepped along the screen's axis that it follows more closely.
pub(super) struct ScreenWire {
    is_steep: bool,
    /// The pixels along that axis.
    steps: Range<usize>,
    rows: Range<usize>,
    /// At step 0 and for each step: its middle and its width on the other axis, and 1/depth.
    first: DVec3,
    per_step: DVec3,
    widest_px: f64,
    /// In paint order, which takes no notice of depth.
    painted: Option<Nearness>,
    rgba: [u8; 4],
}

impl ScreenWire {
    pub fn new(wire: &Wire, texture: &Texture, camera: &Camera, order: DrawOrder) -> Option<Self> {
        let [a, b] = wire.ends.map(|end| camera.see(end));
        if a.z.max(b.z) <= camera.near_m || a.z.min(b.z) >= camera.far_m {
            return None;
        }
        let seen = [a, b].map(|end| match end.z.clamp(camera.near_m, camera.far_m) {
            z if z == end.z => end,
            z => a.lerp(b, (z - a.z) / (b.z - a.z)).with_z(z),
        });
        let on_screen = seen.map(|end| camera.project(end));
        let run = on_screen[1] - on_screen[0];
        let is_steep = run.y.abs() > run.x.abs();
        let turned = |point: DVec2| if is_steep { point.yx() } else { point };
        let ([from, to], run) = (on_screen.map(turned), turned(run));
        let count = if is_steep { camera.height } else { camera.width };
        let steps = pixels_between(from.x.min(to.x), from.x.max(to.x), count);
        if steps.is_empty() {
            return None;
        }

        let half = camera.turn(wire.across) / 2.0;
        let [start, end] = [(seen[0], from), (seen[1], to)].map(|(end, middle)| {
            let across = turned(camera.project(end + half) - camera.project(end - half));
            DVec3::new(middle.y, (run.perp_dot(across) / run.x).abs(), 1.0 / end.z)
        });
        let (per_step, widest_px) = ((end - start) / run.x, start.y.max(end.y));
        let [top, bottom] =
            [from.y.min(to.y) - widest_px - 1.0, from.y.max(to.y) + widest_px + 1.0];
        let mean = texture.level(Filter::Mipmap, false, || [f32::MAX; 2]).texels.rgba(0, 0);
        Some(Self {
            is_steep,
            rows: if is_steep { steps.clone() } else { pixels_between(top, bottom, camera.height) },
            steps,
            first: start - per_step * from.x,
            per_step,
            widest_px,
            painted: (order == DrawOrder::Paint).then(|| wire.rank.painted()),
            rgba: [mean[0], mean[1], mean[2], u8::MAX],
        })
    }

    pub fn is_in_band(&self, top: usize) -> bool {
        self.rows.start < top + TILE && self.rows.end > top
    }

    /// A band that has no depths holds only the sky.
    pub fn draw(&self, band: &mut Band, has_depths: bool) {
        let (rows, columns) = (band.top..band.top + TILE, 0..band.tiles.len() * TILE);
        let (steps, sideways) =
            if self.is_steep { (rows, columns) } else { (self.columns_near(&rows), rows) };
        for step in steps.start.max(self.steps.start)..steps.end.min(self.steps.end) {
            let [middle, width, inverse] = (self.first + self.per_step * step as f64).to_array();
            let near = self.painted.unwrap_or(nearness(inverse * DEPTH_BIAS));
            let [low, high] = [middle - width / 2.0, middle + width / 2.0];
            let touched = pixels_between(low - 0.5, high + 0.5, sideways.end as u32);
            for at in touched.start.max(sideways.start)..touched.end {
                let (x, y) = if self.is_steep { (at, step) } else { (step, at) };
                if has_depths && band.tiles[x / TILE].0[y % TILE][x % TILE] >= near {
                    continue;
                }
                let covered = high.min(at as f64 + 0.5) - low.max(at as f64 - 0.5);
                let pixel = &mut band.row(y % TILE)[x];
                *pixel = blend(*pixel, self.rgba, (covered * 256.0) as u32);
            }
        }
    }

    /// The columns in which a shallow wire may touch these rows.
    fn columns_near(&self, rows: &Range<usize>) -> Range<usize> {
        if self.per_step.x == 0.0 {
            return self.steps.clone();
        }
        let reach = self.widest_px + 1.0;
        let [a, b] = [rows.start as f64 - reach, rows.end as f64 + reach]
            .map(|row| (row - self.first.x) / self.per_step.x);
        pixels_between(a.min(b), a.max(b), self.steps.end as u32)
    }
}

/// `share` is in 256ths.
fn blend(pixel: i32, rgba: [u8; 4], share: u32) -> i32 {
    let old = pixel.to_ne_bytes();
    i32::from_ne_bytes(std::array::from_fn(|channel| {
        ((u32::from(old[channel]) * (256 - share) + u32::from(rgba[channel]) * share + 128) >> 8)
            as u8
    }))
}
