//! What the page needs to edit a route: its texts, small changes to them, and its exports.

use std::path::Path;

use super::{Amendment, Loader, Route};
use crate::{
    author::amend,
    base::{Error, Position, Result, SourceFile, Voice, msg},
    check::{Finding, Fix, ValidateOptions},
    export::{self, Format},
    files::{Folder, Lookup},
    page::Bundle,
    plan,
    route::{LoadOptions, Located, Origin, TextFile},
    syntax::Record,
    train::Train,
    world,
};

/// A plan as it was found.
pub(crate) struct PlanFile {
    pub source: SourceFile,
    located: Located,
}

impl PlanFile {
    pub fn stretches_m(source: &SourceFile) -> Vec<[f64; 2]> {
        plan::stretches_m(source)
    }

    /// Adds it to a page that may edit it, with the files that it names.
    pub fn add_to(&self, bundle: &mut Bundle) {
        let folders = Vec::from_iter(self.located.folder.clone());
        let found = |name: String| match Folder::find_in(&folders, &name.as_str().into()) {
            Lookup::Found(file, _) => Some((name, file.read().ok()?)),
            _ => None,
        };
        let names = std::collections::BTreeSet::from_iter(plan::named_files(&self.source));
        bundle.add_plan(&self.source, names.into_iter().filter_map(found));
    }
}

impl Loader {
    /// The plan at a path, if that is what it stands for.
    pub(crate) fn plan_file(&self, path: &Path, options: &LoadOptions) -> Option<PlanFile> {
        let located = Located::only(self.finder.locate(path, options).ok()?, path).ok()?;
        let located = Some(located).filter(|it| it.origin == Origin::Plan)?;
        Some(PlanFile { source: located.clone().read().ok()?, located })
    }

    /// The route of a plan with other text, among the same files.
    pub(crate) fn build_edited(
        &self,
        plan: &PlanFile,
        saved: Vec<u8>,
        options: &LoadOptions,
    ) -> Result<Route> {
        self.load_located(plan.located.clone().with_content(saved), options)
    }
}

impl Route {
    pub(crate) fn text(&self, file: TextFile) -> Option<&SourceFile> {
        self.files.text(file)
    }

    /// Whether its lines are those of a file that its user has.
    pub(crate) fn has_own_lines(&self) -> bool {
        self.files.sources.files.is_empty()
    }

    /// A source that reads files only when they are asked for then has all that a zip needs.
    pub(crate) fn touch_readmes(&self) {
        self.files.readmes().iter().for_each(|(_, file)| _ = file.read());
    }

    /// Where the first record on or after a line of the route file is, or else the last.
    pub(crate) fn position_near_line(&self, line: u32) -> Option<Position> {
        let next = self.records().iter().find(|record| record.line >= line);
        Some(self.position_of(next.or(self.records().last())?))
    }

    pub(crate) fn object(&self, index: usize) -> Vec<usize> {
        world::object(self.records(), &self.world, index)
    }

    /// The index of the record that had this one in an `earlier` state of the route.
    pub(crate) fn successor(&self, earlier: &Self, index: usize) -> Option<usize> {
        world::successor(earlier.records(), index, self.records())
    }

    /// The index of the last record that says the same.
    pub(crate) fn find(&self, record: &Record) -> Option<usize> {
        self.records().iter().rposition(|it| it.km == record.km && it.body == record.body)
    }

    /// Its route file as that is to be saved, and the record to choose in it.
    pub(crate) fn amended(&self, amendment: &Amendment) -> Result<(Vec<u8>, Option<Record>)> {
        amend::amend(&self.files, &self.world, amendment)
    }

    /// The fix of a finding, even if that is a guess.
    pub(crate) fn fix_of(
        &self,
        train: &Train,
        rule: &str,
        file: TextFile,
        place: (u32, u32),
    ) -> Option<Fix> {
        let mut options = ValidateOptions::default();
        (options.train, options.unsafe_fixes) = (train.clone(), true);
        let is_it = |it: &&Finding| it.text_file == file && (it.line, it.column) == place;
        self.check(&options, |it| it.name == rule)
            .findings()
            .iter()
            .filter(is_it)
            .find_map(Finding::fix)
            .cloned()
    }

    /// As `convert` writes it, with no stand-ins. For a page, it is only the part that is the route's own.
    pub(crate) fn download(
        &self,
        format: &str,
        title: &str,
        train: &Train,
        voice: Voice,
    ) -> Result<Vec<u8>> {
        let failed = |cause| Error::io(msg!("cannot-pack"), cause);
        let plain = Self::new(self.files.clone(), self.cache.clone());
        if format == "html" {
            let mut bundle = plain.with_input(export::html::bundle)?;
            bundle.setup.title = Some(title.into());
            return bundle.to_zip(true).map_err(failed);
        }
        let export = plain.export(
            Format::named(format).ok_or_else(|| Error::usage(msg!("edit-outdated")))?,
            None,
            None,
        )?;
        if format == export::openbve::FORMAT.name {
            return Ok(export.openbve(train, voice)?.into_zip("").map_err(failed)?.bytes);
        }
        let mut bytes = Vec::new();
        export.write(&mut bytes).map(|()| bytes).map_err(failed)
    }
}
