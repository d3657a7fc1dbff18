//! The line diagram: the route pulled straight and cut into rows, with all that acts on the train.
//!
//! A label that would touch its neighbour is left out, and its row says so. Every mark has a tooltip
//! with its source line.

use std::{cell::Cell, ops::Range};

use glam::DVec2;
use maud::{Markup, html};

use super::{Block, Page, is_on, limit_steps, section_colour, stop_zones};
use crate::{
    base::{Message, Position, Voice, msg, say},
    present::{
        lamp_rgb, lower_lamp_rgb,
        svg::{self, FAINT, GRID, INK, LIMIT, Lane, Px},
    },
    route::SourceLine,
    syntax::SectionKind,
    world::{Aspect, MarkerKind, RecordId, SpeedCode, World},
};

/// On a wide page a row is at most this long, unless that would make more than [`MOST_ROWS`].
const ROW_M: f64 = 5000.0;
const MOST_ROWS: f64 = 60.0;

// Heights within a row.
const PROFILE: Range<f64> = 16.0..58.0;
const SIGNAL_LABELS: [f64; 2] = [83.0, 71.0];
const TRACK: f64 = 116.0;
const MARKS: f64 = 140.0;
const AXIS: f64 = 160.0;
const ROW_HEIGHT: f64 = 180.0;
/// Where stations have names, those take the axis's place, and it is this much lower.
const NAMES_HEIGHT: f64 = 16.0;

/// A stretch that stands out, and links to the element `place-NUMBER`.
pub(crate) struct Mark {
    pub number: usize,
    pub stretch_m: Range<f64>,
}

struct Row<'a> {
    voice: Voice,
    world: &'a World,
    stretch: &'a Range<Position>,
    axis: f64,
    left: f64,
    from_m: f64,
    to_m: f64,
    px_per_m: f64,
    is_last: bool,
    is_crowded: Cell<bool>,
}

pub(super) fn rows(
    world: &World,
    top_speed_kmh: f64,
    page: Page,
    stretch: &Range<Position>,
    marked: &[Mark],
) -> Vec<Block> {
    let usual_m = ROW_M * page.width / svg::WIDE_PX;
    let (start_m, length_m) =
        (stretch.start.metres(), stretch.end.since(stretch.start).metres().max(10.0));
    let has_names = stop_zones(world, stretch).any(|zone| world.station_name(zone).is_some());
    let names_height = if has_names { NAMES_HEIGHT } else { 0.0 };
    let row_m = match length_m / usual_m {
        ..=1.0 => length_m,
        // Even rows, so that a route just over one row does not leave a stub.
        rows @ ..=3.0 => (length_m / rows.ceil() / 500.0).ceil() * 500.0,
        _ => svg::round_step(usual_m.max(length_m / MOST_ROWS)),
    };
    let limits = limit_steps(world, top_speed_kmh);

    let count = (length_m / row_m).ceil() as u32;
    let row = |index: u32| {
        let from_m = start_m + f64::from(index) * row_m;
        let row = Row {
            voice: page.voice,
            world,
            from_m,
            stretch,
            axis: AXIS + names_height,
            to_m: (start_m + length_m).min(from_m + row_m),
            left: page.margin,
            px_per_m: page.inner_width() / row_m,
            is_last: index + 1 == count,
            is_crowded: Cell::new(false),
        };
        let markup = html! {
            (row.bands(marked)) (row.axis()) (row.profile(&limits, top_speed_kmh)) (row.sections()) (row.signals()) (row.marks()) (row.names())
            @if row.is_crowded.get() {
                text x=(page.margin) y=(row.axis + 14.0) font-style="italic" fill=(FAINT) { (say!(page.voice, "map-crowded")) }
            }
        };
        Block { height: ROW_HEIGHT + names_height, markup }
    };
    (0..count).map(row).collect()
}

impl Row<'_> {
    fn x(&self, at_m: f64) -> f64 {
        self.left + (at_m.clamp(self.from_m, self.to_m) - self.from_m) * self.px_per_m
    }

    /// Passes on whether there is room for a label, and remembers when there was not.
    fn fits(&self, has_room: bool) -> bool {
        self.is_crowded.update(|is_crowded| is_crowded || !has_room);
        has_room
    }

    /// The part of a sorted list that is in this row. What is before 0 is drawn at 0.
    fn own<'b, T>(&self, items: &'b [T], at: impl Fn(&T) -> Position) -> &'b [T] {
        let before = |end_m: f64| items.partition_point(|item| at(item).metres().max(0.0) < end_m);
        let rest = &items[before(self.from_m)..];
        let is_here = |item: &T| {
            if self.is_last {
                is_on(self.world, self.stretch, at(item))
            } else {
                at(item).metres() < self.to_m
            }
        };
        &rest[..rest.partition_point(is_here)]
    }

    fn line(&self, origin: RecordId) -> SourceLine {
        self.world.sources.line(origin.line)
    }

    fn bands(&self, marked: &[Mark]) -> Markup {
        let is_here = |mark: &&Mark| {
            mark.stretch_m.end >= self.from_m && (mark.stretch_m.start < self.to_m || self.is_last)
        };
        let mut lane = Lane::EMPTY;
        html! {
            @for mark in marked.iter().filter(is_here) {
                @let (left, right) = (self.x(mark.stretch_m.start) - 5.0, self.x(mark.stretch_m.end) + 5.0);
                a href={ "#place-" (mark.number) } {
                    rect x=(Px(left)) y="2" width=(Px(right - left)) height=(AXIS - 13.0) fill="#ffd84d" opacity="0.4" {}
                    @if lane.claim(left, svg::text_width(&mark.number.to_string()) + 4.0) {
                        text x=(Px(left + 2.0)) y=(AXIS - 14.0) font-weight="600" { (mark.number) }
                    }
                }
            }
        }
    }

    fn axis(&self) -> Markup {
        html! {
            @for at_m in svg::ticks(self.from_m, self.to_m, svg::round_step(80.0 / self.px_per_m)) {
                path d={ "M" (Px(self.x(at_m))) " " (PROFILE.start) "V" (AXIS - 11.0) } stroke=(GRID) {}
                text x=(Px(self.x(at_m))) y=(self.axis) text-anchor="middle" fill=(FAINT) { (svg::km_label(self.voice, at_m)) }
            }
            path d={ "M" (self.left) " " (TRACK) "H" (Px(self.x(self.to_m))) } stroke=(INK) stroke-width="2" {}
        }
    }

    fn profile(&self, limits: &[(f64, f64)], top_speed_kmh: f64) -> Markup {
        let y = |speed_kmh: f64| {
            PROFILE.end - (PROFILE.end - PROFILE.start) * (speed_kmh / top_speed_kmh / 1.1).min(1.0)
        };
        let first = limits.partition_point(|&(at_m, _)| at_m <= self.from_m) - 1;
        let limits = &limits[first..limits.partition_point(|&(at_m, _)| at_m < self.to_m)];
        let ends = limits.iter().skip(1).map(|&(at_m, _)| at_m).chain([self.to_m]);
        let steps: Vec<_> = limits
            .iter()
            .zip(ends)
            .map(|(&(at_m, speed_kmh), end_m)| (self.x(at_m), self.x(end_m), speed_kmh))
            .collect();
        let outline = svg::points(steps.iter().flat_map(|&(left, right, speed_kmh)| {
            [left, right].map(|x| DVec2::new(x, y(speed_kmh)))
        }));
        let feet =
            svg::points([self.to_m, self.from_m].map(|at_m| DVec2::new(self.x(at_m), PROFILE.end)));
        let mut lane = Lane::EMPTY;
        html! {
            polygon points={ (outline) " " (feet) } fill=(LIMIT) opacity="0.08" {}
            polyline points=(outline) fill="none" stroke=(LIMIT) stroke-width="1.5" {}
            @for (left, right, speed_kmh) in steps {
                @let label = format!("{speed_kmh:.0}");
                @let width = svg::text_width(&label);
                @if self.fits(right - left > width && lane.claim(left, width + 4.0)) {
                    text x=(Px(left + 3.0)) y=(Px(y(speed_kmh) - 4.0)) fill=(LIMIT) { (label) }
                }
            }
        }
    }

    fn sections(&self) -> Markup {
        let sections = self.world.sections.all.iter();
        let here = sections.filter(|section| {
            section.start.at.metres() < self.to_m && section.end_at().metres() > self.from_m
        });
        let mut lanes = [Lane::EMPTY; 3];
        html! {
            @for section in here {
                @let (left, right) = (self.x(section.start.at.metres()), self.x(section.end_at().metres()));
                @let (top, height) = match section.kind {
                    SectionKind::StopZone => (-4.0, 8.0),
                    SectionKind::NoCurrent => (6.0, 5.0),
                    SectionKind::Horn => (12.0, 5.0),
                };
                @if lanes[section.kind as usize].claim(right, 1.0) {
                    rect x=(Px(left)) y=(TRACK + top) width=(Px((right - left).max(2.0))) height=(height) fill=(section_colour(section.kind)) {
                        title {
                            @if let Some(name) = self.world.station_name(section) { (name) ": " }
                            (say!(self.voice, "map-section", section = section.kind, at = section.start.at, line = self.line(section.start.origin)))
                        }
                    }
                }
            }
        }
    }

    fn names(&self) -> Markup {
        let row = Position::from_metres(self.from_m)..Position::from_metres(self.to_m);
        let zones = stop_zones(self.world, &row).filter(|zone| zone.start.at < row.end);
        let mut lane = Lane::EMPTY;
        html! {
            @for (zone, name) in zones.filter_map(|zone| Some((zone, self.world.station_name(zone)?))) {
                @let half = svg::text_width(name) / 2.0;
                @let middle = self.x(zone.start.at.metres()).midpoint(self.x(zone.end_at().metres()));
                @let x = middle.min(self.x(self.to_m) + self.left - half).max(half);
                @if self.fits(lane.claim(x - half, 2.0 * half + 4.0)) {
                    text x=(Px(x)) y=(AXIS) text-anchor="middle" font-weight="600" fill=(section_colour(zone.kind)) { (name) }
                }
            }
        }
    }

    fn signals(&self) -> Markup {
        let (mut masts, mut labels) = (Lane::EMPTY, [Lane::EMPTY; 2]);
        html! {
            @for signal in self.own(&self.world.signals, |signal| signal.at) {
                @let x = self.x(signal.at.metres());
                @let aspect = signal.aspect.title();
                @let label = if signal.held { say!(self.voice, "map-held", aspect) } else { self.voice.say(&aspect) };
                @if self.fits(masts.claim(x, 2.0)) {
                    g {
                        title { (say!(self.voice, "map-signal", label, meaning = signal.aspect.sense(), at = signal.at, line = self.line(signal.origin))) }
                        (semaphore(x, TRACK, signal.aspect, signal.held))
                    }
                    @let width = svg::text_width(&label) + 4.0;
                    @let lane = labels.iter_mut().position(|lane| lane.claim(x - width / 2.0, width));
                    @if let (true, Some(lane)) = (self.fits(lane.is_some()), lane) {
                        text x=(Px(x)) y=(SIGNAL_LABELS[lane]) text-anchor="middle" { (label) }
                    }
                }
            }
        }
    }

    fn marks(&self) -> Markup {
        let mut lanes = [Lane::EMPTY; 3];
        html! {
            @for marker in self.own(&self.world.markers, |marker| marker.at) {
                @let x = self.x(marker.at.metres());
                @let shown = match marker.kind {
                    MarkerKind::Magnet => Some((0, msg!("marker-magnet"), magnet(x, TRACK + 2.0))),
                    MarkerKind::Sound(cue) => Some((1, msg!("marker-sound", number = cue.id.0), sound(x, MARKS, true))),
                    MarkerKind::Silence => Some((2, msg!("loops-stop"), sound(x, MARKS, false))),
                    _ => None,
                };
                @if let Some((_, what, symbol)) = shown.filter(|(lane, ..)| lanes[*lane].claim(x, 3.0)) {
                    g { title { (say!(self.voice, "map-marker", what, at = marker.at, line = self.line(marker.origin))) } (symbol) }
                }
            }
        }
    }
}

fn semaphore(x: f64, foot: f64, aspect: Aspect, held: bool) -> Markup {
    let rim = if held { svg::hex(lamp_rgb(Aspect::STOP)) } else { INK.into() };
    html! {
        path d={ "M" (Px(x)) " " (foot) "v-22" } stroke=(INK) {}
        @if let Some(rgb) = lower_lamp_rgb(aspect) {
            circle cx=(Px(x)) cy=(foot - 13.0) r="3.5" fill=(svg::hex(rgb)) stroke=(INK) {}
        }
        circle cx=(Px(x)) cy=(foot - 23.0) r="5" fill=(svg::hex(lamp_rgb(aspect))) stroke=(rim) stroke-width=(if held { 3 } else { 1 }) {}
    }
}

fn magnet(x: f64, top: f64) -> Markup {
    html! { path d={ "M" (Px(x)) " " (top) "l4 8h-8z" } fill="#b8860b" {} }
}

fn sound(x: f64, middle: f64, starts: bool) -> Markup {
    html! { path d={ "M" (Px(x)) " " (middle - 4.0) "l4 4l-4 4l-4-4z" } fill=(if starts { FAINT } else { "#fff" }) stroke=(FAINT) {} }
}

pub(super) fn legend(page: Page) -> Block {
    const ENTRY_PX: f64 = 114.0;
    const LINE_PX: f64 = 32.0;
    type Symbol = fn(f64) -> Markup;
    fn bar(x: f64, kind: SectionKind) -> Markup {
        html! { rect x=(Px(x - 7.0)) y="13" width="14" height="6" fill=(section_colour(kind)) {} }
    }
    const CLEAR: Aspect = Aspect { here: SpeedCode::Top, next: SpeedCode::Top };
    let entries: [(Message, Symbol); 9] = [
        (
            msg!("legend-limit"),
            |x| html! { path d={ "M" (Px(x - 7.0)) " 19h7v-6h7" } fill="none" stroke=(LIMIT) stroke-width="1.5" {} },
        ),
        (msg!("legend-semaphore"), |x| semaphore(x, 32.0, CLEAR, false)),
        (msg!("legend-held"), |x| semaphore(x, 32.0, CLEAR, true)),
        (msg!("legend-stop-zone"), |x| bar(x, SectionKind::StopZone)),
        (msg!("legend-no-current"), |x| bar(x, SectionKind::NoCurrent)),
        (msg!("legend-horn"), |x| bar(x, SectionKind::Horn)),
        (msg!("legend-magnet"), |x| magnet(x, 12.0)),
        (msg!("legend-sound"), |x| sound(x, 16.0, true)),
        (msg!("marker-silence"), |x| sound(x, 16.0, false)),
    ];
    let lines = entries.chunks((page.inner_width() / ENTRY_PX).round() as usize);
    let height = 14.0 + LINE_PX * lines.len() as f64;
    let markup = html! {
        @for (line, entries) in (0..).zip(lines) {
            g transform={ "translate(0 " (f64::from(line) * LINE_PX) ")" } {
                @for (index, (label, symbol)) in (0..).zip(entries) {
                    @let x = page.margin + 7.0 + f64::from(index) * ENTRY_PX;
                    (symbol(x))
                    text x=(Px(x + 12.0)) y="20" fill=(FAINT) { (page.voice.say(label)) }
                }
            }
        }
    };
    Block { height, markup }
}
