//! Lays out a plan: its track, the ground that its things take, and the sections that they ask for.

use std::ops::Range;

use super::{
    alignment,
    claims::{CLEARANCE_M, Claim, Claims, Owner, RIGHT_ACROSS},
    limits::Profile,
    line::Line,
    reach,
    semaphore::Semaphore,
    spurs,
    stations::{self, PLATFORM_WIDTH_M},
    swing::{between, overlap},
    terrain,
    tracks::{Track, Tracks},
};
use crate::{
    base::{Message, Result, Span, msg},
    plan::model::{Kind, LinePlan, SAME_PLACE_M, Side, Thing},
};

/// Before the middle of a crossing.
const HORN_M: Range<f64> = -260.0..-40.0;
/// A train needs this much line to gather speed before a no-current section, and to stop after it.
const RUN_UP_M: f64 = 100.0;
const LEAST_COASTING_KMH: f64 = 30.0;

/// The track and the land. It fails if the line runs into itself.
pub(crate) fn lay_out(plan: &LinePlan) -> Result<Line<'_>> {
    let stations = stations::lay_out(plan);
    let loops = Vec::from_iter(stations.iter().flatten().flat_map(|it| &it.turn_off));
    let islands = Vec::from_iter(stations.iter().flatten().flat_map(|it| &it.islands));
    let (tracks, earthworks) = (Tracks::new(plan, &loops, &islands), terrain::earthworks(plan));
    let (mut cells, helm) = alignment::lay(plan, &tracks.lane, terrain::cuts(plan, &earthworks));
    reach::limit(plan, &mut cells)?;
    let mut line = Line { plan, cells, stations, tracks, spurs: Vec::new(), helm };
    spurs::lay_out(&mut line);
    terrain::shape(&mut line, &earthworks);
    Ok(line)
}

impl<'a> Claims<'a> {
    /// Takes the ground of tracks, stations, tunnels and all that crosses the line. It returns the roads
    /// and rivers that had room.
    pub fn take_railway(&mut self) -> Vec<&'a Thing> {
        let (line, plan) = (self.line, self.line.plan);
        for (_, tunnel) in plan.things().filter(|(_, it)| matches!(it.kind, Kind::Tunnel)) {
            self.add(&Claim::new(Owner::Tunnel, tunnel.span, tunnel.along_m.clone(), RIGHT_ACROSS));
        }
        let across = plan.mistakes.each(plan.things(), |(_, thing)| self.take_across(thing));
        for (index, cell) in line.cells.iter().enumerate() {
            let span = plan.stretches[cell.stretch].span;
            let [left_m, right_m] = Side::BOTH.map(|side| {
                let [near_m, far_m] =
                    cell.ends_m().map(|at_m| line.tracks.outer_m(at_m, side).abs());
                near_m.max(far_m) + CLEARANCE_M
            });
            self.add(&Claim::new(Owner::Track, span, cell.along_m.clone(), -left_m..right_m));
            let Some(station) = line.station_in(index) else { continue };
            let Range { start, end } = station.platform_m;
            let along_m = start.max(cell.along_m.start)..end.min(cell.along_m.end);
            for platform in &station.platforms {
                let [edge_m, back_m] = [0.0, PLATFORM_WIDTH_M]
                    .map(|in_m| line.on_platform_m(platform, along_m.start, in_m));
                self.add(&Claim::new(
                    Owner::Platform,
                    span,
                    along_m.clone(),
                    between(edge_m, back_m),
                ));
            }
        }
        for (stretch, station) in line.stretches() {
            let works_m = station.map(|station| station.works_m());
            works_m
                .into_iter()
                .for_each(|it| self.add(&Claim::new(Owner::Works, stretch.span, it, 0.0..0.1)));
        }
        let mut spurs = Vec::from_iter(0..line.spurs.len());
        spurs.sort_by_key(|&index| line.is_branch(Track::Spur(index)));
        plan.mistakes.each(spurs, |index| self.take_spur(index));
        across.into_iter().flatten().collect()
    }

    fn take_across(&mut self, thing: &'a Thing) -> Result<Option<&'a Thing>> {
        let (owner, margin_m) = match thing.kind {
            Kind::Crossing => (Owner::Crossing, 3.0),
            Kind::Bridge { .. } => (Owner::Bridge, 0.0),
            Kind::Overbridge => (Owner::Overbridge, 2.0),
            _ => return Ok(None),
        };
        let along_m = thing.along_m.start - margin_m..thing.along_m.end + margin_m;
        // The end of the line has its buffer stops.
        let written_m = self.line.plan.written_range(&along_m);
        if written_m.start < 0.0 || written_m.end > self.line.plan.length_m() - 2.0 {
            return Err(self.line.plan.past_the_end(thing.span));
        }
        self.take(&Claim::new(owner, thing.span, along_m, RIGHT_ACROSS)).map(|()| Some(thing))
    }

    fn take_spur(&mut self, index: usize) -> Result<()> {
        let (line, spur) = (self.line, &self.line.spurs[index]);
        let (owner, half_m) =
            if spur.siding.is_some() { (Owner::Siding, 3.0) } else { (Owner::Junction, 2.5) };
        line.pieces(between(spur.root_m, spur.tip_m)).try_for_each(|(_, along_m)| {
            let [a, b] =
                [along_m.start, along_m.end].map(|at_m| line.beside_m(Track::Spur(index), at_m));
            // Its inner edge lies on the track that it leaves.
            let outward_m = between(a.abs().min(b.abs()) - 1.0, a.abs().max(b.abs()) + half_m);
            let across_m =
                between(spur.side.sign() * outward_m.start, spur.side.sign() * outward_m.end);
            self.take(&Claim::new(owner, spur.span, along_m, across_m))
        })
    }

    /// Returns the track that a standing train has taken. `written` counts from 1.
    pub fn take_for_train(&mut self, thing: &Thing, written: Option<usize>) -> Result<Track> {
        let (line, along_m) = (self.line, &thing.along_m);
        let is_spare = |main: usize| line.tracks.is_spare(main, along_m);
        let count = 1 + (1..4).take_while(|&main| is_spare(main)).count();
        let written = written.unwrap_or(count.min(2));
        // From the other end, the driver needs the last track, so what stood there moves to the first.
        let main = match count.checked_sub(written) {
            Some(0) if line.plan.is_reversed => count - 1,
            Some(from_left) if line.plan.is_reversed => from_left,
            _ => written - 1,
        };
        if count == 1 && !is_spare(main) {
            return Err(line.plan.error(thing.span, msg!("plan-one-track")));
        } else if written > count || !is_spare(main) {
            return Err(line.plan.error(thing.span, msg!("plan-no-spare-track", track = written)));
        }
        let beside_m = line.beside_m(Track::Main(main), along_m.start);
        let claim =
            Claim::new(Owner::Train, thing.span, along_m.clone(), beside_m - 1.0..beside_m + 1.0);
        self.take(&claim).map(|()| Track::Main(main))
    }
}

/// Sections that overlap become one.
pub(crate) fn horn_sections(plan: &LinePlan) -> Vec<(Range<f64>, Span)> {
    let crossings = plan.things().filter(|(_, thing)| matches!(thing.kind, Kind::Crossing));
    let mut sections: Vec<(Range<f64>, Span)> = crossings
        .map(|(_, thing)| {
            let middle_m = (thing.along_m.start + thing.along_m.end) / 2.0;
            ((middle_m + HORN_M.start).max(1.0)..(middle_m + HORN_M.end).max(5.0), thing.span)
        })
        .collect();
    sections.sort_by(|a, b| a.0.end.total_cmp(&b.0.end));
    let runs = sections.chunk_by(|a, b| b.0.start < a.0.end + 10.0);
    runs.map(|run| (run[0].0.start..run[run.len() - 1].0.end, run[0].1)).collect()
}

/// In order. One in which a train could be stranded is a mistake.
pub(crate) fn no_current_sections<'a>(
    line: &Line<'a>,
    semaphores: &[Semaphore],
    profile: &Profile,
) -> Vec<&'a Thing> {
    let plan = line.plan;
    let zones = line
        .stations
        .iter()
        .flatten()
        .filter(|it| it.is_stop)
        .map(|it| it.stop_zone_m().start..it.exit_m);
    let last_m = semaphores.last().map_or(0.0, |last| last.at_m);
    let stands: Vec<Range<f64>> =
        [0.0..1.0].into_iter().chain(zones).chain([last_m - 40.0..f64::INFINITY]).collect();
    let things = plan.things().map(|(_, thing)| thing);
    let mut gaps: Vec<_> = things.filter(|it| matches!(it.kind, Kind::NoCurrent)).collect();
    gaps.sort_by(|a, b| a.along_m.start.total_cmp(&b.along_m.start));
    plan.mistakes.each(gaps.iter().enumerate(), |(index, &gap)| {
        let around_m = gap.along_m.start - RUN_UP_M..gap.along_m.end + RUN_UP_M;
        let around_m = around_m.start + SAME_PLACE_M..around_m.end - SAME_PLACE_M;
        let refuse = |problem: Message| Err(plan.error(gap.span, problem));
        let next_stand = stands.get(stands.partition_point(|stand| stand.end <= around_m.start));
        if next_stand.is_some_and(|stand| overlap(stand, &around_m)) {
            let problem = msg!("plan-stranded", run_up_m = RUN_UP_M);
            return refuse(problem);
        }
        if let Some(other) = gaps[..index].last().filter(|it| overlap(&it.along_m, &around_m)) {
            let problem =
                msg!("plan-gaps-near", run_up_m = RUN_UP_M, line = plan.line_of(other.span));
            return refuse(problem);
        }
        let kmh = profile.lowest(around_m);
        if kmh < LEAST_COASTING_KMH {
            let problem =
                msg!("plan-cannot-coast", kmh, least_kmh = LEAST_COASTING_KMH, run_up_m = RUN_UP_M);
            return refuse(problem);
        }
        Ok(gap)
    })
}
