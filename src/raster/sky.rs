//! What shows where nothing was drawn, and the copy of a finished band into the frame.

use std::f64::consts::PI;

use super::{
    Camera, Texture,
    band::{Band, Lanes, TILE, lanes},
    texture::ALPHA,
};

/// The sky bitmap stands on the horizon and reaches this slope, about 22°. Its top row goes on above.
pub(crate) const SKY_SLOPE: f64 = 0.4;
/// Under the horizon, where a route has no ground.
pub(crate) const BARE_GROUND: [u8; 4] = [104, 106, 98, 255];

#[derive(Default)]
pub(super) struct Sky {
    /// The width and focal length that `bearings` are for.
    lens: (u32, f64),
    /// Each column's angle from straight ahead, in half turns.
    bearings: Vec<f64>,
    columns: Vec<Lanes<u32>>,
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
        // Two half turns more, so that every bearing is positive and a cast rounds it down.
        let heading = camera.forward.x.atan2(-camera.forward.y) / PI + 2.0;
        let column = |bearing: f64| ((heading + bearing) * f64::from(sky.width)) as u32 % sky.width;
        self.columns.clear();
        self.columns
            .extend(self.bearings.as_chunks::<TILE>().0.iter().map(|chunk| chunk.map(column)));
        self.horizon_row = camera.centre().y;
    }

    /// The row of the bitmap behind a row of the frame; none under the horizon.
    fn line(&self, y: usize, sky: &Texture) -> Option<u32> {
        let slope = (self.horizon_row - y as f64) / self.lens.1;
        (slope >= 0.0).then(|| {
            (((1.0 - slope / SKY_SLOPE) * f64::from(sky.height)) as u32).min(sky.height - 1)
        })
    }

    #[inline(always)]
    pub fn compose(&self, sky: &Texture, band: &mut Band, width: usize, pixels: &mut [u32]) {
        let mut stretched = None;
        for (row, pixels) in pixels.chunks_exact_mut(width).enumerate().take(TILE) {
            let line = self.line(band.top + row, sky);
            if stretched.replace(line) != Some(line) {
                for ((backdrop, columns), summary) in
                    band.backdrop.iter_mut().zip(&self.columns).zip(&band.summaries)
                {
                    match line {
                        _ if summary.farthest > 0 => {}
                        Some(line) => {
                            *backdrop =
                                sky.fetch(lanes(|lane| line << sky.row_shift | columns[lane]))
                        }
                        None => *backdrop = [u32::from_ne_bytes(BARE_GROUND); TILE],
                    }
                }
            }
            let composed = |index: usize| {
                let (tile, backdrop) = (&band.tiles[index], &band.backdrop[index]);
                if !band.summaries[index].touched {
                    return lanes(|lane| backdrop[lane] | ALPHA);
                }
                let (nearness, colours) = (tile.nearness[row], tile.colours[row]);
                lanes(
                    |lane| if nearness[lane] > 0 { colours[lane] } else { backdrop[lane] | ALPHA },
                )
            };
            let (whole, rest) = pixels.as_chunks_mut::<TILE>();
            for (index, chunk) in whole.iter_mut().enumerate() {
                *chunk = composed(index);
            }
            if !rest.is_empty() {
                rest.copy_from_slice(&composed(whole.len())[..rest.len()]);
            }
        }
    }
}
