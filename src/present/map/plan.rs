//! The plan: the path, with the footprint of the scenery in its own colours.

use std::fmt::Write;

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};
use maud::{Markup, html};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Block, MARGIN, WIDTH, section_colour};
use crate::{
    assets::Textures,
    base::Position,
    present::{
        lamp_rgb,
        svg::{self, FAINT, INK, Px},
    },
    syntax::SectionKind,
    world::World,
};

const MOST_HEIGHT: f64 = 460.0;
const PADDING: f64 = 26.0;
/// Scenery is snapped to this many steps a pixel and drawn once for each shape that results, so the
/// file's size follows the drawing's and not the route's.
const STEPS_PER_PX: f64 = 2.0;

/// From world space to the page, turned so that the route runs from left to right.
struct Projection {
    turn: DVec2,
    px_per_m: f64,
    offset: DVec2,
    height: f64,
}

impl Projection {
    fn fit(path: &[DVec3], world: &World) -> Self {
        let farthest = path
            .iter()
            .map(|point| (*point - path[0]).xz())
            .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let along = farthest.and_then(DVec2::try_normalize).unwrap_or(DVec2::NEG_Y);
        let turn = DVec2::new(along.x, -along.y);
        let scenery = world
            .faces
            .iter()
            .flat_map(|face| &face.corners)
            .chain(world.sprites.iter().map(|sprite| &sprite.top_left));
        let turned = path.iter().chain(scenery).map(|point| turn.rotate(point.xz()));
        let (min, max) = turned
            .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), point| {
                (min.min(point), max.max(point))
            });
        let room = DVec2::new(WIDTH - 2.0 * MARGIN, MOST_HEIGHT);
        let px_per_m = (room / (max - min).max(DVec2::splat(10.0))).min_element();
        let height = (max.y - min.y) * px_per_m + 2.0 * PADDING;
        Self {
            turn,
            px_per_m,
            offset: DVec2::new(WIDTH, height) / 2.0 - (min + max) / 2.0 * px_per_m,
            height,
        }
    }

    fn place(&self, point: DVec3) -> DVec2 {
        self.turn.rotate(point.xz()) * self.px_per_m + self.offset
    }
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

pub(super) fn draw(world: &World, textures: &Textures) -> Block {
    let path = path_points(world, Position::START, world.length);
    let page = Projection::fit(&path, world);
    let line = |points: &[DVec3]| svg::points(points.iter().map(|&point| page.place(point)));
    let on_path = |at: Position| page.place(world.path.pose(at).ground());
    let mut marked = FxHashSet::default();
    let mut is_new = |at: Position, kind: u8| marked.insert((on_path(at).as_i64vec2() / 3, kind));
    let zones = world
        .sections
        .of_kind(SectionKind::StopZone)
        .filter(|zone| zone.end.is_some() && is_new(zone.start.at, 0));
    let zones: Vec<String> =
        zones.map(|zone| line(&path_points(world, zone.start.at, zone.end_at()))).collect();
    let signals: Vec<_> = world.signals.iter().filter(|signal| is_new(signal.at, 1)).collect();
    let scale_m = svg::round_step(70.0 / page.px_per_m);
    let markup = html! {
        (footprint(world, textures, &page))
        g fill="none" stroke-linejoin="round" stroke-linecap="round" {
            polyline points=(line(&path)) stroke="#fff" stroke-width="4" {}
            polyline points=(line(&path)) stroke=(INK) stroke-width="2" {}
            @for zone in zones {
                polyline points=(zone) stroke=(section_colour(SectionKind::StopZone)) stroke-width="6" {}
            }
        }
        @for signal in signals {
            @let at = on_path(signal.at);
            circle cx=(Px(at.x)) cy=(Px(at.y)) r="3.5" fill=(svg::hex(lamp_rgb(signal.first_aspect()))) stroke="#fff" {}
        }
        (distance_labels(world, &page))
        path d={ "M" (MARGIN) " " (Px(page.height)) "v5h" (Px(scale_m * page.px_per_m)) "v-5" } fill="none" stroke=(INK) {}
        text x=(Px(MARGIN + scale_m * page.px_per_m + 6.0)) y=(Px(page.height + 6.0)) fill=(FAINT) {
            @if scale_m < 1000.0 { (scale_m) " m" } @else { (svg::km_label(scale_m)) }
        }
    };
    Block { height: page.height + 26.0, markup }
}

fn distance_labels(world: &World, page: &Projection) -> Markup {
    let step_m = svg::round_step((90.0 / page.px_per_m).max(world.length.metres() / 200.0));
    let mut placed: Vec<DVec2> = Vec::new();
    let labels = svg::ticks(0.0, world.length.metres(), step_m).filter_map(|at_m| {
        let at = page.place(world.path.pose(Position::from_metres(at_m)).ground());
        let is_clear =
            placed.iter().all(|other| (at - *other).abs().cmpgt(DVec2::new(70.0, 16.0)).any());
        is_clear.then(|| (*placed.push_mut(at), svg::km_label(at_m)))
    });
    html! {
        @for (at, label) in labels {
            path d={ "M" (Px(at.x)) " " (Px(at.y)) "v-10" } stroke=(INK) {}
            text x=(Px(at.x)) y=(Px(at.y - 13.0)) text-anchor="middle" stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke" { (label) }
        }
    }
}

fn footprint(world: &World, textures: &Textures, page: &Projection) -> Markup {
    // Level faces in file order, as they are painted; then whatever stands on them.
    let is_level = |corners: &[DVec3]| corners.iter().all(|corner| corner.y == corners[0].y);
    let faces = |level: bool| {
        world
            .faces
            .iter()
            .filter(move |face| is_level(&face.corners) == level)
            .map(|face| (&face.corners[..], face.texture))
    };
    let sprites =
        world.sprites.iter().map(|sprite| (std::slice::from_ref(&sprite.top_left), sprite.texture));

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
            .map(|&corner| (page.place(corner) * STEPS_PER_PX).round().as_i64vec2())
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
