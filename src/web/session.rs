//! An open route, and where its viewer is: looking, riding or driving.

use std::ops::Range;

use serde::Deserialize;
use serde_json::{Value, json};

use super::replies::{Recorded, State};
use super::{
    controls::Control,
    playhead::{Playhead, events},
};
use crate::{
    LiveRun, Moment, Position, Renderer, ReplayOptions, Route, RunFile,
    api::{MapView, Ride},
    base::{Error, Result, SourceFile, Voice, msg},
};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub(super) enum Request {
    Look {
        at_m: f64,
    },
    RideAt {
        at_m: f64,
    },
    Seek {
        time_s: f64,
    },
    /// Comes with the run file's bytes.
    RideRunFile {
        name: String,
    },
    /// Works the ride out a little further.
    Record,
    /// Goes on with an unfinished drive, unless the camera was moved since; or else begins one here.
    Drive,
    /// Goes back to the last drive, from wherever the camera is.
    ResumeDrive,
    /// Of the ride, where it was last shown.
    TakeOver,
    StartAgainHere,
    /// The user has the drive's run file.
    DriveSaved,
    Act {
        action: Control,
    },
    /// Lets time pass, and replies with all that the page shows but the picture.
    Tick {
        elapsed_s: f64,
        turn_deg: f64,
    },
    /// Those of the drive, or else of the ride as far as it is worked out.
    Events {
        first: usize,
    },
    Verdict,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Look(Position),
    Ride,
    Drive,
}

pub(super) struct Session {
    pub route: Route,
    pub voice: Voice,
    pub renderer: Renderer,
    pub plan: MapView,
    pub options: ReplayOptions,
    /// All of the route, unless the page was made of a part of it.
    pub stretch: Range<Position>,
    mode: Mode,
    /// One that was chosen in the page, in place of the options' own.
    run_file: Option<RunFile>,
    ride: Ride,
    riding: Playhead,
    /// Kept in the other modes too, so that a look round does not lose it.
    driving: Option<Playhead>,
    /// A drive that a save cut short. The next save may have room for all of it again.
    cut_short: Option<Playhead>,
    /// Where the drive was when it began, or was last saved.
    saved_at: Position,
}

impl Session {
    pub fn new(route: Route, options: ReplayOptions, voice: Voice) -> Result<Self> {
        let start = route.start(&options)?;
        let stretch = route.stretch(Some(options.from), options.end())?;
        Ok(Self {
            renderer: route.renderer(),
            plan: route.small_plan(stretch.clone(), voice),
            voice,
            stretch,
            route,
            options,
            mode: Mode::Look(start.position()),
            riding: Playhead::new(start.clone(), 0.0),
            run_file: None,
            ride: Ride::new(start),
            driving: None,
            cut_short: None,
            saved_at: Position::START,
        })
    }

    /// Takes up the place of a session on an earlier state of the route, and repeats its drive.
    pub fn carry_on(&mut self, old: &Self) -> Result<()> {
        let at = old.moment().position();
        if let Some(run_file) = &old.run_file {
            // If the route no longer reaches its start, the default driver rides.
            _ = self.ride_run_file(run_file.clone());
        }
        if let Some(drive) = old.cut_short.as_ref().or(old.driving.as_ref()) {
            let mut live = self.start_drive(drive.live.options.from)?;
            live.repeat(&drive.live);
            self.cut_short = (live.steps() < drive.live.steps()).then(|| drive.clone());
            self.driving = Some(Playhead::new(live, drive.time_s));
            self.saved_at = old.saved_at;
        }
        match old.mode {
            Mode::Look(_) => self.mode = Mode::Look(self.on_route(at.metres())),
            Mode::Drive => self.mode = Mode::Drive,
            Mode::Ride => {
                self.seek(old.riding.time_s);
                if self.moment().position() != at {
                    self.ride_at(at);
                }
            }
        }
        Ok(())
    }

    pub fn handle(&mut self, request: Request, bytes: &[u8]) -> Result<Value> {
        let voice = self.voice;
        match request {
            Request::Look { at_m } => self.mode = Mode::Look(self.on_route(at_m)),
            Request::RideAt { at_m } => self.ride_at(self.on_route(at_m)),
            Request::Seek { time_s } => self.seek(time_s),
            Request::RideRunFile { name } => {
                self.ride_run_file(RunFile::from_source(&SourceFile::new(name, bytes.to_vec()))?)?;
            }
            Request::Record => {
                let last = self.ride.recorded().steps() + 200;
                self.ride.record_until(|live| live.steps() >= last);
                let recorded = self.ride.recorded();
                return Ok(json!(Recorded {
                    time_s: recorded.time_s(),
                    is_over: recorded.outcome().is_some()
                }));
            }
            Request::Drive => self.drive()?,
            Request::ResumeDrive if self.driving.is_some() => self.mode = Mode::Drive,
            Request::ResumeDrive => self.drive()?,
            Request::TakeOver => {
                self.mode = Mode::Ride;
                self.take_over()?;
            }
            Request::DriveSaved => self.saved_at = self.driven_to().unwrap_or_default(),
            Request::StartAgainHere => self.start_here()?,
            Request::Act { action } => {
                if let Some(Playhead { live, .. }) = &mut self.driving {
                    action.actions(live).into_iter().for_each(|action| live.act(action));
                }
            }
            Request::Tick { elapsed_s, turn_deg } => {
                return Ok(json!(self.tick(elapsed_s, turn_deg)));
            }
            Request::Events { first } => {
                let driving = self.driving.as_ref().filter(|_| self.mode == Mode::Drive);
                return Ok(json!(events(
                    driving.map_or(self.ride.recorded(), |it| &it.live),
                    first,
                    voice
                )));
            }
            Request::Verdict => return Ok(json!(self.playhead().map(|(it, _)| it.verdict(voice)))),
        }
        Ok(Value::Null)
    }

    pub fn moment(&self) -> Moment<'_> {
        moment(self.mode, &self.riding, &self.driving)
    }

    /// The renderer together with what it is to draw.
    pub fn scene(&mut self) -> (&mut Renderer, Moment<'_>, &Route) {
        (&mut self.renderer, moment(self.mode, &self.riding, &self.driving), &self.route)
    }

    pub fn on_route(&self, at_m: f64) -> Position {
        Position::from_metres(at_m.max(self.stretch.start.metres()).min(self.stretch.end.metres()))
    }

    /// The run that is shown, with the ride that it follows.
    fn playhead(&mut self) -> Option<(&mut Playhead, Option<&mut Ride>)> {
        match self.mode {
            Mode::Look(_) => None,
            Mode::Ride => Some((&mut self.riding, Some(&mut self.ride))),
            Mode::Drive => Some((self.driving.as_mut()?, None)),
        }
    }

    fn ride_run_file(&mut self, run_file: RunFile) -> Result<()> {
        // A stretch's own start must not override that of a drive which was recorded within it.
        let from = run_file.start().unwrap_or(self.stretch.start);
        if from < self.stretch.start {
            let start = self.stretch.start;
            return Err(Error::usage(msg!("run-before-page", from, start)));
        }
        let options = ReplayOptions { from, run_file: Some(run_file), ..self.options.clone() };
        (self.ride, self.run_file) = (Ride::new(self.route.start(&options)?), options.run_file);
        self.seek(0.0);
        Ok(())
    }

    fn ride_at(&mut self, at: Position) {
        let time_s = self.ride.time_at(at);
        self.seek(time_s);
    }

    fn seek(&mut self, time_s: f64) {
        (self.mode, self.riding) = (Mode::Ride, Playhead::new(self.ride.at_time(time_s), time_s));
    }

    fn drive(&mut self) -> Result<()> {
        let at = self.moment().position();
        let unfinished = self.driving.as_ref().filter(|drive| drive.live.outcome().is_none());
        let goes_on = unfinished.is_some_and(|drive| {
            self.mode == Mode::Ride || drive.moment().position().since(at).metres().abs() < 0.01
        });
        if !goes_on {
            return self.take_over();
        }
        self.mode = Mode::Drive;
        Ok(())
    }

    fn take_over(&mut self) -> Result<()> {
        if self.mode != Mode::Ride || self.riding.live.outcome().is_some() {
            return self.start_here();
        }
        self.begin_drive(self.riding.clone());
        Ok(())
    }

    fn driven_to(&self) -> Option<Position> {
        self.driving.as_ref().map(|drive| drive.live.position())
    }

    fn begin_drive(&mut self, drive: Playhead) {
        self.saved_at = drive.live.position();
        (self.mode, self.driving, self.cut_short) = (Mode::Drive, Some(drive), None);
    }

    fn start_here(&mut self) -> Result<()> {
        // Whole metres, for the sake of the run file. At the very end there is nowhere to go.
        let at_m = self.moment().position().metres().floor();
        let is_at_end = at_m + 2.0 > self.stretch.end.metres();
        let from = if is_at_end { self.options.from } else { Position::from_metres(at_m) };
        let mut live = self.start_drive(self.route.start_with_current(from, self.stretch.start))?;
        // A drive that begins at a held semaphore skips the wait, so that it can set off at once.
        let is_held =
            |live: &LiveRun| live.stand_would_clear_signal() && live.short_of_stop_m().is_none();
        while live.outcome().is_none() && is_held(&live) && live.time_s() < 60.0 {
            live.advance(true);
        }
        self.begin_drive(Playhead::new(live, f64::INFINITY));
        Ok(())
    }

    fn start_drive(&self, from: Position) -> Result<LiveRun> {
        let from = self.on_route(from.metres());
        self.route.start(&ReplayOptions { from, run_file: None, ..self.options.clone() })
    }

    fn tick(&mut self, elapsed_s: f64, turn_deg: f64) -> State {
        let voice = self.voice;
        let run = self.playhead().map(|(playhead, ride)| {
            playhead.advance(elapsed_s, ride);
            playhead.state(voice)
        });
        let moment = self.moment();
        State {
            at_m: moment.position().metres(),
            lamps_key: moment.lamps_key(),
            train: self.route.train_on_plan(&self.plan, moment.position(), turn_deg),
            run,
            has_unsaved_drive: self.driven_to().is_some_and(|at| at != self.saved_at),
        }
    }
}

fn moment<'a>(mode: Mode, riding: &'a Playhead, driving: &'a Option<Playhead>) -> Moment<'a> {
    match (mode, driving) {
        (Mode::Look(at), _) => Moment::at(at),
        (Mode::Drive, Some(driving)) => driving.moment(),
        _ => riding.moment(),
    }
}
