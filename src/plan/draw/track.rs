//! The ballast, tracks and wires of one cell.

use std::ops::Range;

use super::{
    Site, art,
    canvas::{Paint, spot},
    paint_order::Layer,
};
use crate::{
    author::placed::{TRACK_WIDTH_UNITS, pieces},
    base::UNITS_PER_METRE,
    plan::layout::{Cover, Line, Run, Track},
};

const TRACK_M: f64 = TRACK_WIDTH_UNITS / UNITS_PER_METRE;
/// From the middle of a track to the edge of its ballast.
const BALLAST_M: f64 = 2.4;
const WIRE_HEIGHT_M: f64 = 5.7;
const WIRE_M: f64 = 0.024;
/// The buffer stops stand this far before the wall of trees that ends the world.
const BUFFER_M: f64 = 0.6;

pub(super) fn lay(site: &mut Site, index: usize) {
    let (line, cell) = (site.line, &site.line.cells[index]);
    let runs = line.runs(index, &cell.along_m);
    let is_dark = cell.cover == Cover::Tunnel;
    if !is_dark {
        ballast(site, index, &runs);
    }
    let track = if is_dark { &art::TUNNEL_TRACK } else { &art::TRACK };
    let rails = art::RAILS.paint(6.0).masked();
    let stretch_span = site.canvas.origin;
    // The road is 3 m narrower than its claim at either end.
    let road_m = site
        .claims
        .road_in(cell.middle_m()..cell.middle_m() + 0.01)
        .map(|it| it.along_m.start + 3.0..it.along_m.end - 3.0);
    for run in &runs {
        let spur = if let Track::Spur(spur) = run.track { Some(&line.spurs[spur]) } else { None };
        site.canvas.origin = spur.map_or(stretch_span, |spur| spur.span);
        let curve_m =
            cell.arc.map_or(f64::INFINITY, |arc| arc.track_step_units() / UNITS_PER_METRE);
        let step_m = curve_m.min(match run.track {
            Track::Loop if run.is_turnout => TRACK_M,
            _ if swerves(line, run) => 2.0 * TRACK_M,
            _ => f64::INFINITY,
        });
        let mut strips = |layer, run: &Run, step_m, width_m, height_m, paint| {
            site.canvas.begin(layer);
            strips(site, index, run, step_m, (width_m, height_m), paint);
        };
        let layer = match spur {
            _ if !run.is_turnout => Layer::Track,
            Some(_) => Layer::Spur,
            None => Layer::Turnout,
        };
        if line.is_branch(run.track) {
            strips(Layer::Part, run, 3.0 * step_m, 2.0 * BALLAST_M, 0.0, art::BALLAST.paint(6.0));
        }
        strips(layer, run, step_m, TRACK_M, 0.0, track.paint(6.0));
        // A turnout lies under the track that it leaves, so its rails are laid again on top.
        if run.is_turnout {
            strips(Layer::Rails, run, step_m, TRACK_M, 0.0, rails);
        } else if let Some(road_m) = &road_m {
            let along_m = road_m.start.max(run.along_m.start)..road_m.end.min(run.along_m.end);
            strips(Layer::Rails, &Run { along_m, ..*run }, step_m, TRACK_M, 0.0, rails);
        }
        if spur.is_none() {
            strips(
                Layer::Overhead,
                run,
                4.0 * step_m,
                WIRE_M,
                WIRE_HEIGHT_M,
                art::WIRE.paint(25.0),
            );
        }
        let is_last = run.along_m.end == site.plan.length_m() && !run.is_turnout;
        let stub_m = spur.filter(|it| it.siding.is_some() && !run.is_turnout).map(|it| it.tip_m);
        let stub_m = stub_m.filter(|tip_m| [run.along_m.start, run.along_m.end].contains(tip_m));
        if let Some(at_m) = if is_last { Some(run.along_m.end - BUFFER_M) } else { stub_m } {
            let foot = spot(at_m.min(cell.along_m.end - 0.1), line.beside_m(run.track, at_m), 0.0);
            site.canvas.begin(Layer::Standing).sprite(foot, &art::BUFFER_STOP, 1.0);
        }
    }
}

fn swerves(line: &Line, Run { track, along_m: Range { start, end }, .. }: &Run) -> bool {
    let [near_m, middle_m, far_m] =
        [*start, start.midpoint(*end), *end].map(|at_m| line.beside_m(*track, at_m));
    (near_m - middle_m).abs().max((far_m - middle_m).abs()) > 0.005
}

/// One bed under all tracks but a branch.
fn ballast(site: &mut Site, index: usize, runs: &[Run]) {
    let (line, cell) = (site.line, &site.line.cells[index]);
    let runs = Vec::from_iter(runs.iter().filter(|run| !line.is_branch(run.track)));
    let curve_m = cell.arc.map_or(f64::INFINITY, |arc| {
        (8.0 * 0.15 * arc.radius_units.abs() / UNITS_PER_METRE).sqrt()
    });
    let step_m = curve_m.min(if runs.iter().any(|run| swerves(line, run)) {
        4.0 * TRACK_M
    } else {
        f64::INFINITY
    });
    site.canvas.begin(Layer::Ballast);
    for Range { start, end } in cut(&cell.along_m, step_m) {
        let [near, far] = [start, end].map(|at_m| {
            let own = runs.iter().filter(|run| run.along_m.start < end && start < run.along_m.end);
            let places_m = own.map(|run| {
                line.beside_m(run.track, at_m.clamp(run.along_m.start, run.along_m.end))
            });
            let (left_m, right_m) =
                places_m.fold((0.0f64, 0.0f64), |all, it| (all.0.min(it), all.1.max(it)));
            [spot(at_m, left_m - BALLAST_M, 0.0), spot(at_m, right_m + BALLAST_M, 0.0)]
        });
        site.canvas.polygon(index, &[near[0], far[0], far[1], near[1]], art::BALLAST.paint(6.0));
    }
}

fn cut(&Range { start, end }: &Range<f64>, step_m: f64) -> impl Iterator<Item = Range<f64>> {
    let length_m = if end - start > 0.05 { end - start } else { 0.0 };
    pieces(length_m, step_m.min(length_m.max(1.0)))
        .map(move |piece| start + piece.start..start + piece.end)
}

/// Level quads centred on a track. Their ends are square to the line, so that they stay in their cell.
fn strips(
    site: &mut Site,
    index: usize,
    run: &Run,
    step_m: f64,
    (width_m, height_m): (f64, f64),
    paint: Paint,
) {
    let line = site.line;
    for Range { start, end } in cut(&run.along_m, step_m) {
        let [near_m, far_m] = [start, end].map(|at_m| line.beside_m(run.track, at_m));
        let slope = (far_m - near_m) / ((end - start) * line.cells[index].spread(near_m));
        let half_m = width_m / 2.0 * slope.hypot(1.0);
        let corners = [
            (start, near_m - half_m),
            (end, far_m - half_m),
            (end, far_m + half_m),
            (start, near_m + half_m),
        ];
        site.canvas.polygon(
            index,
            &corners.map(|(at_m, beside_m)| spot(at_m, beside_m, height_m)),
            paint,
        );
    }
}
