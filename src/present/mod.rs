//! Routes and runs shown to people: maps, contact sheets, video, sound, traces and the report.

pub(crate) mod audio;
pub(crate) mod cab;
pub(crate) mod changes;
pub(crate) mod details;
pub(crate) mod facts;
mod hud;
pub(crate) mod map;
pub(crate) mod mixer;
mod pen;
pub(crate) mod report;
pub(crate) mod sequence;
pub(crate) mod sheet;
mod svg;
pub(crate) mod trace;
pub(crate) mod video;

use crate::{
    base::printable,
    route::RouteFiles,
    world::{Aspect, SpeedCode},
};

/// The `name` in a route's plan, or else its file with the folder.
pub(crate) fn title(route: &RouteFiles) -> String {
    route.line_name.as_deref().map_or_else(|| short_path(route), printable)
}

/// A route's file, or its plan, with the folder. The rest of the path is private, since pages are shared.
fn short_path(route: &RouteFiles) -> String {
    let name = route.sources.files.first().unwrap_or(&route.source).name();
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
    let parts: Vec<&str> = parts.collect();
    printable(&parts[parts.len().saturating_sub(2)..].join("/"))
}

/// The colour of an aspect's upper lamp.
fn lamp_rgb(aspect: Aspect) -> [u8; 3] {
    match (aspect.here, aspect.next.announced()) {
        (SpeedCode::NotShown, _) => [85, 88, 96],
        (SpeedCode::Stop, _) => [226, 48, 48],
        (_, SpeedCode::Stop | SpeedCode::Kmh40) => ORANGE,
        _ => [34, 184, 92],
    }
}

/// The colour of its lower lamp, which is lit when the speed here is restricted.
fn lower_lamp_rgb(aspect: Aspect) -> Option<[u8; 3]> {
    matches!(aspect.here, SpeedCode::Kmh40 | SpeedCode::Kmh60 | SpeedCode::Kmh100).then_some(ORANGE)
}

const ORANGE: [u8; 3] = [245, 160, 20];
