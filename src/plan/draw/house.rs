//! Buildings: a box with a roof, cut where cells meet.

use glam::{DVec2, DVec3, UVec2};

use super::{
    art::{self, Art},
    canvas::{Canvas, Paint, Spot, spot},
    media::OwnPicture,
    paint_order::Layer,
};
use crate::{
    base::{Span, UNITS_PER_METRE, round_to},
    plan::layout::{Claim, GROUND_M, Line, Owner},
    syntax::TextureId,
    world::{EYE_HEIGHT_M, TRACK_X_UNITS},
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

    /// A row of doors, one storey high.
    pub fn garages() -> Self {
        let picture_m = DVec2::splat(BAY_M);
        Self {
            textures: [art::GARAGE.id, art::CONCRETE_END.id],
            size: art::GARAGE.size(),
            picture_m,
            unit_m: picture_m,
        }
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
    /// The ridge runs along its length.
    Pitched {
        cover: &'static Art,
        rise_m: f64,
    },
}

#[derive(Clone, Copy)]
pub(super) struct House {
    /// Its first end as the plan is written, before it is turned.
    pub start_m: f64,
    pub length_m: f64,
    /// Of the wall that faces the line, before it is turned.
    pub beside_m: f64,
    pub depth_m: f64,
    pub eaves_m: f64,
    /// About its middle.
    pub turn_rad: f64,
    pub finish: Finish,
    pub roof: Roof,
}

/// A house at its place on the line. A long one bends with that.
pub(super) struct Placed {
    house: House,
    /// Along the line and beside it.
    middle: DVec2,
    /// Its metres for each metre of the line.
    spread: f64,
}

impl House {
    pub fn placed(self, line: &Line) -> Placed {
        let (plan, forward) = (line.plan, line.plan.forward());
        let stretch = plan.stretch_at(plan.written(self.start_m) + 0.001 * forward);
        let aside_m = self.beside_m + forward * TRACK_X_UNITS / UNITS_PER_METRE;
        let spread = (1.0 - aside_m / stretch.radius_m.copysign(stretch.turn_rad)).max(0.05);
        let at_m = plan.written(self.start_m + self.length_m / spread / 2.0);
        let middle = DVec2::new(at_m, self.beside_m + self.depth_m.copysign(self.beside_m) / 2.0);
        Placed { house: self, middle, spread }
    }
}

impl Placed {
    pub fn shifted(self, by_m: f64) -> Self {
        Self { middle: self.middle + DVec2::Y * by_m, ..self }
    }

    /// With each wall moved inwards.
    pub fn inset(mut self, by_m: f64) -> Self {
        self.house.length_m -= 2.0 * by_m;
        self.house.depth_m -= 2.0 * by_m;
        self
    }

    /// A point so far from its middle, lengthwise and to the right.
    fn point(&self, own_m: DVec2) -> DVec2 {
        self.middle
            + DVec2::from_angle(self.house.turn_rad).rotate(own_m) / DVec2::new(self.spread, 1.0)
    }

    fn half_m(&self) -> DVec2 {
        DVec2::new(self.house.length_m, self.house.depth_m) / 2.0
    }

    pub fn outline(&self) -> [DVec2; 4] {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|signs| self.point(self.half_m() * DVec2::from(signs)))
    }

    pub fn claim(&self, owner: Owner, span: Span, margin_m: f64) -> Claim {
        let corners = self.outline();
        let min = corners.into_iter().fold(DVec2::MAX, DVec2::min) - margin_m;
        let max = corners.into_iter().fold(DVec2::MIN, DVec2::max) + margin_m;
        Claim::new(owner, span, min.x..max.x, min.y..max.y)
    }

    /// Where it is cut lengthwise, with both its ends: where its middle passes from cell to cell.
    fn cuts_m(&self, line: &Line) -> Vec<f64> {
        let half_m = self.half_m().x;
        let [start, end] = [-half_m, half_m].map(|it| self.point(DVec2::X * it).x);
        let seams = line
            .pieces(start..end)
            .skip(1)
            .map(|(_, piece_m)| half_m * (2.0 * (piece_m.start - start) / (end - start) - 1.0));
        [-half_m].into_iter().chain(seams).chain([half_m]).collect()
    }

    /// The faces that are turned away come first, so that the others are painted over them.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (line, House { length_m, depth_m, finish, roof, .. }) = (canvas.line, self.house);
        let (half_m, cuts_m) = (self.half_m(), self.cuts_m(line));
        let ground_m = |point: DVec2| line.ground_m(point.x, point.y);
        let feet = cuts_m.iter().flat_map(|&it| {
            [-half_m.y, half_m.y].map(|right_m| self.point(DVec2::new(it, right_m)))
        });
        let floor_m = ground_m(self.middle);
        let (foot_m, eaves_m) =
            (feet.map(ground_m).fold(floor_m, f64::min), floor_m - GROUND_M + self.house.eaves_m);
        let corner = |along_m: f64, right_m: f64, height_m: f64| {
            let point = self.point(DVec2::new(along_m, right_m));
            spot(point.x, point.y, height_m)
        };
        // Its storeys begin at its floor, however far the walls go down.
        let [side, end] = [(false, length_m), (true, depth_m)]
            .map(|(is_end, width_m)| finish.paint(is_end, DVec2::new(width_m, eaves_m - floor_m)));
        let repeat_m =
            side.stretch.x * side.texel_units * f64::from(finish.size.x) / UNITS_PER_METRE;
        canvas.begin(Layer::on_land(line.is_covered(self.middle.x), floor_m));

        for &[near_m, far_m] in cuts_m.array_windows().rev() {
            let nearest_m = [-half_m.y, half_m.y]
                .map(|it| corner(near_m, it, 0.0).at_m)
                .into_iter()
                .fold(f64::MAX, f64::min);
            let cell = line.cell_at(nearest_m + 0.45);
            let eye = DVec2::new(-40.0, line.driver_m(nearest_m) - self.middle.y);
            let eye =
                DVec2::from_angle(-self.house.turn_rad).rotate(eye).extend(EYE_HEIGHT_M - eaves_m);
            let mut faces: Vec<(bool, Vec<Spot>, Paint)> = Vec::new();
            let wall = |[a, b]: [(f64, f64); 2]| {
                vec![
                    corner(a.0, a.1, foot_m),
                    corner(a.0, a.1, eaves_m),
                    corner(b.0, b.1, eaves_m),
                    corner(b.0, b.1, foot_m),
                ]
            };
            let phase_m = ((near_m + half_m.x) / repeat_m).floor() * repeat_m - half_m.x;
            for right_m in [-half_m.y, half_m.y] {
                let paint = side.anchored(corner(phase_m, right_m, floor_m));
                faces.push((
                    eye.y / right_m > 1.0,
                    wall([(near_m, right_m), (far_m, right_m)]),
                    paint,
                ));
            }
            for along_m in [far_m, near_m].into_iter().filter(|it| it.abs() == half_m.x) {
                let is_seen = eye.x * along_m > 0.0;
                let paint = end.anchored(corner(along_m, -half_m.y, floor_m));
                faces.push((is_seen, wall([(along_m, -half_m.y), (along_m, half_m.y)]), paint));
                if let Roof::Pitched { rise_m, .. } = roof {
                    let gable = [(half_m.y, 0.0), (-half_m.y, 0.0), (0.0, rise_m)];
                    faces.push((
                        is_seen,
                        gable.map(|it| corner(along_m, it.0, eaves_m + it.1)).into(),
                        art::GABLE.paint(10.0),
                    ));
                }
            }
            let top = |[low, high]: [(f64, f64); 2]| {
                [(near_m, low), (near_m, high), (far_m, high), (far_m, low)]
                    .map(|(along_m, it)| corner(along_m, it.0, eaves_m + it.1))
                    .into()
            };
            match roof {
                Roof::Flat => faces.push((
                    eye.z > 0.0,
                    top([(-half_m.y, 0.0), (half_m.y, 0.0)]),
                    art::CONCRETE_END.paint(20.0),
                )),
                Roof::Pitched { cover, rise_m } => {
                    let drop_m = (OVERHANG_M * rise_m / half_m.y).min(0.25);
                    for sign in [-1.0, 1.0] {
                        let is_seen = DVec3::new(0.0, sign * rise_m, half_m.y)
                            .dot(eye - DVec3::Z * rise_m)
                            > 0.0;
                        let edge = (sign * half_m.y * (1.0 + drop_m / rise_m), -drop_m);
                        faces.push((is_seen, top([edge, (0.0, rise_m)]), cover.paint(10.0)));
                    }
                }
            }
            faces.sort_by_key(|face| face.0);
            faces.iter().for_each(|(_, corners, paint)| canvas.polygon(cell, corners, *paint));
        }
    }
}
