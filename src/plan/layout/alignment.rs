//! Cuts the line into cells, and steers through them.
//!
//! A cell is laid out in the frame of the train as it enters, so no rounding error carries over.

use std::{collections::BTreeSet, ops::Range};

use glam::DVec2;

use super::{
    cell::{CELL_M, Cell, Cover},
    swing::Swings,
};
use crate::{
    author::{
        arc::{Arc, TAIL_UNITS},
        helm::Helm,
        placed::pieces,
    },
    base::{Position, UNITS_PER_METRE},
    plan::model::LinePlan,
    world::Pose,
};

/// Curves sharper than this have cells of half the length.
const SHARP_RADIUS_M: f64 = 400.0;
/// A cell shares its km with others up to about this far away.
const KM_REACH_M: f64 = 200.0;
const LEAST_CELL_UNITS: i64 = 300;

/// Cells meet at each of the `wanted_m` places, or within 1.5 m of it.
pub(super) fn lay(
    plan: &LinePlan,
    lane: &Swings,
    wanted_m: impl Iterator<Item = f64>,
) -> (Vec<Cell>, Helm) {
    let headings_rad = Vec::from_iter(
        plan.stretches.iter().scan(0.0, |sum, it| Some(std::mem::replace(sum, *sum + it.turn_rad))),
    );
    let stretch_at = |at_m: f64| {
        plan.stretches.partition_point(|it| it.along_m.end <= at_m).min(plan.stretches.len() - 1)
    };
    let heading_rad = |at_m: f64| {
        let index = stretch_at(at_m);
        let Range { start, end } = plan.stretches[index].along_m;
        headings_rad[index] + plan.stretches[index].turn_rad * ((at_m - start) / (end - start))
    };
    let (mut cells, mut helm) = (Vec::<Cell>::new(), Helm::at(Position::START));
    let mut bend_m = f64::NEG_INFINITY;
    for &[start, end] in cuts(plan, lane, wanted_m).array_windows() {
        let [start_m, end_m] = [start, end].map(|units| units / UNITS_PER_METRE);
        // Within a unit of a turnout's end, the train is on plain track.
        let lanes = [start_m, end_m].map(|at_m| {
            let slope = lane.at(at_m).map_or(0.0, |swing| swing.slope(at_m));
            (
                (lane.shift_m(at_m) * 1e4).round() / 1e4,
                if slope.abs() < 1e-4 { 0.0 } else { slope.asin() },
            )
        });
        // A curve takes back the heading that rounded markers have lost, or a long line would drift.
        let turn_rad = heading_rad(end_m) - heading_rad(start_m);
        let lost_rad = heading_rad(start_m) + lanes[0].1 - helm.pose(start).heading_rad();
        let most_rad = turn_rad.abs() / 10.0;
        let course =
            Course::new(end - start, turn_rad + lost_rad.clamp(-most_rad, most_rad), lanes);
        if course.path.is_empty() && bend_m == start_m {
            helm.close(start);
        }
        let train = helm.pose(start);
        let frame = Pose::new(train.place, train.heading_rad() - lanes[0].1);
        let placed = |arc: &Arc| {
            let heading_rad = frame.heading_rad() + arc.start.heading_rad();
            Arc { start: Pose::new(frame.plan_point(arc.start.place), heading_rad), ..*arc }
        };
        let is_near_bend = start_m - bend_m < KM_REACH_M;
        if !course.path.is_empty() {
            helm.follow(&Vec::from_iter(course.path.iter().map(placed)));
            bend_m = end_m;
        }
        cells.push(Cell {
            along_m: start_m..end_m,
            stretch: stretch_at(start_m.midpoint(end_m)),
            frame,
            lane_m: lanes[0].0,
            scale: course.scale,
            arc: course.arc,
            is_bent: !course.path.is_empty(),
            is_near_bend,
            reach_m: [[0.0; 2]; 2],
            cover: Cover::Open,
            land: Default::default(),
            is_wet: [false; 2],
            spurs: Vec::new(),
        });
    }
    let last_m = cells[cells.len() - 1].along_m.clone();
    if bend_m == last_m.end {
        helm.close(last_m.end * UNITS_PER_METRE);
    }
    helm.pass(last_m.start * UNITS_PER_METRE);
    (cells, helm)
}

/// Where cells meet, in whole units and in order, with both ends of the line.
fn cuts(plan: &LinePlan, lane: &Swings, wanted_m: impl Iterator<Item = f64>) -> Vec<f64> {
    let units = |at_m: f64| (at_m * UNITS_PER_METRE).round() as i64;
    let mut cuts = BTreeSet::from([0, units(plan.length_m())]);
    let ramps_m =
        || lane.0.iter().flat_map(|swing| swing.ramps_m()).filter(|it| it.start.is_finite());
    let quarters = ramps_m().flat_map(|Range { start, end }| {
        (0..=4).map(move |quarter| start + (end - start) * f64::from(quarter) / 4.0)
    });
    let ends = plan.stretches.iter().map(|stretch| stretch.along_m.end);
    // The game draws the first polygon after a curve wrongly, so its authors advise a short one.
    let bends =
        plan.stretches.array_windows().filter(|[a, b]| a.turn_rad != 0.0 && b.turn_rad == 0.0);
    let bends = bends.map(|[curve, _]| curve.along_m.end).chain(ramps_m().map(|it| it.end));
    let tails = bends.map(|end_m| end_m + TAIL_UNITS / UNITS_PER_METRE);
    let regular = plan.stretches.iter().flat_map(|stretch| {
        let Range { start, end } = stretch.along_m;
        let step_m = if stretch.radius_m < SHARP_RADIUS_M { CELL_M / 2.0 } else { CELL_M };
        pieces(end - start, step_m).map(move |piece| start + piece.start)
    });
    let all = quarters.chain(ends).chain(wanted_m).chain(tails).chain(regular);
    for at in all.filter(|at_m| (0.0..plan.length_m()).contains(at_m)).map(units) {
        if cuts.range(at - LEAST_CELL_UNITS + 1..at + LEAST_CELL_UNITS).next().is_none() {
            cuts.insert(at);
        }
    }
    cuts.into_iter().map(|units| units as f64).collect()
}

/// How the through track and the train run in a cell's frame.
struct Course {
    scale: f64,
    arc: Option<Arc>,
    /// Empty if the train goes straight on.
    path: Vec<Arc>,
}

impl Course {
    /// `lanes` are the train's distance from the through track and its angle to that, at either end.
    fn new(length_units: f64, turn_rad: f64, lanes: [(f64, f64); 2]) -> Self {
        let arc = |scale: f64| {
            let length_units = length_units * scale;
            let radius_units = length_units / turn_rad;
            (turn_rad.abs() > 1e-9).then_some(Arc {
                start: Pose::START,
                radius_units,
                length_units,
            })
        };
        let [(from_m, entry_rad), (to_m, exit_rad)] = lanes;
        let mut course = Self { scale: 1.0, arc: arc(1.0), path: Vec::from_iter(arc(1.0)) };
        if from_m == to_m && entry_rad == 0.0 && exit_rad == 0.0 {
            return course;
        }
        // It is the train's path that has the cell's length.
        let mut scale = 1.0;
        for _ in 0..4 {
            let end = arc(scale).map_or(Pose::START.advanced(length_units * scale), |it| it.end());
            let exit = end.plan_point(DVec2::X * (to_m - from_m) * UNITS_PER_METRE);
            let exit = Pose::new(exit, end.heading_rad() + exit_rad);
            let path = Arc::pair(Pose::new(DVec2::ZERO, entry_rad), exit);
            course = Self { scale, arc: arc(scale), path: path.to_vec() };
            scale *= length_units / (path[0].length_units + path[1].length_units);
        }
        course
    }
}
