//! The records of a line that is laid out, with their bitmaps and sounds.
//!
//! All is drawn on one canvas: first what must have its place, and last the scenery, which takes
//! what is left.

pub(super) mod art;
mod boards;
mod canvas;
mod house;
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

pub(super) use self::{canvas::Canvas, media::Media};
use super::{
    layout::{Claims, Line, Profile, no_current_sections, signals},
    model::{Kind, LinePlan},
};
use crate::base::{Result, Span};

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
        let message = format!("this takes the route past the limit of {MOST_RECORDS} records");
        Err(self.plan.error(span, message).help("repeat it less often"))
    }
}

/// Returns whether a part has markers of its own.
pub(super) fn draw(site: &mut Site) -> Result<bool> {
    let (plan, line) = (site.plan, site.line);
    let stations = || line.stretches().filter_map(|(stretch, station)| Some((stretch, station?)));
    stations().for_each(|(stretch, station)| station.claim(&mut site.claims, stretch));
    plan.things().try_for_each(|(_, thing)| site.claims.take_across(thing))?;
    site.claims.add_tracks();
    plan.things().for_each(|(_, thing)| things::across(site, thing));
    let mut views = Vec::new();
    for (stretch, thing) in plan.things() {
        if let Kind::Building(building) = &thing.kind {
            views.extend(things::buildings(site, stretch, thing, building)?);
        }
    }

    let semaphores = signals::place(&site.claims, &Profile::asked(line, std::iter::empty()))?;
    let profile = Profile::with_semaphores(line, &semaphores)?;
    lineside::sections(site, &no_current_sections(line, &semaphores, &profile)?);
    lineside::semaphores(site, &semaphores);
    lineside::limits(site, &profile);
    sounds::place(site)?;

    stations().try_for_each(|(stretch, station)| station.draw(site, stretch))?;
    track::lay(site);
    let has_own_markers = parts::place(site)?;
    views.iter().for_each(|view| site.claims.add(view));
    plan.stretches.iter().for_each(|stretch| scenery::draw(site, stretch));
    Ok(has_own_markers)
}
