//! Draws text and shapes on a frame. Coordinates are in dots: squares of `scale` pixels a side.

use std::convert::Infallible;

use embedded_graphics::{
    mono_font::{MonoFont, MonoTextStyle},
    pixelcolor::Rgb888,
    prelude::*,
    primitives::{Circle, PrimitiveStyle},
    text::{Baseline, Text},
};

use crate::raster::Frame;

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
        for Pixel(at, rgb) in dots {
            for (right, down) in
                (0..self.scale).flat_map(|down| (0..self.scale).map(move |right| (right, down)))
            {
                self.frame.set_pixel(
                    at.x * self.scale + right,
                    at.y * self.scale + down,
                    [rgb.r(), rgb.g(), rgb.b(), 255],
                );
            }
        }
        Ok(())
    }
}
