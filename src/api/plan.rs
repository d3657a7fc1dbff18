//! Building a route from a plan.

use std::{path::Path, sync::Arc};

use super::{Loader, Route};
use crate::{
    base::{Encoding, Error, Result, Setting},
    check::{Severity, ValidateOptions},
    files::MemoryFiles,
    plan::{self, Built},
    replay::ReplayOptions,
    route::{Finder, LoadOptions, Located, TextFile},
};

/// The page's module would be twice as large with the bitmaps of plans in it.
const CAN_BUILD: bool = !cfg!(all(feature = "web", target_arch = "wasm32"));

impl Loader {
    /// The route of a plan, whatever its file is called.
    pub(crate) fn build(&self, path: &Path, encoding: Option<Encoding>) -> Result<Route> {
        self.build_located(Located::only(self.finder.locate_plan(path)?, path)?, encoding)
    }

    pub(super) fn build_located(
        &self,
        located: Located,
        encoding: Option<Encoding>,
    ) -> Result<Route> {
        if !CAN_BUILD {
            return Err(
                Error::usage("a page cannot build a plan").help("`mechanik view PLAN` shows one")
            );
        }
        let (name, folder) = (located.name.clone(), located.folder.clone());
        let own_path = located.path.clone();
        let source = located.read()?;
        // The code page may be meant for another route, such as one that this is joined to.
        let encoding = encoding.filter(|_| str::from_utf8(source.bytes()).is_err());
        let source = source.declared(encoding);
        let guess = source.resave_notice();
        let guess =
            guess.map(|notice| notice + ", or name its code page with " + Setting::Encoding);
        let built =
            plan::build(&source, folder.as_ref()).map_err(|error| error.also(guess.clone()))?;

        // As a zip's members do, the files get names below the plan's own.
        let (mut memory, root) = (MemoryFiles::default(), Path::new(&name));
        built.files.iter().for_each(|(file, bytes)| memory.insert(root.join(file), bytes));
        let (finder, options) = (Finder::new(Arc::new(memory)), LoadOptions::default());
        let files = finder.load(Located::only(finder.locate(root, &options)?, root)?, &options)?;
        let inputs = own_path.into_iter().chain(built.inputs.iter().cloned()).collect();
        let route = Route::new(files.built_from(name, inputs, guess), self.cache.clone());
        route.check_against(&built).map(|()| route)
    }
}

impl Route {
    #[cfg(test)]
    pub(crate) fn world(&self) -> &crate::world::World {
        &self.world
    }

    /// What a plan brings of its own, in parts and sounds, can be judged only in the finished route.
    fn check_against(&self, built: &Built) -> Result<()> {
        let report = self.check(&ValidateOptions::default(), |rule| rule.level > Severity::Note);
        if let Some(finding) = report.findings().first() {
            let message = format!(
                "the route would have the fault `{}` here: {}",
                finding.rule, finding.message
            );
            let error = built.error(finding.text_file(), finding.line, &message);
            return Err(error.help(format!("`mechanik explain {}` says more", finding.rule)));
        }
        if built.has_own_markers {
            let run = self.replay(&ReplayOptions::default())?;
            if !run.is_clean() {
                let lines = run
                    .penalties
                    .iter()
                    .map(|it| it.line)
                    .chain(run.events.iter().rev().map(|it| it.line));
                let message = "with the markers of its parts, the built-in driver cannot finish the line without a penalty";
                return Err(built.error(
                    TextFile::Route,
                    lines.flatten().next().unwrap_or(0),
                    message,
                ));
            }
        }
        Ok(())
    }
}
