//! A finished picture.

use std::io::{self, Write};

use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

/// A picture in memory: 8-bit RGBA, row by row from the top.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Frame {
    width: u32,
    height: u32,
    pub(crate) pixels: Vec<u32>,
}

impl Frame {
    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Four bytes for each pixel.
    pub fn rgba(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// Writes the picture as a PNG file.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let written = PngEncoder::new(out).write_image(
            self.rgba(),
            self.width,
            self.height,
            ExtendedColorType::Rgba8,
        );
        written.map_err(|error| match error {
            image::ImageError::IoError(cause) => cause,
            other => io::Error::other(other),
        })
    }

    pub(crate) fn from_fn(
        width: u32,
        height: u32,
        mut pixel: impl FnMut(u32, u32) -> [u8; 4],
    ) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self {
            width,
            height,
            pixels: places.map(|(x, y)| u32::from_ne_bytes(pixel(x, y))).collect(),
        }
    }

    pub(crate) fn resize(&mut self, width: u32, height: u32) {
        (self.width, self.height) = (width, height);
        self.pixels.resize(width as usize * height as usize, 0);
    }

    pub(crate) fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[y as usize * self.width as usize + x as usize].to_ne_bytes()
    }

    /// Does nothing outside the picture.
    pub(crate) fn set_pixel(&mut self, x: i32, y: i32, rgba: [u8; 4]) {
        if (0..self.width as i32).contains(&x) && (0..self.height as i32).contains(&y) {
            self.pixels[y as usize * self.width as usize + x as usize] = u32::from_ne_bytes(rgba);
        }
    }

    /// Copies `picture` to this position. It must fit inside the frame.
    pub(crate) fn paste(&mut self, picture: &Self, left: u32, top: u32) {
        let rows = self.pixels.chunks_exact_mut(self.width as usize).skip(top as usize);
        for (row, pasted) in rows.zip(picture.pixels.chunks_exact(picture.width as usize)) {
            row[left as usize..][..pasted.len()].copy_from_slice(pasted);
        }
    }

    /// Downsamples by `factor` with a box filter.
    pub(crate) fn shrunk(&self, factor: u32) -> Self {
        Self::from_fn(self.width / factor, self.height / factor, |x, y| {
            let mut sums = [factor * factor / 2; 4];
            for (right, down) in
                (0..factor).flat_map(|down| (0..factor).map(move |right| (right, down)))
            {
                let sample = self.pixel(x * factor + right, y * factor + down);
                sums = std::array::from_fn(|channel| sums[channel] + u32::from(sample[channel]));
            }
            sums.map(|sum| (sum / (factor * factor)) as u8)
        })
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Frame({} × {})", self.width, self.height)
    }
}
