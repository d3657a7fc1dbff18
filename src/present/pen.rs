//! Draws text and shapes on a frame. Coordinates are in dots: squares of `scale` pixels a side.

use std::{convert::Infallible, ops::Range};

use embedded_graphics::{
    mono_font::{MonoFont, MonoTextStyle, iso_8859_1, iso_8859_2, iso_8859_5},
    pixelcolor::Rgb888,
    prelude::*,
    primitives::{Circle, PrimitiveStyle},
    text::{Baseline, Text},
};

use unicode_normalization::UnicodeNormalization;

use crate::raster::Frame;

/// One font in the alphabets of central Europe, western Europe and Cyrillic.
const ALPHABETS: [&MonoFont; 3] =
    [&iso_8859_2::FONT_6X10, &iso_8859_1::FONT_6X10, &iso_8859_5::FONT_6X10];

pub(super) struct Pen<'a> {
    pub frame: &'a mut Frame,
    /// The side of a dot, in pixels.
    pub scale: i32,
}

fn colour([r, g, b]: [u8; 3]) -> Rgb888 {
    Rgb888::new(r, g, b)
}

impl Pen<'_> {
    /// Returns where the text ends.
    pub fn text(&mut self, (x, y): (i32, i32), font: &MonoFont, rgb: [u8; 3], text: &str) -> i32 {
        let Ok(end) = Text::with_baseline(
            text,
            Point::new(x, y),
            MonoTextStyle::new(font, colour(rgb)),
            Baseline::Top,
        )
        .draw(self);
        end.x
    }

    /// Writes a user's text, six dots to a letter. A letter that no alphabet has becomes `?`.
    pub fn name(&mut self, (mut x, y): (i32, i32), rgb: [u8; 3], text: &str) {
        for letter in text.nfc() {
            let letter = match letter {
                '‐'..='―' => '-',
                '‘'..='‛' => '\'',
                '“'..='‟' => '"',
                '…' => '.',
                other => other,
            };
            let has_it = |font: &&MonoFont| {
                font.glyph_mapping.index(letter) != font.glyph_mapping.index('?')
            };
            let font = ALPHABETS.into_iter().find(has_it).unwrap_or(ALPHABETS[0]);
            x = self.text((x, y), font, rgb, letter.encode_utf8(&mut [0; 4]));
        }
    }

    /// Darkens a rectangle to a quarter, so that light text shows on any picture.
    pub fn shade(&mut self, columns: Range<usize>, rows: Range<usize>) {
        let (scale, width) = (self.scale as usize, self.frame.width() as usize);
        let (quarter, alpha) =
            (u32::from_ne_bytes([63, 63, 63, 0]), u32::from_ne_bytes([0, 0, 0, 255]));
        let columns = columns.start * scale..(columns.end * scale).min(width);
        let rows =
            self.frame.pixels.chunks_mut(width).take(rows.end * scale).skip(rows.start * scale);
        for row in rows {
            row[columns.clone()]
                .iter_mut()
                .for_each(|pixel| *pixel = *pixel >> 2 & quarter | alpha);
        }
    }

    pub fn disc(&mut self, (x, y): (i32, i32), diameter: u32, rgb: [u8; 3]) {
        let Ok(()) = Circle::new(Point::new(x, y), diameter)
            .into_styled(PrimitiveStyle::with_fill(colour(rgb)))
            .draw(self);
    }
}

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> Size {
        Size::new(self.frame.width(), self.frame.height()) / self.scale as u32
    }
}

impl DrawTarget for Pen<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        dots: I,
    ) -> Result<(), Infallible> {
        let (area, scale) = (self.bounding_box(), self.scale as usize);
        let width = self.frame.width() as usize;
        for Pixel(at, rgb) in dots.into_iter().filter(|dot| area.contains(dot.0)) {
            let pixel = u32::from_ne_bytes([rgb.r(), rgb.g(), rgb.b(), 255]);
            let corner = (at.y as usize * width + at.x as usize) * scale;
            for row in 0..scale {
                self.frame.pixels[corner + row * width..][..scale].fill(pixel);
            }
        }
        Ok(())
    }
}
