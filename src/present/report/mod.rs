//! A run as one HTML page that needs no network and no script.

mod charts;
mod pictures;
mod stations;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{map, svg::Page, title};
use crate::{
    base::{Position, Result, Voice, clock, printable, say},
    replay::{EventKind, LiveRun, shown_points},
    route::RouteFiles,
    scene::Scene,
};

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const MOST_SOURCE_CHARS: usize = 120;

pub(crate) fn page(
    route: &RouteFiles,
    scene: &Scene,
    recorded: &LiveRun,
    voice: Voice,
) -> Result<String> {
    let (name, train) = (title(route), &recorded.options.train);
    let run = &recorded.verdict().in_language(voice.language);
    // Scaled down to a phone, the wide drawings could not be read, so each has a narrow twin.
    let mut layouts = Vec::new();
    for (class, page) in [("wide", Page::wide(voice)), ("narrow", Page::narrow(voice))] {
        layouts.push((class, page, charts::Charts::sample(recorded, run, page)?));
    }
    let (pictures, left_out) = pictures::take(scene, recorded, voice)?;
    let calls = stations::calls(&run.events);
    let place = |at_m: f64| voice.say(&Position::from_metres(at_m));
    let source_cell = |line: Option<u32>| {
        let cell = |line: u32| {
            let text: String = route.written(line).2.chars().take(MOST_SOURCE_CHARS).collect();
            let place = say!(voice, "line", line = route.sources.line(line));
            html! { (place.replace(' ', "\u{a0}")) " " code { (printable(&text)) } }
        };
        html! { td { @if let Some(line) = line { (cell(line)) } } }
    };
    let body = html! {
        h1 { (say!(voice, "report-title", name)) }
        dl.result {
            div.(if run.is_clean() { "good" } else { "bad" }) { dt { (say!(voice, "report-outcome")) } dd { (voice.say(&run.outcome.message())) } }
            div { dt { (say!(voice, "report-penalty")) } dd { (say!(voice, "report-point-count", points = shown_points(run.penalty_points))) } }
            div { dt { (say!(voice, "report-time")) } dd { (clock(run.time_s)) } }
            div { dt { (say!(voice, "report-distance")) } dd { (place(run.distance_m)) } }
            div { dt { (say!(voice, "report-train")) } dd { (train.name()) } }
        }
        @if !run.penalties.is_empty() {
            h2 { (say!(voice, "report-penalties")) }
            (table(&[say!(voice, "report-time"), say!(voice, "report-position"), say!(voice, "report-points"), say!(voice, "report-kind"), say!(voice, "report-source")], run.penalties.iter().map(|penalty| html! {
                tr {
                    td { (clock(penalty.time_s)) } td { (place(penalty.at_m)) } td { (voice.say(&shown_points(penalty.points))) }
                    td { (voice.say(&penalty.label())) } (source_cell(penalty.record_line))
                }
            })))
        }
        @if !calls.is_empty() {
            h2 { (say!(voice, "report-stations")) }
            (table(&[say!(voice, "report-arrives"), say!(voice, "report-departs"), say!(voice, "report-position"), say!(voice, "report-station")], calls.iter().map(|call| html! {
                tr.bad[call.is_missed] {
                    td { (call.arrival_s.map(clock).unwrap_or_default()) } td { (call.departure_s.map(clock).unwrap_or_default()) }
                    td { (place(call.at_m)) }
                    td.name { @if call.is_missed { (say!(voice, "report-missed", station = call.station)) } @else { (call.station) } }
                }
            })))
        }
        h2 { (say!(voice, "report-speed")) }
        @for (class, _, charts) in &layouts { div.(class) { (charts.speed(&scene.world, run)) } }
        h2 { (say!(voice, "report-brake")) }
        @for (class, _, charts) in &layouts { div.(class) { (charts.pressures()) } }
        h2 { (say!(voice, "report-map")) }
        @for (class, page, _) in &layouts {
            div.(class) { (map::draw(&name, &scene.world, &scene.textures, train.top_speed_kmh(), *page)) }
        }
        @if !pictures.is_empty() {
            h2 { (say!(voice, "report-signals")) }
            div.pictures { @for picture in pictures { (picture) } }
            @if left_out > 0 { p { (say!(voice, "report-left-out", count = left_out)) } }
        }
        h2 { (say!(voice, "report-timeline")) }
        (table(&[say!(voice, "report-time"), say!(voice, "report-position"), say!(voice, "report-kmh"), say!(voice, "report-event"), say!(voice, "report-source")], run.events.iter().map(|event| html! {
            tr.bad[event.kind == EventKind::Penalty].minor[event.kind.is_routine()] {
                td { (clock(event.time_s)) } td { (place(event.at_m)) } td { (format!("{:.0}", event.speed_kmh)) }
                td { (event.text) } (source_cell(event.record_line))
            }
        })))
    };
    Ok(document(&say!(voice, "report-title", name), body, voice))
}

/// A page in the report's style.
pub(super) fn document(title: &str, body: Markup, voice: Voice) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(voice.language.tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

fn table(headings: &[String], rows: impl Iterator<Item = Markup>) -> Markup {
    html! {
        table {
            thead { tr { @for heading in headings { th { (heading) } } } }
            tbody { @for row in rows { (row) } }
        }
    }
}
