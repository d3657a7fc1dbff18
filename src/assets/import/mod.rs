//! Any picture to a bitmap that the game loads: 8 bits, sides that are powers of two, index 0 clear.
//!
//! A picture is resized first, and only then turned and converted to sRGB. So a photo's millions of
//! pixels are held once and read once.

mod colour;
mod converted;
mod coverage;
mod jpeg;
mod original;
pub(crate) mod palette;
mod pcx;
mod picture;
mod pixels;
mod read;
#[cfg(test)]
mod tests;

pub(crate) use converted::Conversions;
pub(crate) use original::Original;
pub(crate) use picture::Picture;
