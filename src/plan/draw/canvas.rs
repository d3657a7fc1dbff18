//! Polygons, sprites and markers at places along the line, kept by cell until they are written.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, UVec2};

use super::{
    art::Art,
    mend::faces_driver,
    paint_order::{Footprint, Item, Layer},
};
use crate::{
    author::{
        arc::TAIL_OVERLAP_UNITS,
        follow::SPARE_POINT,
        placed::{pieces, record},
    },
    base::{Position, Span, UNITS_PER_METRE, round_to},
    plan::{layout::Line, model::SAME_PLACE_M},
    route::FileSpan,
    syntax::{Body, Polygon, Sprite, Surface, TextureId},
    world::{Pose, RAIL_Y_UNITS, SPRITE_TEXEL_M, TRACK_X_UNITS},
};

/// The game's `JAKOSC`, as in the format's own examples.
const QUALITY: i64 = 16;
/// A corner that is this near to eye level is put on it, or a slope would be cut into a sliver there.
const EYE_LEVEL_UNITS: f64 = 4.0;
/// A corner that is farther than this outside its polygon's cell follows the line there.
const OVERHANG_M: f64 = 0.6;

/// A place along the line, to the right of the through track's middle, and above the rails.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Spot {
    pub at_m: f64,
    pub beside_m: f64,
    pub height_m: f64,
}

pub(super) fn spot(at_m: f64, beside_m: f64, height_m: f64) -> Spot {
    Spot { at_m, beside_m, height_m }
}

/// How a polygon is textured.
#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub texture: TextureId,
    pub texel_units: f64,
    /// Across the bitmap, and up it.
    pub stretch: DVec2,
    pub is_masked: bool,
    /// The bitmap's bottom left corner, if that is not the polygon's first.
    pub anchor: Option<Spot>,
}

impl Paint {
    pub fn new(texture: TextureId, texel_units: f64) -> Self {
        Self { texture, texel_units, stretch: DVec2::ONE, is_masked: false, anchor: None }
    }

    pub fn masked(self) -> Self {
        Self { is_masked: true, ..self }
    }

    pub fn anchored(self, anchor: Spot) -> Self {
        Self { anchor: Some(anchor), ..self }
    }
}

impl Art {
    pub(super) fn paint(&self, texel_units: f64) -> Paint {
        Paint::new(self.id, texel_units)
    }

    /// So that the whole picture has this size.
    pub(super) fn fitted(&self, size_m: DVec2) -> Paint {
        let stretch = size_m * UNITS_PER_METRE / self.size().as_dvec2() / 10.0;
        Paint { stretch: stretch.map(|it| round_to(it, 4)), ..self.paint(10.0) }
    }
}

pub(crate) struct Canvas<'a> {
    pub line: &'a Line<'a>,
    /// What in the plan the next records are made for.
    pub origin: Span,
    cells: Vec<Vec<Item>>,
    layer: Layer,
    group: u32,
    pub record_count: usize,
}

impl<'a> Canvas<'a> {
    pub fn new(line: &'a Line<'a>) -> Self {
        let cells = line.cells.iter().map(|_| Vec::new()).collect();
        let (origin, group, record_count) = Default::default();
        Self { line, origin, cells, layer: Layer::Marker, group, record_count }
    }

    /// Begins one object. Its records are painted in the order in which they are added.
    pub fn begin(&mut self, layer: Layer) -> &mut Self {
        (self.layer, self.group) = (layer, self.group + 1);
        self
    }

    /// `corners` go from the bitmap's bottom left to its top left and on round, or the mirror image
    /// of that: the polygon is turned to face the driver.
    pub fn polygon(&mut self, cell: usize, corners: &[Spot], paint: Paint) {
        let mut points: ArrayVec<DVec3, 5> =
            corners.iter().map(|&corner| self.corner(cell, corner)).collect();
        match faces_driver(&points, Pose::START) {
            None => return,
            Some(false) => points.reverse(),
            Some(true) => {}
        }
        let mut polygon = Polygon {
            surface: if paint.is_masked { Surface::Masked } else { Surface::Opaque },
            corner_count: points.len() as i64,
            points: std::array::from_fn(|index| points.get(index).copied().unwrap_or_default()),
            anchor: 1,
            scale_v: paint.stretch.y,
            scale_u: paint.stretch.x,
            texel_size: paint.texel_units,
            texture: paint.texture,
            quality: Some(QUALITY),
            far_corner: 0,
        };
        if let Some(anchor) = paint.anchor.map(|anchor| self.point(cell, anchor)) {
            let index = points.iter().position(|&point| point == anchor).unwrap_or(SPARE_POINT - 1);
            (polygon.points[index], polygon.anchor) = (anchor, index as i64 + 1);
        }
        self.add(cell, Body::Polygon(Box::new(polygon)), corners);
    }

    /// A triangle that keeps its first edge, and so its texture's direction, when it is turned round.
    pub fn triangle(&mut self, cell: usize, [foot, top, tip]: [Spot; 3], paint: Paint) {
        let points = [foot, top, tip].map(|corner| self.corner(cell, corner));
        if faces_driver(&points, Pose::START) == Some(true) {
            self.polygon(cell, &[foot, top, tip], paint);
        } else {
            let paint = Paint { stretch: -paint.stretch, ..paint.anchored(foot) };
            self.polygon(cell, &[top, foot, tip], paint);
        }
    }

    /// An upright face across the line, through `ribs`: each a place beside it, a bottom and a top.
    pub fn screen(&mut self, cell: usize, at_m: f64, ribs: &[[f64; 3]], paint: Paint) {
        let paint = paint.anchored(spot(at_m, 0.0, 0.0));
        for pair in ribs.array_windows().filter(|[a, b]| (a[0] - b[0]).abs() > 0.05) {
            let mut ends = pair.map(|[beside_m, bottom_m, top_m]| {
                [bottom_m, top_m.max(bottom_m)].map(|height_m| spot(at_m, beside_m, height_m))
            });
            let height_m = |[bottom, top]: &[Spot; 2]| top.height_m - bottom.height_m;
            ends.sort_by(|a, b| height_m(b).total_cmp(&height_m(a)));
            let [tall, short] = ends;
            if height_m(&short) > 0.05 {
                self.polygon(cell, &[tall[0], tall[1], short[1], short[0]], paint);
            } else if height_m(&tall) > 0.05 {
                self.triangle(cell, [tall[0], tall[1], short[0]], paint);
            }
        }
    }

    /// A level strip along the line, in pieces that stay within `sag_m` of a curve.
    pub fn level(
        &mut self,
        along_m: Range<f64>,
        across_m: [f64; 2],
        height_m: f64,
        sag_m: f64,
        paint: Paint,
    ) {
        let [a, b] = across_m;
        for (cell, Range { start, end }) in self.short_pieces(along_m, sag_m) {
            let corners = [(start, a), (end, a), (end, b), (start, b)];
            let corners = corners.map(|(at_m, beside_m)| spot(at_m, beside_m, height_m));
            self.polygon(cell, &corners, paint);
        }
    }

    /// An upright face along the line, with its texture running on from cell to cell.
    pub fn wall(&mut self, along_m: Range<f64>, beside_m: f64, height_m: Range<f64>, paint: Paint) {
        let paint = paint.anchored(spot(along_m.start, beside_m, height_m.start));
        for (cell, piece_m) in self.line.pieces(along_m) {
            let ends = [(piece_m.start, beside_m), (piece_m.end, beside_m)];
            self.upright(cell, ends, &height_m, paint);
        }
    }

    /// An upright face across the line.
    pub fn cross_wall(
        &mut self,
        at_m: f64,
        across_m: [f64; 2],
        height_m: Range<f64>,
        paint: Paint,
    ) {
        let ends = across_m.map(|beside_m| (at_m, beside_m));
        self.upright(self.line.cell_at(at_m), ends, &height_m, paint);
    }

    /// `ends` are each a place along the line and beside it.
    pub fn upright(
        &mut self,
        cell: usize,
        ends: [(f64, f64); 2],
        height_m: &Range<f64>,
        paint: Paint,
    ) {
        let ([a, b], Range { start: bottom, end: top }) = (ends, height_m.clone());
        let corners = [(a, bottom), (a, top), (b, top), (b, bottom)];
        let corners = corners.map(|((at_m, beside_m), height_m)| spot(at_m, beside_m, height_m));
        self.polygon(cell, &corners, paint);
    }

    /// A sprite with the middle of its bottom edge at `foot`.
    pub fn sprite(&mut self, foot: Spot, art: &Art, scale: f64) {
        self.own_sprite(foot, art.id, art.size(), scale);
    }

    pub fn own_sprite(&mut self, foot: Spot, texture: TextureId, size: UVec2, scale: f64) {
        self.standing(foot, size.as_dvec2() * scale * SPRITE_TEXEL_M, |top_left| {
            Body::Sprite(Sprite { top_left, scale, texture })
        });
    }

    /// A sprite or a semaphore, from its top left corner.
    pub fn standing(&mut self, foot: Spot, size_m: DVec2, body: impl FnOnce(DVec3) -> Body) {
        let cell = self.line.cell_at(foot.at_m);
        let [left, right] = [-0.5, 0.5].map(|share| foot.beside_m + share * size_m.x);
        let ends =
            [left, right].map(|beside_m| spot(foot.at_m, beside_m, foot.height_m + size_m.y));
        self.add(cell, body(self.point(cell, ends[0])), &ends);
    }

    /// A marker under the driver.
    pub fn marker(&mut self, at_m: f64, body: impl FnOnce(DVec2) -> Body) -> &mut Item {
        let cell = self.line.cell_at(at_m);
        let beside_m = self.line.driver_m(at_m);
        let at = self.line.cells[cell].place(at_m, beside_m).round();
        self.begin(Layer::Marker).add(cell, body(at), &[spot(at_m, beside_m, 0.0)])
    }

    /// A record whose coordinates are in the cell's frame already. `extent` is the room that it takes.
    pub fn add(&mut self, cell: usize, body: Body, extent: &[Spot]) -> &mut Item {
        let own = &self.line.cells[cell];
        let driver_m = own.lane_m - TRACK_X_UNITS / UNITS_PER_METRE;
        let footprint = Footprint::around(
            extent.iter().map(|spot| DVec2::new(spot.beside_m - driver_m, spot.at_m)),
        );
        let Self { layer, group, origin, .. } = *self;
        self.record_count += 1;
        self.cells[cell].push_mut(Item {
            record: record(Position::START, body),
            comment: None,
            keeps_order: false,
            layer,
            group,
            footprint,
            origin: FileSpan::in_plan(origin),
        })
    }

    /// A range cut at cells, and within a curve into chords that stay within `sag_m` of it.
    pub fn short_pieces(
        &self,
        along_m: Range<f64>,
        sag_m: f64,
    ) -> impl Iterator<Item = (usize, Range<f64>)> + use<'a> {
        let line = self.line;
        line.pieces(along_m).flat_map(move |(cell, Range { start, end })| {
            let count = line.cells[cell].arc.map_or(1.0, |arc| {
                ((end - start) / (8.0 * sag_m * arc.radius_units.abs() / UNITS_PER_METRE).sqrt())
                    .ceil()
            });
            pieces(end - start, (end - start) / f64::max(count, 1.0))
                .map(move |piece| (cell, start + piece.start..start + piece.end))
        })
    }

    fn corner(&self, cell: usize, spot: Spot) -> DVec3 {
        let (own, point) = (&self.line.cells[cell], self.point(cell, spot));
        if (own.along_m.start - OVERHANG_M..own.along_m.end + OVERHANG_M).contains(&spot.at_m) {
            return point;
        }
        let other = self.line.cell(spot.at_m);
        let plan = own.frame.local(other.frame.plan_point(other.place(spot.at_m, spot.beside_m)));
        DVec3::new(plan.x, point.y, plan.y)
    }

    /// x and z are rounded only once, in the frame of the km that they are written under.
    fn point(&self, cell: usize, spot: Spot) -> DVec3 {
        let own = &self.line.cells[cell];
        let mut plan = own.place(spot.at_m, spot.beside_m);
        // Rounding leaves a crack between two frames that are not parallel.
        if (spot.at_m - own.along_m.start).abs() < SAME_PLACE_M && own.is_near_bend {
            plan.y -= TAIL_OVERLAP_UNITS;
        }
        let y = (RAIL_Y_UNITS - spot.height_m * UNITS_PER_METRE + self.layer.drop_units()).round();
        DVec3::new(plan.x, if y.abs() <= EYE_LEVEL_UNITS { 0.0 } else { y }, plan.y)
    }

    pub(super) fn items(&self, cell: usize) -> &[Item] {
        &self.cells[cell]
    }

    pub(super) fn take(&mut self, cell: usize) -> Vec<Item> {
        std::mem::take(&mut self.cells[cell])
    }
}
