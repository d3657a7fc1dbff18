//! `mechanik replay`

mod drivers;
mod log;
mod outputs;

use std::path::PathBuf;

use super::{
    Exit, Format,
    camera::CameraArgs,
    console, examples,
    input::{FindArgs, StandInArgs, load_train, note_guess_for_file, note_guesses},
};
use crate::{
    AirState, BrakeModel, Disk, EventKind, LiveRun, Loader, ReplayOptions, Rules, RunFile, Train,
    api::{Purpose, Shown},
    base::{Position, Result, msg},
    host::signals,
};

/// Drive a route through its signals and markers, and judge the run
///
/// The built-in driver drives, unless a run file or a driver program is given.
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik replay my-route", "what a driver meets, in order"),
    ("mechanik replay my-route --report run.html", "with charts, a map and each semaphore"),
    ("mechanik replay my-route --video run.gif --speedup 20", "a time-lapse"),
    ("mechanik replay my-route --run test.run --strict", "fail unless this run is clean"),
    ("mechanik replay my-route --run late.run --acknowledge", "a what-if run that no alarm ends"),
    ("mechanik replay my-route --train goods --air-state cold", "another train, from cold"),
]))]
pub(super) struct Args {
    /// A folder, a route file, a plan, a .zip, JSON from `convert`, or -
    #[arg(value_name = "ROUTE")]
    path: PathBuf,
    /// A run file to follow, in place of the built-in driver
    #[arg(long, value_name = "FILE")]
    run: Option<PathBuf>,
    /// A log of events for people, or JSON
    #[arg(long, default_value = "human")]
    format: Format,
    /// Exit 1 on a malformed record, a penalty, or a run that does not finish
    #[arg(long)]
    strict: bool,
    /// Start standing here, with the limit and the sections in force here
    #[arg(long, value_name = "POS", default_value = "0", allow_hyphen_values = true)]
    from: Position,
    /// End the run here
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    until: Option<Position>,
    /// Other penalties and timings
    #[arg(long, value_name = "FILE.toml")]
    rules: Option<PathBuf>,
    /// Turn the vigilance device off
    #[arg(long)]
    no_vigilance: bool,
    /// Answer every SHP and vigilance alarm for the driver
    #[arg(long)]
    acknowledge: bool,
    #[command(flatten)]
    outputs: outputs::Args,
    #[command(flatten)]
    camera: CameraArgs,
    #[command(flatten)]
    find: FindArgs,
    #[command(flatten)]
    stand_ins: StandInArgs,
    #[command(flatten)]
    train: TrainArgs,
    #[command(flatten)]
    drivers: drivers::Args,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Train")]
struct TrainArgs {
    /// en57, goods, or a train file
    #[arg(long, value_name = "NAME|FILE.toml", default_value = "en57")]
    train: PathBuf,
    /// The air at the start: cold, warm, hot or hot-running, and how long the train has stood so
    #[arg(long, value_name = "STATE[:MINUTES]")]
    air_state: Option<AirState>,
    /// Gas flow along the brake pipe, one mean pressure, or the flow only while the pipe is disturbed
    #[arg(long, value_name = "full|simple|auto", default_value = "full")]
    brake_model: BrakeModel,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let options = ReplayOptions {
        cut_end: None,
        train: load_train(&args.train.train)?,
        brake_model: args.train.brake_model,
        air_state: args.train.air_state,
        rules: args.rules.as_ref().map_or(Ok(Rules::default()), Rules::load)?,
        vigilance: !args.no_vigilance,
        acknowledge: args.acknowledge,
        from: args.from,
        until: args.until,
        run_file: args.run.as_ref().map(RunFile::load).transpose()?,
    };
    args.drivers.check(&args.outputs)?;
    let purpose = Purpose::Use { strict: args.strict, needs_media: args.outputs.need_media() };
    let route = args.find.open_with(args.stand_ins, &Loader::new(Disk), &args.path, purpose)?;
    let start = route.start(&options)?;
    args.outputs.check(args, &route)?;
    note_guesses(&route, Shown::StationNames);

    signals::unwind_on_signal();
    let voice = if args.format == Format::Json { console::data_voice() } else { console::voice() };
    let entries = args.drivers.drive(&route, &start, voice)?;
    if let [(_, finished)] = &entries[..] {
        if let Some(run_file) = &options.run_file {
            warn_of_idle_lines(run_file, &options.train, finished);
        }
        args.outputs.write(args, &route, finished)?;
    }
    let runs: Vec<_> = entries
        .into_iter()
        .map(|(name, live)| (name, live.verdict().in_language(voice.language)))
        .collect();
    let mut events = runs.iter().flat_map(|(_, run)| &run.events);
    if events.any(|event| event.kind == EventKind::Message && !event.text.is_ascii()) {
        args.run.iter().for_each(|path| note_guess_for_file(path));
    }
    log::print(&runs, args.format, args.outputs.use_stdout())?;
    Ok(if args.strict && runs.iter().any(|(_, run)| !run.is_clean()) {
        Exit::Faulty
    } else {
        Exit::Done
    })
}

/// Tells of the run file's lines that did nothing.
fn warn_of_idle_lines(run_file: &RunFile, train: &Train, finished: &LiveRun) {
    match (run_file.action_count(), finished.action_count()) {
        (0, _) => console::warn(msg!("run-without-actions")),
        (written, done) if written > done => {
            console::warn(msg!("run-ended-early", actions = written - done))
        }
        _ => {}
    }
    if finished.has_used_independent_brake() && !train.has_independent_brake() {
        console::warn(msg!("no-independent-brake", train = train.name()));
    }
}
