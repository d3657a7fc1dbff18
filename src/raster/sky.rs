//! Fills in the background and copies a finished band into the frame.

use std::f64::consts::PI;

use super::{
    Camera, Texture,
    band::{Band, TILE, UNTOUCHED},
    lanes::{Isa, each},
    texture::{ALPHA, TexelIndices},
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
    columns: Vec<[i32; TILE]>,
    horizon_row: f64,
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
        self.columns
            .extend(self.bearings.as_chunks::<TILE>().0.iter().map(|chunk| chunk.map(column)));
        self.horizon_row = camera.centre().y;
    }

    /// The sky bitmap's row for a frame row; `None` below the horizon.
    fn line(&self, y: usize, sky: &Texture) -> Option<u32> {
        let slope = (self.horizon_row - y as f64) / self.lens.1;
        (slope >= 0.0).then(|| {
            (((1.0 - slope / SKY_SLOPE) * f64::from(sky.height)) as u32).min(sky.height - 1)
        })
    }

    #[inline(always)]
    pub fn compose(&self, isa: impl Isa, sky: &Texture, band: &Band, pixels: &mut [u32]) {
        let starts = each(|row| {
            self.line(band.top + row, sky).map_or(-1, |line| (line << sky.row_shift) as i32)
        });
        let bare = isa.splat(i32::from_ne_bytes(BARE_GROUND));
        let (width, pixels) = (self.lens.0 as usize, bytemuck::cast_slice_mut::<_, i32>(pixels));
        for (index, (tile, &farthest)) in band.tiles.iter().zip(&band.farthest).enumerate() {
            let indices = TexelIndices(self.columns[index]);
            let columns = index * TILE..(index * TILE + TILE).min(width);
            let rows = pixels.chunks_exact_mut(width).zip(0..TILE);
            if farthest > 0 {
                for (pixels, row) in rows {
                    copy(&mut pixels[columns.clone()], tile.colours[row]);
                }
                continue;
            }
            let is_scattered = indices.are_scattered(isa);
            // Consecutive frame rows often use the same bitmap row, so reuse the last fetch.
            let (mut fetched, mut backdrop) = (-1, bare);
            for (pixels, row) in rows {
                if std::mem::replace(&mut fetched, starts[row]) != starts[row] {
                    backdrop = match fetched {
                        ..0 => bare,
                        _ if is_scattered => sky.gather(isa, fetched, &indices) | ALPHA,
                        _ => sky.shuffle(isa, fetched, &indices) | ALPHA,
                    };
                }
                let colours = match farthest {
                    UNTOUCHED => backdrop,
                    _ => isa
                        .load(tile.nearness[row])
                        .above(isa.splat(0))
                        .select(isa.load(tile.colours[row]), backdrop),
                };
                copy(&mut pixels[columns.clone()], colours.values);
            }
        }
    }
}

/// Only the last tile of a band can be partial.
#[inline(always)]
fn copy(pixels: &mut [i32], colours: [i32; TILE]) {
    match pixels.first_chunk_mut() {
        Some(whole) => *whole = colours,
        None => copy_part(pixels, &colours),
    }
}

/// Not inlined, or the compiler would merge both cases into one `memcpy` call.
#[cold]
#[inline(never)]
fn copy_part(pixels: &mut [i32], colours: &[i32; TILE]) {
    pixels.copy_from_slice(&colours[..pixels.len()]);
}
