//! A map's SVG as pixels. The font is built in, so that the picture is the same on every machine.

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree},
};

use crate::raster::Frame;

/// Sharp on a dense screen, and in print.
const SCALE: f32 = 2.0;
/// Browsers and picture viewers refuse much more.
const MOST_HEIGHT_PX: f32 = 16_384.0;

struct DejaVu;

impl FontResolver for DejaVu {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey((font.weight() >= 600).into()))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, FontKey(key): FontKey) -> Option<FontData> {
        Some(FontData::new([dejavu::sans::regular, dejavu::sans::bold][key as usize](), 0))
    }
}

pub(crate) fn rasterized(svg: &str) -> Frame {
    let resolvers = Resolvers { font: &DejaVu, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).expect("a map is valid SVG");
    let scale = SCALE.min(MOST_HEIGHT_PX / tree.size().height());
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|side| (side * scale) as u32);
    let mut pixmap = Pixmap::new(width, height).expect("a map has a heading, and at most 60 rows");
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    // The background is opaque, so premultiplied alpha changes nothing.
    let pixels = pixmap.data().as_chunks().0;
    Frame::from_fn(width, height, |x, y| pixels[(y * width + x) as usize])
}
