//! The land beside the line. The line stays level, and the land rises and falls.
//!
//! It is worked out where cells meet and is straight in between, so neighbours always fit.

use std::ops::Range;

use glam::DVec2;

use super::{
    cell::{Cover, Section},
    line::Line,
};
use crate::plan::model::{Kind, LinePlan, Scenery, Side, Thing};

/// The height of level land. The track's layers lie between it and the rails.
pub(crate) const GROUND_M: f64 = -0.12;
/// From the middle of the outer track to the slope, and from the slope to the fields.
pub(crate) const SHOULDER_M: f64 = 4.6;
const VERGE_M: f64 = 3.9;
/// Metres aside for each metre of height.
const SLOPE_RUN: f64 = 1.5;
const WALL_RUN: f64 = 0.12;
/// Metres along the line for each metre of height, where an earthwork ends and where a road must cross.
const RAMP_RUN: f64 = 14.0;
const ROAD_RAMP_RUN: f64 = 7.0;
/// The least height of the land over a tunnel.
const HILL_M: f64 = 11.0;
/// Earthworks, bridges and tunnels that are this close go on into each other.
const JOINED_M: f64 = 12.0;
/// A deeper river would be hidden by its near bank, since the driver's eye is only 2 m up.
const RIVER_M: f64 = 0.6;
const SEA_M: f64 = 0.9;
const UNDERPASS_M: f64 = -5.0;
/// Along this much line, a shore comes in from the edge of the ground.
const SWEEP_M: f64 = 150.0;

/// Land that has one height within a range, and comes back to the line's on either side.
pub(super) struct Earthwork {
    full_m: Range<f64>,
    ramp_m: f64,
    land_m: f64,
}

pub(super) fn earthworks(plan: &LinePlan) -> Vec<Earthwork> {
    let rise = |thing: &Thing| match thing.kind {
        Kind::Earthwork { land_m } => Some(land_m),
        Kind::Tunnel => Some(HILL_M),
        Kind::Bridge { .. } => Some(-0.0),
        _ => None,
    };
    let mut all = Vec::from_iter(plan.things().filter_map(|(_, it)| Some((it, rise(it)?))));
    all.sort_by(|a, b| a.0.along_m.start.total_cmp(&b.0.along_m.start));
    let works =
        all.iter().enumerate().filter(|(_, it)| it.1 != 0.0).map(|(index, &(thing, land_m))| {
            let Range { start, end } = thing.along_m;
            if matches!(thing.kind, Kind::Tunnel) {
                return Earthwork { full_m: start..end, ramp_m: 10.0 * HILL_M, land_m };
            }
            let ramp_m = (RAMP_RUN * land_m.abs()).min((end - start) / 3.0);
            // The land stays low across a bridge at an embankment's end.
            let near = all[index.saturating_sub(4)..all.len().min(index + 5)].iter();
            let near = near.filter(|it| it.1.is_sign_positive() == (land_m > 0.0));
            let near = near.map(|it| (it.0.along_m.clone(), it.1 == 0.0));
            let from_m = near.clone().find(|it| it.0.start < start && it.0.end > start - JOINED_M);
            let to_m = near.clone().find(|it| it.0.end > end && it.0.start < end + JOINED_M);
            let inward_m = |at_m: f64, by_m: f64| {
                if at_m < 1.0 || at_m > plan.length_m() - 1.0 { at_m } else { at_m + by_m }
            };
            let from_m =
                from_m.map_or(inward_m(start, ramp_m), |it| if it.1 { it.0.start } else { start });
            let to_m = to_m.map_or(inward_m(end, -ramp_m), |it| if it.1 { it.0.end } else { end });
            Earthwork { full_m: from_m..to_m, ramp_m, land_m }
        });
    works.collect()
}

/// Where cells must meet for the land's sake, the most important first.
pub(super) fn cuts(plan: &LinePlan, works: &[Earthwork]) -> impl Iterator<Item = f64> {
    let things = plan.things().map(|(_, thing)| thing);
    let across =
        things.filter(|it| matches!(it.kind, Kind::Bridge { .. } | Kind::Tunnel | Kind::Crossing));
    let corners = works.iter().flat_map(|Earthwork { full_m, ramp_m, .. }| {
        [full_m.start - ramp_m, full_m.start, full_m.end, full_m.end + ramp_m]
    });
    across.flat_map(|it| [it.along_m.start, it.along_m.end]).chain(corners)
}

pub(super) fn shape(line: &mut Line, works: &[Earthwork]) {
    let plan = line.plan;
    let places_m =
        Vec::from_iter(line.cells.iter().map(|it| it.along_m.start).chain([plan.length_m()]));
    let heights_m = heights(&places_m, works);
    for (_, tunnel) in plan.things().filter(|(_, it)| matches!(it.kind, Kind::Tunnel)) {
        let cells = line.cells_of(&tunnel.along_m);
        line.cells[cells].iter_mut().for_each(|cell| cell.cover = Cover::Tunnel);
    }
    Side::BOTH.into_iter().for_each(|side| shape_side(line, side, &places_m, heights_m.clone()));
    for (_, thing) in plan.things() {
        let Kind::Bridge { is_over_road } = thing.kind else { continue };
        let cells = line.cells_of(&thing.along_m);
        let sections = line.cells[cells.clone()].iter().flat_map(|cell| cell.land).flatten();
        let beds_m = sections.map(|Section(it)| {
            (it[Section::CREST].y.min(GROUND_M) - RIVER_M).min(it[Section::EDGE].y)
        });
        let bed_m = beds_m.fold(if is_over_road { UNDERPASS_M } else { 0.0 }, f64::min);
        line.cells[cells]
            .iter_mut()
            .for_each(|cell| cell.cover = Cover::Bridge { bed_m, is_over_road });
    }
}

/// Above level land.
fn heights(places_m: &[f64], works: &[Earthwork]) -> Vec<f64> {
    // The highest that is asked for, and the lowest.
    let mut both_m = vec![[0.0f64; 2]; places_m.len()];
    for &Earthwork { full_m: Range { start, end }, ramp_m, land_m } in works {
        let [first, last] =
            [start - ramp_m, end + ramp_m].map(|end_m| places_m.partition_point(|&it| it < end_m));
        for (at_m, [high_m, low_m]) in places_m[first..last].iter().zip(&mut both_m[first..last]) {
            let own_m = land_m * (1.0 + (at_m - start).min(end - at_m) / ramp_m).min(1.0);
            (*high_m, *low_m) = (high_m.max(own_m), low_m.min(own_m));
        }
    }
    both_m.into_iter().map(|[high_m, low_m]| high_m + low_m).collect()
}

/// For each place where cells meet, how far away the nearest cell is of which `is_it` holds.
fn distances_m(places_m: &[f64], is_it: impl Fn(usize) -> bool) -> Vec<f64> {
    let mut all_m = vec![f64::INFINITY; places_m.len()];
    for cell in (0..places_m.len() - 1).filter(|&cell| is_it(cell)) {
        all_m[cell..=cell + 1].fill(0.0);
    }
    let pairs = (1..places_m.len()).map(|index| (index - 1, index));
    for (from, to) in pairs.clone().chain(pairs.rev().map(|(a, b)| (b, a))) {
        all_m[to] = all_m[to].min(all_m[from] + (places_m[to] - places_m[from]).abs());
    }
    all_m
}

fn shape_side(line: &mut Line, side: Side, places_m: &[f64], mut heights_m: Vec<f64>) {
    let (plan, count) = (line.plan, line.cells.len());
    let scenery = |cell: usize| plan.stretches[line.cells[cell].stretch].scenery[side as usize];
    let has_branch = |cell: usize| {
        let mut spurs = line.cells[cell].spurs.iter().map(|&index| &line.spurs[index]);
        spurs.any(|spur| spur.side == side && spur.siding.is_none())
    };
    // A road and a branch need level land.
    let mut is_level = Vec::from_iter((0..count).map(has_branch));
    for (_, road) in plan.things().filter(|(_, it)| matches!(it.kind, Kind::Crossing)) {
        is_level[line.cells_in(&road.along_m)].fill(true);
    }
    for (height_m, away_m) in heights_m.iter_mut().zip(distances_m(places_m, |cell| is_level[cell]))
    {
        let own_m = height_m.clamp(-away_m / ROAD_RAMP_RUN, away_m / ROAD_RAMP_RUN);
        *height_m = if own_m.abs() < 0.15 { 0.0 } else { own_m };
    }
    let is_wet = Vec::from_iter((0..count).map(|cell| {
        scenery(cell) == Scenery::Water
            && line.cells[cell].cover == Cover::Open
            && !has_branch(cell)
    }));
    let offshore_m = distances_m(places_m, |cell| !is_wet[cell]);
    let flats_m = Vec::from_iter((0..count).map(|cell| {
        let platform_m = line.platform_back_m(cell, side).map_or(0.0, |back_m| back_m + 0.3);
        platform_m.max(line.outer_m(cell, side) + SHOULDER_M)
    }));
    let is_walled = Vec::from_iter(
        (0..count).map(|cell| matches!(scenery(cell), Scenery::Town | Scenery::Industry)),
    );

    let mut first = 0;
    for run in is_wet.chunk_by(|a, b| a == b) {
        let ends = first..first + run.len() + 1;
        let sea_m =
            heights_m[ends.clone()].iter().fold(0.0, |low_m, &it| it.min(low_m)) + GROUND_M - SEA_M;
        let sweep_m = SWEEP_M.min((places_m[ends.end - 1] - places_m[first]) / 3.0);
        for index in first..first + run.len() {
            let cell = &mut line.cells[index];
            cell.is_wet[side as usize] = run[0];
            for end in 0..2 {
                let (place, edge_m) = (index + end, cell.reach_m[end][side as usize]);
                let both = [place.saturating_sub(1), place.min(count - 1)];
                let foot_m = flats_m[both[0]].max(flats_m[both[1]]);
                let slope_run =
                    if is_walled[both[0]] || is_walled[both[1]] { WALL_RUN } else { SLOPE_RUN };
                let (rise_m, is_covered) = (heights_m[place], cell.cover == Cover::Tunnel);
                let land_m = GROUND_M + if is_covered { rise_m.max(HILL_M) } else { rise_m };
                let crest_m = foot_m + slope_run * rise_m.abs();
                let dryness =
                    if run[0] { (1.0 - offshore_m[place] / sweep_m).max(0.0).powi(2) } else { 1.0 };
                let shore_m = (crest_m + VERGE_M) * (1.0 - dryness) + edge_m * dryness;
                let water_m = if run[0] { sea_m } else { land_m };
                // A beach with no width would lie in the plane of the horizon.
                let dry = |out_m: f64| if run[0] { out_m.min(edge_m - 1.5) } else { out_m };
                let points = [
                    (foot_m, if is_covered { land_m } else { GROUND_M }),
                    (dry(crest_m), land_m),
                    (dry(crest_m + VERGE_M), land_m),
                    (dry(shore_m), land_m),
                    (shore_m + 6.0 + SLOPE_RUN * (land_m - water_m), water_m),
                    (edge_m, water_m),
                ];
                cell.land[end][side as usize] = Section(
                    points.map(|(out_m, height_m)| DVec2::new(out_m.min(edge_m), height_m)),
                );
            }
        }
        first += run.len();
    }
}
