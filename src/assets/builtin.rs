//! The pictures that we draw ourselves: signals, the sky and the placeholder.

use std::{ops::RangeInclusive, sync::LazyLock};

use crate::{raster::Texture, syntax::TextureId};

/// The texture numbers that the game takes semaphores' pictures from.
pub(crate) const SIGNAL_TEXTURES: RangeInclusive<i64> = 80..=92;

type Rgb = [u8; 3];
const GREEN: Rgb = [30, 255, 120];
const ORANGE: Rgb = [255, 170, 20];
const RED: Rgb = [255, 30, 30];
const UNLIT: Rgb = [44, 46, 50];
const SHIELD: Rgb = [14, 14, 16];

/// What alternates with magenta, so that neighbouring texture numbers can be told apart.
pub(super) const PLACEHOLDER_TINTS: [Rgb; 7] = [
    [64, 0, 64],
    [255, 255, 255],
    [0, 200, 255],
    [0, 190, 0],
    [255, 220, 0],
    [0, 0, 220],
    [210, 60, 0],
];

pub(super) static PLACEHOLDERS: LazyLock<[Texture; 7]> =
    LazyLock::new(|| PLACEHOLDER_TINTS.map(placeholder));

/// Magenta checks, which no one will take for scenery.
fn placeholder(tint: Rgb) -> Texture {
    Texture::from_fn(32, 32, |x, y| {
        (if (x / 8 + y / 8) % 2 == 0 { [255, 0, 255] } else { tint }, true)
    })
}

pub(super) fn sky() -> Texture {
    let (zenith, horizon) = ([96.0, 148.0, 216.0], [208.0, 224.0, 238.0]);
    Texture::from_fn(1, 256, |_, y| {
        let low = (f64::from(y) / 255.0).powi(2);
        (
            std::array::from_fn(|channel| {
                (zenith[channel] + (horizon[channel] - zenith[channel]) * low) as u8
            }),
            true,
        )
    })
}

/// Our picture for one of [`SIGNAL_TEXTURES`].
pub(super) fn signal(id: TextureId) -> Option<Texture> {
    static DRAWN: LazyLock<Vec<Texture>> =
        LazyLock::new(|| SIGNAL_TEXTURES.map(TextureId).filter_map(draw_signal).collect());
    DRAWN.get(usize::try_from(id.0 - SIGNAL_TEXTURES.start()).ok()?).cloned()
}

/// A light signal of 32 × 128 texels: four lamps over a bar, on a red and white mast.
fn draw_signal(id: TextureId) -> Option<Texture> {
    // The upper lamp, whether the lower orange one is lit, and the bar under it.
    let (upper, restricted, bar) = match id.0 {
        80 => (None, false, None),
        81 => (Some(RED), false, None),
        82 => (Some(GREEN), false, None),
        83 => (Some(ORANGE), false, None),
        84 => (Some(GREEN), true, Some(GREEN)),
        85 => (Some(ORANGE), true, Some(GREEN)),
        86 => (Some(GREEN), true, None),
        87 => (Some(GREEN), true, Some(ORANGE)),
        88 => (Some(ORANGE), true, None),
        89 => (Some(ORANGE), true, Some(ORANGE)),
        90 => (None, true, Some(GREEN)),
        91 => (None, true, Some(ORANGE)),
        92 => (None, true, None),
        _ => return None,
    };
    let lit = |colour| upper.filter(|&upper| upper == colour);
    let lamps = [
        (9.0, lit(GREEN)),
        (21.0, lit(ORANGE)),
        (33.0, lit(RED)),
        (45.0, restricted.then_some(ORANGE)),
    ];
    Some(Texture::from_fn(32, 128, |column, row| {
        let (x, y) = (f64::from(column) - 15.5, f64::from(row) + 0.5);
        let lamp = lamps.iter().find(|(centre, _)| x.hypot(y - centre) < 5.2);
        let from_spine = x.hypot(y - y.clamp(11.0, 44.0));
        let colour = match row {
            _ if let Some((_, light)) = lamp => light.unwrap_or(UNLIT),
            _ if from_spine < 10.0 => SHIELD,
            _ if from_spine < 11.0 => [225, 225, 225],
            58..=61 if x.abs() < 9.0 => bar.unwrap_or(UNLIT),
            56..=63 if x.abs() < 11.0 => SHIELD,
            120.. if x.abs() < 5.0 => [130, 130, 125],
            50.. if x.abs() < 2.0 && row / 12 % 2 == 0 => [170, 60, 55],
            50.. if x.abs() < 2.0 => [230, 230, 230],
            _ => return ([0; 3], false),
        };
        (colour, true)
    }))
}
