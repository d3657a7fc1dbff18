//! Drawing all that lies in one band.

use super::{
    Texture,
    backdrop::Backdrop,
    band::{Band, Drawing, TILE},
    face::ScreenFace,
    lanes::{Isa, Job},
    list::{DrawList, Kind},
};

pub(super) struct BandJob<'a> {
    pub list: &'a DrawList,
    pub textures: &'a [Texture],
    pub sky: &'a Texture,
    pub backdrop: &'a mut Backdrop,
    pub band: Band<'a>,
}

impl Job for BandJob<'_> {
    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self { list, textures, sky, backdrop, mut band } = self;
        let mut items = list.items_in(band.top).peekable();
        let top = band.top;
        let mut wires = list.wires.iter().filter(|wire| wire.is_in_band(top)).peekable();
        let is_in_band = |face: &ScreenFace| face.rows.start < top + TILE && face.rows.end > top;
        let needs_depth = list.keeps_depth
            || items.peek().is_some()
            || (wires.peek().is_some() && list.level.iter().any(is_in_band));
        backdrop.draw(isa, list, textures, sky, &mut band, needs_depth);
        for item in items {
            let farthest = &band.farthest[usize::from(item.tiles[0])..usize::from(item.tiles[1])];
            if farthest.iter().all(|&farthest| farthest >= item.nearest) {
                continue;
            }
            let (filter, band) = (list.filter, &mut band);
            match item.kind {
                Kind::Face(index) => {
                    let what = &list.faces[index as usize];
                    isa.run(Drawing {
                        what,
                        texture: &textures[what.texture.index()],
                        filter,
                        band,
                    });
                }
                Kind::Sprite(index) => {
                    let what = &list.sprites[index as usize];
                    isa.run(Drawing {
                        what,
                        texture: &textures[what.texture.index()],
                        filter,
                        band,
                    });
                }
            }
        }
        wires.for_each(|wire| wire.draw(&mut band, needs_depth));
    }
}
