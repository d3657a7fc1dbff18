//! The pictures that a plan's own words and numbers go on: name boards and speed boards.

use embedded_graphics::{
    framebuffer::{Framebuffer, buffer_size},
    image::GetPixel,
    mono_font::{MonoFont, MonoTextStyle, iso_8859_1, iso_8859_2, iso_8859_5},
    pixelcolor::{
        BinaryColor,
        raw::{LittleEndian, RawU1},
    },
    prelude::*,
    text::{Alignment, Baseline, Text, TextStyleBuilder},
};
use glam::UVec2;

use crate::{
    assets::import::Picture,
    base::{Message, msg},
};

const WHITE: [u8; 4] = [236, 236, 230, 255];
const BLACK: [u8; 4] = [22, 22, 26, 255];
const BLUE: [u8; 4] = [28, 56, 128, 255];
const STEEL: [u8; 4] = [118, 126, 128, 255];
const CLEAR: [u8; 4] = [0; 4];
const MARGIN_PX: u32 = 5;
const WIDEST_PX: u32 = 256;
const HEIGHT_PX: u32 = 32;
/// For each alphabet, a large font and one for long names.
const FONTS: [[&MonoFont; 2]; 3] = [
    [&iso_8859_2::FONT_10X20, &iso_8859_2::FONT_6X13_BOLD],
    [&iso_8859_1::FONT_10X20, &iso_8859_1::FONT_6X13_BOLD],
    [&iso_8859_5::FONT_10X20, &iso_8859_5::FONT_6X13_BOLD],
];

pub(crate) const BOARD_LETTERS: usize =
    ((WIDEST_PX - 2 * MARGIN_PX) / FONTS[0][1].character_size.width) as usize;

/// White letters on blue, in the middle of a picture that is clear at both ends. The error says why
/// the name does not fit on one.
pub(crate) fn name_board(name: &str) -> Result<Picture, Message> {
    let name =
        name.replace(['–', '—'], "-").replace(['’', '‘'], "'").replace(['„', '“', '”'], "\"");
    let lacks = |font: &MonoFont, letter| {
        letter != '?' && font.glyph_mapping.index(letter) == font.glyph_mapping.index('?')
    };
    let first_lacking =
        |[font, _]: [&MonoFont; 2]| name.chars().find(|&letter| lacks(font, letter));
    let Some(fonts) = FONTS.into_iter().find(|&fonts| first_lacking(fonts).is_none()) else {
        let letter = first_lacking(FONTS[0]).unwrap_or_default();
        return Err(msg!("board-letter", letter));
    };
    let width_px =
        |font: &MonoFont| name.chars().count() as u32 * font.character_size.width + 2 * MARGIN_PX;
    let Some(font) = fonts.into_iter().find(|font| width_px(font) <= WIDEST_PX) else {
        return Err(msg!("board-full", most = BOARD_LETTERS));
    };
    let board_px = width_px(font).max(48);
    let size = UVec2::new(board_px.next_power_of_two(), HEIGHT_PX);
    let (is_ink, left) = (lettering(&name, font, size.x), (size.x - board_px) / 2);
    Ok(Picture::from_fn(size, |x, y| match x.checked_sub(left).filter(|&x| x < board_px) {
        None => CLEAR,
        Some(across) if across.min(board_px - 1 - across).min(y).min(HEIGHT_PX - 1 - y) < 2 => {
            WHITE
        }
        _ if is_ink(x, y) => WHITE,
        _ => BLUE,
    }))
}

/// A square board on a post. As on Polish railways, it shows tens of km/h.
pub(super) fn speed_board(kmh: f64) -> Picture {
    let text = (kmh / 10.0).to_string().replace('.', ",");
    let is_ink = lettering(&text, FONTS[0][usize::from(text.len() > 2)], 32);
    Picture::from_fn(UVec2::new(32, 128), |x, y| match (x, y) {
        (2..30, 2..30) if !is_ink(x, y) => WHITE,
        (_, ..32) => BLACK,
        (15..17, _) => STEEL,
        _ => CLEAR,
    })
}

/// Which pixels a text covers, in the middle of a board's top [`HEIGHT_PX`] rows.
fn lettering(text: &str, font: &MonoFont, width_px: u32) -> impl Fn(u32, u32) -> bool + use<> {
    const SIZE: [usize; 2] = [WIDEST_PX as usize, HEIGHT_PX as usize];
    const BYTES: usize = buffer_size::<BinaryColor>(SIZE[0], SIZE[1]);
    let mut ink =
        Framebuffer::<BinaryColor, RawU1, LittleEndian, { SIZE[0] }, { SIZE[1] }, BYTES>::new();
    let centred = TextStyleBuilder::new().alignment(Alignment::Center).baseline(Baseline::Middle);
    let middle = Point::new(width_px as i32 / 2 - 1, HEIGHT_PX as i32 / 2);
    let style = MonoTextStyle::new(font, BinaryColor::On);
    let Ok(_) = Text::with_text_style(text, middle, style, centred.build()).draw(&mut ink);
    move |x, y| ink.pixel(Point::new(x as i32, y as i32)) == Some(BinaryColor::On)
}
