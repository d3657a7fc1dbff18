//! From a file's own colours to sRGB, which a bitmap is shown as.

use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

use super::pixels::{Channels, Rgb};

/// Each of `colours` is four inks, or else red, green, blue and a byte that is not read. A profile
/// that is damaged, or is for other channels, is ignored as it is by browsers.
pub(super) fn to_srgb(colours: &[[u8; 4]], channels: Channels, profile: Option<&[u8]>) -> Vec<Rgb> {
    let plain = |&[a, b, c, black]: &[u8; 4]| match channels {
        Channels::Cmyk => [a, b, c].map(|ink| (u16::from(ink) * u16::from(black) / 255) as u8),
        _ => [a, b, c],
    };
    let converted = profile.and_then(|profile| by_profile(colours, channels, profile));
    converted.unwrap_or_else(|| colours.iter().map(plain).collect())
}

fn by_profile(colours: &[[u8; 4]], channels: Channels, profile: &[u8]) -> Option<Vec<Rgb>> {
    let profile = ColorProfile::new_from_slice(profile).ok()?;
    let (layout, samples): (_, Vec<u8>) = match (profile.color_space, channels) {
        (DataColorSpace::Cmyk, Channels::Cmyk) => {
            (Layout::Rgba, colours.as_flattened().iter().map(|ink| u8::MAX - ink).collect())
        }
        (_, Channels::Cmyk) => return None,
        (DataColorSpace::Gray, Channels::Grey | Channels::GreyAlpha) => {
            (Layout::Gray, colours.iter().map(|colour| colour[0]).collect())
        }
        (DataColorSpace::Rgb, _) => {
            (Layout::Rgb, colours.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect())
        }
        _ => return None,
    };
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let transform = profile.create_transform_8bit(layout, &srgb, Layout::Rgb, options).ok()?;
    let mut converted = vec![[0; 3]; colours.len()];
    transform.transform(&samples, converted.as_flattened_mut()).ok()?;
    Some(converted)
}
