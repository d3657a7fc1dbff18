//! The line as a row of cells, and the markers that steer through them.
//!
//! A cell is laid out in the frame of the train as it enters, so no rounding error carries over.

use std::ops::Range;

use super::{
    cell::{CELL_M, Cell, Course},
    reach,
    siding::{Offset, Turnout},
    stations::{Station, TRACK_SPACING_M},
};
use crate::{
    author::{
        arc::{Arc, TAIL_UNITS},
        helm::Helm,
        placed::pieces,
    },
    base::{Position, Result, UNITS_PER_METRE},
    plan::model::{LinePlan, SAME_PLACE_M, Shape, Side, Stretch},
    world::{Pose, TRACK_X_UNITS},
};

/// Curves sharper than this have cells of half the length.
const SHARP_RADIUS_M: f64 = 400.0;
/// A cell shares its km with others up to about this far away.
const KM_REACH_M: f64 = 200.0;

/// Nothing is cut this near to its end, since the sliver would round to no area.
const SLIVER_M: f64 = 0.5;

pub(crate) struct Line<'a> {
    pub plan: &'a LinePlan,
    pub cells: Vec<Cell>,
    /// For each stretch, its station if it is one.
    pub stations: Vec<Option<Station>>,
    /// The `'o` and `'k` markers, and the kms' frames.
    pub helm: Helm,
}

impl<'a> Line<'a> {
    pub fn new(plan: &'a LinePlan) -> Result<Self> {
        let stations = plan.stretches.iter().map(|stretch| Station::of(plan, stretch));
        // A station that is too short is laid as a plain straight.
        let stations = Vec::from_iter(stations.map(|it| plan.mistakes.note(it).flatten()));
        let mut builder = CellBuilder {
            cells: Vec::new(),
            helm: Helm::at(Position::START),
            follows_bend: false,
            stretch: 0,
        };
        for (index, (stretch, station)) in plan.stretches.iter().zip(&stations).enumerate() {
            builder.stretch = index;
            builder.lay(stretch, station.as_ref())?;
        }
        let (mut cells, helm) = builder.finish();
        reach::limit(plan, &mut cells)?;
        Ok(Self { plan, cells, stations, helm })
    }

    /// Each stretch, with its station if it is one.
    pub fn stretches(&self) -> impl Iterator<Item = (&Stretch, Option<&Station>)> {
        self.plan.stretches.iter().zip(self.stations.iter().map(Option::as_ref))
    }

    /// The index of the cell that a place is in, or of the nearest.
    pub fn cell_at(&self, at_m: f64) -> usize {
        self.cells
            .partition_point(|cell| cell.along_m.end <= at_m + SAME_PLACE_M)
            .min(self.cells.len() - 1)
    }

    /// The indices of the cells that a range reaches into.
    pub fn cells_in(&self, along_m: &Range<f64>) -> Range<usize> {
        let middle_m = (along_m.start + along_m.end) / 2.0;
        let first = self.cell_at((along_m.start + SLIVER_M).min(middle_m));
        first..self.cell_at((along_m.end - SLIVER_M).max(middle_m)) + 1
    }

    /// A range cut where cells meet, each piece with the index of its cell.
    pub fn pieces(
        &self,
        along_m: Range<f64>,
    ) -> impl Iterator<Item = (usize, Range<f64>)> + use<'_> {
        let cells = self.cells_in(&along_m);
        cells.clone().map(move |index| {
            let own_m = &self.cells[index].along_m;
            let start_m = if index == cells.start { along_m.start } else { own_m.start };
            (index, start_m..if index + 1 == cells.end { along_m.end } else { own_m.end })
        })
    }

    pub fn station_at(&self, at_m: f64) -> Option<&Station> {
        self.stations[self.cells[self.cell_at(at_m)].stretch].as_ref()
    }

    /// The outermost track on a side. On the right it is the driver's.
    pub fn outer_track(&self, at_m: f64, side: Side) -> Offset {
        let siding =
            self.station_at(at_m).and_then(|station| station.sidings[side as usize].as_ref());
        let offset = siding.map_or(Offset::default(), |siding| siding.offset(at_m));
        Offset { beside_m: offset.beside_m + self.main_track_m(side), ..offset }
    }

    /// How far the driver's eye is to the right of the through track's middle.
    pub fn driver_m(&self, at_m: f64) -> f64 {
        self.outer_track(at_m, Side::Right).beside_m - TRACK_X_UNITS / UNITS_PER_METRE
    }

    /// The middle of the outer track on a side of the open line.
    pub fn main_track_m(&self, side: Side) -> f64 {
        if side == Side::Left && self.plan.is_double { -TRACK_SPACING_M } else { 0.0 }
    }
}

struct CellBuilder {
    cells: Vec<Cell>,
    helm: Helm,
    /// Whether the train steers in the last cell.
    follows_bend: bool,
    stretch: usize,
}

impl CellBuilder {
    fn lay(&mut self, stretch: &Stretch, station: Option<&Station>) -> Result<()> {
        let Range { start, end } = stretch.along_m;
        if let Shape::Curve { angle_deg, radius_m } = stretch.shape {
            self.curve(start..end, angle_deg.to_radians(), radius_m);
            return Ok(());
        }
        let Some(siding) =
            station.and_then(|station| station.sidings[Side::Right as usize].as_ref())
        else {
            self.straight(start..end, 0.0);
            return Ok(());
        };
        let ([out, back], shift_m) = (siding.turnouts(), siding.turnout.shift_m);
        if out.start >= start {
            self.straight(start..out.start, 0.0);
            self.turnout(out.clone(), &siding.turnout, 0.0);
        }
        self.straight(out.end.max(start)..back.start, shift_m);
        self.turnout(back.clone(), &Turnout::new(-shift_m)?, shift_m);
        self.straight(back.end..end, 0.0);
        Ok(())
    }

    fn straight(&mut self, mut along_m: Range<f64>, lane_m: f64) {
        let course = || Course::Straight { scale: 1.0 };
        let tail_m = TAIL_UNITS / UNITS_PER_METRE;

        // The game draws the first polygon after a curve wrongly, so its authors advise a short one.
        if self.follows_bend && along_m.end - along_m.start >= 2.0 * tail_m {
            self.push(along_m.start..along_m.start + tail_m, lane_m, course(), &[]);
            // The next cell makes up the rest, so that the others do not depend on what came before.
            let first_end_m =
                pieces(along_m.end - along_m.start, CELL_M).next().map_or(0.0, |first| first.end);
            self.push(along_m.start + tail_m..along_m.start + first_end_m, lane_m, course(), &[]);
            along_m.start += first_end_m;
        }
        let length_m = ((along_m.end - along_m.start) * UNITS_PER_METRE).round() / UNITS_PER_METRE;
        for piece in pieces(length_m, CELL_M) {
            let piece_m = along_m.start + piece.start..along_m.start + piece.end;
            self.push(piece_m, lane_m, course(), &[]);
        }
    }

    fn curve(&mut self, along_m: Range<f64>, angle_rad: f64, radius_m: f64) {
        let length_m = along_m.end - along_m.start;
        for piece in pieces(length_m, if radius_m < SHARP_RADIUS_M { CELL_M / 2.0 } else { CELL_M })
        {
            let piece_m = piece.end - piece.start;
            let length_units = (piece_m * UNITS_PER_METRE).round();
            let radius_units = length_units / (angle_rad * piece_m / length_m);
            let arc = Arc { start: Pose::START, radius_units, length_units };
            let piece_m = along_m.start + piece.start..along_m.start + piece.end;
            self.push(piece_m, 0.0, Course::Turn(arc), &[arc]);
        }
    }

    fn turnout(&mut self, along_m: Range<f64>, turnout: &Turnout, lane_m: f64) {
        let course = Course::Straight { scale: turnout.foreshortening() };
        self.push(along_m, lane_m, course, &turnout.arcs);
    }

    /// `arcs` are the driver's path in the cell's frame, unless it is straight.
    fn push(&mut self, along_m: Range<f64>, lane_m: f64, course: Course, arcs: &[Arc]) {
        let [start, end] =
            [along_m.start, along_m.end].map(|at_m| (at_m * UNITS_PER_METRE).round());
        if std::mem::replace(&mut self.follows_bend, !arcs.is_empty()) && arcs.is_empty() {
            self.helm.close(start);
        }
        let frame = self.helm.pose(start);
        let placed = |arc: &Arc| {
            let start = Pose::new(
                frame.plan_point(arc.start.place),
                frame.heading_rad() + arc.start.heading_rad(),
            );
            Arc { start, ..*arc }
        };
        if !arcs.is_empty() {
            self.helm.follow(&Vec::from_iter(arcs.iter().map(placed)));
        }
        self.cells.push(Cell {
            along_m: start / UNITS_PER_METRE..end / UNITS_PER_METRE,
            stretch: self.stretch,
            frame,
            lane_m,
            course,
            is_bent: !arcs.is_empty(),
            is_near_bend: false,
            reach_m: [[0.0; 2]; 2],
        });
    }

    fn finish(mut self) -> (Vec<Cell>, Helm) {
        let last_m = self.cells[self.cells.len() - 1].along_m.clone();
        if self.follows_bend {
            self.helm.close(last_m.end * UNITS_PER_METRE);
        }
        self.helm.pass(last_m.start * UNITS_PER_METRE);
        let mut bend_m = f64::NEG_INFINITY;
        for cell in &mut self.cells {
            cell.is_near_bend = cell.along_m.start - bend_m < KM_REACH_M;
            bend_m = if cell.is_bent { cell.along_m.end } else { bend_m };
        }
        (self.cells, self.helm)
    }
}
