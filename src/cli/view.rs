//! `mechanik view`

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use super::{
    Exit, console, examples,
    input::{FindArgs, check_usable, load_train, note_guesses},
};
use crate::{
    Loader, ReplayOptions, Report, Route, Rules, RunFile, Train, ValidateOptions,
    api::{Attachment, Bundle, Findings, Problem, Purpose, Shown, Translated, shell},
    base::{Error, Position, Result, msg},
    host::{
        read_file,
        server::Server,
        watch::{Watcher, check_watchable},
    },
};

/// Look at, ride and drive a route in your browser
///
/// The page follows each save of the route's files. To hand it to someone as one file, use
/// `mechanik convert ROUTE -o route.html`.
#[derive(Clone, clap::Args)]
#[command(after_help = examples(&[
    ("mechanik view my-route", ""),
    ("mechanik view my-route --at 2.4km", "begin there"),
    ("mechanik view my-route --run test.run --train goods", "ride this run"),
    ("mechanik view", "an empty page, to drop a zip on"),
]))]
pub(super) struct Args {
    /// A folder, a route file, a plan, a .zip, JSON from `convert`, or -
    #[arg(value_name = "ROUTE")]
    path: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the page's address
    #[arg(long)]
    no_open: bool,
    /// Where to begin
    #[arg(long, value_name = "POS", allow_hyphen_values = true, requires = "path")]
    at: Option<Position>,
    /// A run file to ride, in place of the built-in driver's run
    #[arg(long, value_name = "FILE", requires = "path")]
    run: Option<PathBuf>,
    /// en57, goods, or a train file [default: en57]
    #[arg(long, value_name = "NAME|FILE.toml", requires = "path")]
    train: Option<PathBuf>,
    /// Other penalties and timings
    #[arg(long, value_name = "FILE.toml", requires = "path")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    find: FindArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let server = Server::bind(args.port.unwrap_or(0), shell::served(args.path.is_some()))
        .map_err(|error| error.help(msg!("other-port")))?;
    if let Some(path) = &args.path {
        publish(args, path, &server)?;
    }
    let language = console::chosen_language().map(|it| format!("#lang={}", it.tag()));
    let address = server.address() + &language.unwrap_or_default();
    console::print(&format!("{address}\n"))?;
    if !args.no_open && open::that_detached(&address).is_err() {
        console::warn(msg!("no-browser"));
    }
    console::waiting(msg!("serving"));
    server.serve()
}

/// Publishes the route, and from then on each change to it.
fn publish(args: &Args, path: &Path, server: &Arc<Server>) -> Result<()> {
    let attached = args.attachments().map(|(_, path)| path);
    // The load has the better errors.
    let follows =
        check_watchable(args.path.iter().chain(args.find.paths()).chain(attached)).is_ok();
    let mut watcher = Watcher::new();
    let mut loader = Loader::new(watcher.disk());
    let route = args.load(path, &loader, &watcher);
    // Only for its warning, which `pack` would repeat at each save.
    args.train.as_deref().map(load_train).transpose()?;
    let mut bundle = if follows && awaits_mending(&route) {
        let (bundle, packed) = args.bundle(route);
        packed.unwrap_or_else(|error| console::report(&error));
        bundle
    } else {
        let route = check_usable(route?, PURPOSE)?;
        note_guesses(&route, Shown::Everything);
        args.at.map(|at| route.on_route(at)).transpose()?;
        let (bundle, packed) = args.bundle(Ok(route));
        packed.map(|()| bundle)?
    };
    args.add_plan(path, &loader, &mut bundle);
    server.publish(bundle.to_zip(false).map_err(|cause| Error::io(msg!("cannot-pack"), cause))?);

    if follows {
        let (args, path, server) = (args.clone(), path.to_owned(), server.clone());
        thread::spawn(move || {
            loop {
                watcher.wait();
                loader.refresh();
                let (mut bundle, _) = args.bundle(args.load(&path, &loader, &watcher));
                args.add_plan(&path, &loader, &mut bundle);
                bundle.to_zip(false).into_iter().for_each(|zip| server.publish(zip));
            }
        });
    }
    Ok(())
}

/// Whether it is a plan with mistakes, or a route whose every record has one. The page shows those.
fn awaits_mending(route: &Result<Route>) -> bool {
    match route {
        Ok(route) => route.records().is_empty() && route.has_malformed_record(),
        Err(error) => Report::of_plan(error, &ValidateOptions::default()).is_some(),
    }
}

const PURPOSE: Purpose = Purpose::Use { strict: false, needs_media: true };

impl Args {
    fn built_in_train(&self) -> Option<&str> {
        self.train.as_deref()?.to_str().filter(|name| Train::built_in(name).is_some())
    }

    fn attachments(&self) -> impl Iterator<Item = (Attachment, &PathBuf)> {
        let train = self.train.as_ref().filter(|_| self.built_in_train().is_none());
        let all = [
            (Attachment::Train, train),
            (Attachment::Rules, self.rules.as_ref()),
            (Attachment::Run, self.run.as_ref()),
        ];
        all.into_iter().filter_map(|(attachment, path)| Some((attachment, path?)))
    }

    fn load(&self, path: &Path, loader: &Loader, watcher: &Watcher) -> Result<Route> {
        self.attachments().for_each(|(_, path)| watcher.watch_file(path));
        loader.load(path, &self.find.options())
    }

    /// So that the page can edit it. A stream cannot be read again.
    fn add_plan(&self, path: &Path, loader: &Loader, bundle: &mut Bundle) {
        let plan =
            (path.is_file() || path.is_dir()).then(|| loader.plan_file(path, &self.find.options()));
        plan.flatten().inspect(|plan| plan.add_to(bundle));
    }

    /// A bundle of the route, or else of what is wrong with it.
    fn bundle(&self, route: Result<Route>) -> (Bundle, Result<()>) {
        let mut bundle = Bundle::default();
        bundle.setup.at_m = self.at.map(Position::metres);
        let packed = route.and_then(|route| self.pack(&route, &mut bundle));
        if let Err(error) = &packed {
            let mistakes = Report::of_plan(error, &ValidateOptions::default());
            bundle.setup.findings = mistakes.as_ref().map(Findings::of).or(bundle.setup.findings);
            bundle.setup.problem = Some(Translated::new(|voice| Problem::of(error, voice)));
        }
        (bundle, packed)
    }

    /// The findings are in the bundle even if the route is then refused.
    fn pack(&self, route: &Route, bundle: &mut Bundle) -> Result<()> {
        let options = ReplayOptions {
            train: self.train.as_ref().map_or(Ok(Train::default()), Train::load)?,
            rules: self.rules.as_ref().map_or(Ok(Rules::default()), Rules::load)?,
            run_file: self.run.as_ref().map(RunFile::load).transpose()?,
            ..ReplayOptions::default()
        };
        let mut validation = ValidateOptions::default();
        validation.train = options.train.clone();
        bundle.setup.findings = Some(Findings::of(&route.check(&validation, |_| true)));
        route.check_usable(Purpose::Use { strict: false, needs_media: false }).verdict?;
        route.start(&options)?;

        route.add_to(bundle)?;

        for (attachment, path) in self.attachments() {
            bundle.attach(attachment, read_file(path)?);
        }
        bundle.setup.built_in_train = self.built_in_train().map(String::from);
        for (flag, value) in [("--train", &self.train), ("--rules", &self.rules)] {
            if let Some(value) = value {
                let value = value.to_string_lossy();
                bundle.setup.replay_flags +=
                    &format!(" {flag} {}", shlex::try_quote(&value).unwrap_or_default());
            }
        }
        Ok(())
    }
}
