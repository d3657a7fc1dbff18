//! Telling a picture's format by its content, and decoding it. An error is the cause, for a message
//! that names the file.

use std::io::Cursor;

use glam::UVec2;
use image::{ImageDecoder, ImageFormat, ImageReader};
use imagesize::{Compression, ImageType};

use super::{
    jpeg, pcx,
    pixels::{Channels, Metadata, Pixels, buffer},
};
use crate::{
    assets::{bitmap::Bitmap, cache::Media},
    base::{Message, msg},
};

pub(super) fn read(file: &[u8]) -> Result<Pixels, Message> {
    match image::guess_format(file) {
        Ok(ImageFormat::Bmp) => bmp(file),
        Ok(ImageFormat::Jpeg) => jpeg::read(file),
        Ok(format @ (ImageFormat::Png | ImageFormat::Gif | ImageFormat::WebP)) => {
            through_image(file, format)
        }
        _ if pcx::is_pcx(file) => pcx::read(file),
        _ => Err(refusal(file)),
    }
}

/// Of an animation, the first frame.
fn through_image(file: &[u8], format: ImageFormat) -> Result<Pixels, Message> {
    let reader = ImageReader::with_format(Cursor::new(file), format);
    let mut decoder = reader.into_decoder().map_err(|_| msg!("picture-damaged"))?;
    let (size, colour) = (UVec2::from(decoder.dimensions()), decoder.color_type());
    let mut bytes = buffer(size, colour.bytes_per_pixel().into())?;
    let metadata = Metadata {
        icc_profile: decoder.icc_profile().unwrap_or_default(),
        exif: decoder.exif_metadata().unwrap_or_default(),
        ..Metadata::default()
    };
    decoder.read_image(&mut bytes).map_err(|_| msg!("picture-damaged"))?;
    if colour.bytes_per_pixel() > colour.channel_count() {
        narrow(&mut bytes);
    }
    let channels = match (colour.has_color(), colour.has_alpha()) {
        (false, false) => Channels::Grey,
        (false, true) => Channels::GreyAlpha,
        (true, false) => Channels::Rgb,
        (true, true) => Channels::Rgba,
    };
    Ok(Pixels { size, channels, bytes, metadata })
}

/// From 16 bits a sample to 8, in place.
fn narrow(bytes: &mut Vec<u8>) {
    let count = bytes.len() / 2;
    for at in 0..count {
        let sample = u16::from_ne_bytes([bytes[2 * at], bytes[2 * at + 1]]);
        bytes[at] = ((u32::from(sample) + 128) / 257) as u8;
    }
    bytes.truncate(count);
}

/// As when it is listed in a route, unless it has an alpha channel.
fn bmp(file: &[u8]) -> Result<Pixels, Message> {
    let Bitmap { texture, info } = Bitmap::decode(file.to_vec(), usize::MAX)?;
    let size = UVec2::new(texture.width, texture.height);
    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y)));
    let mut pixels: Vec<[u8; 4]> = places.map(|(x, y)| texture.rgba(x, y)).collect();
    for (pixel, alpha) in pixels.iter_mut().zip(info.alphas(file).unwrap_or_default()) {
        pixel[3] = alpha;
    }
    let metadata = Metadata {
        icc_profile: info.profile(file).map(Vec::from),
        exif: None,
        clear_colour: info.clear_colour(file),
    };
    Ok(Pixels { size, channels: Channels::Rgba, bytes: pixels.into_flattened(), metadata })
}

fn refusal(file: &[u8]) -> Message {
    let format = match imagesize::image_type(file) {
        Ok(ImageType::Heif(Compression::Hevc)) => "HEIC",
        Ok(ImageType::Heif(Compression::Av1)) => "AVIF",
        Ok(ImageType::Jxl) => "JPEG XL",
        Ok(ImageType::Psd) => "Photoshop",
        Ok(ImageType::Tiff) => "tiff",
        _ => return msg!("picture-unknown"),
    };
    msg!("picture-unread-format", format)
}
