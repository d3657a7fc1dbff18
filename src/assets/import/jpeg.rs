//! JPEG files. `image` uses the same decoder, but has it paint grey what is missing, and hides the
//! inks that a CMYK profile needs.

use glam::UVec2;
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use super::pixels::{Channels, Metadata, Pixels, buffer};
use crate::base::{Message, msg};

const END_MARK: [u8; 2] = [0xff, 0xd9];

pub(super) fn read(file: &[u8]) -> Result<Pixels, Message> {
    // Some cameras leave the mark out. Only a picture of several scans needs it to show its end.
    let has_scans =
        after_headers(file)?.buffers_all_coefficients().ok_or(msg!("picture-damaged"))?;
    let file = [file, if has_scans { &[] } else { &END_MARK }].concat();
    let mut decoder = after_headers(&file)?;
    let info = decoder.info().ok_or(msg!("picture-damaged"))?;
    let (channels, space) = match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => (Channels::Grey, ColorSpace::Luma),
        Some(ColorSpace::CMYK | ColorSpace::YCCK) => (Channels::Cmyk, ColorSpace::CMYK),
        _ => (Channels::Rgb, ColorSpace::RGB),
    };
    let size = UVec2::new(info.width.into(), info.height.into());
    let mut bytes = buffer(size, space.num_components())?;
    let metadata = Metadata {
        icc_profile: decoder.icc_profile(),
        exif: info.exif_data,
        ..Metadata::default()
    };
    decoder.set_options(decoder.options().set_strict_mode(true).jpeg_set_out_colorspace(space));
    decoder.decode_into(&mut bytes).map_err(|_| msg!("picture-damaged"))?;
    Ok(Pixels { size, channels, bytes, metadata })
}

/// Not strictly, since stray bytes between the headers do no harm.
fn after_headers(file: &[u8]) -> Result<JpegDecoder<ZCursor<&[u8]>>, Message> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(file), options.set_strict_mode(false));
    decoder.decode_headers().map_err(|_| msg!("picture-damaged"))?;
    Ok(decoder)
}
