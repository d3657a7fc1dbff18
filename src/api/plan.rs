//! Building a route from a plan.

use std::{path::Path, sync::Arc};

use super::{Loader, Route};
use crate::{
    base::{Encoding, Error, Excerpt, Result, Span, msg},
    check::{Finding, Severity, ValidateOptions},
    files::MemoryFiles,
    plan::{self, model::Mistakes},
    replay::ReplayOptions,
    route::{Finder, LoadOptions, Located, TextFile},
};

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
        let (name, folder) = (located.name.clone(), located.folder.clone());
        let own_path = located.path.clone();
        let source = located.read()?;
        // The code page may be meant for another route, such as one that this is joined to.
        let encoding = encoding.filter(|_| str::from_utf8(source.bytes()).is_err());
        let source = source.declared(encoding);
        let guess = source.resave_notice().map(|notice| msg!("guessed-plan", notice));
        let built = plan::build(&source, folder.as_ref(), &self.cache.conversions)
            .map_err(|error| error.also(guess.clone()))?;

        // As a zip's members do, the files get names below the plan's own.
        let (mut memory, root) = (MemoryFiles::default(), Path::new(&name));
        built.files.into_iter().for_each(|(file, bytes)| memory.insert(root.join(file), bytes));
        let (finder, options) = (Finder::new(Arc::new(memory)), LoadOptions::default());
        let files = finder.load(Located::only(finder.locate(root, &options)?, root)?, &options)?;
        let inputs = own_path.into_iter().chain(built.inputs.iter().cloned()).collect();
        let mut files = files.built_from(name, inputs, guess, built.sources);
        files.line_name = built.name.filter(|name| !name.trim().is_empty());
        let route = Route::new(files, self.cache.clone());
        if built.has_own_files {
            route.check_build(built.has_own_markers)?;
        }
        Ok(route)
    }
}

impl Route {
    #[cfg(test)]
    pub(crate) fn world(&self) -> &crate::world::World {
        &self.world
    }

    /// What a plan brings of its own, in parts and sounds, can be judged only in the finished route.
    fn check_build(&self, has_own_markers: bool) -> Result<()> {
        let (sources, mistakes) = (&self.files.sources, Mistakes::default());
        let plan = &sources.files[0];
        let report =
            self.check(&ValidateOptions::before_writing(), |rule| rule.level > Severity::Note);
        for Finding { rule, diagnostic, .. } in report.findings {
            let mut mistake = diagnostic.reworded(|fault| msg!("plan-would-have", rule, fault));
            mistake.excerpt.get_or_insert_with(|| Excerpt::new(plan, Span::default(), None));
            mistakes.add(Error::usage(mistake.help(msg!("plan-explain", rule))));
        }
        mistakes.raise(plan.name())?;
        if has_own_markers
            && let run = self.replay(&ReplayOptions::default())?
            && !run.is_clean()
        {
            let penalties = run.penalties.iter().map(|it| it.record_line);
            let line =
                penalties.chain(run.events.iter().rev().map(|it| it.record_line)).flatten().next();
            let place = line.and_then(|line| sources.locate(TextFile::Route, line));
            let (source, span) = place.unwrap_or((plan, Span::default()));
            return Err(source.error(span, msg!("plan-not-drivable")));
        }
        Ok(())
    }
}
