//! The records of a line that is laid out, with their bitmaps and sounds.
//!
//! All is drawn on one canvas: first what must have its place, and last the scenery, which takes
//! what is left.

pub(super) mod art;
mod boards;
mod canvas;
mod house;
pub(super) mod kms;
mod lineside;
mod media;
mod paint_order;
mod parts;
mod scenery;
mod sounds;
mod stations;
mod strip;
mod things;
mod town;
mod track;

pub(super) use self::{canvas::Canvas, media::Media, parts::Parts};
use super::{
    layout::{Claims, Line, Profile, no_current_sections, signals},
    model::{Kind, LinePlan},
};
use crate::{
    base::{Result, Span, msg},
    plan::model::Shape,
};

/// So many records fill most of the largest file that a route may be.
const MOST_RECORDS: usize = 2_000_000;

/// What every step of drawing works on.
pub(super) struct Site<'a> {
    pub plan: &'a LinePlan,
    pub line: &'a Line<'a>,
    pub canvas: Canvas<'a>,
    pub claims: Claims<'a>,
    pub media: Media<'a>,
}

impl Site<'_> {
    /// Fails if `more` records would be too many.
    pub fn check_room(&self, more: usize, span: Span) -> Result<()> {
        if self.canvas.record_count.saturating_add(more) <= MOST_RECORDS {
            return Ok(());
        }
        let message = msg!("plan-many-records", most = MOST_RECORDS);
        Err(self.plan.error(span, message))
    }
}

/// Reads what the plan's things name, which needs no layout.
pub(super) fn read_files(plan: &LinePlan, media: &mut Media) -> Parts {
    let mut parts = Parts::default();
    plan.mistakes.each(plan.things(), |(_, thing)| match &thing.kind {
        Kind::Building(building) => things::check_wall(plan, building),
        Kind::Sound { file, .. } => media.read(file).map(drop),
        Kind::Part { file, .. } => parts.read(plan, media, file),
        _ => Ok(()),
    });
    plan.mistakes.each(&plan.stretches, |stretch| match &stretch.shape {
        Shape::Station { name, .. } => {
            boards::name_board(&name.text).map(drop).map_err(|cause| plan.error(name.span, cause))
        }
        _ => Ok(()),
    });
    parts
}

/// It notes the mistake of a thing and goes on.
pub(super) fn draw(site: &mut Site, parts: &Parts) {
    let (plan, line) = (site.plan, site.line);
    let stations = || line.stretches().filter_map(|(stretch, station)| Some((stretch, station?)));
    stations().for_each(|(stretch, station)| station.claim(&mut site.claims, stretch));
    let across = plan
        .mistakes
        .each(plan.things(), |(_, thing)| site.claims.take_across(thing).map(|()| thing));
    site.claims.add_tracks();
    across.into_iter().for_each(|thing| things::across(site, thing));
    let views = plan.mistakes.each(plan.things(), |(stretch, thing)| match &thing.kind {
        Kind::Building(building) => things::buildings(site, stretch, thing, building),
        _ => Ok(Vec::new()),
    });

    plan.mistakes.note(signal(site));
    plan.mistakes.note(sounds::place(site));
    plan.mistakes.each(stations(), |(stretch, station)| station.draw(site, stretch));
    track::lay(site);
    parts.place(site);
    // Scenery has no mistakes to find, and takes most of the time.
    if plan.mistakes.count() == 0 {
        views.iter().flatten().for_each(|view| site.claims.add(view));
        plan.stretches.iter().for_each(|stretch| scenery::draw(site, stretch));
    }
}

/// The semaphores, and all that depends on where they stand.
fn signal(site: &mut Site) -> Result<()> {
    let line = site.line;
    let semaphores = signals::place(&site.claims, &Profile::asked(line, std::iter::empty()))?;
    let profile = Profile::with_semaphores(line, &semaphores)?;
    lineside::sections(site, &no_current_sections(line, &semaphores, &profile));
    lineside::semaphores(site, &semaphores);
    lineside::limits(site, &profile);
    Ok(())
}
