//! Plans: a short TOML file in metres, and the whole route that is built from it in memory.
//!
//! `read` gives the plan, and `line` its cells and steering. The other steps then draw on one
//! canvas: first what must have its place, and last the scenery, which takes what is left.

mod art;
mod boards;
mod canvas;
mod claims;
mod house;
mod keys;
mod limits;
mod line;
mod lineside;
mod media;
mod model;
mod paint_order;
mod parts;
mod reach;
mod read;
mod scenery;
#[cfg(test)]
pub(crate) mod schema;
mod siding;
mod signals;
mod site;
mod sounds;
mod station;
#[cfg(test)]
mod tests;
mod things;
mod town;
mod track;

use std::{collections::BTreeMap, path::PathBuf};

use self::{
    canvas::Canvas, claims::Claims, limits::Profile, line::Line, media::Media, model::Kind,
    site::Site,
};
use crate::{
    author::draft::check_size,
    base::{Error, Result, SourceFile, Span, printable},
    files::Folder,
    route::{ROUTE_FILE, TextFile},
};

/// What `new` writes for a plan to start from.
pub(crate) const STARTER: &[u8] = include_bytes!("../../testdata/starter/line.toml");

pub(crate) struct Built {
    /// Each file's name and content, the route file first.
    pub files: Vec<(String, Vec<u8>)>,
    /// The files that the plan names.
    pub inputs: Vec<PathBuf>,
    /// Whether a part has markers, so that only a run can tell if the route can be driven.
    pub has_own_markers: bool,
    source: SourceFile,
    /// For each line of each text file, what in the plan it was made from.
    origins: BTreeMap<TextFile, Vec<Span>>,
}

impl Built {
    /// An error at the part of the plan that a line of the route was made from.
    pub fn error(&self, file: TextFile, line: u32, message: &str) -> Error {
        let origin = self
            .origins
            .get(&file)
            .and_then(|origins| origins.get((line as usize).checked_sub(1)?));
        self.source.error(origin.copied().unwrap_or_default(), message)
    }
}

/// The files that the plan names are sought in `folder`.
pub(crate) fn build(saved: &SourceFile, folder: Option<&Folder>) -> Result<Built> {
    let plan = &read::read(saved)?;
    let line = &Line::new(plan)?;
    let media = Media::new(plan, folder)?;
    let mut site = Site { plan, line, canvas: Canvas::new(line), claims: Claims::new(line), media };
    let has_own_markers = draw(&mut site)?;

    let title =
        plan.name.as_deref().map_or(String::new(), |name| format!("// {}\r\n", printable(name)));
    let mut text =
        (title + "// Built from a plan. Change that, and build it again.\r\n").into_bytes();
    let mut origins = vec![Span::default(); 1 + usize::from(plan.name.is_some())];
    let used = site.canvas.write(|id| site.media.texture(id), &mut text, &mut origins);
    check_size(text.len() as f64)?;
    let mut built = Built {
        files: vec![(ROUTE_FILE.into(), text)],
        inputs: Vec::new(),
        has_own_markers,
        source: plan.source.clone(),
        origins: [(TextFile::Route, origins)].into(),
    };
    site.media.write(&used, &mut built);
    Ok(built)
}

fn draw(site: &mut Site) -> Result<bool> {
    let (plan, line) = (site.plan, site.line);
    let stations = || {
        plan.stretches
            .iter()
            .zip(&line.stations)
            .filter_map(|(it, station)| Some((it, station.as_ref()?)))
    };
    stations().for_each(|(stretch, station)| station.claim(site, stretch));
    plan.things().try_for_each(|(_, thing)| things::across(site, thing))?;
    track::claim(site);
    let mut views = Vec::new();
    for (stretch, thing) in plan.things() {
        if let Kind::Building(building) = &thing.kind {
            views.extend(things::buildings(site, stretch, thing, building)?);
        }
    }

    let semaphores = signals::place(site, &Profile::asked(site, std::iter::empty()))?;
    let profile = Profile::with_semaphores(site, &semaphores)?;
    lineside::no_current_sections(site, &semaphores, &profile)?;
    lineside::horn_sections(site);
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
