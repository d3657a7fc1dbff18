//! The line diagram as one strip that stretches to any width: limits, stations and semaphores.

use std::ops::Range;

use glam::DVec2;
use maud::html;

use super::{limit_steps, section_colour, stop_zones};
use crate::{
    base::{Position, round_to},
    present::{
        lamp_rgb,
        svg::{self, LIMIT, Lane},
    },
    syntax::SectionKind,
    world::World,
};

const PROFILE_HEIGHT: f64 = 15.0;
const TRACK: f64 = 22.0;
/// Things that are closer than this, in percent of the width, are drawn once.
const FINEST: f64 = 0.1;

/// The least widths of the strip, in pixels, on a phone and elsewhere.
const WIDTHS_PX: [f64; 2] = [250.0, 560.0];

pub(crate) fn draw(world: &World, stretch: &Range<Position>, top_speed_kmh: f64) -> String {
    let from = stretch.start;
    let length_m = stretch.end.since(from).metres().max(1.0);
    let percent =
        |at_m: f64| round_to(((at_m - from.metres()) / length_m * 100.0).clamp(0.0, 100.0), 3);
    let x = |at: Position| percent(at.metres());
    let limits = limit_steps(world, top_speed_kmh);
    let ends = limits.iter().skip(1).map(|&(at_m, _)| at_m).chain([f64::INFINITY]);
    let steps = limits.iter().zip(ends).flat_map(|(&(from_m, speed_kmh), to_m)| {
        let y = PROFILE_HEIGHT * (1.0 - (speed_kmh / top_speed_kmh / 1.1).min(1.0));
        [from_m, to_m].map(|at_m| DVec2::new(percent(at_m) * 10.0, y))
    });
    let outline = svg::points(steps);
    let (mut zones, mut signals) = (Lane::EMPTY, Lane::EMPTY);
    let mut lanes = [Lane::EMPTY; 2];
    let names = stop_zones(world, stretch).filter_map(|zone| {
        let (name, middle) =
            (world.station_name(zone)?, x(zone.start.at).midpoint(x(zone.end_at())));
        // A name near an end reaches inwards from its station.
        let (anchor, at, share_left) = match middle {
            ..15.0 => ("start", x(zone.start.at), 0.0),
            85.0.. => ("end", x(zone.end_at()), 1.0),
            _ => ("middle", middle, 0.5),
        };
        let width = svg::text_width(name);
        let mut claim = |size: usize| {
            lanes[size].claim(at / 100.0 * WIDTHS_PX[size] - share_left * width, width)
        };
        claim(1).then(|| (name, anchor, at, !claim(0)))
    });
    let strip = html! {
        svg {
            svg viewBox={ "0 0 1000 " (TRACK) } height=(TRACK) preserveAspectRatio="none" {
                polygon points={ (outline) " 1000," (TRACK) " 0," (TRACK) } fill=(LIMIT) opacity="0.1" {}
                polyline points=(outline) fill="none" stroke=(LIMIT) opacity="0.7" vector-effect="non-scaling-stroke" {}
            }
            line x2="100%" y1=(TRACK) y2=(TRACK) stroke="currentColor" stroke-width="2" {}
            @for zone in world.sections.of_kind(SectionKind::StopZone).filter(|zone| zones.claim(x(zone.start.at), FINEST)) {
                line x1={ (x(zone.start.at)) "%" } x2={ (x(zone.end_at())) "%" } y1=(TRACK) y2=(TRACK)
                    stroke=(section_colour(zone.kind)) stroke-width="8" stroke-linecap="round" {}
            }
            @for (name, anchor, at, needs_room) in names {
                text.roomy[needs_room] x={ (at) "%" } y=(TRACK + 17.0) text-anchor=(anchor) fill="currentColor" { (name) }
            }
            @for signal in world.signals.iter().filter(|signal| signals.claim(x(signal.at), FINEST)) {
                circle cx={ (x(signal.at)) "%" } cy=(TRACK - 8.0) r="3.5" fill=(svg::hex(lamp_rgb(signal.first_aspect()))) {}
            }
        }
    };
    strip.into_string()
}
