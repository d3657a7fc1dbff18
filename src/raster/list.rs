//! The things in view, sorted for drawing.

use std::ops::Range;

use super::{
    DrawOrder, Filter, Rank,
    band::{Nearness, TILE},
    face::ScreenFace,
    sky::Sky,
    sprite::ScreenSprite,
    wire::ScreenWire,
};

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Face(u32),
    Sprite(u32),
}

/// Something to draw, small enough to sort and to scan for each band.
#[derive(Clone, Copy)]
pub(super) struct Item {
    /// Items are drawn in ascending order of this, and then in descending order of `tie`.
    key: u32,
    tie: u32,
    rows: [u16; 2],
    pub tiles: [u16; 2],
    pub nearest: Nearness,
    pub kind: Kind,
}

/// The things in view, set up for one camera.
#[derive(Default)]
pub(super) struct DrawList {
    pub order: DrawOrder,
    pub filter: Filter,
    /// Whether depths are wanted even where only the backdrop is drawn.
    pub keeps_depth: bool,
    /// The level faces, which the backdrop has.
    pub level: Vec<ScreenFace>,
    /// The other faces, and the sprites.
    items: Vec<Item>,
    unsorted: Vec<Item>,
    /// Each item's key over its index in `unsorted`.
    keys: Vec<u64>,
    /// Most items are far away, in a few rows. Each entry has the rows that items reach from the
    /// last one back to some index, and one more than that index.
    reaches: Vec<([u16; 2], usize)>,
    pub faces: Vec<ScreenFace>,
    pub sprites: Vec<ScreenSprite>,
    pub wires: Vec<ScreenWire>,
    pub sky: Sky,
}

impl DrawList {
    pub fn clear(&mut self) {
        self.level.clear();
        self.faces.clear();
        self.sprites.clear();
        self.wires.clear();
    }

    pub fn sort(&mut self) {
        match self.order {
            // Distances are not negative, so their bits sort as they do.
            DrawOrder::Depth => {
                self.level.sort_unstable_by_key(|face| (face.distance_m.to_bits(), !face.rank.tie))
            }
            DrawOrder::Paint => self.level.sort_unstable_by_key(|face| !face.rank.paint),
        }
        // Coplanar faces have equal depths at every pixel, and the first one drawn wins. Give them
        // one sort depth, so that they are drawn in descending rank.
        self.faces.sort_unstable_by_key(|face| face.plane);
        for plane in self.faces.chunk_by_mut(|a, b| a.plane == b.plane) {
            let nearest = plane.iter().map(|face| face.distance_m).fold(f64::INFINITY, f64::min);
            plane.iter_mut().for_each(|face| face.distance_m = nearest);
        }
        let item =
            |depth: f32, rank: Rank, [columns, rows]: [&Range<usize>; 2], nearest, kind| Item {
                key: match self.order {
                    DrawOrder::Depth => depth.to_bits(),
                    DrawOrder::Paint => !rank.paint,
                },
                tie: rank.tie,
                rows: [rows.start as u16, rows.end as u16],
                tiles: [(columns.start / TILE) as u16, columns.end.div_ceil(TILE) as u16],
                nearest,
                kind,
            };
        let faces = (0..).zip(&self.faces).map(|(n, it)| {
            item(it.distance_m as f32, it.rank, [&it.columns, &it.rows], it.nearest, Kind::Face(n))
        });
        let sprites = (0..).zip(&self.sprites).map(|(n, it)| {
            item(it.depth, it.rank, [&it.columns, &it.rows], it.nearness, Kind::Sprite(n))
        });
        self.unsorted.clear();
        self.unsorted.extend(faces.chain(sprites));
        // Plain numbers sort faster than the items would.
        self.keys.clear();
        self.keys.extend(
            (0..).zip(&self.unsorted).map(|(index, item)| u64::from(item.key) << 32 | index),
        );
        self.keys.sort_unstable();
        self.items.clear();
        self.items.extend(self.keys.iter().map(|&key| self.unsorted[key as u32 as usize]));
        for ties in self.items.chunk_by_mut(|a, b| a.key == b.key).filter(|ties| ties.len() > 1) {
            ties.sort_unstable_by_key(|item| !item.tie);
        }
        self.reaches.clear();
        let mut rows = [u16::MAX, 0];
        for (index, item) in self.items.iter().enumerate().rev() {
            let wider = [rows[0].min(item.rows[0]), rows[1].max(item.rows[1])];
            if std::mem::replace(&mut rows, wider) != wider {
                self.reaches.push((wider, index + 1));
            }
        }
    }

    /// In the order in which they are drawn.
    #[inline(always)]
    pub fn items_in(&self, top: usize) -> impl Iterator<Item = &Item> {
        let is_in_band =
            move |rows: [u16; 2]| usize::from(rows[0]) < top + TILE && usize::from(rows[1]) > top;
        let end =
            self.reaches.iter().find(|(rows, _)| is_in_band(*rows)).map_or(0, |&(_, end)| end);
        self.items[..end].iter().filter(move |item| is_in_band(item.rows))
    }
}
