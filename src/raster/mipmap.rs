//! Making a bitmap smaller.
//!
//! A pixel is solid or clear, never blended. So a masked bitmap's colours are averaged over its solid
//! texels only, which leaves no fringe, and as many texels stay solid as keep its coverage, so that
//! it does not thin out.

use super::texels::Texels;

/// In a texel's alpha, the top bit says that it is solid, and the others how much of it really is.
const SOLID: u8 = 0x80;
const FULL_COVERAGE: u32 = 0x7f;
/// Texels that are nearly as covered as the last solid one are solid too, so that a pole has no gaps,
/// unless that gives more than this many times the true coverage.
const MOST_THICKENING: usize = 2;

/// `size` is no larger than the bitmap's own.
pub(super) fn reduce(larger: &Texels, [width, height]: [u32; 2], is_masked: bool) -> Texels {
    let sources =
        |at: u32, side: u32, larger: u32| at * larger / side..((at + 1) * larger).div_ceil(side);
    let mut texels: Vec<[u8; 4]> = Vec::with_capacity((width * height) as usize);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let (mut sums, mut weight, mut count) = ([0; 3], 0, 0);
        for row in sources(y, height, larger.height) {
            for [r, g, b, alpha] in
                sources(x, width, larger.width).map(|column| larger.rgba(column, row))
            {
                let coverage = if is_masked { u32::from(alpha & !SOLID) } else { FULL_COVERAGE };
                sums = [
                    sums[0] + u32::from(r) * coverage,
                    sums[1] + u32::from(g) * coverage,
                    sums[2] + u32::from(b) * coverage,
                ];
                (weight, count) = (weight + coverage, count + 1);
            }
        }
        // Halves are rounded up and down in turn, or each level would be lighter than the last.
        let mean = |sum: u32, of: u32| ((2 * sum + of - (x ^ y) % 2) / (2 * of)) as u8;
        let [r, g, b] = sums.map(|sum| mean(sum, weight.max(1)));
        texels.push([r, g, b, mean(weight, count)]);
    }
    mark_solid(&mut texels, width);
    Texels::from_fn(width, height, |x, y| texels[(y * width + x) as usize])
}

fn mark_solid(texels: &mut [[u8; 4]], width: u32) {
    let mut counts = [0usize; FULL_COVERAGE as usize + 1];
    texels.iter().for_each(|texel| counts[usize::from(texel[3])] += 1);
    let covered: usize = counts.iter().enumerate().map(|(coverage, count)| coverage * count).sum();
    let wanted = covered.div_ceil(FULL_COVERAGE as usize);
    let from = |least: usize| counts.iter().skip(least).sum::<usize>();
    let Some(last) = (1..counts.len()).rfind(|&least| from(least) >= wanted) else { return };
    let least = (last - last / 16 - 1).max(1);
    let (sure, doubtful) =
        (from(last + last / 16 + 1).min(wanted), least..(last + last / 16 + 1).min(counts.len()));
    let share = if from(least) <= MOST_THICKENING * wanted {
        1.0
    } else {
        (wanted - sure) as f32 / (from(least) - sure) as f32
    };
    for (at, texel) in (0..).zip(texels) {
        // Where all are alike, as in a far fence, evenly spread columns stay.
        let spread = (at % width).reverse_bits() as f32 / u32::MAX as f32;
        let coverage = usize::from(texel[3]);
        if coverage >= doubtful.end || (doubtful.contains(&coverage) && spread < share) {
            texel[3] |= SOLID;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Filter, Texture};
    use super::*;

    fn level(texture: &Texture, is_masked: bool, footprint: [f32; 2]) -> Vec<[u8; 4]> {
        let texels = texture.level(Filter::Mipmap, is_masked, || footprint).texels;
        (0..texels.width * texels.height)
            .map(|at| texels.rgba(at % texels.width, at / texels.width))
            .collect()
    }

    #[test]
    fn each_side_is_halved_until_a_texel_covers_a_pixel() {
        let stripes = Texture::from_fn(4, 8, |x, y| {
            ([if x == 1 { 200 } else { 0 }, 100 * (y as u8 % 2), 0], true)
        });
        assert_eq!(level(&stripes, false, [1.0, 0.2]).len(), 32);
        assert_eq!(level(&stripes, false, [1.01, 2.0]).len(), 8);
        let rail = level(&stripes, false, [0.9, 1e9]).into_iter().map(|[r, g, ..]| [r, g]);
        assert_eq!(rail.collect::<Vec<_>>(), [[0, 50], [200, 50], [0, 50], [0, 50]]);
    }

    #[test]
    fn a_masked_bitmap_gets_no_fringe_and_keeps_its_coverage() {
        let disc = |x: u32, y: u32| (f64::from(x) - 50.0).hypot(f64::from(y) - 60.0) < 41.0;
        let shapes: [&dyn Fn(u32, u32) -> bool; 3] =
            [&disc, &|x, _| (61..68).contains(&x), &|x, _| x % 8 == 0];
        for (is_solid, side) in shapes.into_iter().flat_map(|shape| [(shape, 128), (shape, 100)]) {
            let picture = Texture::from_fn(side, side, |x, y| {
                if is_solid(x, y) { ([10, 200, 30], true) } else { ([255, 0, 255], false) }
            });
            let share = |texels: &[[u8; 4]]| {
                texels.iter().filter(|it| it[3] >= SOLID).count() as f64 / texels.len() as f64
            };
            let whole = share(&level(&picture, true, [1.0; 2]));
            for footprint in [2.0, 4.0, 8.0, 16.0] {
                let texels = level(&picture, true, [footprint; 2]);
                assert!(
                    texels
                        .iter()
                        .all(|&[r, g, b, alpha]| alpha < SOLID || [r, g, b] == [10, 200, 30])
                );
                assert!(
                    (0.95..=2.3).contains(&(share(&texels) / whole)),
                    "{} of {whole} at {footprint}",
                    share(&texels)
                );
            }
            // On an opaque face the clear texels' colour shows.
            assert!(level(&picture, false, [128.0; 2])[0][0] > 100);
        }
    }
}
