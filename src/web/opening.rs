//! Opening the route that the page holds, was served, or was given by its user.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    reading::{Choice, Read, Reader},
    replies::{self, Opened, PlanText, Station},
    session::Session,
};
use crate::{
    Record, Route, Severity, ValidateOptions,
    api::{Document, OnDemandFiles, PlanFile, Problem, Purpose, Unpacked},
    base::{Result, SourceFile, Voice, file_name},
};

#[derive(Default)]
pub(super) struct Opener {
    pub reader: Reader,
    /// The texts that may be edited, as the files that were last read have them.
    pub originals: BTreeMap<Document, SourceFile>,
    /// The route as it was opened, once the session has a later state of it.
    pub first: Option<Route>,
    /// The record that the last edit made or changed.
    pub made: Option<Record>,
}

impl Opener {
    pub fn declare(&mut self, files: &[(PathBuf, u64)]) {
        self.reader.files = OnDemandFiles::default();
        files.iter().for_each(|(path, size)| self.reader.files.declare(path, *size));
    }

    pub fn supply(&mut self, path: &Path, bytes: &[u8]) {
        self.reader.files.supply(path, bytes);
    }

    /// With the user's edits.
    pub fn text(&self, document: Document) -> Option<SourceFile> {
        let (original, edited) = (self.originals.get(&document)?, self.reader.edits.get(&document));
        Some(edited.map_or_else(|| original.clone(), |saved| original.resaved(saved.clone())))
    }

    /// Replies with the files that it needs first, or else with the route or what is wrong with it.
    /// The session is replaced only by a route that can be used.
    pub fn open(
        &mut self,
        choice: &Choice,
        session: &mut Option<Session>,
        voice: Voice,
    ) -> Result<Opened> {
        let read = self.reader.read(choice);
        let wanted = self.reader.files.take_wanted();
        if !wanted.is_empty() {
            return Ok(Opened { wanted: Some(Vec::from_iter(wanted)), ..Opened::default() });
        }
        let Read { unpacked: Unpacked { setup, replay, .. }, route, originals } = read?;
        let (documents, made) = (Vec::from_iter(originals.keys().copied()), self.made.take());
        self.originals = originals;
        let plan = self.text(Document::Plan).map(|source| PlanText {
            name: voice.say(&file_name(source.name())),
            text: source.text(source.whole()).into(),
            stretches_m: PlanFile::stretches_m(&source),
        });
        let findings = setup.findings.map(|it| it.get(voice));
        let opened = Opened { findings, documents, plan, ..Opened::default() };
        let route = match (setup.problem, route) {
            (None, Ok(route)) => route,
            (Some(problem), _) => {
                return Ok(Opened { problem: Some(problem.get(voice)), ..opened });
            }
            (None, Err(error)) => {
                let names = self
                    .reader
                    .loader
                    .route_names(&choice.path)
                    .ok()
                    .filter(|names| names.len() > 1);
                return Ok(Opened { problem: Some(Problem::of(&error, voice)), names, ..opened });
            }
        };
        if let Err(error) =
            route.check_usable(Purpose::Use { strict: false, needs_media: false }).verdict
        {
            return Ok(Opened { problem: Some(Problem::of(&error, voice)), ..opened });
        }
        let old = session.as_ref().filter(|_| choice.is_reload);
        // An editor may save half a line. What is typed in the page is meant.
        let is_save = self.reader.edits.is_empty() && !choice.is_edit;
        if is_save && old.is_some_and(|old| syntax_errors(&route) > syntax_errors(&old.route)) {
            return Ok(Opened { is_broken: true, ..opened });
        }

        let route = if choice.without_stand_ins { route } else { route.with_stand_ins() };
        let title = setup.title.unwrap_or_else(|| route.title());
        let has_run_file = replay.run_file.is_some();
        let mut new = Session::new(route, replay, voice)?;
        if let Some(old) = old {
            new.carry_on(old)?;
        }
        let followed = || new.route.successor(&old?.route, choice.chosen?);
        let chosen = made.and_then(|record| new.route.find(&record)).or_else(followed);
        let old = session.take().filter(|_| choice.is_reload);
        self.first = old.map(|old| self.first.take().unwrap_or(old.route));
        let Session { route, plan, options, stretch, .. } = session.insert(new);
        let chosen = chosen.and_then(|index| route.details(index, voice));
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
        Ok(Opened { route: Some(overview), chosen, ..opened })
    }
}

fn syntax_errors(route: &Route) -> usize {
    route.validate_syntax(&ValidateOptions::default()).count(Severity::Error)
}
