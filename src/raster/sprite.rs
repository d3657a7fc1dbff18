//! Sprites: screen-aligned pictures at a constant depth. The texel column depends only on x and the
//! texel row only on y, so there is no per-pixel divide.

use std::ops::Range;

use glam::DVec3;

use super::{
    Camera, DrawOrder, Filter, Rank, Texture, TextureSlot,
    band::{Band, Drawing, Nearness, TILE, among, nearness},
    camera::pixels_between,
    lanes::{Ints, Isa, Job, LaneSet, each},
    texels::Runs,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprite {
    /// The sprite extends right and down from here.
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
    pub columns: Range<usize>,
    /// The texel coordinates of the first pixel.
    first: [f32; 2],
    texels_per_px: f32,
    pub nearness: Nearness,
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
        let texels_per_px = 1.0 / texel_px;
        let end = corner + texture.size() * texel_px;
        let columns = pixels_between(corner.x, end.x, camera.width);
        let rows = pixels_between(corner.y, end.y, camera.height);
        (!columns.is_empty() && !rows.is_empty()).then(|| Self {
            rank: sprite.rank,
            depth: seen.z as f32,
            texture: sprite.texture,
            first: [columns.start as f64 - corner.x, rows.start as f64 - corner.y]
                .map(|px| (px * texels_per_px) as f32),
            texels_per_px: texels_per_px as f32,
            nearness: if order == DrawOrder::Depth {
                nearness(1.0 / seen.z)
            } else {
                sprite.rank.painted()
            },
            columns,
            rows,
        })
    }

    /// The texel along an axis at each of 16 pixels, the first being `offset` pixels into the sprite.
    #[inline(always)]
    fn texels_from<I: Isa>(
        &self,
        isa: I,
        offset: f32,
        axis: usize,
        scale: f32,
        side: u32,
    ) -> Ints<I> {
        let pixels = isa.count_from(offset).max(isa.splat(0.0));
        (pixels * (self.texels_per_px * scale) + self.first[axis] * scale).floor().clamp_below(side)
    }

    #[inline(always)]
    fn draw_tiles(&self, isa: impl Isa, texture: &Texture, filter: Filter, band: &mut Band) {
        let tiles = self.columns.start / TILE..self.columns.end.div_ceil(TILE);
        let level = texture.level(filter, true, || [self.texels_per_px; 2]);
        let texture = level.texels;
        let rows = band.has_rows(isa, &self.rows);
        let offset = band.top as f32 - self.rows.start as f32;
        let lines = self.texels_from(isa, offset, 1, level.scale[1], texture.height);
        let solid = each(|row| texture.solid_columns[lines.values[row] as usize]);
        let solid_from = isa.load(each(|row| solid[row][0]));
        let solid_to = rows & isa.load(each(|row| solid[row][1]));
        let (reader, starts) = (texture.reader(), (lines * texture.stride()).values);
        for index in tiles {
            if band.farthest[index] >= self.nearness {
                continue;
            }
            let offset = (index * TILE) as f32 - self.columns.start as f32;
            let columns = self.texels_from(isa, offset, 0, level.scale[0], texture.width);
            let (first, last) = (isa.splat(columns.values[0]), isa.splat(columns.values[TILE - 1]));
            let rows = solid_from.above(last).clears(solid_to.above(first)).bits();
            if rows.0 == 0 {
                continue;
            }
            let (mut tile, _) = band.tile(index);
            let near = among(isa, index * TILE, &self.columns) & self.nearness;
            // Depth-test all rows first, since a branch for each row would be unpredictable.
            let mut showing = LaneSet(0);
            for row in 0..TILE {
                showing.0 |= u32::from(tile.shows(row, near).any()) << row;
            }
            showing.0 &= rows.0;
            if showing.0 != 0 {
                if let Some(runs) = Runs::of(isa, &columns.values) {
                    for row in showing {
                        tile.put(
                            row,
                            near,
                            reader.shuffle(&Runs {
                                firsts: runs.firsts.map(|first| first + starts[row]),
                                ..runs
                            }),
                            0,
                        );
                    }
                } else {
                    for row in showing {
                        tile.put(row, near, reader.gather(isa, &(columns + starts[row]).values), 0);
                    }
                }
                band.update_farthest(isa, index);
            }
        }
    }
}

impl Job for Drawing<'_, '_, ScreenSprite> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        self.what.draw_tiles(isa, self.texture, self.filter, self.band);
    }
}
