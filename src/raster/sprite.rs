//! Upright pictures at one depth. A pixel's texel column depends only on its own column, and its
//! texel row on its own row, so neither needs a division.

use std::ops::Range;

use glam::DVec3;

use super::{
    Camera, DrawOrder, Rank, Texture, TextureSlot,
    band::{Band, LANE_OFFSETS, Nearness, TILE, floor_bits, lanes, nearness},
    camera::pixels_between,
    face::PAINTED,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprite {
    /// It hangs right and down from here.
    pub top_left: DVec3,
    pub texel_m: f64,
    pub texture: TextureSlot,
    pub rank: Rank,
}

pub(super) struct ScreenSprite {
    pub rows: Range<usize>,
    pub rank: Rank,
    pub depth: f32,
    pub texture: TextureSlot,
    columns: Range<usize>,
    /// The texel coordinates of the first pixel.
    first: [f32; 2],
    texels_per_px: f32,
    nearness: Nearness,
}

impl ScreenSprite {
    pub fn new(
        sprite: &Sprite,
        texture: &Texture,
        camera: &Camera,
        order: DrawOrder,
    ) -> Option<Self> {
        let seen = camera.see(sprite.top_left);
        if !(camera.near_m..=camera.far_m).contains(&seen.z) {
            return None;
        }
        let corner = camera.project(seen);
        let texel_px = sprite.texel_m * camera.focal_px / seen.z;
        let end = corner + texture.size() * texel_px;
        let columns = pixels_between(corner.x, end.x, camera.width);
        let rows = pixels_between(corner.y, end.y, camera.height);
        (!columns.is_empty() && !rows.is_empty()).then(|| Self {
            rank: sprite.rank,
            depth: seen.z as f32,
            texture: sprite.texture,
            first: [columns.start as f64 - corner.x, rows.start as f64 - corner.y]
                .map(|px| (px / texel_px) as f32),
            texels_per_px: (1.0 / texel_px) as f32,
            nearness: if order == DrawOrder::Depth {
                nearness((1.0 / seen.z) as f32)
            } else {
                PAINTED
            },
            columns,
            rows,
        })
    }

    #[inline(always)]
    pub fn draw(&self, texture: &Texture, band: &mut Band) {
        let tiles = self.columns.start / TILE..self.columns.end.div_ceil(TILE);
        if band.summaries[tiles.clone()].iter().all(|summary| summary.farthest >= self.nearness) {
            return;
        }
        let rows = band.own_rows(&self.rows);
        // The texel at each of 16 pixels, the first being `offset` pixels into the sprite.
        let texels_from = |offset: f32, first: f32, side: u32| {
            lanes(|lane| {
                let px = offset + LANE_OFFSETS[lane];
                floor_bits(first + if px > 0.0 { px } else { 0.0 } * self.texels_per_px)
                    .min(side - 1)
            })
        };
        let lines =
            texels_from(band.top as f32 - self.rows.start as f32, self.first[1], texture.height);
        for index in tiles {
            if band.summaries[index].farthest >= self.nearness {
                continue;
            }
            let tile = &mut band.tiles[index];
            let offset = (index * TILE) as f32 - self.columns.start as f32;
            let columns = texels_from(offset, self.first[0], texture.width);
            let near = lanes(|lane| {
                let px = offset + LANE_OFFSETS[lane];
                if (px >= 0.0) & (px < self.columns.len() as f32) { self.nearness } else { 0 }
            });
            // A near sprite shows one texel row on many rows of pixels.
            let mut fetched = (u32::MAX, [0; TILE]);
            for row in rows.clone() {
                let line = lines[row];
                let [solid_from, solid_to] = texture.solid_columns[line as usize];
                if solid_to <= columns[0]
                    || solid_from > columns[TILE - 1]
                    || !tile.shows(row, &near)
                {
                    continue;
                }
                if fetched.0 != line {
                    fetched = (
                        line,
                        texture.fetch(lanes(|lane| line << texture.row_shift | columns[lane])),
                    );
                }
                tile.put(row, &near, &fetched.1);
            }
            if fetched.0 != u32::MAX {
                band.summaries[index] = tile.summary();
            }
        }
    }
}
