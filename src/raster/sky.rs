//! The sky, and the bare ground under the horizon.

use std::f64::consts::PI;

use super::{
    Camera, Texture,
    band::{Band, Chunk, TILE},
    lanes::{Isa, Job, each},
    texels::{ALPHA, Reader, Runs, Texels},
};

/// The sky bitmap spans from the horizon up to this slope, about 22°. Its top row is repeated above
/// that.
pub(crate) const SKY_SLOPE: f64 = 0.4;
/// Under the horizon, where a route has no ground.
pub(crate) const BARE_GROUND: [u8; 4] = [104, 106, 98, 255];

#[derive(Default)]
pub(super) struct Sky {
    /// The width and focal length that `bearings` are for.
    lens: (u32, f64),
    /// Each column's angle from straight ahead, in half turns.
    bearings: Vec<f64>,
    columns: Vec<Columns>,
    horizon_row: f64,
}

/// The bitmap's columns for one tile.
#[derive(Clone, Copy)]
struct Columns {
    /// For each half of the tile, its first column; and each pixel's offset from that.
    firsts: [i32; 2],
    offsets: [i32; TILE],
    /// Not negative, except where the bitmap wraps.
    most_offset: u32,
}

impl Columns {
    fn new(columns: [i32; TILE]) -> Self {
        let firsts = [columns[0], columns[TILE / 2]];
        let offsets = each(|lane| columns[lane] - firsts[lane * 2 / TILE]);
        Self {
            firsts,
            offsets,
            most_offset: offsets.iter().fold(0, |most, &offset| most.max(offset as u32)),
        }
    }
}

impl Sky {
    /// The bitmap is wrapped twice round the horizon.
    pub fn aim(&mut self, camera: &Camera, sky: &Texture) {
        if self.lens != (camera.width, camera.focal_px) {
            self.lens = (camera.width, camera.focal_px);
            let padded = 0..camera.width.next_multiple_of(TILE as u32);
            self.bearings.clear();
            self.bearings.extend(
                padded.map(|x| (f64::from(x) - camera.centre().x).atan2(camera.focal_px) / PI),
            );
        }
        // Add a full turn, so that every bearing is positive and the cast rounds down.
        let heading = camera.forward.x.atan2(-camera.forward.y) / PI + 2.0;
        let column =
            |bearing: f64| (((heading + bearing) * f64::from(sky.width)) as u32 % sky.width) as i32;
        self.columns.clear();
        self.columns.extend(
            self.bearings.as_chunks::<TILE>().0.iter().map(|chunk| Columns::new(chunk.map(column))),
        );
        self.horizon_row = camera.centre().y;
    }

    /// The sky bitmap's row for a frame row; `None` below the horizon.
    fn line(&self, y: usize, sky: &Texels) -> Option<u32> {
        let slope = (self.horizon_row - y as f64) / self.lens.1;
        (slope >= 0.0).then(|| {
            (((1.0 - slope / SKY_SLOPE) * f64::from(sky.height)) as u32).min(sky.height - 1)
        })
    }

    /// Fills the band's rows that are above the horizon, and returns how many those are.
    #[inline(always)]
    pub fn draw(&self, isa: impl Isa, sky: &Texels, band: &mut Band) -> usize {
        let (stride, mut previous) = (band.tiles.len(), None);
        for row in 0..TILE {
            let Some(line) = self.line(band.top + row, sky) else { return row };
            if previous.replace(line) == Some(line) {
                band.colours.copy_within((row - 1) * stride..row * stride, row * stride);
            } else {
                let pixels = &mut band.colours[row * stride..][..stride];
                isa.run(SkyRow { line: Reader(sky.row(line)), columns: &self.columns, pixels });
            }
        }
        TILE
    }
}

struct SkyRow<'a> {
    line: Reader<'a>,
    columns: &'a [Columns],
    pixels: &'a mut [Chunk],
}

impl Job for SkyRow<'_> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        for (pixels, &Columns { firsts: [left, right], ref offsets, most_offset }) in
            self.pixels.iter_mut().zip(self.columns)
        {
            let texels = if I::SHUFFLES && most_offset < I::RUN as u32 {
                let firsts = if I::RUN == TILE / 2 {
                    [left, right, 0, 0]
                } else {
                    [left, left, right, right]
                };
                self.line.shuffle(&Runs { firsts, offsets: isa.load(*offsets) })
            } else {
                self.line.gather(
                    isa,
                    &each(|lane| offsets[lane] + if lane < TILE / 2 { left } else { right }),
                )
            };
            *pixels = (texels | ALPHA).values;
        }
    }
}
