//! The library's front: a loaded route, and what can be done with it.

mod cut;

use std::{
    io::{self, Write},
    ops::Range,
    path::Path,
    sync::OnceLock,
};

pub(crate) use cut::Cut;

use crate::{
    assets::Textures,
    base::{Position, Result, read_limited},
    check::{self, Context, Report, Rule, ValidateOptions},
    export::{self, Gltf, GltfInput},
    journey,
    raster::Frame,
    replay::{ReplayOptions, Run, Simulation},
    route::{LoadOptions, Located, RouteFiles},
    scene::{Canvas, Moment, Scene, View},
    world::World,
};

/// A route with its lists, resolved into a world.
///
/// Loading is lenient: a record that cannot be read is left out, and [`Route::validate`] says so.
pub struct Route {
    pub(crate) files: RouteFiles,
    pub(crate) world: World,
    textures: OnceLock<Textures>,
}

impl Route {
    /// Loads a folder, a route file, a .zip, JSON from [`Route::write_json`], or `-` for standard input.
    pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self> {
        RouteFiles::open(path.as_ref(), options).map(Self::new)
    }

    /// Loads the content of a route file or of its JSON. It has no bitmaps or sounds.
    pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<Self> {
        let (name, bytes) = (crate::route::ROUTE_FILE, bytes.as_ref());
        let located =
            Located::in_memory(name, read_limited(name, bytes, bytes.len() as u64)?, None);
        RouteFiles::load(located, &LoadOptions::default()).map(Self::new)
    }

    pub(crate) fn new(files: RouteFiles) -> Self {
        Self { world: World::new(files.records()), files, textures: OnceLock::new() }
    }

    /// Where the last thing on the route is passed.
    pub fn length(&self) -> Position {
        self.world.length
    }

    /// How many records were read.
    pub fn record_count(&self) -> usize {
        self.files.records().len()
    }

    /// Runs every rule in docs/rules.md.
    pub fn validate(&self, options: &ValidateOptions) -> Report {
        self.check(options, |_| true)
    }

    /// Writes the route as JSON, with its derived `world`. docs/convert.md describes it.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        export::json::write(out, &self.files, &self.world, self.textures())
    }

    /// Writes the route as binary glTF.
    pub fn write_glb(&self, out: impl Write) -> io::Result<()> {
        self.gltf(Position::START..self.length()).write_glb(out)
    }

    /// Gets ready to draw. Keep the result to draw many views.
    pub fn renderer(&self) -> Renderer<'_> {
        Renderer { scene: self.scene(), canvas: Canvas::default() }
    }

    /// Drives the route and judges the run. It fails only if the start is off the route, or the end
    /// is not after it.
    pub fn replay(&self, options: &ReplayOptions) -> Result<Run> {
        let simulation = Simulation::new(&self.world, options)?;
        let mut driver = journey::own_driver(&simulation);
        Ok(journey::drive(simulation, &mut [&mut *driver], 1.0, |_| {})?.run)
    }

    pub(crate) fn check(
        &self,
        options: &ValidateOptions,
        wanted: impl Fn(&Rule) -> bool,
    ) -> Report {
        check::run(
            &Context::new(&self.files, &self.world, &self.textures, &options.train),
            options,
            wanted,
        )
    }

    pub(crate) fn textures(&self) -> &Textures {
        self.textures.get_or_init(|| Textures::load(&self.files))
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene::new(&self.world, self.textures())
    }

    pub(crate) fn gltf(&self, ride: Range<Position>) -> Gltf<'_> {
        let (name, records) = (&self.files.name, self.files.records());
        Gltf::new(GltfInput { name, records, world: &self.world, textures: self.textures(), ride })
    }
}

impl std::fmt::Debug for Route {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Route")
            .field("name", &self.files.name)
            .field("length", &self.length())
            .finish_non_exhaustive()
    }
}

/// Draws the driver's view of one [`Route`].
pub struct Renderer<'a> {
    scene: Scene<'a>,
    canvas: Canvas,
}

impl std::fmt::Debug for Renderer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").finish_non_exhaustive()
    }
}

impl Renderer<'_> {
    /// The view from a place on the route. Semaphores show what a driver first finds there.
    pub fn render(&mut self, at: Position, view: &View) -> Result<Frame> {
        let mut frame = Frame::default();
        self.render_into(at, view, &mut frame).map(|()| frame)
    }

    /// The same into an old frame. Drawing then allocates nothing, unless the view is smoothed.
    pub fn render_into(&mut self, at: Position, view: &View, frame: &mut Frame) -> Result<()> {
        view.check()?;
        self.scene.draw(&mut self.canvas, view, Moment::at(self.scene.world.on_route(at)?), frame);
        Ok(())
    }
}
