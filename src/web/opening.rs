//! Opening the route that the page holds, was served, or was given by its user.

use std::{
    io,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use super::replies::{self, Opened, Station};
use super::session::Session;
use crate::{
    FileKind, FileSource, Loader, Route, Severity, ValidateOptions,
    api::{Findings, OnDemandFiles, Problem, Purpose, Unpacked},
    base::{Error, Result, Voice, read_limited},
};

#[derive(Deserialize)]
pub(super) struct Choice {
    path: PathBuf,
    /// Whether `path` is a bundle that the command made.
    is_bundle: bool,
    assets: Option<PathBuf>,
    /// Which of several routes.
    name: Option<String>,
    /// Whether it is the open route again, whose place and runs are then kept.
    is_reload: bool,
    /// Whether missing bitmaps are shown as the placeholder.
    #[serde(default)]
    without_stand_ins: bool,
    /// The label of a code page, in place of the guess.
    encoding: Option<String>,
}

pub(super) struct Opener {
    files: OnDemandFiles,
    /// Kept for its decoded bitmaps.
    loader: Loader,
}

impl Default for Opener {
    fn default() -> Self {
        Self { files: OnDemandFiles::default(), loader: Loader::new(OnDemandFiles::default()) }
    }
}

impl Opener {
    pub fn declare(&mut self, files: &[(PathBuf, u64)]) {
        self.files = OnDemandFiles::default();
        files.iter().for_each(|(path, size)| self.files.declare(path, *size));
    }

    pub fn supply(&mut self, path: &Path, bytes: &[u8]) {
        self.files.supply(path, bytes);
    }

    /// Replies with the files that it needs first, or else with the route or what is wrong with it.
    /// The session is replaced only by a route that can be used.
    pub fn open(
        &mut self,
        choice: &Choice,
        session: &mut Option<Session>,
        voice: Voice,
    ) -> Result<Opened> {
        self.loader.set_source(self.files.clone());
        let read = self.read(choice);
        let wanted = self.files.take_wanted();
        if !wanted.is_empty() {
            return Ok(Opened { wanted: Some(Vec::from_iter(wanted)), ..Opened::default() });
        }
        let (Unpacked { setup, replay, .. }, route) = read?;
        let opened =
            Opened { findings: setup.findings.map(|it| it.get(voice)), ..Opened::default() };
        let route = match (setup.problem, route) {
            (None, Ok(route)) => route,
            (Some(problem), _) => {
                return Ok(Opened { problem: Some(problem.get(voice)), ..opened });
            }
            (None, Err(error)) => {
                let names =
                    self.loader.route_names(&choice.path).ok().filter(|names| names.len() > 1);
                return Ok(Opened {
                    problem: Some(Problem::of(&error, voice)),
                    names,
                    ..Opened::default()
                });
            }
        };
        if let Err(error) =
            route.check_usable(Purpose::Use { strict: false, needs_media: false }).verdict
        {
            return Ok(Opened { problem: Some(Problem::of(&error, voice)), ..opened });
        }
        let old = session.as_ref().filter(|_| choice.is_reload);
        if old.is_some_and(|old| syntax_errors(&route) > syntax_errors(&old.route)) {
            return Ok(Opened { is_broken: true, ..opened });
        }

        let route = if choice.without_stand_ins { route } else { route.with_stand_ins() };
        let title = setup.title.unwrap_or_else(|| route.title());
        let has_run_file = replay.run_file.is_some();
        let mut new = Session::new(route, replay, voice)?;
        if let Some(old) = old {
            new.carry_on(old)?;
        }
        let Session { route, plan, options, stretch, .. } = session.insert(new);
        let stations = route.stop_zones().map(|(zone, name)| Station {
            from_m: zone.start.metres(),
            to_m: zone.end.metres(),
            name: name.map(String::from),
        });
        let until = setup.cut_end.map(|end| format!(" --until {}m", end.at_m));
        let overview = replies::Route {
            title,
            credit: route.credit(),
            from_m: setup.from_m,
            length_m: stretch.end.metres(),
            at_m: setup.at_m.unwrap_or(setup.from_m),
            has_run_file,
            replay_flags: setup.replay_flags + &until.unwrap_or_default(),
            plan: route.plan_svg(plan),
            strip: route.strip_svg(stretch, &options.train),
            signals: route.signals().iter().map(|it| it.position().metres()).collect(),
            stations: stations.collect(),
            guessed_encoding: route.guessed_encoding().map(|it| it.to_string()),
            stand_ins: route.stand_ins_by_kind(voice),
        };
        Ok(Opened { route: Some(overview), ..opened })
    }

    /// Touches every file that the route will need, so that none is asked for later.
    fn read(&self, choice: &Choice) -> Result<(Unpacked, Result<Route>)> {
        // A zip is searched in place, but a browser must hold all of it.
        for path in choice.assets.iter().chain([&choice.path]) {
            if let Ok(FileKind::File(size)) = self.files.kind(path) {
                read_limited(&path.to_string_lossy(), io::empty(), size)?;
            }
        }
        let mut unpacked = Unpacked::default();
        unpacked.load.route = choice.name.clone();
        if choice.is_bundle {
            let zip = self
                .files
                .open(&choice.path)
                .map_err(|cause| Error::reading(choice.path.display(), cause))?;
            unpacked = Unpacked::from_zip(read_limited(&choice.path.to_string_lossy(), zip, 0)?)?;
        }
        unpacked.load.assets.extend(choice.assets.clone());
        if let Some(label) = &choice.encoding {
            (unpacked.load.encoding, unpacked.setup.findings) = (Some(label.parse()?), None);
        }
        let route = self
            .loader
            .load(&choice.path, &unpacked.load)
            .map(|it| it.with_sources(&unpacked.setup.sources));
        if let Ok(route) = &route
            && (unpacked.setup.findings.is_none() || choice.assets.is_some())
        {
            let mut options = ValidateOptions::default();
            options.train = unpacked.replay.train.clone();
            if unpacked.setup.is_cut {
                options.set_level("unused-entry", None)?;
            }
            unpacked.setup.findings = Some(Findings::of(&route.check(&options, |_| true)));
            route.textures();
        }
        Ok((unpacked, route))
    }
}

fn syntax_errors(route: &Route) -> usize {
    route.validate_syntax(&ValidateOptions::default()).count(Severity::Error)
}
