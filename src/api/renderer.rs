//! Pictures of a route.

use std::ops::Range;
use std::{collections::BTreeMap, sync::Arc};

use super::Film;
use super::Route;
use crate::{
    base::{Message, Position, Result, Voice, printable},
    raster::{Frame, Packer},
    scene::{Canvas, Post, Scene, View, stand_ins},
    syntax::Record,
    world::Moment,
};
use crate::{
    present::{map, sheet},
    replay::LiveRun,
    train::Train,
};

/// Draws the driver's view of one [`Route`]. It shares the route's data, and may outlive it.
pub struct Renderer {
    scene: Scene,
    canvas: Canvas,
}

impl Route {
    /// Gets ready to draw. Keep the result to draw many views.
    pub fn renderer(&self) -> Renderer {
        Renderer { scene: self.scene(), canvas: Canvas::default() }
    }

    /// The same route, with a picture of ours in place of each bitmap that is missing or broken.
    ///
    /// What each showed is guessed from its name and from how the records use it. This changes what
    /// is drawn and exported, but not what [`Route::validate`] finds.
    pub fn with_stand_ins(self) -> Self {
        let loaded = self.textures().as_loaded();
        let guessed = stand_ins::guess(&self.world, &self.files.textures, loaded);
        Self { textures: Arc::new(loaded.with_stand_ins(guessed)).into(), ..self }
    }

    /// The number of each texture that has a stand-in, and what it was taken for, such as `track`.
    pub fn stand_ins(&self) -> impl Iterator<Item = (i64, &'static str)> {
        let guessed = self.textures.get().into_iter().flat_map(|textures| &textures.stand_ins);
        guessed.map(|stand_in| (stand_in.id.0, stand_in.kind.name()))
    }

    /// Each kind of stand-in, with the listed names or else the numbers that it is used for.
    pub(crate) fn stand_ins_by_kind(&self, voice: Voice) -> Vec<(String, Vec<String>)> {
        let mut by_kind: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for stand_in in self.textures.get().into_iter().flat_map(|textures| &textures.stand_ins) {
            let entry = self.files.textures.get(stand_in.id.0);
            let name =
                entry.map_or(stand_in.id.0.to_string(), |entry| printable(&entry.file.shown));
            by_kind.entry(stand_in.kind).or_default().push(name);
        }
        by_kind
            .into_iter()
            .map(|(kind, names)| (voice.say(&Message::member("stand-in", kind.name())), names))
            .collect()
    }

    /// These have no file name to be written under.
    pub(crate) fn unlisted_stand_in_count(&self) -> usize {
        self.stand_ins().filter(|&(number, _)| self.files.textures.get(number).is_none()).count()
    }

    pub(crate) fn takes_stand_ins(&self) -> bool {
        self.textures.get().is_some_and(|textures| textures.takes_stand_ins())
    }

    /// The plan and the line diagram, as SVG.
    pub(crate) fn map_svg(&self, stretch: Range<Position>, voice: Voice) -> String {
        let top_speed_kmh = Train::default().top_speed_kmh();
        let page = map::Page::wide(voice);
        map::draw_stretch(&self.title(), &self.world, self.textures(), top_speed_kmh, page, stretch)
            .into_string()
    }

    pub(crate) fn scene(&self) -> Scene {
        Scene::new(&self.world, self.textures())
    }
}

impl Renderer {
    /// The view from a place on the route. Semaphores show what a driver first finds there.
    pub fn render(&mut self, at: Position, view: &View) -> Result<Frame> {
        let mut frame = Frame::default();
        self.render_into(at, view, &mut frame).map(|()| frame)
    }

    /// The same into an old frame. Drawing then allocates nothing, unless the view is smoothed.
    pub fn render_into(&mut self, at: Position, view: &View, frame: &mut Frame) -> Result<()> {
        self.render_moment(Moment::at(self.scene.world.on_route(at)?), view, frame)
    }

    /// The view at a moment of a [`LiveRun`], with the semaphores as they then are.
    pub fn render_moment(&mut self, moment: Moment, view: &View, frame: &mut Frame) -> Result<()> {
        view.check()?;
        self.scene.draw(&mut self.canvas, view, moment, frame);
        Ok(())
    }

    /// The same view, for other threads to draw.
    pub(crate) fn pack(&mut self, moment: Moment, view: &View, packer: &mut Packer) {
        self.scene.pack(&mut self.canvas, view, moment, packer);
    }

    /// The index of the record that a pixel of the view shows.
    pub(crate) fn pick(&self, moment: Moment, view: &View, x: u32, y: u32) -> Option<usize> {
        self.scene.pick(view, moment, x, y)
    }

    /// Draws a line round record number `index`, hidden or not. False if none of it is in view.
    pub(crate) fn outline(
        &self,
        moment: Moment,
        view: &View,
        indices: &[usize],
        record: &Record,
        frame: &mut Frame,
    ) -> bool {
        self.scene.outline(view, moment, indices, record, frame)
    }

    /// The markers that are in view, nearest first.
    pub(crate) fn posts(&self, at: Position, view: &View, records: &[Record]) -> Vec<Post> {
        self.scene.posts(view, at, records)
    }

    /// A place from which a record is well in view.
    pub(crate) fn approach(&self, view: &View, record: &Record) -> Position {
        self.scene.approach(view, record)
    }

    pub(crate) fn sheet_of_places(
        &self,
        view: &View,
        time_s: f64,
        places: impl ExactSizeIterator<Item = Position>,
        voice: Voice,
    ) -> Result<Frame> {
        sheet::of_places(&self.scene, view, time_s, places, voice)
    }

    pub(crate) fn sheet_of_signals(&self, view: &View, time_s: f64, voice: Voice) -> Result<Frame> {
        sheet::of_signals(&self.scene, view, time_s, voice)
    }

    /// A finished run as a video, with the instruments shown, at 25 frames to each second of it.
    pub(crate) fn film<'a>(&'a self, run: &'a LiveRun, view: View) -> Film<'a> {
        Film {
            scene: &self.scene,
            run,
            view,
            fps: 25,
            speedup: 1.0,
            hud: true,
            voice: Voice::default(),
        }
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").finish_non_exhaustive()
    }
}
