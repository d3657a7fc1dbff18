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

pub(crate) use self::{
    draw::BOARD_LETTERS,
    layout::{TRACK_SPACING_M, curve_kmh},
    model::OVERBRIDGE_M,
};
use self::{
    draw::{Canvas, Media, Parts, Site},
    layout::{Claims, Line},
};
use crate::{
    assets::import::Conversions,
    author::padding::padded,
    base::{Position, Result, SourceFile, UNITS_PER_METRE, printable},
    files::Folder,
    route::{BUILT_NOTICE, FileSpan, ROUTE_FILE, SourceMap, heading},
    world::Bearings,
};

pub(crate) struct Built {
    /// Each file's name and content, the route file first.
    pub files: Vec<(String, Vec<u8>)>,
    /// The files that the plan names.
    pub inputs: Vec<PathBuf>,
    /// Whether it names any, so that only the finished route can tell if they are sound.
    pub has_own_files: bool,
    /// Whether a part has markers, so that only a run can tell if the route can be driven.
    pub has_own_markers: bool,
    pub name: Option<String>,
    pub record_count: usize,
    pub length: Position,
    pub sources: SourceMap,
}

/// The files that the plan names are sought in `folder`.
pub(crate) fn build(
    saved: &SourceFile,
    folder: Option<&Folder>,
    conversions: &Conversions,
) -> Result<Built> {
    with_site(saved, folder, conversions, |mut site, parts| {
        let plan = site.plan;
        let title = plan.name.as_deref().map(printable);
        let credit = plan.credit.as_deref().map(|it| heading::comment(heading::CREDIT, it));
        let origin = origin(site.line).map(|it| heading::comment(heading::ORIGIN, &it.to_words()));
        let comments = Vec::from_iter(
            [title, Some(BUILT_NOTICE.into()), credit, origin].into_iter().flatten(),
        );
        let mut text =
            String::from_iter(comments.iter().map(|it| format!("// {it}\r\n"))).into_bytes();
        let mut origins = vec![FileSpan::default(); comments.len()];
        draw::kms::write(&mut site, &mut text, &mut origins)?;
        let mut built = Built {
            files: vec![(ROUTE_FILE.into(), padded(text))],
            inputs: Vec::new(),
            has_own_files: site.media.has_read,
            has_own_markers: parts.have_markers(),
            name: plan.name.clone(),
            record_count: origins.len() - comments.len(),
            length: Position::from_metres(plan.length_m()),
            sources: SourceMap {
                files: [plan.source.clone()].into_iter().chain(parts.into_sources()).collect(),
                origins: [origins, Vec::new(), Vec::new()],
            },
        };
        site.media.write(&mut built);
        Ok(built)
    })
}

/// The names of the pictures, sounds and parts, even of a plan that has mistakes.
pub(crate) fn named_files(saved: &SourceFile) -> Vec<String> {
    let Ok(plan) = model::read(saved) else { return Vec::new() };
    let listed = plan.textures.iter().chain(&plan.sounds).map(|it| &it.file);
    let own = plan.things().filter_map(|(_, thing)| match &thing.kind {
        model::Kind::Sound { file, .. } | model::Kind::Part { file, .. } => Some(file),
        _ => None,
    });
    listed.chain(own).map(|word| word.text.clone()).collect()
}

/// Where each stretch lies on the route, in the order in which they are written.
pub(crate) fn stretches_m(saved: &SourceFile) -> Vec<[f64; 2]> {
    let Ok(mut plan) = model::read(saved) else { return Vec::new() };
    if plan.is_reversed {
        plan.stretches.reverse();
    }
    plan.stretches.iter().map(|it| [it.along_m.start, it.along_m.end]).collect()
}

/// Fails with the mistakes of a plan that names no files.
pub(crate) fn check(saved: &SourceFile) -> Result<()> {
    with_site(saved, None, &Conversions::default(), |_, _| Ok(()))
}

pub(crate) fn fits_board(name: &str) -> bool {
    draw::name_board(name).is_ok()
}

/// Goes as far as any mistake can be found, which is all but the scenery. With none, it calls `finish`.
fn with_site<T>(
    saved: &SourceFile,
    folder: Option<&Folder>,
    conversions: &Conversions,
    finish: impl FnOnce(Site, Parts) -> Result<T>,
) -> Result<T> {
    let plan = &model::read(saved)?;
    let mut media = Media::new(plan, folder, conversions);
    let parts = draw::read_files(plan, &mut media);
    let line = plan.is_certain.then(|| plan.mistakes.note(layout::lay_out(plan))).flatten();
    let mut site = line.as_ref().map(|line| Site {
        plan,
        line,
        canvas: Canvas::new(line),
        claims: Claims::new(line),
        media,
    });
    site.iter_mut().for_each(|site| draw::draw(site, &parts));
    plan.raise_mistakes()?;
    finish(site.expect("only a mistake keeps a plan from being laid out"), parts)
}

/// Of the end that the train sets out from.
fn origin(line: &Line) -> Option<Bearings> {
    let written = line.plan.origin?;
    if !line.plan.is_reversed {
        return Some(written);
    }
    let end = line.helm.pose(line.plan.length_m() * UNITS_PER_METRE);
    let start_m = -end.local(glam::DVec2::ZERO) / UNITS_PER_METRE;
    Some(written.of(start_m, std::f64::consts::PI - end.heading_rad()))
}
