//! The records of a line that is laid out, with their bitmaps and sounds.
//!
//! All is drawn on one canvas. First comes what must have its place, and can be mistaken. The land, the
//! track and the scenery, which takes what is left, are drawn as the route is written, so that little is in memory.

pub(super) mod art;
mod boards;
mod bridge;
mod buildings;
mod canvas;
mod house;
pub(super) mod kms;
mod land;
mod lineside;
mod masts;
mod media;
mod mend;
mod paint_order;
mod parts;
mod platforms;
mod roads;
mod scenery;
mod sounds;
mod stations;
mod strip;
mod town;
mod track;
mod tunnel;
mod vehicles;

pub(crate) use self::boards::BOARD_LETTERS;
pub(super) use self::{boards::name_board, canvas::Canvas, media::Media, parts::Parts};
use super::{
    layout::{Claims, Line, Profile, no_current_sections, signals},
    model::{Kind, LinePlan},
};
use crate::base::{Result, Span, msg};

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
        Kind::Building(building) => buildings::check_wall(plan, building),
        Kind::Sound { file, .. } => media.read(file).map(drop),
        Kind::Part { file, .. } => parts.read(plan, media, file),
        _ => Ok(()),
    });
    let names = plan.stretches.iter().filter_map(|stretch| Some(&stretch.station.as_ref()?.name));
    plan.mistakes.each(names, |name| {
        name_board(&name.text).map(drop).map_err(|cause| plan.error(name.span, cause))
    });
    parts
}

/// It notes the mistake of a thing and goes on.
pub(super) fn draw(site: &mut Site, parts: &Parts) {
    let (plan, line) = (site.plan, site.line);
    for thing in site.claims.take_railway() {
        site.canvas.origin = thing.span;
        match thing.kind {
            Kind::Crossing => roads::crossing(site, thing.along_m.clone()),
            Kind::Overbridge => roads::overbridge(site, thing.along_m.clone()),
            _ => bridge::draw(site, &thing.along_m),
        }
    }
    let views = plan.mistakes.each(plan.things(), |(stretch, thing)| match &thing.kind {
        Kind::Building(building) => buildings::draw(site, stretch, thing, building),
        Kind::Train { track } => vehicles::train(site, thing, *track).map(|()| Vec::new()),
        _ => Ok(Vec::new()),
    });
    (0..line.spurs.len()).for_each(|spur| vehicles::wagons(site, spur));
    plan.mistakes.note(signal(site));
    plan.mistakes.note(sounds::place(site));
    parts.place(site);
    let stations = line.stretches().filter_map(|(stretch, station)| Some((stretch, station?)));
    plan.mistakes.each(stations, |(stretch, station)| stations::draw(site, stretch, station));
    lineside::posts(site);
    views.iter().flatten().for_each(|view| site.claims.add(view));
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
