//! Where new records go: to standard output, or into a route with `--append`.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use crate::{
    Disk, LoadOptions, Loader, Report, Route, Severity, TextFile, ValidateOptions,
    api::{Additions, Draft, Origin, Purpose, Survey},
    base::{Error, Message, Position, Result, msg},
    cli::{
        console::{self},
        input::{FindArgs, check_usable},
    },
    host::{OutputFolder, is_same_file, output::Batch},
};

#[derive(clap::Args)]
pub(super) struct TargetArgs {
    /// Where to begin [default: the route's end with --append, else the start]
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    pub at: Option<Position>,
    /// Add the records to this route, a folder or a route file, instead of printing them
    #[arg(long, value_name = "ROUTE")]
    append: Option<PathBuf>,
    #[command(flatten)]
    pub find: FindArgs,
}

/// A route that can be edited in place.
pub(super) struct Target {
    pub route: Route,
    pub file: PathBuf,
}

impl TargetArgs {
    /// The route to append to, if any. A `pattern` in its folder is not taken for a second route.
    pub fn open(&self, pattern: Option<&Path>) -> Result<Option<Target>> {
        self.append.as_ref().map(|path| Target::open(path, &self.find, pattern)).transpose()
    }

    /// Prints the draft, or writes it into the target and tells what that has broken.
    pub fn deliver(
        &self,
        draft: &Draft,
        additions: &Additions,
        target: Option<(&Target, &Survey)>,
    ) -> Result<()> {
        let Some((target @ Target { route, file }, survey)) = target else {
            return console::write_lines(&draft.text()?);
        };
        let (before, saved) = (route.route_text(), survey.file_with(draft)?);
        let mut batch = Batch::default();
        batch.rewrite(file, before, &saved)?;
        target.add(additions, &mut batch)?;
        batch.commit()?;
        let longer = if additions.lists.is_empty() {
            route.with_texts([(TextFile::Route, before.resaved(saved))])
        } else {
            Loader::new(Disk).load(file, &LoadOptions { route: None, ..self.find.options() })?
        };
        warn_of_new_faults(&faults(route), &faults(&longer));
        let (count, Range { start: from, end: to }) = (draft.record_count(), &draft.stretch);
        console::done(msg!("done-added"), msg!("added-to", count, file, from, to));
        Ok(())
    }
}

impl Target {
    pub fn open(path: &Path, find: &FindArgs, pattern: Option<&Path>) -> Result<Self> {
        let not_editable = || Error::usage(msg!("cannot-append", path));
        if console::is_dash(path) || path.metadata().is_ok_and(|m| !m.is_file() && !m.is_dir()) {
            return Err(not_editable());
        }
        let is_pattern =
            |name: &str| pattern.is_some_and(|file| is_same_file(&path.join(name), file));
        let route = Loader::new(Disk).load_unless(path, &find.options(), is_pattern)?;
        let file = match route.origin() {
            Origin::File(file) => file.clone(),
            Origin::Plan => {
                let help = msg!("append-to-plan");
                return Err(not_editable().help(help));
            }
            _ => return Err(not_editable()),
        };
        if route.looks_like_a_list() {
            let message = msg!("append-to-list", file);
            return Err(Error::usage(message));
        }
        Ok(Self { route: check_usable(route, Purpose::Extend)?, file })
    }

    pub fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(Path::new(""))
    }

    /// No file is replaced but the route's own lists.
    pub fn add<'a>(&'a self, additions: &Additions, batch: &mut Batch<'a>) -> Result<()> {
        let mut folder = OutputFolder::new(self.folder());
        for (name, bytes) in &additions.files {
            batch.create(&folder.place(name)?, bytes)?;
        }
        additions.lists.iter().try_for_each(|(kind, text)| match self.route.own_list(*kind) {
            Some((path, as_read)) => batch.rewrite(path, as_read, text),
            // The game's own list stays as it is, and the route gets a copy.
            None => batch.create(&folder.place(kind.usual_name())?, text),
        })
    }

    pub fn survey(&self) -> Survey<'_> {
        self.route.survey()
    }
}

fn faults(route: &Route) -> Report {
    route.check(&ValidateOptions::default(), |rule| rule.level > Severity::Note)
}

fn warn_of_new_faults(before: &Report, after: &Report) {
    for tally in &after.tallies {
        let old = before.tallies.iter().find(|old| old.rule == tally.rule);
        let more = tally.count.saturating_sub(old.map_or(0, |old| old.count));
        if more > 0 {
            let faults = Message::member("more-of", tally.severity).with("count", &more);
            console::warn(msg!("new-faults", faults, rule = tally.rule));
        }
    }
}
