//! Plans: a short TOML file in metres, and the whole route that is built from it in memory.
//!
//! There are three stages, and each knows only those before it: `model` is the plan as it was read,
//! `layout` decides where everything lies, and `draw` makes the records.

mod draw;
mod layout;
pub(crate) mod model;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use self::{
    draw::{Canvas, Media, Site, draw},
    layout::{Claims, Line},
};
use crate::{
    author::padding::padded,
    author::placed::check_size,
    base::{Result, SourceFile, printable},
    files::Folder,
    route::{BUILT_NOTICE, FileSpan, ROUTE_FILE, SourceMap},
};

/// What `new` writes for a plan to start from.
#[cfg(feature = "cli")]
pub(crate) const STARTER: &[u8] = include_bytes!("../assets/starter/line.toml");

pub(crate) struct Built {
    /// Each file's name and content, the route file first.
    pub files: Vec<(String, Vec<u8>)>,
    /// The files that the plan names.
    pub inputs: Vec<PathBuf>,
    /// Whether a part has markers, so that only a run can tell if the route can be driven.
    pub has_own_markers: bool,
    pub name: Option<String>,
    pub sources: SourceMap,
}

/// The files that the plan names are sought in `folder`.
pub(crate) fn build(saved: &SourceFile, folder: Option<&Folder>) -> Result<Built> {
    let plan = &model::read(saved)?;
    let mut media = Media::new(plan, folder);
    let parts = draw::read_files(plan, &mut media);
    let line = plan.is_certain.then(|| plan.mistakes.note(Line::new(plan))).flatten();
    let mut site = line.as_ref().map(|line| Site {
        plan,
        line,
        canvas: Canvas::new(line),
        claims: Claims::new(line),
        media,
    });
    site.iter_mut().for_each(|site| draw(site, &parts));
    plan.raise_mistakes()?;
    let site = site.expect("only a mistake keeps a plan from being laid out");

    let title =
        plan.name.as_deref().map_or(String::new(), |name| format!("// {}\r\n", printable(name)));
    let mut text = format!("{title}// {BUILT_NOTICE}\r\n").into_bytes();
    let mut origins = vec![FileSpan::default(); 1 + usize::from(plan.name.is_some())];
    let used = draw::kms::write(site.canvas, |id| site.media.texture(id), &mut text, &mut origins);
    check_size(text.len() as f64)?;
    let mut built = Built {
        files: vec![(ROUTE_FILE.into(), padded(text))],
        inputs: Vec::new(),
        has_own_markers: parts.have_markers(),
        name: plan.name.clone(),
        sources: SourceMap {
            files: [plan.source.clone()].into_iter().chain(parts.into_sources()).collect(),
            origins: [origins, Vec::new(), Vec::new()],
        },
    };
    site.media.write(&used, &mut built);
    Ok(built)
}
