//! Which texels of a shrunken picture are solid.
//!
//! Rounding each texel gives clean outlines, but it erases a mesh whose wires are thinner than a
//! texel, and fills one whose holes are. So only the texels at an outline are rounded. Of the
//! others, each small block keeps as many solid as their coverage adds up to.

use std::cmp::Reverse;

use glam::{UVec2, Vec2Swizzles};

const BLOCK_SIDE: u32 = 8;
/// Resizing blurs an outline over this many texels on each side.
const BLUR: u32 = 2;
/// Coverage is compared in this many steps, so that a nearly even mesh gets evenly spread texels.
const STEPS: f32 = 16.0;

/// `coverage` is the solid share of each texel, from the top row down.
pub(super) fn solid_texels(size: UVec2, coverage: &[f32]) -> Vec<bool> {
    let index = |place: UVec2| (place.y * size.x + place.x) as usize;
    let is_at_outline = |place: UVec2| {
        let (from, to) = (place.saturating_sub(UVec2::splat(BLUR)), (place + BLUR + 1).min(size));
        let near = || places(from, to).map(|place| coverage[index(place)]);
        near().any(|share| share > 2.0 / 3.0) && near().any(|share| share < 1.0 / 3.0)
    };
    let mut solid: Vec<bool> = coverage.iter().map(|&share| share >= 0.5).collect();
    // What rounding leaves over goes to the next block, so that a very sparse mesh counts too.
    let mut owed = 0.0;
    for block in places(UVec2::ZERO, size.map(|side| side.div_ceil(BLOCK_SIDE))) {
        let mut texels: Vec<UVec2> =
            places(block * BLOCK_SIDE, ((block + 1) * BLOCK_SIDE).min(size))
                .filter(|&place| (0.001..0.999).contains(&coverage[index(place)]))
                .filter(|&place| !is_at_outline(place))
                .collect();
        // The matrix prefers rows to columns, so every other block has it transposed.
        let is_transposed = block.element_sum() % 2 == 1;
        texels.sort_by_key(|&place| {
            let step = (coverage[index(place)] * STEPS).round() as u8;
            (Reverse(step), dither_rank(if is_transposed { place.yx() } else { place }))
        });
        owed += texels.iter().map(|&place| coverage[index(place)]).sum::<f32>();
        for place in texels {
            solid[index(place)] = owed >= 0.5;
            owed -= f32::from(u8::from(owed >= 0.5));
        }
    }
    solid
}

fn places(from: UVec2, to: UVec2) -> impl Iterator<Item = UVec2> {
    (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| UVec2::new(x, y)))
}

/// A texel's place in its block's Bayer matrix.
fn dither_rank(UVec2 { x, y }: UVec2) -> u32 {
    (0..BLOCK_SIDE.ilog2())
        .fold(0, |rank, bit| rank << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1)
}
