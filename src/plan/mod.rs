//! Plans: a short TOML file in metres, and the whole route that is built from it in memory.
//!
//! There are three stages, and each knows only those before it: `model` is the plan as it was read,
//! `layout` decides where everything lies, and `draw` makes the records.

mod draw;
mod layout;
pub(crate) mod model;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, path::PathBuf};

use self::{
    draw::{Canvas, Media, Site, draw},
    layout::{Claims, Line},
};
use crate::{
    author::draft::check_size,
    base::{Error, Result, SourceFile, Span, printable},
    files::Folder,
    route::{ROUTE_FILE, TextFile},
};

/// What `new` writes for a plan to start from.
pub(crate) const STARTER: &[u8] = include_bytes!("../assets/starter/line.toml");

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
    let plan = &model::read(saved)?;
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
