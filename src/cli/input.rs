//! Opening the route and the train that a command names.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use super::{Exit, console};
use crate::{
    Encoding, Finding, LoadOptions, Loader, Report, Route, Train,
    api::{Implies, Purpose, Shown, Usability},
    base::{Message, Result, SourceFile, Voice, msg, say},
    cli::console::voice,
    host::{Inputs, read_file},
};

/// How many bitmaps are named for one kind of stand-in.
const MOST_NAMES: usize = 100;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Finding files")]
pub(super) struct FindArgs {
    /// Which route to take, where a folder or a zip holds several
    #[arg(long = "route", value_name = "NAME")]
    name: Option<String>,
    /// Another folder or zip to search for lists, bitmaps and sounds, such as the game's
    #[arg(long, value_name = "DIR|ZIP")]
    assets: Vec<PathBuf>,
    /// The texture list, if it is not tekstury.dat
    #[arg(long, value_name = "FILE")]
    textures: Option<PathBuf>,
    /// The sound list, if it is not dzwieki.dat
    #[arg(long, value_name = "FILE")]
    sounds: Option<PathBuf>,
    /// The code page of comments and file names, such as cp852 (DOS) or windows-1250 [default: guessed]
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
}

/// The flag of the commands that draw or export bitmaps.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct StandInArgs {
    /// Replace each missing or broken bitmap by one of ours, guessed from its name and its use
    #[arg(long, help_heading = "Finding files")]
    stand_ins: bool,
}

impl FindArgs {
    pub fn options(&self) -> LoadOptions {
        let Self { name, assets, textures, sounds, encoding } = self;
        LoadOptions {
            route: name.clone(),
            assets: assets.clone(),
            textures: textures.clone(),
            sounds: sounds.clone(),
            encoding: *encoding,
        }
    }

    /// The folders and lists that the flags name, as far as they are paths.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let lists = self.textures.iter().chain(&self.sounds).filter(|list| list.exists());
        self.assets.iter().chain(lists)
    }

    /// The one route at `path`, if it will do for the purpose.
    pub fn open(&self, loader: &Loader, path: &Path, purpose: Purpose) -> Result<Route> {
        check_usable(loader.load(path, &self.options())?, purpose)
    }

    /// The same, with stand-ins if they are asked for and the purpose has a use for bitmaps.
    pub fn open_with(
        &self,
        StandInArgs { stand_ins }: StandInArgs,
        loader: &Loader,
        path: &Path,
        purpose: Purpose,
    ) -> Result<Route> {
        if !(stand_ins && purpose.needs_media()) {
            return self.open(loader, path, purpose);
        }
        let route = check_usable(loader.load(path, &self.options())?.with_stand_ins(), purpose)?;
        let kinds = route.stand_ins_by_kind(voice());
        if !kinds.is_empty() {
            console::note(msg!("guessed-stand-ins", count = route.stand_ins().count()));
        }
        for (kind, mut names) in kinds {
            if let more @ 2.. = names.len().saturating_sub(MOST_NAMES) {
                names.splice(MOST_NAMES.., [say!(voice(), "and-more", more)]);
            }
            console::tell(format_args!("  {kind:11} {}\n", names.join(", ")));
        }
        if route.stand_ins().next().is_some() {
            note_guesses(&route, Shown::FileNames);
        }
        Ok(route)
    }

    /// Everything that the route at `path` is read from.
    pub fn inputs(&self, route: &Route, path: &Path) -> Inputs {
        let named: Vec<&Path> = self.paths().map(PathBuf::as_path).chain([path]).collect();
        Inputs::of(route, &named)
    }
}

/// Refuses a route that will not do. What is skipped or missing is named on stderr, a line each.
pub(super) fn check_usable(route: Route, purpose: Purpose) -> Result<Route> {
    let Usability { notices, verdict } = route.check_usable(purpose);
    notices.into_iter().for_each(|report| mention(&report, &route));
    note_once(route.plan_guess_notice());
    verdict.map(|()| route)
}

/// Names each guess at a code page on which these letters depend.
pub(super) fn note_guesses(route: &Route, shown: Shown) {
    note_once(&route.guess_notices(shown));
}

/// The same for the lines that findings show.
pub(super) fn note_guesses_in(report: &Report) {
    note_once(report.findings().iter().filter_map(Finding::guess_notice));
}

/// The same for a train file or a run file.
pub(super) fn note_guess_for_file(path: &Path) {
    // A pipe cannot be read again.
    if let Some(Ok(bytes)) = path.is_file().then(|| read_file(path)) {
        note_once(&SourceFile::new(path.display().to_string(), bytes).resave_notice());
    }
}

pub(super) fn note_once<'a>(notices: impl IntoIterator<Item = &'a Message>) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let mut said = SAID.lock().unwrap_or_else(PoisonError::into_inner);
    for notice in notices {
        if said.insert(voice().say(notice)) {
            console::note(notice);
        }
    }
}

fn mention(report: &Report, route: &Route) {
    for finding in report.findings() {
        let help = finding
            .diagnostic
            .advice(voice())
            .filter(|_| matches!(finding.implies, Implies::MissingFile | Implies::OtherSource));
        // Do not suggest stand-ins to someone who has asked for them.
        let help = help.filter(|help| !(route.takes_stand_ins() && help.contains("--stand-ins")));
        let help = help.map_or(String::new(), |help| format!("; {help}"));
        console::tell(format_args!("{}{help}\n", console::short(finding, voice())));
        let shows_letters = !Voice::default().say(&finding.diagnostic.message).is_ascii();
        let is_news = |notice: &&Message| !help.contains(&voice().say(notice));
        note_once(finding.guess_notice().filter(|_| shows_letters).filter(is_news));
    }
    for tally in report.tallies.iter().filter(|tally| tally.omitted > 0) {
        console::warn(msg!("more-of-rule", omitted = tally.omitted, rule = tally.rule));
    }
}

pub(super) fn exit_for(report: &Report) -> Exit {
    report.failure().map_or(Exit::Done, Exit::for_failure)
}

pub(super) fn load_train(name_or_path: &Path) -> Result<Train> {
    let train = Train::load(name_or_path)?;
    if let Some(doubt) = train.doubt() {
        console::warn(doubt);
    }
    if !train.name().is_ascii() {
        note_guess_for_file(name_or_path);
    }
    Ok(train)
}
