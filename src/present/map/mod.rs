//! The route as an SVG drawing: its plan, over a line diagram.

mod diagram;
mod plan;
#[cfg(feature = "cli")]
pub(crate) mod png;
pub(crate) mod strip;

use std::ops::Range;

use maud::Markup;
use maud::html;

pub(crate) use super::svg::Page;
use super::svg::{FAINT, FONT, INK, Px};
use crate::{
    assets::Textures,
    base::{ToArg, msg, say},
};
use crate::{
    base::Position,
    syntax::SectionKind,
    world::{Section, World},
};
pub(super) use diagram::Mark;
pub(crate) use plan::MapView;

use crate::base::Voice;

const HEADING: f64 = 56.0;

/// A part of the drawing, with its own top at 0.
struct Block {
    height: f64,
    markup: Markup,
}

/// The speed limit from each place in metres on. The first holds from before the start.
fn limit_steps(world: &World, top_speed_kmh: f64) -> Vec<(f64, f64)> {
    let mut steps = vec![(f64::NEG_INFINITY, top_speed_kmh)];
    let set = world.limits().into_iter().filter(|limit| !limit.is_red());
    steps.extend(set.map(|limit| {
        (
            limit.at.metres(),
            if limit.in_force_kmh.is_finite() { limit.in_force_kmh } else { top_speed_kmh },
        )
    }));
    steps.dedup_by_key(|&mut (_, speed_kmh)| speed_kmh);
    steps
}

pub(super) fn section_colour(kind: SectionKind) -> &'static str {
    match kind {
        SectionKind::StopZone => "#2f6fd0",
        SectionKind::Horn => "#9a4fc4",
        SectionKind::NoCurrent => "#17a2a8",
    }
}

/// `top_speed_kmh` is the limit where the route sets none.
pub(crate) fn draw(
    name: &str,
    world: &World,
    textures: &Textures,
    top_speed_kmh: f64,
    page: Page,
) -> Markup {
    draw_stretch(name, world, textures, top_speed_kmh, page, Position::START..world.length)
}

/// Whether a place is on a stretch. One at an end of the route also has what lies past that.
fn is_on(world: &World, stretch: &Range<Position>, at: Position) -> bool {
    (at >= stretch.start || stretch.start == Position::START)
        && (at <= stretch.end || stretch.end == world.length)
}

/// The stop zones that reach into a stretch.
fn stop_zones<'a>(
    world: &'a World,
    stretch: &Range<Position>,
) -> impl Iterator<Item = &'a Section> + use<'a> {
    let Range { start, end } = *stretch;
    world.sections.of_kind(SectionKind::StopZone).filter(move |zone| {
        zone.start.at <= end && (zone.end_at() > start || start == Position::START)
    })
}

/// The line diagram alone, with a band over each `marked` stretch.
pub(super) fn diagram(world: &World, top_speed_kmh: f64, page: Page, marked: &[Mark]) -> Markup {
    let rows = diagram::rows(world, top_speed_kmh, page, &(Position::START..world.length), marked);
    stacked(0.0, page, html! {}, [diagram::legend(page)].into_iter().chain(rows))
}

/// The plan alone, as a file.
pub(crate) fn small_plan(world: &World, textures: &Textures, voice: Voice) -> String {
    let page = Page::narrow(voice);
    let plan = MapView::of_stretch(world, page, Position::START..world.length);
    stacked(0.0, page, html! {}, [plan.draw(world, textures)].into_iter()).into_string()
}

/// A drawing with blocks one below another, from `top` down.
fn stacked(top: f64, page: Page, heading: Markup, blocks: impl Iterator<Item = Block>) -> Markup {
    let mut height = top;
    let placed: Vec<(f64, Markup)> = blocks
        .map(|block| {
            height += block.height;
            (height - block.height, block.markup)
        })
        .collect();
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (page.width) " " (Px(height)) } width=(page.width) height=(Px(height))
            font-family=(FONT) font-size="11" fill=(INK) role="img" {
            rect width="100%" height="100%" fill="#fff" {}
            (heading)
            @for (top, markup) in placed {
                g transform={ "translate(0 " (Px(top)) ")" } { (markup) }
            }
        }
    }
}

pub(crate) fn draw_stretch(
    name: &str,
    world: &World,
    textures: &Textures,
    top_speed_kmh: f64,
    page: Page,
    stretch: Range<Position>,
) -> Markup {
    let blocks = [
        MapView::of_stretch(world, page, stretch.clone()).draw(world, textures),
        diagram::legend(page),
    ]
    .into_iter()
    .chain(diagram::rows(world, top_speed_kmh, page, &stretch, &[]));
    let stops = stop_zones(world, &stretch).count();
    let signals = world.signals.iter().filter(|signal| is_on(world, &stretch, signal.at)).count();
    let extent = if stretch == (Position::START..world.length) {
        world.length.to_arg()
    } else {
        msg!("map-stretch", from = stretch.start, to = stretch.end, length = world.length).to_arg()
    };
    let heading = html! {
        title { (say!(page.voice, "map-title", name)) }
        text x=(page.margin) y="28" font-size="17" font-weight="600" { (name) }
        text x=(page.margin) y="45" fill=(FAINT) {
            (say!(page.voice, "map-summary", extent, signals, stops))
        }
    };
    stacked(HEADING, page, heading, blocks)
}
