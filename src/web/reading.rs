//! Reads a route from the files at hand, with the user's edits in place of its texts.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use crate::{
    FileKind, FileSource, LoadOptions, Loader, Report, Route, TextFile, ValidateOptions, ZipFiles,
    api::{Document, Findings, OnDemandFiles, Unpacked},
    base::{Error, Result, SourceFile, read_limited},
};

#[derive(Deserialize)]
pub(super) struct Choice {
    pub path: PathBuf,
    /// Whether `path` is a bundle that the command made.
    pub is_bundle: bool,
    #[serde(default)]
    pub assets: Vec<PathBuf>,
    /// Which of several routes.
    pub name: Option<String>,
    /// Whether it is the open route again, whose place and runs are then kept.
    pub is_reload: bool,
    /// Whether it differs only by the user's edits.
    #[serde(default)]
    pub is_edit: bool,
    /// Whether missing bitmaps are shown as the placeholder.
    #[serde(default)]
    pub without_stand_ins: bool,
    /// The label of a code page, in place of the guess.
    pub encoding: Option<String>,
    /// The index of the record that is chosen in the open route.
    pub chosen: Option<usize>,
}

pub(super) struct Reader {
    pub files: OnDemandFiles,
    /// Kept for its decoded bitmaps.
    pub loader: Loader,
    /// Each as it would be saved.
    pub edits: BTreeMap<Document, Vec<u8>>,
}

pub(super) struct Read {
    pub unpacked: Unpacked,
    pub route: Result<Route>,
    /// The texts that may be edited, as the files have them.
    pub originals: BTreeMap<Document, SourceFile>,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            files: OnDemandFiles::default(),
            loader: Loader::new(OnDemandFiles::default()),
            edits: BTreeMap::new(),
        }
    }
}

impl Reader {
    /// Touches every file that the route will need, so that none is asked for later.
    pub fn read(&mut self, choice: &Choice) -> Result<Read> {
        // A zip is searched in place, but a browser must hold all of it.
        for path in choice.assets.iter().chain([&choice.path]) {
            if let Ok(FileKind::File(size)) = self.files.kind(path) {
                read_limited(&path.to_string_lossy(), io::empty(), size)?;
            }
        }
        let (mut unpacked, mut plan_files) = (Unpacked::default(), None);
        unpacked.load.route = choice.name.clone();
        if choice.is_bundle {
            let zip = self
                .files
                .open(&choice.path)
                .map_err(|cause| Error::reading(choice.path.display(), cause))?;
            let zip = ZipFiles::from_bytes(read_limited(&choice.path.to_string_lossy(), zip, 0)?)?;
            unpacked = Unpacked::from_zip(&zip)?;
            plan_files = unpacked.plan_files(&zip);
        }
        unpacked.load.assets.extend(choice.assets.clone());
        if let Some(label) = &choice.encoding {
            unpacked.load.encoding = Some(label.parse()?);
        }
        let (setup, mut originals) = (&mut unpacked.setup, BTreeMap::new());
        if choice.encoding.is_some() || !choice.assets.is_empty() && setup.problem.is_none() {
            setup.findings = None;
        }

        let (path, options): (PathBuf, _) = if let Some((path, files)) = plan_files {
            self.loader.set_source(files);
            (path, LoadOptions::default())
        } else {
            self.loader.set_source(self.files.clone());
            (choice.path.clone(), unpacked.load.clone())
        };
        let plan = self.loader.plan_file(&path, &options);
        originals.extend(plan.as_ref().map(|plan| (Document::Plan, plan.source.clone())));
        let route = if let Some((plan, saved)) = plan.zip(self.edits.get(&Document::Plan)) {
            (setup.findings, setup.problem, setup.title) = (None, None, None);
            self.loader.build_edited(&plan, saved.clone(), &options)
        } else {
            self.loader.set_source(self.files.clone());
            self.load(&choice.path, &mut unpacked, &mut originals)
        };

        let mut options = ValidateOptions::default();
        options.train = unpacked.replay.train.clone();
        if unpacked.setup.is_cut {
            options.set_level("unused-entry", None)?;
        }
        let setup = &mut unpacked.setup;
        if setup.findings.is_none() && setup.problem.is_none() {
            setup.findings = match &route {
                Ok(route) => {
                    route.textures();
                    route.touch_readmes();
                    Some(Findings::of(&route.check(&options, |_| true)))
                }
                Err(error) => Report::of_plan(error, &options).as_ref().map(Findings::of),
            };
        }
        Ok(Read { unpacked, route, originals })
    }

    fn load(
        &self,
        path: &Path,
        unpacked: &mut Unpacked,
        originals: &mut BTreeMap<Document, SourceFile>,
    ) -> Result<Route> {
        let mut route = self.loader.load(path, &unpacked.load)?;
        if route.has_own_lines() {
            route = route.with_sources(&unpacked.setup.sources);
        }
        if !route.has_own_lines() {
            return Ok(route);
        }
        originals.extend(
            TextFile::ALL
                .into_iter()
                .filter_map(|file| Some((file.into(), route.text(file)?.clone()))),
        );
        let edited = self.edits.iter().filter_map(|(document, saved)| {
            Some((document.text_file()?, originals.get(document)?.resaved(saved.clone())))
        });
        let edited = Vec::from_iter(edited);
        if edited.is_empty() {
            return Ok(route);
        }
        (unpacked.setup.findings, unpacked.setup.problem) = (None, None);
        Ok(route.with_texts(edited))
    }
}
