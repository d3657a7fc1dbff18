//! Level faces and the sky, which are drawn first and row by row.
//!
//! A level face has one depth along a row, so these need no depth test: the nearest takes its span
//! from what is still uncovered, and each pixel is textured once, however many layers of ground lie
//! there.

use std::ops::Range;

use super::{
    DrawList, Texture,
    band::{Band, Nearness, TILE, among},
    face::ScreenFace,
    lanes::{Isa, each},
    sky::BARE_GROUND,
    span,
    texels::ALPHA,
};

/// Kept from frame to frame.
#[derive(Default)]
pub(super) struct Backdrop {
    /// For each row, the columns that no opaque face has covered yet, in order.
    gaps: [Vec<Range<usize>>; TILE],
    opaque: Vec<Span>,
    /// They wait for what lies under them. Each has its face's index.
    masked: Vec<(usize, Span)>,
    /// A masked span's texels.
    texels: Vec<i32>,
}

/// A row's part of one face.
#[derive(Clone)]
struct Span {
    row: usize,
    columns: Range<usize>,
    nearness: Nearness,
}

impl Backdrop {
    /// Sets every pixel of the band, and if it `needs_depth`, every depth.
    #[inline(always)]
    pub fn draw<I: Isa>(
        &mut self,
        isa: I,
        list: &DrawList,
        textures: &[Texture],
        sky: &Texture,
        band: &mut Band,
        needs_depth: bool,
    ) {
        let sky_rows = list.sky.draw(isa, sky.full(), band);
        self.draw_opaque(isa, list, textures, band);
        for (row, gaps) in self.gaps.iter().enumerate().skip(sky_rows) {
            gaps.iter()
                .for_each(|gap| band.row(row)[gap.clone()].fill(i32::from_ne_bytes(BARE_GROUND)));
        }
        if needs_depth {
            self.write_depths(isa, sky_rows, band);
        }
        for (index, Span { row, columns, nearness }) in self.masked.iter().rev().cloned() {
            self.texels.resize(columns.len(), 0);
            texture::<I, true>(
                isa,
                &list.level[index],
                list,
                textures,
                (columns.start, band.top + row),
                &mut self.texels,
            );
            for (x, &texel) in
                columns.zip(&self.texels).filter(|(_, texel)| texel.to_ne_bytes()[3] >= 0x80)
            {
                band.row(row)[x] = texel | ALPHA;
                band.tiles[x / TILE].0[row][x % TILE] = nearness;
            }
        }
    }

    /// The list has the topmost face first.
    #[inline(always)]
    fn draw_opaque<I: Isa>(
        &mut self,
        isa: I,
        list: &DrawList,
        textures: &[Texture],
        band: &mut Band,
    ) {
        for gaps in &mut self.gaps {
            gaps.clear();
            gaps.push(0..band.tiles.len() * TILE);
        }
        self.opaque.clear();
        self.masked.clear();
        let (top, ys) = (band.top, each(|row| (band.top + row) as i32 as f64));
        for (index, face) in list.level.iter().enumerate() {
            if face.rows.start >= top + TILE || face.rows.end <= top {
                continue;
            }
            let (lefts, rights) = face.spans(isa, band, &ys);
            let (lefts, rights) =
                ((rights.above(lefts) & lefts).as_floats().ceil(), rights.as_floats().ceil());
            for row in rights.above(lefts).bits() {
                let (gaps, whole) =
                    (&mut self.gaps[row], lefts.values[row] as usize..rights.values[row] as usize);
                let mut at = gaps.iter().take_while(|gap| gap.end <= whole.start).count();
                while let Some(gap) = gaps.get(at).filter(|gap| gap.start < whole.end) {
                    let columns = gap.start.max(whole.start)..gap.end.min(whole.end);
                    let span = Span {
                        row,
                        columns: columns.clone(),
                        nearness: face.nearness_on(top + row),
                    };
                    if face.solid == 0 {
                        self.masked.push((index, span));
                        at += 1;
                    } else {
                        self.opaque.push(span);
                        at = cover(gaps, at, &columns);
                        texture::<I, false>(
                            isa,
                            face,
                            list,
                            textures,
                            (columns.start, top + row),
                            &mut band.row(row)[columns],
                        );
                    }
                }
            }
        }
    }

    /// Most of a row is the sky or one plane of ground. That goes everywhere, and then the rest.
    #[inline(always)]
    fn write_depths(&self, isa: impl Isa, sky_rows: usize, band: &mut Band) {
        let mut usual = [0; TILE];
        self.opaque
            .iter()
            .filter(|span| span.row >= sky_rows)
            .for_each(|span| usual[span.row] = span.nearness);
        for tile in band.tiles.iter_mut() {
            tile.0 = usual.map(|nearness| [nearness; TILE]);
        }
        let gaps = self.gaps.iter().enumerate().flat_map(|(row, gaps)| {
            gaps.iter().map(move |gap| Span { row, columns: gap.clone(), nearness: 0 })
        });
        for Span { row, columns, nearness } in gaps.chain(self.opaque.iter().cloned()) {
            if nearness == usual[row] {
                continue;
            }
            for index in columns.start / TILE..columns.end.div_ceil(TILE) {
                // The row has `usual` there, so adding the difference needs no masked store.
                let depths = &mut band.tiles[index].0[row];
                *depths = (isa.load(*depths)
                    + (among(isa, index * TILE, &columns) & (nearness - usual[row])))
                    .values;
            }
        }
    }
}

/// Takes `columns` out of gap number `at`, and returns the number of the next gap.
#[inline(always)]
fn cover(gaps: &mut Vec<Range<usize>>, at: usize, columns: &Range<usize>) -> usize {
    let (before, after) = (gaps[at].start..columns.start, columns.end..gaps[at].end);
    match (before.is_empty(), after.is_empty()) {
        (true, true) => _ = gaps.remove(at),
        (true, false) => gaps[at] = after,
        (false, true) => gaps[at] = before.clone(),
        (false, false) => {
            gaps[at] = before.clone();
            gaps.insert(at + 1, after);
        }
    }
    at + usize::from(!before.is_empty())
}

/// Sets `pixels`, which begin at column `x` of the frame's row `y`.
#[inline(always)]
fn texture<I: Isa, const MASKED: bool>(
    isa: I,
    face: &ScreenFace,
    list: &DrawList,
    textures: &[Texture],
    (x, y): (usize, usize),
    pixels: &mut [i32],
) {
    let middle = (x + pixels.len() / 2) as i32 as f64;
    let level = textures[face.texture.index()]
        .level(list.filter, MASKED, || face.footprint(middle, y as i32 as f64));
    span::fill::<I, MASKED>(isa, level.texels, face.ramp_on(y, level.scale), x, pixels);
}
