//! The report's charts: speed over distance, and air pressure over time.

use std::ops::Range;

use glam::DVec2;
use maud::{Markup, html};

use crate::{
    base::{Message, Result, clock, interrupt, msg, say},
    present::{
        lamp_rgb,
        map::section_colour,
        svg::{self, FAINT, FONT, GRID, INK, LIMIT, Lane, Page, Px},
    },
    replay::{EventKind, LiveRun, Run},
    syntax::SectionKind,
    world::World,
};

const LEGEND_LINE_PX: f64 = 16.0;
const PLOT_TOP: f64 = 44.0;
/// A long train's vehicles differ little from their neighbours, so a few are charted.
const VEHICLE_COLOURS: [&str; 5] = ["#2f6fd0", "#e07b12", "#1f9d55", "#9a4fc4", "#8a6d3b"];

struct Axes {
    page: Page,
    x: Range<f64>,
    y_most: f64,
    height: f64,
}

impl Axes {
    fn plot_x(&self) -> Range<f64> {
        self.page.margin + 16.0..self.page.width - 0.75 * self.page.margin
    }

    /// The least step along the x axis whose labels stay apart.
    fn least_step(&self) -> f64 {
        (self.x.end - self.x.start) / (self.page.width / 90.0).floor()
    }

    /// Where each entry of a legend begins. It wraps upwards, so that the plot stays where it is.
    fn legend_places(&self, legend: &[(&str, String)]) -> Vec<DVec2> {
        let mut next = DVec2::new(self.plot_x().start, 0.0);
        let place = |(_, name): &(&str, String)| {
            let width = 34.0 + svg::text_width(name);
            if next.x + width > self.page.width && next.x > self.plot_x().start {
                next = DVec2::new(self.plot_x().start, next.y + LEGEND_LINE_PX);
            }
            let place = next;
            next.x += width;
            place
        };
        let places: Vec<DVec2> = legend.iter().map(place).collect();
        places.into_iter().map(|place| place - DVec2::Y * next.y).collect()
    }
    fn place(&self, x: f64, y: f64) -> DVec2 {
        let across = ((x - self.x.start) / (self.x.end - self.x.start)).clamp(0.0, 1.0);
        let plot_x = self.plot_x();
        DVec2::new(
            plot_x.start + across * (plot_x.end - plot_x.start),
            PLOT_TOP + self.height * (1.0 - (y / self.y_most).min(1.0)),
        )
    }

    /// The drawing around `content`: grid, labels and a legend of (colour, name).
    fn frame(
        &self,
        title: Message,
        unit: &str,
        x_label: (f64, &dyn Fn(f64) -> String),
        legend: &[(&str, String)],
        content: Markup,
    ) -> Markup {
        let bottom = PLOT_TOP + self.height;
        let (plot_x, places) = (self.plot_x(), self.legend_places(legend));
        let top = places.first().map_or(0.0, |place| place.y);
        html! {
            svg viewBox={ "0 " (top) " " (self.page.width) " " (bottom + 24.0 - top) } font-family=(FONT) font-size="11" fill=(FAINT) role="img" {
                title { (self.page.voice.say(&title)) }
                text x=(plot_x.start - 8.0) y=(PLOT_TOP - 12.0) text-anchor="end" { (unit) }
                @for (at, (colour, name)) in places.iter().zip(legend) {
                    rect x=(Px(at.x)) y=(at.y + 8.0) width="14" height="5" fill=(colour) {}
                    text x=(Px(at.x + 19.0)) y=(at.y + 14.0) { (name) }
                }
                @for value in svg::ticks(0.0, self.y_most, svg::round_step(self.y_most / 7.0)) {
                    @let y = self.place(0.0, value).y;
                    path d={ "M" (plot_x.start) " " (Px(y)) "H" (plot_x.end) } stroke=(GRID) {}
                    text x=(plot_x.start - 8.0) y=(Px(y + 4.0)) text-anchor="end" { (value) }
                }
                @for value in svg::ticks(self.x.start, self.x.end, x_label.0) {
                    text x=(Px(self.place(value, 0.0).x)) y=(bottom + 17.0) text-anchor="middle" { (x_label.1(value)) }
                }
                (content)
            }
        }
    }
}

/// A curve thinned as it is made: each pixel column keeps its first, lowest, highest and last value.
#[derive(Clone, Default)]
struct Series {
    columns: Vec<(i64, [DVec2; 4])>,
}

impl Series {
    fn push(&mut self, point: DVec2) {
        match self.columns.last_mut().filter(|(column, _)| *column == point.x as i64) {
            Some((_, [_, high, low, last])) => {
                (*high, *low, *last) = (
                    if point.y < high.y { point } else { *high },
                    if point.y > low.y { point } else { *low },
                    point,
                );
            }
            None => self.columns.push((point.x as i64, [point; 4])),
        }
    }

    fn line(&self, colour: &str, width: f64) -> Markup {
        let points = self.columns.iter().flat_map(|&(_, [first, high, low, last])| {
            if high.x <= low.x { [first, high, low, last] } else { [first, low, high, last] }
        });
        html! { polyline points=(svg::points(points)) fill="none" stroke=(colour) stroke-width=(width) stroke-linejoin="round" {} }
    }
}

pub(super) struct Charts {
    by_distance: Axes,
    speed: Series,
    limit: Series,
    by_time: Axes,
    /// A vehicle's place in the train, its pipe and its cylinder.
    vehicles: Vec<(usize, [Series; 2])>,
}

impl Charts {
    pub fn sample(recorded: &LiveRun, run: &Run, page: Page) -> Result<Self> {
        let (from_m, train) = (recorded.restarted().at_m(), &recorded.options.train);
        let fastest_kmh =
            run.events.iter().map(|event| event.speed_kmh).fold(train.top_speed_kmh(), f64::max);
        let charted = train.vehicle_count().min(VEHICLE_COLOURS.len());
        let spread = |index: usize| index * (train.vehicle_count() - 1) / (charted - 1).max(1);
        let mut charts = Self {
            by_distance: Axes {
                page,
                x: from_m..from_m + run.distance_m.max(10.0),
                y_most: fastest_kmh * 1.1,
                height: 240.0,
            },
            speed: Series::default(),
            limit: Series::default(),
            by_time: Axes { page, x: 0.0..run.time_s.max(10.0), y_most: 5.5, height: 170.0 },
            vehicles: (0..charted).map(|index| (spread(index), Default::default())).collect(),
        };
        recorded.play_back(|live| {
            charts.speed.push(charts.by_distance.place(live.at_m(), live.speed_kmh()));
            charts.limit.push(charts.by_distance.place(live.at_m(), live.limit_kmh()));
            for (vehicle, [pipe, cylinder]) in &mut charts.vehicles {
                pipe.push(charts.by_time.place(live.time_s(), live.dynamics().pipe_bar(*vehicle)));
                cylinder.push(
                    charts.by_time.place(live.time_s(), live.dynamics().cylinder_bar(*vehicle)),
                );
            }
            interrupt::check()
        })?;
        Ok(charts)
    }

    pub fn speed(&self, world: &World, run: &Run) -> Markup {
        let axes = &self.by_distance;
        let x = |at_m: f64| axes.place(at_m, 0.0).x;
        let voice = axes.page.voice;
        let kinds = [SectionKind::StopZone, SectionKind::NoCurrent, SectionKind::Horn]
            .map(|kind| (section_colour(kind), voice.say(&kind)));
        let legend = [
            &[(INK, say!(voice, "chart-speed")), (LIMIT, say!(voice, "chart-limit"))][..],
            &kinds,
            &[("none", say!(voice, "chart-dots")), ("none", say!(voice, "chart-rings"))],
        ]
        .concat();
        let sections = world.sections.all.iter().filter(|section| {
            section.start.at.metres() < axes.x.end && section.end_at().metres() > axes.x.start
        });
        let signals = world
            .signals
            .iter()
            .filter(|signal| (axes.x.start..=axes.x.end).contains(&signal.at.metres()));
        let (mut lanes, mut dots, mut rings) = ([Lane::EMPTY; 3], Lane::EMPTY, Lane::EMPTY);
        let named = sections.clone().filter_map(|zone| Some((zone, world.station_name(zone)?)));
        let mut names = Lane::EMPTY;
        let content = html! {
            @for section in sections {
                @let (left, right) = (x(section.start.at.metres()), x(section.end_at().metres()));
                @if lanes[section.kind as usize].claim(right, 1.0) {
                    rect x=(Px(left)) y=(PLOT_TOP) width=(Px((right - left).max(1.0))) height=(axes.height) fill=(section_colour(section.kind)) opacity="0.2" {}
                }
            }
            @for signal in signals.filter(|signal| dots.claim(x(signal.at.metres()), 2.0)) {
                path d={ "M" (Px(x(signal.at.metres()))) " " (PLOT_TOP - 8.0) "v" (axes.height + 8.0) } stroke=(FAINT) stroke-dasharray="2 4" {}
                circle cx=(Px(x(signal.at.metres()))) cy=(PLOT_TOP - 10.0) r="5" fill=(svg::hex(lamp_rgb(signal.aspect)))
                    stroke=(if signal.held { LIMIT } else { INK }) stroke-width=(if signal.held { 3 } else { 1 }) {
                    title { (voice.say(&signal.aspect.title())) ", " (say!(voice, "line", line = world.sources.line(signal.origin.line))) }
                }
            }
            // Above the top speed, where no curve runs.
            @for (zone, name) in named {
                @let width = svg::text_width(name);
                @let middle = (x(zone.start.at.metres()) + x(zone.end_at().metres())) / 2.0;
                @let left = (middle - width / 2.0).min(axes.plot_x().end - width).max(axes.plot_x().start);
                @if names.claim(left, width + 4.0) {
                    text x=(Px(left + width / 2.0)) y=(PLOT_TOP + 13.0) text-anchor="middle" fill=(INK) stroke="#fff" stroke-width="3" paint-order="stroke" { (name) }
                }
            }
            (self.limit.line(LIMIT, 1.5))
            (self.speed.line(INK, 2.0))
            @for event in run.events.iter().filter(|event| event.kind == EventKind::Penalty && rings.claim(x(event.at_m), 2.0)) {
                @let at = axes.place(event.at_m, event.speed_kmh);
                circle cx=(Px(at.x)) cy=(Px(at.y)) r="6" fill="#fff" fill-opacity="0.5" stroke=(LIMIT) stroke-width="2.5" { title { (event.text) } }
            }
        };
        let step_m = svg::round_step(axes.least_step());
        axes.frame(
            msg!("chart-speed-title"),
            "km/h",
            (step_m, &|at_m| svg::km_label(voice, at_m)),
            &legend,
            content,
        )
    }

    pub fn pressures(&self) -> Markup {
        let coloured = || VEHICLE_COLOURS.into_iter().zip(&self.vehicles);
        let mut legend: Vec<_> = coloured()
            .map(|(colour, (vehicle, _))| {
                (colour, say!(self.by_time.page.voice, "chart-vehicle", vehicle = vehicle + 1))
            })
            .collect();
        legend.push(("none", say!(self.by_time.page.voice, "chart-lines")));
        let content = html! {
            @for (colour, (_, [pipe, cylinder])) in coloured().rev() {
                (pipe.line(colour, 1.0))
                (cylinder.line(colour, 2.0))
            }
        };
        let least_s = self.by_time.least_step();
        let step_s = if least_s > 20.0 {
            60.0 * svg::round_step((least_s / 60.0).max(1.0))
        } else {
            svg::round_step(least_s.max(1.0))
        };
        self.by_time.frame(msg!("chart-brake-title"), "bar", (step_s, &clock), &legend, content)
    }
}
