//! The ground that a plan's things take, and the sections that they ask for.

use std::ops::Range;

use super::{
    alignment::Line,
    claims::{Claim, Claims, Owner, RIGHT_ACROSS, between, overlap},
    limits::Profile,
    semaphore::Semaphore,
};
use crate::{
    base::{Message, Result, Span, msg},
    plan::model::{Building, Kind, LinePlan, SAME_PLACE_M, Side, Stretch, Thing},
};

/// How far before a building no scenery stands between it and the track.
const VIEW_M: f64 = 45.0;
/// Before the middle of a crossing.
const HORN_M: Range<f64> = -260.0..-40.0;
/// A train needs this much line to gather speed before a no-current section, and to stop after it.
const RUN_UP_M: f64 = 100.0;
const LEAST_COASTING_KMH: f64 = 30.0;

impl Claims<'_> {
    /// Takes the ground of a crossing, a bridge or an overbridge, and passes over any other thing.
    pub fn take_across(&mut self, thing: &Thing) -> Result<()> {
        let (owner, margin_m) = match thing.kind {
            Kind::Crossing => (Owner::Crossing, 3.0),
            Kind::Bridge => (Owner::Bridge, 0.0),
            Kind::Overbridge => (Owner::Overbridge, 2.0),
            _ => return Ok(()),
        };
        let along_m = thing.along_m.start - margin_m..thing.along_m.end + margin_m;
        // The end of the line has its buffer stops.
        if along_m.start < 0.0 || along_m.end > self.line.plan.length_m() - 2.0 {
            return Err(self.line.plan.past_the_end(thing.span));
        }
        self.take(&Claim { along_m, across_m: RIGHT_ACROSS, owner, span: thing.span })
    }

    /// Returns the ground from which the building is seen, or none if its row leaves a gap here.
    pub fn take_for_building(
        &mut self,
        claim: &Claim,
        &Building { beside_m, repeat, .. }: &Building,
        stretch: &Stretch,
    ) -> Result<Option<Claim>> {
        let (plan, &Claim { ref along_m, ref across_m, span, .. }) = (self.line.plan, claim);
        if !self.has_ground(along_m, across_m) {
            let reach_m = self.least_reach_m(along_m, Side::of(beside_m));
            let error = plan.error(span, msg!("plan-off-ground", reach_m));
            return Err(error);
        }
        if along_m.end > plan.length_m() {
            return Err(plan.past_the_end(span));
        }
        if repeat.may_skip()
            && self.within(along_m.clone(), across_m.clone()).any(|it| it.owner.crosses())
        {
            return Ok(None);
        }
        self.take(claim)?;
        let along_m = (along_m.start - VIEW_M).max(stretch.along_m.start)..along_m.end;
        Ok(Some(Claim { along_m, across_m: between(0.0, beside_m), owner: Owner::Scenery, span }))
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
    let zones = line.stations.iter().flatten().map(|it| it.stop_zone_m().start..it.exit_m());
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
