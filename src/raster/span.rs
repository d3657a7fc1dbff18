//! Texturing a part of one row, along which texel coordinates change evenly.
//!
//! They are stepped in fixed point from column 0, so a pixel's texel does not depend on where its
//! span begins.

use super::{
    lanes::{Isa, Job, LANES},
    texels::{ALPHA, Reader, Runs, Texels},
};

/// A side of up to 4,096 texels repeats a whole number of times before such a number overflows.
const FRACTION_BITS: u32 = 20;
const ONE: i32 = 1 << FRACTION_BITS;
/// With a greater step down the bitmap, a span would be cut into too many pieces.
const MOST_STRETCHED_SLOPE: i32 = ONE / 24;

/// Texel coordinates along a row.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    /// In column 0.
    pub first: [f64; 2],
    /// From one column to the next.
    pub step: [f64; 2],
}

/// Sets `pixels`, which begin at `column`. With `MASKED`, they keep their texels' alpha.
#[inline(always)]
pub(super) fn fill<I: Isa, const MASKED: bool>(
    isa: I,
    texels: &Texels,
    ramp: Ramp,
    column: usize,
    mut pixels: &mut [i32],
) {
    let alpha = if MASKED { 0 } else { ALPHA };
    // A value just short of a whole texel counts as that texel, as in `Floats::floor`.
    let ramp = Ramp { first: ramp.first.map(|first| first + 1.0 / 8192.0), ..ramp };
    if !(texels.width.is_power_of_two() && texels.height.is_power_of_two()) {
        return sample_any_size(texels, ramp, column, pixels, alpha);
    }
    // Adding 1.5 × 2³² rounds to 20 binary places, and leaves them in the low bits.
    let fixed = |texels: f64| (texels + 6_442_450_944.0).to_bits() as i32;
    let [du, dv] = ramp.step.map(fixed);
    let [mut u, mut v] = [(0, du), (1, dv)]
        .map(|(axis, step)| fixed(ramp.first[axis]).wrapping_add(step.wrapping_mul(column as i32)));
    if I::SHUFFLES
        && du.unsigned_abs() <= ONE as u32
        && dv.unsigned_abs() < MOST_STRETCHED_SLOPE as u32
    {
        while pixels.len() >= LANES {
            let room = if dv < 0 { v & (ONE - 1) } else { !v & (ONE - 1) } as u32;
            let count = room
                .checked_div(dv.unsigned_abs())
                .map_or(usize::MAX, |steps| steps as usize + 1)
                .min(pixels.len());
            let piece;
            (piece, pixels) = pixels.split_at_mut(count);
            if count >= LANES {
                let row = texels.row((v >> FRACTION_BITS) as u32 & (texels.height - 1));
                isa.run(Stretch {
                    row,
                    columns: texels.width as i32 - 1,
                    u,
                    du,
                    pixels: piece,
                    alpha,
                });
            } else {
                sample(texels, [u, v], [du, dv], piece, alpha);
            }
            (u, v) = (
                u.wrapping_add(du.wrapping_mul(count as i32)),
                v.wrapping_add(dv.wrapping_mul(count as i32)),
            );
        }
    }
    sample(texels, [u, v], [du, dv], pixels, alpha);
}

/// One row of a bitmap, magnified over at least sixteen pixels.
struct Stretch<'a> {
    row: &'a [i32],
    /// A mask that wraps a column.
    columns: i32,
    u: i32,
    du: i32,
    pixels: &'a mut [i32],
    alpha: i32,
}

impl Job for Stretch<'_> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self { row, columns, u, du, pixels, alpha } = self;
        // Each register's run begins at its lowest coordinate, which is its last if they go down.
        let lowest = du.min(0) * (I::RUN as i32 - 1);
        let in_run = (isa.numbers() & (I::RUN as i32 - 1)) * du;
        let (to_run, in_run) = (isa.numbers() * du - in_run, in_run - lowest);
        // The last sixteen may overlap those before them.
        let (last, mut x) = (pixels.len() - LANES, 0);
        loop {
            let u = u.wrapping_add(lowest).wrapping_add(du.wrapping_mul(x as i32));
            let mut firsts = [0; 4];
            for (run, first) in (0..).zip(&mut firsts[..LANES / I::RUN]) {
                *first = u.wrapping_add(du * run * I::RUN as i32) >> FRACTION_BITS & columns;
            }
            let offsets = (((to_run + u) & (ONE - 1)) + in_run).shifted_right(FRACTION_BITS);
            pixels[x..x + LANES]
                .copy_from_slice(&(Reader(row).shuffle(&Runs { firsts, offsets }) | alpha).values);
            if x == last {
                break;
            }
            x = (x + LANES).min(last);
        }
    }
}

#[inline(never)]
fn sample(
    texels: &Texels,
    [mut u, mut v]: [i32; 2],
    [du, dv]: [i32; 2],
    pixels: &mut [i32],
    alpha: i32,
) {
    let [columns, rows] = [texels.width as i32 - 1, texels.height as i32 - 1];
    if dv == 0 {
        let row = &texels.row((v >> FRACTION_BITS & rows) as u32)[..=columns as usize];
        for pixel in pixels {
            *pixel = row[(u >> FRACTION_BITS) as usize & (row.len() - 1)] | alpha;
            u = u.wrapping_add(du);
        }
        return;
    }
    let (reader, stride) = (texels.reader(), texels.stride());
    for pixel in pixels {
        *pixel = reader.at((v >> FRACTION_BITS & rows) * stride + (u >> FRACTION_BITS & columns))
            | alpha;
        (u, v) = (u.wrapping_add(du), v.wrapping_add(dv));
    }
}

/// The game loads no such bitmap, so this need not be as fast.
#[inline(never)]
fn sample_any_size(texels: &Texels, ramp: Ramp, column: usize, pixels: &mut [i32], alpha: i32) {
    let sides = [texels.width, texels.height].map(|side| i64::from(side) << 32);
    let fixed = |texels: f64, side: i64| ((texels * 2f64.powi(32)) as i64).rem_euclid(side);
    let steps = [0, 1].map(|axis| fixed(ramp.step[axis], sides[axis]));
    let mut at = [0, 1].map(|axis| {
        (fixed(ramp.first[axis], sides[axis]) + steps[axis] * column as i64) % sides[axis]
    });
    for pixel in pixels {
        *pixel = texels.row((at[1] >> 32) as u32)[(at[0] >> 32) as usize] | alpha;
        at = [0, 1].map(|axis| {
            at[axis] + steps[axis]
                - if at[axis] + steps[axis] >= sides[axis] { sides[axis] } else { 0 }
        });
    }
}
