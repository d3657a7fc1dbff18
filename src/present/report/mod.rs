//! A run as one HTML page that needs no network and no script.

mod charts;
mod pictures;
mod stations;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{map, svg::Page, title};
use crate::{
    base::{Position, Result, SourceFile, clock, count, printable},
    replay::{EventKind, LiveRun, shown_points},
    route::RouteFiles,
    scene::Scene,
};

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const MOST_SOURCE_CHARS: usize = 120;

pub(crate) fn page(route: &RouteFiles, scene: &Scene, recorded: &LiveRun) -> Result<String> {
    let source = &route.source;
    let (name, train, run) = (title(route), &recorded.options.train, &recorded.verdict());
    // Scaled down to a phone, the wide drawings could not be read, so each has a narrow twin.
    let mut layouts = Vec::new();
    for (class, page) in [("wide", Page::WIDE), ("narrow", Page::NARROW)] {
        layouts.push((class, page, charts::Charts::sample(recorded, run, page)?));
    }
    let (pictures, left_out) = pictures::take(scene, recorded)?;
    let calls = stations::calls(&run.events);
    let place = |at_m: f64| Position::from_metres(at_m).to_string();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { "Replay of " (name) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { "Replay of " (name) }
                dl.result {
                    div.(if run.is_clean() { "good" } else { "bad" }) { dt { "Outcome" } dd { (run.outcome.to_string()) } }
                    div { dt { "Penalty" } dd { (shown_points(run.penalty_points)) " points" } }
                    div { dt { "Time" } dd { (clock(run.time_s)) } }
                    div { dt { "Distance" } dd { (place(run.distance_m)) } }
                    div { dt { "Train" } dd { (train.name()) } }
                }
                @if !run.penalties.is_empty() {
                    h2 { "Penalties" }
                    (table(&["Time", "Position", "Points", "Kind", "Source"], run.penalties.iter().map(|penalty| html! {
                        tr {
                            td { (clock(penalty.time_s)) } td { (place(penalty.at_m)) } td { (shown_points(penalty.points)) }
                            td { (penalty.label()) } (source_cell(source, penalty.line))
                        }
                    })))
                }
                @if !calls.is_empty() {
                    h2 { "Stations" }
                    (table(&["Arrives", "Departs", "Position", "Station"], calls.iter().map(|call| html! {
                        tr.bad[call.is_missed] {
                            td { (call.arrival_s.map(clock).unwrap_or_default()) } td { (call.departure_s.map(clock).unwrap_or_default()) }
                            td { (place(call.at_m)) }
                            td.name { (call.station) @if call.is_missed { ", passed without stopping" } }
                        }
                    })))
                }
                h2 { "Speed" }
                @for (class, _, charts) in &layouts { div.(class) { (charts.speed(&scene.world, run)) } }
                h2 { "Air brake" }
                @for (class, _, charts) in &layouts { div.(class) { (charts.pressures()) } }
                h2 { "Map" }
                @for (class, page, _) in &layouts {
                    div.(class) { (map::draw(&name, &scene.world, &scene.textures, train.top_speed_kmh(), *page)) }
                }
                @if !pictures.is_empty() {
                    h2 { "Semaphores, as the driver saw them" }
                    div.pictures { @for picture in pictures { (picture) } }
                    @if left_out > 0 { p { (count(left_out, "later semaphore")) " not shown." } }
                }
                h2 { "Timeline" }
                (table(&["Time", "Position", "km/h", "Event", "Source"], run.events.iter().map(|event| html! {
                    tr.bad[event.kind == EventKind::Penalty].minor[event.kind.is_routine()] {
                        td { (clock(event.time_s)) } td { (place(event.at_m)) } td { (format!("{:.0}", event.speed_kmh)) }
                        td { (event.text) } (source_cell(source, event.line))
                    }
                })))
            }
        }
    };
    Ok(page.into_string())
}

fn table(headings: &[&str], rows: impl Iterator<Item = Markup>) -> Markup {
    html! {
        table {
            thead { tr { @for heading in headings { th { (heading) } } } }
            tbody { @for row in rows { (row) } }
        }
    }
}

fn source_cell(source: &SourceFile, line: Option<u32>) -> Markup {
    let text = |line| {
        printable(
            &source
                .text(source.line_span(line))
                .trim()
                .chars()
                .take(MOST_SOURCE_CHARS)
                .collect::<String>(),
        )
    };
    html! { td { @if let Some(line) = line { "line\u{a0}" (line) " " code { (text(line)) } } } }
}
