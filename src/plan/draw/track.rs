//! Ballast, tracks and catenary, and the end of the line.

use std::ops::Range;

use super::{
    Site, art,
    canvas::{Paint, spot},
    paint_order::Layer,
};
use crate::{
    author::placed::{TRACK_WIDTH_UNITS, pieces},
    base::UNITS_PER_METRE,
    plan::{
        layout::{Course, Offset, Owner, RIGHT_ACROSS},
        model::Side,
    },
};

const TRACK_M: f64 = TRACK_WIDTH_UNITS / UNITS_PER_METRE;
/// From the middle of a track to the edge of its ballast.
const BALLAST_M: f64 = 2.4;
const WIRE_HEIGHT_M: f64 = 5.8;
const WIRE_M: f64 = 0.024;
/// From the middle of a track to the middle of its mast's picture, which puts the arm over the wire.
const MAST_M: f64 = 1.52;
/// A shorter cell has no mast of its own.
const LEAST_SPAN_M: f64 = 20.0;
/// The buffer stops stand this far before the wall of trees that ends the world.
const BUFFER_M: f64 = 0.6;

pub(super) fn lay(site: &mut Site) {
    let (line, left_m) = (site.line, site.line.main_track_m(Side::Left));
    for (stretch, station) in line.stretches() {
        site.canvas.origin = stretch.span;
        let whole_m = stretch.along_m.clone();
        let swing = station.and_then(|station| station.sidings[Side::Left as usize].as_ref());
        let across_m = [left_m - BALLAST_M, BALLAST_M];
        let ballast = art::BALLAST.paint(6.0);
        site.canvas.begin(Layer::Ballast).level(whole_m.clone(), across_m, 0.0, 0.15, ballast);
        plain_track(site, whole_m.clone(), 0.0);
        match swing {
            Some(swing) => {
                plain_track(site, whole_m.start..swing.along_m.start, left_m);
                plain_track(site, swing.along_m.end..whole_m.end, left_m);
            }
            None if site.plan.is_double => plain_track(site, whole_m, left_m),
            None => {}
        }
        for (side, siding) in Side::BOTH.into_iter().zip(station.iter().flat_map(|it| &it.sidings))
        {
            let Some(siding) = siding else { continue };
            let [out, back] = siding.turnouts();
            if out.start >= stretch.along_m.start {
                side_track(site, out.clone(), side, true);
            }
            side_track(site, out.end.max(stretch.along_m.start)..back.start, side, false);
            side_track(site, back, side, true);
        }
    }
    masts(site);
    end_of_line(site);
}

/// A track that keeps its distance from the through track, with its wire.
fn plain_track(site: &mut Site, along_m: Range<f64>, beside_m: f64) {
    if along_m.end - along_m.start < 0.1 {
        return;
    }
    let line = site.line;
    site.canvas.begin(Layer::Track);
    for (cell, Range { start, end }) in line.pieces(along_m.clone()) {
        let step_m = match &line.cells[cell].course {
            Course::Straight { .. } => end - start,
            Course::Turn(arc) => arc.track_step_units() / UNITS_PER_METRE,
        };
        for piece in pieces(end - start, step_m) {
            let ends = [piece.start, piece.end]
                .map(|at_m| (start + at_m, Offset { beside_m, angle_rad: 0.0 }));
            strip(site, cell, ends, TRACK_M, 0.0, art::TRACK.paint(6.0));
        }
    }
    let across_m = [beside_m - WIRE_M / 2.0, beside_m + WIRE_M / 2.0];
    let wire = art::WIRE.paint(25.0);
    site.canvas.begin(Layer::Overhead).level(along_m, across_m, WIRE_HEIGHT_M, 0.3, wire);
}

/// A part of the outermost track of a station. In a turnout its rails are laid again over the
/// through track, so that both pairs show.
fn side_track(site: &mut Site, along_m: Range<f64>, side: Side, is_turnout: bool) {
    let line = site.line;
    let mut strips = |layer, step_m: f64, width_m, height_m, paint| {
        site.canvas.begin(layer);
        for (cell, Range { start, end }) in line.pieces(along_m.clone()) {
            for piece in pieces(end - start, if is_turnout { step_m } else { end - start }) {
                let end_at =
                    |at_m: f64| (at_m, line.outer_track(at_m.min(along_m.end - 1e-6), side));
                let ends = [start + piece.start, start + piece.end].map(end_at);
                strip(site, cell, ends, width_m, height_m, paint);
            }
        }
    };
    strips(Layer::Ballast, 4.0 * TRACK_M, 2.0 * BALLAST_M, 0.0, art::BALLAST.paint(6.0));
    strips(Layer::Siding, TRACK_M, TRACK_M, 0.0, art::TRACK.paint(6.0));
    if is_turnout && side == Side::Right {
        strips(Layer::Rails, TRACK_M, TRACK_M, 0.0, art::RAILS.paint(6.0).masked());
    }
    strips(Layer::Overhead, 5.0 * TRACK_M, WIRE_M, WIRE_HEIGHT_M, art::WIRE.paint(25.0));
}

/// A level quad centred on a track between two places. Its ends are square to the line, so that it stays in its cell.
fn strip(
    site: &mut Site,
    cell: usize,
    ends: [(f64, Offset); 2],
    width_m: f64,
    height_m: f64,
    paint: Paint,
) {
    let corner = |(at_m, offset): (f64, Offset), share: f64| {
        spot(at_m, offset.beside_m + share * width_m / offset.angle_rad.cos(), height_m)
    };
    let [near, far] = ends;
    let corners = [corner(near, -0.5), corner(far, -0.5), corner(far, 0.5), corner(near, 0.5)];
    site.canvas.polygon(cell, &corners, paint);
}

/// The rails again, over a road.
pub(super) fn rails(site: &mut Site, along_m: Range<f64>) {
    let sides = if site.plan.is_double { &Side::BOTH[..] } else { &[Side::Right] };
    for middle_m in sides.iter().map(|&side| site.line.main_track_m(side)) {
        let across_m = [middle_m - TRACK_M / 2.0, middle_m + TRACK_M / 2.0];
        let rails = art::RAILS.paint(6.0).masked();
        site.canvas.begin(Layer::Rails).level(along_m.clone(), across_m, 0.0, 0.02, rails);
    }
}

fn masts(site: &mut Site) {
    let line = site.line;
    for cell in &line.cells {
        let length_m = cell.along_m.end - cell.along_m.start;
        site.canvas.origin = site.plan.stretches[cell.stretch].span;
        // A turnout's cell is long enough for two spans.
        let places_m = [8.0, 50.0].into_iter().filter(|in_m| in_m + LEAST_SPAN_M - 8.0 <= length_m);
        for at_m in places_m.map(|in_m| cell.along_m.end - in_m) {
            let mut near = site.claims.within(at_m - 2.0..at_m + 2.0, RIGHT_ACROSS);
            if near.any(|claim| matches!(claim.owner, Owner::Crossing | Owner::Overbridge)) {
                continue;
            }
            drop(near);
            let has_left = site.plan.is_double;
            let sides = [(Side::Right, &art::MAST_RIGHT), (Side::Left, &art::MAST_LEFT)];
            for (side, mast) in sides.into_iter().take(1 + usize::from(has_left)) {
                let beside_m = line.outer_track(at_m, side).beside_m + side.sign() * MAST_M;
                site.canvas.begin(Layer::Standing).sprite(spot(at_m, beside_m, 0.0), mast, 1.25);
            }
        }
    }
}

fn end_of_line(site: &mut Site) {
    let (line, end_m) = (site.line, site.plan.length_m());
    let edges_m = Side::BOTH.map(|side| line.cells[line.cells.len() - 1].edge_m(end_m, side));
    let trees = art::FOREST.paint(30.0).masked();
    site.canvas.begin(Layer::Backdrop).cross_wall(end_m, edges_m, 0.0..19.2, trees);
    for side in Side::BOTH.into_iter().skip(usize::from(!site.plan.is_double)) {
        let foot = spot(end_m - BUFFER_M, line.main_track_m(side), 0.0);
        site.canvas.begin(Layer::Standing).sprite(foot, &art::BUFFER_STOP, 1.0);
    }
}
