//! Real buildings as a plan's boxes.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec2;

use super::{Kind, POST_M, Shape, Surveyor, Thing};
use crate::{
    author::Dice,
    import::read::{Building, Land},
    plan::TRACK_SPACING_M,
};

const REACH_M: f64 = 120.0;
const STOREY_M: f64 = 3.0;
/// From the middle of the outer track, and from the middle of a plan's road.
const TRACK_CLEAR_M: f64 = 5.0;
const ROAD_CLEAR_M: f64 = 7.5;
/// A building is moved no farther to be clear of them.
const MOST_MOVE_M: f64 = 15.0;
/// A longer outline is thinned to about so many corners.
const MOST_CORNERS: usize = 64;

/// A box, by its middle.
pub(super) struct Footprint {
    pub at_m: f64,
    pub beside_m: f64,
    house: House,
}

#[derive(Clone, PartialEq)]
pub(crate) struct House {
    /// Of its middle. The thing's `at_m` is of its middle too.
    pub beside_m: f64,
    /// Length and depth.
    pub size_m: DVec2,
    pub height_m: f64,
    /// To the right.
    pub turn_rad: f64,
    pub wall: &'static str,
    pub is_pitched: bool,
    pub is_moved: bool,
}

impl House {
    /// Half of what it takes along the line and beside it.
    fn reach_m(&self) -> DVec2 {
        let (sin, cos) = (self.turn_rad.sin().abs(), self.turn_rad.cos().abs());
        DVec2::new(self.size_m.dot(DVec2::new(cos, sin)), self.size_m.dot(DVec2::new(sin, cos)))
            / 2.0
    }
}

impl Surveyor<'_> {
    pub(super) fn buildings(&self) -> Vec<Footprint> {
        self.shapes.iter().filter_map(|shape| self.footprint(shape)).collect()
    }

    fn footprint(&self, Shape { tags, parts }: &Shape) -> Option<Footprint> {
        let kind = tags.building.filter(|_| tags.layer >= 0)?;
        let outline = parts
            .iter()
            .max_by_key(|part| part.len())
            .filter(|it| it.len() > 3 && it.first() == it.last())?;
        let corners = Vec::from_iter(
            outline.iter().step_by(outline.len().div_ceil(MOST_CORNERS)).map(|&it| it - outline[0]),
        );
        let (middle, along, box_m) = least_box(&corners)?;
        let (at_m, beside_m) =
            self.track.locate(outline[0] + middle, REACH_M + box_m.length() / 2.0)?;
        // An L or a T takes less ground than its box, which would reach into its neighbours.
        let area_m2 = (0..corners.len())
            .map(|it| corners[it].perp_dot(corners[(it + 1) % corners.len()]))
            .sum::<f64>()
            .abs()
            / 2.0;
        let size_m = (box_m * (area_m2 / box_m.element_product()).sqrt().min(1.0))
            .clamp(DVec2::splat(2.0), DVec2::new(1000.0, 100.0));
        let turn_rad =
            (along.angle_to(self.track.direction(at_m)) + FRAC_PI_2).rem_euclid(PI) - FRAC_PI_2;

        let kind = match kind {
            Building::Other if area_m2 < 45.0 => Building::Shed,
            Building::Other if area_m2 < 450.0 => Building::House,
            Building::Other => Building::Works,
            kind => kind,
        };
        let (storeys, is_pitched, walls): (f64, bool, &[&str]) = match kind {
            Building::Shed => (1.0, true, &["timber", "concrete", "brick"]),
            Building::Works => (2.5, false, &["works", "works", "concrete"]),
            Building::Flats => (4.0, size_m.x < 25.0, &["panels", "plaster", "whitewash"]),
            Building::Station => (2.0, true, &["brick"]),
            _ => (
                if area_m2 < 90.0 { 1.0 } else { 2.0 },
                true,
                &["plaster", "whitewash", "whitewash", "pink-plaster", "brick"],
            ),
        };
        let is_pitched = tags.is_roof_flat.map_or(is_pitched, |is_flat| !is_flat);
        let roof_m = if is_pitched { (0.35 * size_m.y).min(4.0) } else { 0.0 };
        let height_m = tags
            .height_m
            .map_or(tags.storeys.map_or(storeys, f64::from) * STOREY_M + roof_m, f64::from);
        // Its own size picks the wall, so it looks the same in any import.
        let wall = tags.wall.unwrap_or(Dice::new(area_m2 as u64).pick(walls));
        let house = House {
            beside_m,
            size_m,
            height_m: height_m.clamp(2.5, 100.0),
            turn_rad,
            wall,
            is_pitched,
            is_moved: false,
        };
        let is_near = beside_m.abs() - house.reach_m().y <= REACH_M
            && at_m > 0.0
            && at_m < self.track.length_m();
        (is_near && area_m2 >= 6.0).then_some(Footprint { at_m, beside_m, house })
    }
}

/// The smallest box along an edge of an outline: its middle, the direction of its length, and its sides.
fn least_box(corners: &[DVec2]) -> Option<(DVec2, DVec2, DVec2)> {
    let boxes = corners.array_windows().filter_map(|&[from, to]| {
        let along = (to - from).try_normalize()?;
        let local = corners.iter().map(|&it| DVec2::new(along.dot(it), along.perp_dot(it)));
        let [min, max] =
            local.fold([DVec2::MAX, DVec2::MIN], |[min, max], it| [min.min(it), max.max(it)]);
        let (middle, size_m) = (along.rotate(min.midpoint(max)), max - min);
        Some(if size_m.x >= size_m.y {
            (middle, along, size_m)
        } else {
            (middle, along.perp(), DVec2::new(size_m.y, size_m.x))
        })
    });
    boxes
        .filter(|it| it.2.y > 0.5)
        .min_by(|a, b| a.2.element_product().total_cmp(&b.2.element_product()))
}

/// A plan's roads and tracks are not quite where the real ones are, so buildings step aside for them.
pub(super) fn placed(
    houses: Vec<Footprint>,
    things: &[Thing],
    tracks: &[usize],
    land: &[Vec<usize>; 2],
) -> Vec<Thing> {
    let across = things.iter().filter_map(|thing| match thing.kind {
        Kind::Crossing => Some(thing.at_m - ROAD_CLEAR_M..thing.at_m + ROAD_CLEAR_M),
        Kind::Overbridge | Kind::Bridge { .. } => {
            Some(thing.at_m - 3.0..thing.at_m + thing.length_m + 3.0)
        }
        _ => None,
    });
    let mut roads_m = Vec::from_iter(across);
    roads_m.sort_by(|a, b| a.start.total_cmp(&b.start));
    let mut tunnels_m =
        Vec::from_iter(things.iter().filter(|it| it.kind == Kind::Tunnel).map(Thing::along_m));
    tunnels_m.sort_by(|a, b| a.start.total_cmp(&b.start));
    let place = |Footprint { mut at_m, beside_m, mut house }: Footprint| {
        let (reach_m, post) = (house.reach_m(), ((at_m / POST_M) as usize).min(tracks.len() - 1));
        let tunnel_m = tunnels_m.get(tunnels_m.partition_point(|it| it.end < at_m));
        if tunnel_m.is_some_and(|it| it.start < at_m)
            || land[usize::from(beside_m > 0.0)][post] == Land::Water as usize
        {
            return None;
        }
        let outer_m =
            if beside_m < 0.0 { (tracks[post] - 1) as f64 * TRACK_SPACING_M } else { 0.0 };
        let out_m = (outer_m + TRACK_CLEAR_M + reach_m.y - beside_m.abs()).max(0.0);
        let next = roads_m
            .get(roads_m.partition_point(|it| it.end < at_m - reach_m.x))
            .filter(|it| it.start < at_m + reach_m.x);
        let on_m = next.map_or(0.0, |road_m| {
            let [back_m, on_m] = [road_m.start - reach_m.x - at_m, road_m.end + reach_m.x - at_m];
            if -back_m < on_m { back_m } else { on_m }
        });
        if out_m.hypot(on_m) <= MOST_MOVE_M {
            at_m += on_m;
            house.beside_m += out_m.copysign(beside_m);
            house.is_moved = out_m.hypot(on_m) > 1.0;
        }
        Some(Thing { at_m, length_m: 0.0, kind: Kind::Building(house) })
    };
    houses.into_iter().filter_map(place).collect()
}
