//! The route as an SVG drawing: its plan, over a line diagram.

mod diagram;
mod plan;

use maud::{Markup, html};

use super::svg::{FAINT, FONT, INK, Px};
use crate::{
    assets::Textures,
    base::{SourceFile, count},
    syntax::SectionKind,
    world::World,
};

const WIDTH: f64 = 1100.0;
const MARGIN: f64 = 40.0;
const HEADING: f64 = 56.0;

/// A part of the drawing, with its own top at 0.
struct Block {
    height: f64,
    markup: Markup,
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
    source: &SourceFile,
    world: &World,
    textures: &Textures,
    top_speed_kmh: f64,
) -> Markup {
    let mut height = HEADING;
    let blocks = [plan::draw(world, textures), diagram::legend()]
        .into_iter()
        .chain(diagram::rows(world, top_speed_kmh));
    let placed: Vec<(f64, Markup)> = blocks
        .map(|block| {
            height += block.height;
            (height - block.height, block.markup)
        })
        .collect();
    let name = super::title(source);
    let stops = world.sections.of_kind(SectionKind::StopZone).count();
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (Px(height)) } width=(WIDTH) height=(Px(height))
            font-family=(FONT) font-size="11" fill=(INK) role="img" {
            title { "Map of " (name) }
            rect width="100%" height="100%" fill="#fff" {}
            text x=(MARGIN) y="28" font-size="17" font-weight="600" { (name) }
            text x=(MARGIN) y="45" fill=(FAINT) {
                (world.length.to_string()) ", " (count(world.signals.len(), "semaphore")) ", " (count(stops, "stop zone"))
            }
            @for (top, markup) in placed {
                g transform={ "translate(0 " (Px(top)) ")" } { (markup) }
            }
        }
    }
}
