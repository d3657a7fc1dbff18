//! What a change did: its effect on the built-in driver's run, and a page with views of each place.

use base64::prelude::*;
use maud::{Markup, html};
use serde::Serialize;

use super::{
    map::{self, Mark, Page},
    report, title,
};
use crate::{
    base::{Error, Message, Position, Result, Voice, clock, fixed, interrupt, msg, say},
    compare::{Change, Subject, Verb},
    replay::{Outcome, Run, shown_points},
    route::RouteFiles,
    scene::{Scene, Size, View},
    train::Train,
    world::Moment,
};

const SIZE: Size = Size { width: 540, height: 304 };
/// Each takes about 0.6 MB.
const MOST_PLACES: usize = 40;
/// Changes that begin within this of each other share their views.
const ONE_PLACE_M: f64 = 60.0;
/// More outlines would hide the picture.
const MOST_OUTLINES: usize = 30;

/// How the built-in driver's run ends.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Ending {
    pub outcome: Outcome,
    pub time_s: f64,
    pub distance_m: f64,
    pub penalty_points: f64,
}

impl Ending {
    pub fn of(&Run { outcome, time_s, distance_m, penalty_points, .. }: &Run) -> Self {
        Self { outcome, time_s, distance_m, penalty_points }
    }
}

/// A line for each way in which two runs differ, or one that says that they do not.
pub(crate) fn effect(endings: Option<[Ending; 2]>) -> Vec<Message> {
    let Some([a, b]) = endings else { return vec![msg!("effect-none")] };
    let gained_s = b.time_s - a.time_s;
    let (before, after) = (a.outcome.message(), b.outcome.message());
    let outcome = (a.outcome != b.outcome).then(|| msg!("effect-outcome", before, after));
    let [before, after] = [a, b].map(|it| Position::from_metres(it.distance_m));
    let distance =
        (after.since(before).metres().abs() >= 1.0).then(|| msg!("effect-distance", before, after));
    let ([before, after], seconds) = ([a, b].map(|it| clock(it.time_s)), fixed(gained_s.abs(), 1));
    let time = (gained_s.abs() >= 0.05)
        .then(|| msg!("effect-time", before, after, seconds, is_longer = gained_s > 0.0));
    let [before, after] = [a, b].map(|it| shown_points(it.penalty_points));
    let points = (before != after).then(|| msg!("effect-points", before, after));
    let lines = Vec::from_iter([outcome, distance, time, points].into_iter().flatten());
    if lines.is_empty() { effect(None) } else { lines }
}

pub(crate) fn page(
    routes: [(&RouteFiles, &Scene); 2],
    changes: &[Change],
    endings: Option<[Ending; 2]>,
    train: &Train,
    voice: Voice,
) -> Result<String> {
    let mut places: Vec<&[Change]> = Vec::new();
    let mut rest = changes;
    while let Some(first) = rest.first() {
        let is_near = |it: &&Change| {
            first.place.zip(it.place).is_some_and(|(a, b)| b.at_m - a.at_m <= ONE_PLACE_M)
        };
        places.extend(rest.split_off(..rest.iter().take_while(is_near).count().max(1)));
    }
    let marks = |side: usize| {
        let mark = |(number, changes): (usize, &&[Change])| {
            let ends = changes.iter().filter_map(|it| {
                it.place.map(|it| [[it.at_m, it.end_m], [it.b_at_m, it.b_end_m]][side])
            });
            let [start, end] = ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
            Some(Mark { number, stretch_m: start..end })
        };
        Vec::from_iter((1..).zip(&places).filter_map(mark))
    };
    let views: Vec<Markup> = places
        .iter()
        .take(MOST_PLACES)
        .map(|it| views(routes, it, voice))
        .collect::<Result<_>>()?;
    let names = routes.map(|(files, _)| title(files));
    let heading = say!(voice, "diff-title", a = names[0], b = names[1]);
    let body = html! {
        h1 { (heading) }
        p { (say!(voice, "diff-count", count = changes.len())) }
        @if !changes.is_empty() {
            h2 { (say!(voice, "effect-heading")) }
            ul { @for line in effect(endings) { li { (voice.say(&line)) } } }
        }
        @for (side, (_, scene)) in routes.iter().enumerate() {
            h2 { (say!(voice, "named", what = side_name(side), name = names[side])) }
            @for (class, page) in [("wide", Page::wide(voice)), ("narrow", Page::narrow(voice))] {
                div.(class) { (map::diagram(&scene.world, train.top_speed_kmh(), page, &marks(side))) }
            }
        }
        @for (index, changes) in places.iter().enumerate() {
            section.place id={ "place-" (index + 1) } {
                h2 { (index + 1) "." }
                ul { @for change in *changes { li { (voice.say(&change.message)) } } }
                @if let Some(views) = views.get(index) { (views) }
            }
        }
        @if places.len() > MOST_PLACES { p { (say!(voice, "diff-left-out", count = MOST_PLACES)) } }
    };
    Ok(report::document(&heading, body, voice))
}

fn side_name(side: usize) -> Message {
    if side == 0 { msg!("diff-before") } else { msg!("diff-after") }
}

/// Both routes from the same place, from which the first change that can be seen is well in view.
fn views(routes: [(&RouteFiles, &Scene); 2], changes: &[Change], voice: Voice) -> Result<Markup> {
    interrupt::check()?;
    let is_seen =
        |it: &&Change| matches!(it.kind, Subject::Signal | Subject::Sprite | Subject::Polygon);
    let change = changes.iter().find(is_seen).unwrap_or(&changes[0]);
    let view = View { size: SIZE, smooth: true, ..View::default() };
    let approach = |side: usize| {
        let (files, scene) = routes[side];
        Some(scene.approach(&view, &files.records()[*change.records[side].first()?]).metres())
    };
    let places_m = match (change.place, change.kind) {
        (_, Subject::FaultyLine) => return Ok(html! {}),
        (None, _) => [0, 1].map(|side| approach(side).unwrap_or(0.0)),
        (Some(place), _) => {
            let starts = [place.at_m, place.b_at_m];
            let backs = [0, 1].map(|side| approach(side).map(|at_m| starts[side] - at_m));
            let back_m = backs.into_iter().flatten().reduce(f64::max).unwrap_or(30.0);
            // A thing that has moved is seen from one place, so that the move shows.
            let is_move = change.change == Verb::Moved
                && change.kind != Subject::Signal
                && (starts[0] - starts[1]).abs() < ONE_PLACE_M;
            (if is_move { [starts[0].min(starts[1]); 2] } else { starts }).map(|at_m| at_m - back_m)
        }
    };
    let figure = |side: usize| {
        let (files, scene) = routes[side];
        // A held semaphore would be red in both.
        let is_released = change.kind == Subject::Signal
            && routes.iter().zip(&change.records).all(|((_, scene), records)| {
                scene.world.signals.iter().any(|it| it.held && records.contains(&it.origin.index()))
            });
        let aspects =
            Vec::from_iter(scene.world.signals.iter().filter(|_| is_released).map(|it| it.aspect));
        let moment =
            Moment { aspects: &aspects, ..Moment::at(Position::from_metres(places_m[side])) };
        let mut frame = scene.picture(&view, moment);
        for &index in
            changes.iter().filter(is_seen).flat_map(|it| &it.records[side]).take(MOST_OUTLINES)
        {
            scene.outline(&view, moment, &[index], &files.records()[index], &mut frame);
        }
        let mut png = Vec::new();
        frame.write_png(&mut png).map_err(|cause| Error::io(msg!("cannot-encode"), cause))?;
        let caption = say!(voice, "named", what = side_name(side), name = moment.at);
        Ok(html! {
            figure {
                img src={ "data:image/png;base64," (BASE64_STANDARD.encode(png)) } width=(SIZE.width) height=(SIZE.height) alt=(caption);
                figcaption { (caption) }
            }
        })
    };
    let (before, after): (Result<Markup>, Result<Markup>) = (figure(0), figure(1));
    Ok(html! { div.pair { (before?) (after?) } })
}
