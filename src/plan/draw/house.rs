//! Buildings: a box with a roof, cut where cells meet.

use std::ops::Range;

use glam::{DVec2, UVec2};

use super::{
    art::{self, Art},
    canvas::{Canvas, Paint, spot},
    media::OwnPicture,
    paint_order::Layer,
};
use crate::{
    base::{UNITS_PER_METRE, round_to},
    plan::layout::between,
    syntax::TextureId,
    world::EYE_HEIGHT_M,
};

/// The width of a window's bay and the height of a storey, in the built-in walls of houses.
pub(super) const BAY_M: f64 = 3.2;
const WALL_TEXEL_UNITS: f64 = 10.0;
const OVERHANG_M: f64 = 0.4;

/// What a building's walls are covered with.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    /// Along the line, and across it.
    textures: [TextureId; 2],
    size: UVec2,
    /// The size of the whole picture on a wall.
    picture_m: DVec2,
    /// A wall shows a whole number of these.
    unit_m: DVec2,
}

/// Each built-in wall with its shaded twin, and the height of its storey.
static WALLS: [(&Art, &Art, f64); 8] = [
    (&art::PLASTER, &art::PLASTER_END, BAY_M),
    (&art::BRICK, &art::BRICK_END, BAY_M),
    (&art::WHITEWASH, &art::WHITEWASH_END, BAY_M),
    (&art::PINK_PLASTER, &art::PINK_PLASTER_END, BAY_M),
    (&art::TIMBER, &art::TIMBER_END, BAY_M),
    (&art::PANELS, &art::PANELS_END, BAY_M),
    (&art::WORKS, &art::WORKS_END, 2.0 * BAY_M),
    (&art::CONCRETE, &art::CONCRETE_END, BAY_M),
];

impl Finish {
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        WALLS.iter().map(|(wall, ..)| wall.name)
    }

    pub fn named(name: &str) -> Option<Self> {
        WALLS.iter().find(|(wall, ..)| wall.name == name).map(|(wall, ..)| Self::of(wall))
    }

    /// Any other picture than one of the built-in walls gives the first of them.
    pub fn of(wall: &Art) -> Self {
        let &(lit, shaded, storey_m) =
            WALLS.iter().find(|it| it.0.id == wall.id).unwrap_or(&WALLS[0]);
        let picture_m = lit.size().as_dvec2() * WALL_TEXEL_UNITS / UNITS_PER_METRE;
        Self {
            textures: [lit.id, shaded.id],
            size: lit.size(),
            picture_m,
            unit_m: picture_m.with_y(storey_m),
        }
    }

    /// The picture is as high as the wall, and repeats along it.
    pub fn own(picture: OwnPicture, height_m: f64) -> Self {
        let picture_m = DVec2::new(height_m * picture.proportion, height_m);
        Self {
            textures: [picture.lit, picture.shaded],
            size: picture.size,
            picture_m,
            unit_m: picture_m,
        }
    }

    fn paint(&self, is_end: bool, wall_m: DVec2) -> Paint {
        let fit = wall_m / ((wall_m / self.unit_m).round().max(DVec2::ONE) * self.unit_m);
        let texel_units = fit * self.picture_m * UNITS_PER_METRE / self.size.as_dvec2();
        let stretch =
            (texel_units / WALL_TEXEL_UNITS).map(|stretch| round_to(stretch, 4).max(1e-4));
        Paint { stretch, ..Paint::new(self.textures[usize::from(is_end)], WALL_TEXEL_UNITS) }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Roof {
    Flat,
    /// The ridge runs along the line.
    Pitched {
        cover: &'static Art,
        rise_m: f64,
    },
}

#[derive(Clone)]
pub(super) struct House {
    pub start_m: f64,
    pub length_m: f64,
    /// Of the wall that faces the line.
    pub beside_m: f64,
    pub depth_m: f64,
    pub eaves_m: f64,
    pub finish: Finish,
    pub roof: Roof,
}

impl House {
    fn back_m(&self) -> f64 {
        self.beside_m + self.depth_m.copysign(self.beside_m)
    }

    /// How much of the line it takes: more than its length on the inside of a curve.
    pub fn along_m(&self, canvas: &Canvas) -> Range<f64> {
        let spread = canvas.line.cells[canvas.line.cell_at(self.start_m)].spread(self.beside_m);
        self.start_m..self.start_m + self.length_m / spread.max(0.05)
    }

    pub fn across_m(&self) -> Range<f64> {
        between(self.beside_m, self.back_m())
    }

    /// The far faces come first, so that the near ones are painted over them.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (along_m, front_m, back_m) = (self.along_m(canvas), self.beside_m, self.back_m());
        let cells = canvas.line.cells_in(&along_m);
        let side = self.finish.paint(false, DVec2::new(self.length_m, self.eaves_m));
        canvas.begin(Layer::Standing);
        self.end(canvas, cells.end - 1, along_m.end);
        canvas.wall(along_m.clone(), back_m, 0.0..self.eaves_m, side);
        let near_slope = match self.roof {
            Roof::Flat => {
                let cover = art::CONCRETE_END.paint(20.0);
                canvas.level(along_m.clone(), [front_m, back_m], self.eaves_m, f64::MAX, cover);
                None
            }
            Roof::Pitched { cover, rise_m } => {
                self.slope(canvas, back_m, cover, rise_m);
                // On a tall house near the line, the wall hides the roof.
                let from_driver_m = (front_m - canvas.line.driver_m(along_m.start)).abs();
                let is_hidden =
                    self.eaves_m - from_driver_m * rise_m / (self.depth_m / 2.0) > EYE_HEIGHT_M;
                if is_hidden {
                    self.slope(canvas, front_m, cover, rise_m);
                }
                Some((cover, rise_m)).filter(|_| !is_hidden)
            }
        };
        canvas.wall(along_m.clone(), front_m, 0.0..self.eaves_m, side);
        self.end(canvas, cells.start, along_m.start);
        if let Some((cover, rise_m)) = near_slope {
            self.slope(canvas, front_m, cover, rise_m);
        }
    }

    fn end(&self, canvas: &mut Canvas, cell: usize, at_m: f64) {
        let (front_m, back_m, eaves_m) = (self.beside_m, self.back_m(), self.eaves_m);
        let paint = self.finish.paint(true, DVec2::new(self.depth_m, eaves_m));
        canvas.upright(cell, [(at_m, front_m), (at_m, back_m)], &(0.0..eaves_m), paint);
        if let Roof::Pitched { rise_m, .. } = self.roof {
            // Two halves, since a texture's upright direction is that of a polygon's first edge.
            let middle_m = (front_m + back_m) / 2.0;
            for wall_m in [front_m, back_m] {
                let corners =
                    [(middle_m, eaves_m), (middle_m, eaves_m + rise_m), (wall_m, eaves_m)];
                let corners = corners.map(|(beside_m, height_m)| spot(at_m, beside_m, height_m));
                canvas.triangle(cell, corners, art::GABLE.paint(10.0));
            }
        }
    }

    fn slope(&self, canvas: &mut Canvas, wall_m: f64, cover: &Art, rise_m: f64) {
        let ridge_m = (self.beside_m + self.back_m()) / 2.0;
        // It must not come down to the driver's eye, which a slanted polygon may not span.
        let drop_m = (OVERHANG_M * rise_m / (self.depth_m / 2.0)).min(0.25);
        let edge = (
            wall_m + (drop_m / rise_m * self.depth_m / 2.0).copysign(wall_m - ridge_m),
            self.eaves_m - drop_m,
        );
        let ridge = (ridge_m, self.eaves_m + rise_m);
        for (cell, Range { start, end }) in canvas.line.pieces(self.along_m(canvas)) {
            let corners = [(start, edge), (start, ridge), (end, ridge), (end, edge)];
            let corners =
                corners.map(|(at_m, (beside_m, height_m))| spot(at_m, beside_m, height_m));
            canvas.polygon(cell, &corners, cover.paint(10.0));
        }
    }
}
