//! The line when it is laid out, and what lies where along it.

use std::ops::Range;

use super::{
    cell::{Cell, Cover, Section},
    stations::{EDGE_M, PLATFORM_WIDTH_M, Platform, Station},
    swing::{ease, overlap},
    tracks::{Run, Track, Tracks},
};
use crate::{
    author::helm::Helm,
    base::{Span, UNITS_PER_METRE},
    plan::model::{LinePlan, SAME_PLACE_M, Side, Stretch},
    world::{Pose, TRACK_X_UNITS},
};

/// Nothing is cut this near to its end, since the sliver would round to no area.
const SLIVER_M: f64 = 0.5;
/// A branch leaves on this radius, until it has turned by this much.
const BRANCH_RADIUS_M: f64 = 250.0;
const BRANCH_DEG: f64 = 40.0;

pub(crate) struct Line<'a> {
    pub plan: &'a LinePlan,
    pub cells: Vec<Cell>,
    /// For each stretch, its station if it is one.
    pub stations: Vec<Option<Station>>,
    pub tracks: Tracks,
    pub spurs: Vec<Spur>,
    /// The `'o` and `'k` markers, and the kms' frames.
    pub helm: Helm,
}

/// A track that leaves the others and does not come back.
pub(crate) struct Spur {
    pub span: Span,
    pub side: Side,
    /// Its turnout, and its other end.
    pub root_m: f64,
    pub tip_m: f64,
    /// How far out the track is that it leaves.
    pub from_m: f64,
    /// Up to here it is a turnout.
    pub ramp_m: f64,
    /// None for a branch.
    pub siding: Option<Siding>,
}

#[derive(Clone, Copy)]
pub(crate) struct Siding {
    pub out_m: f64,
    pub wagons: usize,
}

impl Spur {
    /// From the through track, on its own side.
    pub fn out_m(&self, at_m: f64) -> f64 {
        let run_m = (at_m - self.root_m).abs();
        if let Some(Siding { out_m, .. }) = self.siding {
            return self.from_m + (out_m - self.from_m) * ease(run_m / self.ramp_m);
        }
        let (radius_m, angle_rad) = (BRANCH_RADIUS_M, BRANCH_DEG.to_radians());
        let curved_m = run_m.min(radius_m * angle_rad.sin());
        self.from_m + radius_m - (radius_m.powi(2) - curved_m.powi(2)).sqrt()
            + (run_m - curved_m) * angle_rad.tan()
    }

    /// Where its turnout ends.
    pub fn clear_m(&self) -> f64 {
        self.root_m + self.ramp_m.copysign(self.tip_m - self.root_m)
    }
}

impl Line<'_> {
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

    pub fn cell(&self, at_m: f64) -> &Cell {
        &self.cells[self.cell_at(at_m)]
    }

    /// The indices of the cells that a range reaches into.
    pub fn cells_in(&self, along_m: &Range<f64>) -> Range<usize> {
        let middle_m = (along_m.start + along_m.end) / 2.0;
        let first = self.cell_at((along_m.start + SLIVER_M).min(middle_m));
        first..self.cell_at((along_m.end - SLIVER_M).max(middle_m)) + 1
    }

    /// Those that lie mostly in it.
    pub fn cells_of(&self, along_m: &Range<f64>) -> Range<usize> {
        let [start, end] = [along_m.start, along_m.end]
            .map(|at_m| self.cells.partition_point(|cell| cell.middle_m() < at_m));
        start..end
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

    /// Of the middle of a track.
    pub fn beside_m(&self, track: Track, at_m: f64) -> f64 {
        let Track::Spur(index) = track else { return self.tracks.beside_m(track, at_m) };
        let spur = &self.spurs[index];
        spur.side.sign() * spur.out_m(at_m).max(self.tracks.outer_m(at_m, spur.side).abs())
    }

    /// How far the driver's eye is to the right of the through track's middle.
    pub fn driver_m(&self, at_m: f64) -> f64 {
        self.beside_m(Track::Loop, at_m) - TRACK_X_UNITS / UNITS_PER_METRE
    }

    /// The driver's, near enough to tell what can be seen.
    pub fn pose(&self, at_m: f64) -> Pose {
        let cell = self.cell(at_m);
        let [here, next] =
            [at_m, at_m + 1.0].map(|it| cell.frame.plan_point(cell.place(it, self.driver_m(it))));
        Pose::new(here, (next.x - here.x).atan2(next.y - here.y))
    }

    /// All the track within a range of one cell.
    pub fn runs(&self, cell: usize, along_m: &Range<f64>) -> Vec<Run> {
        let spurs = self.cells[cell].spurs.iter().flat_map(|&index| {
            let spur = &self.spurs[index];
            [(spur.root_m, true), (spur.tip_m, false)].map(|(end_m, is_turnout)| {
                let along_m = end_m.min(spur.clear_m())..end_m.max(spur.clear_m());
                Run { track: Track::Spur(index), along_m, is_turnout }
            })
        });
        let within = |run: Run| {
            let along_m = run.along_m.start.max(along_m.start)..run.along_m.end.min(along_m.end);
            (along_m.end - along_m.start > 0.05).then_some(Run { along_m, ..run })
        };
        self.tracks.runs(along_m.clone()).chain(spurs).filter_map(within).collect()
    }

    /// The middle of each track at a place.
    pub fn tracks_at(&self, at_m: f64) -> impl Iterator<Item = (Track, f64)> {
        let runs = self.runs(self.cell_at(at_m), &(at_m - 0.1..at_m + 0.1));
        runs.into_iter().map(move |run| (run.track, self.beside_m(run.track, at_m)))
    }

    pub fn is_branch(&self, track: Track) -> bool {
        matches!(track, Track::Spur(index) if self.spurs[index].siding.is_none())
    }

    /// How far out the middle of the outermost track is in a cell. A branch does not count.
    pub fn outer_m(&self, cell: usize, side: Side) -> f64 {
        let cell = &self.cells[cell];
        let mains = cell.ends_m().into_iter().chain([cell.middle_m()]);
        let mains = mains.map(|at_m| self.tracks.outer_m(at_m, side).abs());
        let spurs = cell.spurs.iter().map(|&index| &self.spurs[index]);
        let sidings = spurs.filter(|it| it.side == side && it.siding.is_some()).flat_map(|it| {
            let (first_m, last_m) = (it.root_m.min(it.tip_m), it.root_m.max(it.tip_m));
            cell.ends_m().map(|at_m| it.out_m(at_m.clamp(first_m, last_m)))
        });
        mains.chain(sidings).fold(0.0, f64::max)
    }

    /// So far in from a platform's edge.
    pub fn on_platform_m(&self, platform: &Platform, at_m: f64, in_m: f64) -> f64 {
        self.beside_m(platform.track, at_m) + platform.side.sign() * (EDGE_M + in_m)
    }

    /// The station whose platforms reach into a cell.
    pub fn station_in(&self, cell: usize) -> Option<&Station> {
        let cell = &self.cells[cell];
        self.stations[cell.stretch].as_ref().filter(|it| overlap(&it.platform_m, &cell.along_m))
    }

    /// How far out the back of a platform is in a cell, if one lies outside the main tracks.
    pub fn platform_back_m(&self, cell: usize, side: Side) -> Option<f64> {
        let mut platforms = self.station_in(cell)?.platforms.iter();
        let platform = platforms.find(|it| it.side == side && !it.is_island)?;
        let back_m = |at_m| self.on_platform_m(platform, at_m, PLATFORM_WIDTH_M).abs();
        self.cells[cell].ends_m().map(back_m).into_iter().reduce(f64::max)
    }

    /// The height of the land or the sea. Over a tunnel, that is the hill.
    pub fn ground_m(&self, at_m: f64, beside_m: f64) -> f64 {
        self.cell(at_m).section(at_m, Side::of(beside_m)).height_m(beside_m.abs())
    }

    pub fn is_dry(&self, at_m: f64, beside_m: f64) -> bool {
        let section = self.cell(at_m).section(at_m, Side::of(beside_m));
        beside_m.abs() < section.0[Section::SHORE].x
    }

    pub fn is_covered(&self, at_m: f64) -> bool {
        self.cell(at_m).cover == Cover::Tunnel
    }

    /// How far what is written must move to keep its distance from the tracks. From the other end, the
    /// through track is the one that was farthest to the left.
    pub fn written_shift_m(&self, along_m: &Range<f64>) -> f64 {
        let cells = if self.plan.is_reversed { &self.cells[self.cells_in(along_m)] } else { &[] };
        let places_m = cells.iter().flat_map(Cell::ends_m);
        places_m.map(|at_m| self.beside_m(Track::LEFTMOST, at_m)).fold(0.0, f64::min)
    }
}
