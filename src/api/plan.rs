//! Building a route from a plan.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Loader, Route};
use crate::{
    base::{Encoding, Error, Excerpt, Message, Position, Result, Span, msg},
    check::{Finding, Severity, ValidateOptions},
    export::OutputFile,
    files::MemoryFiles,
    plan::{self, Built, model::Mistakes},
    replay::ReplayOptions,
    route::{Finder, LoadOptions, Located, TextFile},
};

/// What `build` writes.
pub(crate) struct BuiltFiles {
    pub files: Vec<OutputFile>,
    /// The plan, and the files that it names.
    pub inputs: Vec<PathBuf>,
    pub guess_notice: Option<Message>,
    pub record_count: usize,
    pub length: Position,
}

impl Loader {
    /// The files of a plan, whatever it is called. They are read back as a route only if that must be
    /// checked, since a route takes several times their memory.
    pub(crate) fn build(&self, path: &Path, encoding: Option<Encoding>) -> Result<BuiltFiles> {
        let located = Located::only(self.finder.locate_plan(path)?, path)?;
        let name = located.name.clone();
        let (built, guess_notice) = self.built(located, encoding)?;
        let (inputs, record_count, length) =
            (built.inputs.clone(), built.record_count, built.length);
        let files = if built.has_own_files {
            self.route_of(name, built, guess_notice.clone())?.game_files()?
        } else {
            built
                .files
                .into_iter()
                .map(|(name, bytes)| OutputFile::of_route(&name, bytes))
                .collect()
        };
        Ok(BuiltFiles { files, inputs, guess_notice, record_count, length })
    }

    pub(super) fn build_located(
        &self,
        located: Located,
        encoding: Option<Encoding>,
    ) -> Result<Route> {
        let name = located.name.clone();
        let (built, guess) = self.built(located, encoding)?;
        self.route_of(name, built, guess)
    }

    /// With the notice of a guess at the plan's code page.
    fn built(
        &self,
        located: Located,
        encoding: Option<Encoding>,
    ) -> Result<(Built, Option<Message>)> {
        let (folder, own_path) = (located.folder.clone(), located.path.clone());
        let source = located.read()?;
        // The code page may be meant for another route, such as one that this is joined to.
        let encoding = encoding.filter(|_| str::from_utf8(source.bytes()).is_err());
        let source = source.declared(encoding);
        let guess = source.resave_notice().map(|notice| msg!("guessed-plan", notice));
        let mut built = plan::build(&source, folder.as_ref(), &self.cache.conversions)
            .map_err(|error| error.also(guess.clone()))?;
        built.inputs.splice(..0, own_path);
        Ok((built, guess))
    }

    fn route_of(&self, name: String, built: Built, guess: Option<Message>) -> Result<Route> {
        // As a zip's members do, the files get names below the plan's own.
        let (mut memory, root) = (MemoryFiles::default(), Path::new(&name));
        built.files.into_iter().for_each(|(file, bytes)| memory.insert(root.join(file), bytes));
        let (finder, options) = (Finder::new(Arc::new(memory)), LoadOptions::default());
        let files = finder.load(Located::only(finder.locate(root, &options)?, root)?, &options)?;
        let mut files = files.built_from(name, built.inputs, guess, built.sources);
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
