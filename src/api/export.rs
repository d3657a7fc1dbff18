//! A route in other formats.

use std::io::{self, Write};
use std::ops::Range;

use super::Route;
use super::{ExportFormat, Origin};
use crate::{
    author,
    base::{Error, Voice, msg},
    export::openbve,
    replay::{self, CutEnd, ReplayOptions},
    scene::Size,
    train::Train,
};
use crate::{
    base::{Position, Result},
    check::ValidateOptions,
    export::{self, Input, OutputFile},
};

/// A route, or a stretch of it, that is about to be written in one format.
pub(crate) struct Export {
    pub route: Route,
    pub format: &'static ExportFormat,
    stretch: Range<Position>,
    is_cut: bool,
    cut_end: Option<CutEnd>,
    pub with_sky: bool,
}

impl Route {
    /// Writes the route as JSON, with its derived `world`. docs/convert.md describes it.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        self.with_input(|input| export::json::write(input, &mut out))
    }

    /// Writes the route as binary glTF.
    pub fn write_glb(&self, mut out: impl Write) -> io::Result<()> {
        self.with_input(|input| export::gltf::write_glb(input, &mut out))
    }

    /// The files that the game needs: trasa.dat, its lists, and the bitmaps and sounds that were
    /// found, with any readme. Faulty lines stay as they are. [`Route::save`] writes them to a folder.
    pub fn game_files(&self) -> Result<Vec<OutputFile>> {
        self.with_input(|input| export::dat::files(input, None))
    }

    pub(crate) fn export(
        mut self,
        format: &'static ExportFormat,
        from: Option<Position>,
        until: Option<Position>,
    ) -> Result<Export> {
        if format.name == export::geojson::FORMAT.name && self.bearings().is_none() {
            return Err(Error::usage(msg!("no-origin")));
        }
        let stretch = self.stretch(from, until)?;
        let is_cut = from.or(until).is_some();
        // Stand-ins are guessed from the whole route, so that each stretch has the same.
        let guessed = self.takes_stand_ins().then(|| self.textures.clone());
        let terminus = |route: &Self| replay::terminus(&route.world).map(|zone| zone.line);
        let (goes_on, whole_terminus) = (stretch.end < self.length(), terminus(&self));
        if is_cut {
            author::keep_stretch(&mut self.files, &self.world, &stretch, format.is_drivable);
            self = Self::new(self.files, self.cache);
        }
        let route = Self { textures: guessed.unwrap_or(self.textures), ..self };
        let keeps_terminus = terminus(&route) == whole_terminus;
        let cut_end = goes_on.then_some(CutEnd { at_m: stretch.end.metres(), keeps_terminus });
        Ok(Export { route, format, stretch, is_cut, cut_end, with_sky: false })
    }

    pub(super) fn with_input<T>(&self, export: impl FnOnce(&Input) -> T) -> T {
        export(&Input {
            files: &self.files,
            world: &self.world,
            textures: &|| self.textures(),
            report: &|| self.check(&ValidateOptions::default(), |_| true),
            stretch: Position::START..self.length(),
            is_cut: false,
            cut_end: None,
            with_sky: false,
        })
    }
}

impl Export {
    fn with_input<T>(&self, export: impl FnOnce(&Input) -> T) -> T {
        let (stretch, is_cut, with_sky) = (self.stretch.clone(), self.is_cut, self.with_sky);
        self.route.with_input(|whole| {
            export(&Input { stretch, is_cut, cut_end: self.cut_end, with_sky, ..*whole })
        })
    }

    /// The route and a train, in OpenBVE's own format.
    pub fn openbve(&self, train: &Train, voice: Voice) -> Result<openbve::Package> {
        let (route, from, cut_end) = (&self.route, self.stretch.start, self.cut_end);
        let options =
            ReplayOptions { train: train.clone(), from, cut_end, ..ReplayOptions::default() };
        let picture = || route.typical_view(Size { width: 640, height: 360 }, self.stretch.clone());
        let run_and_picture = &|| rayon::join(|| route.replay(&options), picture);
        let setting = openbve::Setting { train, voice, cache: &route.cache, run_and_picture };
        self.with_input(|input| openbve::package(input, &setting))
    }

    /// Whether its game files are those that `build` gives.
    pub fn is_whole_plan(&self) -> bool {
        *self.route.origin() == Origin::Plan && !self.is_cut
    }

    /// Writes the format's main file. It must have one that stands alone.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let write = self.format.write.ok_or(io::ErrorKind::Unsupported)?;
        self.with_input(|input| write(input, out))
    }

    /// All the files of a format that has several; for a whole folder, `main_name` is none.
    pub fn files(&self, main_name: Option<&str>) -> Option<Result<Vec<OutputFile>>> {
        let files = self.format.files?;
        Some(self.with_input(|input| files(input, main_name)))
    }
}
