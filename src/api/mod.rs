//! The door to the core. Fronts use only what is here.

mod author;
mod edit;
mod export;
mod guess;
mod import;
mod loader;
mod overview;
mod page;
mod plan;
mod renderer;
mod run;
#[cfg(test)]
mod tests;
mod usable;
mod workshop;
mod world;

use std::sync::{Arc, OnceLock};

pub(crate) use export::Export;
pub(crate) use guess::Shown;
pub(crate) use import::{import, station_names};
pub use loader::Loader;
pub(crate) use loader::{Depth, Member};
#[cfg(test)]
pub(crate) use page::shared_declarations;
pub use renderer::Renderer;
pub(crate) use usable::{Purpose, Usability};
pub(crate) use workshop::PlanFile;
pub use world::PathPoint;

use crate::{
    assets::{MediaCache, Textures, Used},
    base::{Result, SourceFile, Voice, read_limited},
    check::{self, Context, Group, Report, ValidateOptions},
    files::MemoryFiles,
    route::{LoadOptions, Located, ROUTE_FILE, RouteFiles},
    world::World,
};
#[cfg(feature = "cli")]
pub(crate) use crate::{
    page::{shell, site},
    present::map::png::rasterized,
};
// The core's types that fronts name and the crate does not export.
pub(crate) use crate::{
    author::{
        Additions, Bend, Curve, Draft, Extent, Start, Survey, TextureOptions, TrackTextures,
        amend::{Amendment, with_line},
        starter, straight,
    },
    check::{FixedFile, Implies, RULES, Rule, manual},
    compare::{Change, Kin, Register, Sketch, Subject, Verb},
    export::{FORMATS, Format as ExportFormat, openbve},
    files::OnDemandFiles,
    ide,
    import::{Imported, Request as ImportRequest},
    page::{Attachment, Bundle, Document, Findings, Problem, Translated, Unpacked},
    present::{
        audio,
        cab::Cab,
        changes::{Ending, effect},
        details::{Details, label},
        facts::Facts,
        map::MapView,
        sequence,
        sheet::TILE,
        trace,
        video::Film,
    },
    raster::{Packer, Painter, Share},
    replay::{Ranked, Ranking, Ride, shown_points},
    route::{Origin, PLAN_FILE, RecordJson, SourceLine},
    scene::Head,
    syntax::TextureId,
};

/// A route with its lists, resolved into a world.
///
/// Loading is lenient: a record that cannot be read is left out, and [`Route::validate`] says so.
/// A route never changes. Editing or fixing it gives a new one.
pub struct Route {
    files: RouteFiles,
    world: Arc<World>,
    textures: OnceLock<Arc<Textures>>,
    cache: Arc<MediaCache>,
}

/// One of a route's two lists, as a summary shows it.
pub(crate) struct ListSummary<'a> {
    pub usual_name: &'static str,
    /// What one entry is.
    pub noun: &'static str,
    /// None if the route has no such list.
    pub file_name: Option<&'a str>,
    pub entry_count: usize,
}

impl Route {
    /// Loads the content of a route file or of its JSON. It has no bitmaps or sounds.
    pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<Self> {
        let bytes = bytes.as_ref();
        let located =
            Located::in_memory(ROUTE_FILE, read_limited(ROUTE_FILE, bytes, bytes.len() as u64)?);
        Loader::new(MemoryFiles::default()).load_located(located, &LoadOptions::default())
    }

    fn new(files: RouteFiles, cache: Arc<MediaCache>) -> Self {
        let mut world =
            World::new(files.records()).with_station_names(&files.parsed, &files.source);
        world.sources = files.sources.clone();
        let world = world.into();
        Self { files, world, textures: OnceLock::new(), cache }
    }

    /// The name that tells it from other routes in its folder or zip, such as `trasa.dat`.
    pub fn name(&self) -> &str {
        &self.files.name
    }

    /// Runs every rule in docs/rules.md.
    pub fn validate(&self, options: &ValidateOptions) -> Report {
        self.check(options, |_| true).voiced(Voice::default())
    }

    /// Runs only the rules about how its files are written, and which file was taken.
    pub(crate) fn validate_syntax(&self, options: &ValidateOptions) -> Report {
        self.check(options, |rule| {
            rule.group == Group::Syntax || rule.implies == Implies::OtherSource
        })
    }

    pub(crate) fn check(
        &self,
        options: &ValidateOptions,
        wanted: impl Fn(&Rule) -> bool,
    ) -> Report {
        let Self { files, world, textures, cache } = self;
        check::run(&Context::new(files, world, textures, cache, &options.train), options, wanted)
    }

    /// The name of its route file or its plan, with the path, as messages have it.
    pub(crate) fn file_name(&self) -> &str {
        self.files.sources.files.first().unwrap_or(&self.files.source).name()
    }

    pub(crate) fn analysis(&self) -> ide::Analysis<'_> {
        ide::Analysis { files: &self.files, world: &self.world, cache: &self.cache }
    }

    /// Notes that other routes lie in its folder, which loading it by its own path does not see.
    pub(crate) fn with_neighbours(mut self, has_neighbours: bool) -> Self {
        self.files.has_neighbours |= has_neighbours;
        self
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.files.origin
    }

    pub(crate) fn route_text(&self) -> &SourceFile {
        &self.files.source
    }

    pub(crate) fn lists(&self) -> [ListSummary<'_>; 2] {
        self.files.lists().map(|list| ListSummary {
            usual_name: list.kind.usual_name(),
            noun: list.kind.noun(),
            file_name: list.file.as_ref().map(|file| file.source.name()),
            entry_count: list.entries().len(),
        })
    }

    /// The files that it was read from, apart from those in a zip.
    pub(crate) fn paths(&self) -> Vec<std::path::PathBuf> {
        self.files.paths()
    }

    pub(crate) fn readme_names(&self) -> Vec<String> {
        self.files.readmes().into_iter().map(|(name, _)| name).collect()
    }

    /// How many of the files that it uses come from the assets.
    pub(crate) fn borrowed_count(&self) -> usize {
        let used = Used::by(&self.files);
        self.files.borrowed_count(used.entries(&self.files).map(|entry| &entry.file))
    }

    pub(crate) fn textures(&self) -> &Arc<Textures> {
        self.textures.get_or_init(|| Textures::load(&self.files, &self.cache).into())
    }
}

impl std::fmt::Debug for Route {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Route")
            .field("name", &self.name())
            .field("length", &self.length())
            .finish_non_exhaustive()
    }
}
