//! A frame as planar 4:2:0 in BT.709's limited range.
//!
//! ffmpeg could convert it, but that and a pipe of RGBA took a quarter of a film's time.

use crate::{raster::Frame, scene::Size};

/// The weights of red, green and blue in Y, Cb and Cr, times 2¹⁴.
const WEIGHTS: [[i32; 3]; 3] = [[2991, 10064, 1016], [-1649, -5547, 7196], [7196, -6536, -660]];

/// 4:2:0 needs even sides. An odd one repeats its last pixel.
pub(super) fn even(size: Size) -> Size {
    Size { width: size.width.next_multiple_of(2), height: size.height.next_multiple_of(2) }
}

pub(super) fn convert(frame: &Frame, planes: &mut Vec<u8>) {
    let Size { width, height } = even(Size { width: frame.width(), height: frame.height() });
    let (width, count) = (width as usize, width as usize * height as usize);
    planes.resize(count * 3 / 2, 0);
    let (luma, chroma) = planes.split_at_mut(count);
    let (blue, red) = chroma.split_at_mut(count / 4);
    let rows =
        frame.pixels.chunks(2 * frame.width() as usize).zip(luma.chunks_exact_mut(2 * width));
    let chroma = blue.chunks_exact_mut(width / 2).zip(red.chunks_exact_mut(width / 2));
    for ((pixels, luma), (blue, red)) in rows.zip(chroma) {
        let (upper, lower) =
            (&pixels[..frame.width() as usize], &pixels[pixels.len() - frame.width() as usize..]);
        for (pixels, luma) in [upper, lower].into_iter().zip(luma.chunks_exact_mut(width)) {
            pixels
                .iter()
                .zip(&mut *luma)
                .for_each(|(&pixel, luma)| *luma = weigh(0, rgb(pixel), 16, 0));
            luma[width - 1] = luma[pixels.len() - 1];
        }
        let last = |row: &[u32]| [row[row.len() - 1]; 2];
        (blue[width / 2 - 1], red[width / 2 - 1]) = square(last(upper), last(lower));
        for ((&upper, &lower), (blue, red)) in
            upper.as_chunks().0.iter().zip(lower.as_chunks().0).zip(blue.iter_mut().zip(red))
        {
            (*blue, *red) = square(upper, lower);
        }
    }
}

fn rgb(pixel: u32) -> [i32; 3] {
    [0, 8, 16].map(|shift| (u32::from_le(pixel) >> shift & 0xff) as i32)
}

/// The chroma of four pixels.
fn square([a, b]: [u32; 2], [c, d]: [u32; 2]) -> (u8, u8) {
    let [a, b, c, d] = [a, b, c, d].map(rgb);
    let sums = [0, 1, 2].map(|channel| a[channel] + b[channel] + c[channel] + d[channel]);
    (weigh(1, sums, 128, 2), weigh(2, sums, 128, 2))
}

/// `sums` are of `1 << sum_bits` pixels.
fn weigh(plane: usize, sums: [i32; 3], zero: i32, sum_bits: u32) -> u8 {
    let ([r, g, b], bits) = (WEIGHTS[plane], 14 + sum_bits);
    ((r * sums[0] + g * sums[1] + b * sums[2] + (zero << bits) + (1 << (bits - 1))) >> bits) as u8
}

#[test]
fn the_primaries_have_the_standards_values_and_an_odd_side_repeats() {
    let colours = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];
    let mut planes = Vec::new();
    convert(&Frame::from_fn(7, 1, |x, _| colours[x as usize / 2]), &mut planes);
    let luma = [63, 63, 173, 173, 32, 32, 235, 235];
    assert_eq!(planes, [luma, luma, [102, 42, 240, 128, 240, 26, 118, 128]].concat());
}
