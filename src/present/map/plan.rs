//! The plan: the path, with the footprint of the scenery in its own colours.

use std::{fmt::Write, ops::Range};

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};
use maud::{Markup, html};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Block, Page, is_on, section_colour, stop_zones};
use crate::{
    assets::Textures,
    base::Position,
    present::{
        lamp_rgb,
        svg::{self, FAINT, FONT, INK, Px},
    },
    syntax::SectionKind,
    world::{Face, Sprite, World},
};

/// As a share of the page's width.
const MOST_HEIGHT: f64 = 460.0 / 1100.0;
const PADDING: f64 = 26.0;
/// Scenery is snapped to this many steps a pixel and drawn once for each shape that results, so the
/// file's size follows the drawing's and not the route's.
const STEPS_PER_PX: f64 = 2.0;

/// From world space to the page, turned so that the route runs from left to right.
pub(crate) struct MapView {
    page: Page,
    stretch: Range<Position>,
    turn: DVec2,
    px_per_m: f64,
    offset: DVec2,
    height: f64,
}

impl MapView {
    pub fn of_stretch(world: &World, page: Page, stretch: Range<Position>) -> Self {
        let path = path_points(world, stretch.start, stretch.end);
        let farthest = path
            .iter()
            .map(|point| (*point - path[0]).xz())
            .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let along = farthest.and_then(DVec2::try_normalize).unwrap_or(DVec2::NEG_Y);
        let turn = DVec2::new(along.x, -along.y);
        let (faces, sprites) = scenery(world, &stretch);
        let scenery = (faces.into_iter().flat_map(|face| &face.corners))
            .chain(sprites.into_iter().map(|sprite| &sprite.top_left));
        let turned = path.iter().chain(scenery).map(|point| turn.rotate(point.xz()));
        let (min, max) = turned
            .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), point| {
                (min.min(point), max.max(point))
            });
        let room = DVec2::new(page.inner_width(), MOST_HEIGHT * page.width);
        let px_per_m = (room / (max - min).max(DVec2::splat(10.0))).min_element();
        let height = (max.y - min.y) * px_per_m + 2.0 * PADDING;
        Self {
            turn,
            px_per_m,
            page,
            stretch,
            offset: DVec2::new(page.width, height) / 2.0 - (min + max) / 2.0 * px_per_m,
            height,
        }
    }

    fn place(&self, point: DVec3) -> DVec2 {
        self.turn.rotate(point.xz()) * self.px_per_m + self.offset
    }

    /// The transform that takes the origin to the train, and the x axis to its heading.
    pub fn train_transform(&self, world: &World, at: Position, turn_deg: f64) -> String {
        let pose = world.path.pose(at);
        let heading = self.turn.rotate(pose.world_direction(DVec3::Z).xz()).to_angle().to_degrees();
        let DVec2 { x, y } = self.place(pose.ground());
        format!("translate({} {}) rotate({})", Px(x), Px(y), Px(heading + turn_deg))
    }

    /// The place on the route that is drawn nearest to a point.
    pub fn position_near(&self, world: &World, point: DVec2) -> Position {
        const SAMPLES: u32 = 4000;
        let [start, end] = [self.stretch.start, self.stretch.end].map(Position::units);
        let places =
            (0..=SAMPLES).map(|step| start + (end - start) * f64::from(step) / f64::from(SAMPLES));
        let distance = |at| self.place(world.path.pose(at).ground()).distance_squared(point);
        let nearest =
            places.map(Position::from_units).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or(Position::START)
    }

    /// The plan alone, with a mark for the train that has the id `train`.
    pub fn svg(&self, world: &World, textures: &Textures) -> String {
        let Block { height, markup } = self.draw(world, textures);
        let svg = html! {
            svg viewBox={ "0 0 " (self.page.width) " " (Px(height)) } font-family=(FONT) font-size="11" fill=(INK) {
                (markup)
                path #train d="M9 0L-6 7L-3 0L-6 -7z" stroke="#fff" stroke-width="1.5" {}
            }
        };
        svg.into_string()
    }

    pub(super) fn draw(&self, world: &World, textures: &Textures) -> Block {
        draw(self, world, textures)
    }
}

/// What reaches into a stretch.
fn scenery<'a>(world: &'a World, stretch: &Range<Position>) -> (Vec<&'a Face>, Vec<&'a Sprite>) {
    let is_whole = *stretch == (Position::START..world.length);
    let has = |km, point| is_whole || is_on(world, stretch, world.position_at(km, point));
    let faces = world.faces.iter().filter(|face| {
        let places = || face.corners.iter().map(|&corner| world.position_at(face.km, corner));
        is_whole || (places().any(|at| at > stretch.start) && places().any(|at| at < stretch.end))
    });
    (
        faces.collect(),
        world.sprites.iter().filter(|sprite| has(sprite.km, sprite.top_left)).collect(),
    )
}

/// The corners of the path between two places.
fn path_points(world: &World, from: Position, to: Position) -> Vec<DVec3> {
    let steerings = world.path.steerings();
    let inside = &steerings[steerings.partition_point(|steering| steering.at < from)..];
    let turns = inside
        .iter()
        .take_while(|steering| steering.at <= to)
        .flat_map(|steering| [steering.before, steering.after]);
    let start = inside
        .first()
        .filter(|first| first.at == from)
        .map_or(world.path.pose(from), |first| first.before);
    [start]
        .into_iter()
        .chain(turns)
        .chain([world.path.pose(to)])
        .map(|pose| pose.ground())
        .collect()
}

fn draw(plan: &MapView, world: &World, textures: &Textures) -> Block {
    let Range { start, end } = plan.stretch;
    let path = path_points(world, start, end);
    let margin = plan.page.margin;
    let line = |points: &[DVec3]| svg::points(points.iter().map(|&point| plan.place(point)));
    let on_path = |at: Position| plan.place(world.path.pose(at).ground());
    let mut marked = FxHashSet::default();
    let mut is_new = |at: Position, kind: u8| marked.insert((on_path(at).as_i64vec2() / 3, kind));
    let zones = stop_zones(world, &plan.stretch)
        .filter(|zone| zone.end.is_some() && is_new(zone.start.at, 0));
    let within =
        |at: Position| Position::from_units(at.units().max(start.units()).min(end.units()));
    let zones: Vec<_> = zones
        .map(|zone| (within(zone.start.at)..within(zone.end_at()), world.station_name(zone)))
        .collect();
    let signals = world.signals.iter().filter(|signal| is_on(world, &plan.stretch, signal.at));
    let signals: Vec<_> = signals.filter(|signal| is_new(signal.at, 1)).collect();
    let stations = zones.iter().filter_map(|(zone, name)| {
        Some((on_path(zone.start).midpoint(on_path(zone.end)), (*name)?))
    });
    let scale_m = svg::round_step(70.0 / plan.px_per_m);
    let markup = html! {
        (footprint(world, textures, plan))
        g fill="none" stroke-linejoin="round" stroke-linecap="round" {
            polyline points=(line(&path)) stroke="#fff" stroke-width="4" {}
            polyline points=(line(&path)) stroke=(INK) stroke-width="2" {}
            @for (zone, _) in &zones {
                polyline points=(line(&path_points(world, zone.start, zone.end))) stroke=(section_colour(SectionKind::StopZone)) stroke-width="6" {}
            }
        }
        @for signal in signals {
            @let at = on_path(signal.at);
            circle cx=(Px(at.x)) cy=(Px(at.y)) r="3.5" fill=(svg::hex(lamp_rgb(signal.first_aspect()))) stroke="#fff" {}
        }
        (distance_labels(world, plan))
        (station_labels(stations, plan.page))
        path d={ "M" (margin) " " (Px(plan.height)) "v5h" (Px(scale_m * plan.px_per_m)) "v-5" } fill="none" stroke=(INK) {}
        text x=(Px(margin + scale_m * plan.px_per_m + 6.0)) y=(Px(plan.height + 6.0)) fill=(FAINT) {
            @if scale_m < 1000.0 { (scale_m) " m" } @else { (svg::km_label(plan.page.voice, scale_m)) }
        }
    };
    Block { height: plan.height + 26.0, markup }
}

/// Each name under its place, unless it would touch an earlier one.
fn station_labels<'a>(stations: impl Iterator<Item = (DVec2, &'a str)>, page: Page) -> Markup {
    let mut placed: Vec<(DVec2, f64)> = Vec::new();
    let labels = stations.filter_map(|(at, name)| {
        let half = svg::text_width(name) / 2.0;
        let at = DVec2::new(at.x.min(page.width - half).max(half), at.y + 18.0);
        let is_clear = |&(other, its_half): &(DVec2, f64)| {
            (at - other).abs().cmpgt(DVec2::new(half + its_half, 14.0)).any()
        };
        placed.iter().all(is_clear).then(|| (placed.push_mut((at, half)).0, name))
    });
    html! {
        @for (at, name) in labels {
            text x=(Px(at.x)) y=(Px(at.y)) text-anchor="middle" font-weight="600" stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke" { (name) }
        }
    }
}

fn distance_labels(world: &World, plan: &MapView) -> Markup {
    let (from_m, to_m) = (plan.stretch.start.metres(), plan.stretch.end.metres());
    let step_m = svg::round_step((90.0 / plan.px_per_m).max((to_m - from_m) / 200.0));
    let mut placed: Vec<DVec2> = Vec::new();
    let labels = svg::ticks(from_m, to_m, step_m).filter_map(|at_m| {
        let at = plan.place(world.path.pose(Position::from_metres(at_m)).ground());
        let is_clear =
            placed.iter().all(|other| (at - *other).abs().cmpgt(DVec2::new(70.0, 16.0)).any());
        is_clear.then(|| (*placed.push_mut(at), svg::km_label(plan.page.voice, at_m)))
    });
    html! {
        @for (at, label) in labels {
            path d={ "M" (Px(at.x)) " " (Px(at.y)) "v-10" } stroke=(INK) {}
            text x=(Px(at.x)) y=(Px(at.y - 13.0)) text-anchor="middle" stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke" { (label) }
        }
    }
}

fn footprint(world: &World, textures: &Textures, plan: &MapView) -> Markup {
    // Level faces in file order, as they are painted; then whatever stands on them.
    let is_level = |corners: &[DVec3]| corners.iter().all(|corner| corner.y == corners[0].y);
    let (faces, sprites) = scenery(world, &plan.stretch);
    let faces = |level: bool| {
        faces
            .iter()
            .filter(move |face| is_level(&face.corners) == level)
            .map(|face| (&face.corners[..], face.texture))
    };
    let sprites =
        sprites.iter().map(|sprite| (std::slice::from_ref(&sprite.top_left), sprite.texture));

    let (mut seen, mut colours) = (FxHashSet::default(), FxHashMap::default());
    let mut runs: Vec<(&str, String)> = Vec::new();
    let palette: Vec<String> =
        textures.pictures.iter().map(|picture| svg::hex(picture.mean_rgb())).collect();
    for (corners, texture) in faces(true).chain(faces(false)).chain(sprites) {
        let colour: &str = colours.entry(texture).or_insert_with(|| {
            if textures.is_placeholder(texture) {
                "#b9bec6"
            } else {
                &palette[textures.slot(texture).index()]
            }
        });
        let mut shape: Vec<I64Vec2> = corners
            .iter()
            .map(|&corner| (plan.place(corner) * STEPS_PER_PX).round().as_i64vec2())
            .collect();
        shape.dedup();
        if seen.insert(shape.clone()) {
            if runs.last().is_none_or(|(last, _)| *last != colour) {
                runs.push((colour, String::new()));
            }
            let last = runs.len() - 1;
            let outline = &mut runs[last].1;
            shape.iter().zip("MLLLL".chars()).for_each(|(point, command)| {
                _ = write!(outline, "{command}{} {}", point.x, point.y)
            });
            outline.push('z');
        }
    }
    html! {
        g transform={ "scale(" (1.0 / STEPS_PER_PX) ")" } stroke-width="2" stroke-linejoin="round" stroke-linecap="round" opacity="0.8" {
            @for (colour, outline) in runs {
                path d=(outline) fill=(colour) stroke=(colour) {}
            }
        }
    }
}
