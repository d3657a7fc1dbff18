//! An open route, and where its viewer is: looking, riding or driving.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Action, Brake, EventKind, LiveRun, Moment, Position, Power, Renderer, ReplayOptions, Route,
    RunFile, Sound, SoundCue,
    api::{Cab, Plan, Ride, audio, shown_points},
    base::{Result, SourceFile},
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
    /// Takes over the ride, or goes on with a drive that was left here, or starts one.
    Drive,
    StartAgainHere,
    Act {
        action: Control,
    },
    /// Lets time pass, and replies with all that the page shows but the picture.
    Tick {
        elapsed_s: f64,
        turn_deg: f64,
    },
    Events {
        first: usize,
    },
    Verdict,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Control {
    /// These three move a handle by so many steps.
    Power(i8),
    Brake(i8),
    /// Both as one: up releases the brake and then gives power, and down does the reverse.
    Faster(i8),
    Horn,
    Acknowledge,
    Speed(f64),
    End,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Look(Position),
    Ride,
    Drive,
}

/// A run, and the time within its last step that is shown.
#[derive(Clone)]
struct Playhead {
    live: LiveRun,
    time_s: f64,
}

impl Playhead {
    fn new(mut live: LiveRun, time_s: f64) -> Self {
        // What sounded before this moment is not heard now.
        live.take_sounds();
        Self { time_s: time_s.clamp(0.0, live.time_s()), live }
    }

    fn moment(&self) -> Moment<'_> {
        self.live.moment_at(self.time_s)
    }
}

pub(super) struct Session {
    pub route: Route,
    pub renderer: Renderer<'static>,
    pub plan: Plan,
    pub options: ReplayOptions,
    mode: Mode,
    ride: Ride,
    riding: Playhead,
    /// Kept in the other modes too, so that a look round does not lose it.
    driving: Option<Playhead>,
}

impl Session {
    pub fn new(route: Route, options: ReplayOptions) -> Result<Self> {
        let start = route.start(&options)?;
        Ok(Self {
            renderer: route.renderer(),
            plan: route.small_plan(),
            route,
            options,
            mode: Mode::Look(start.position()),
            riding: Playhead::new(start.clone(), 0.0),
            ride: Ride::new(start),
            driving: None,
        })
    }

    /// Takes up the place of a session on an earlier state of the route, and repeats its drive.
    pub fn carry_on(&mut self, old: &Self) -> Result<()> {
        let at = old.moment().position();
        if let Some(Playhead { live: old, time_s }) = &old.driving {
            let mut live = self.start_drive(old.options.from)?;
            live.repeat(old);
            self.driving = Some(Playhead::new(live, *time_s));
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
        match request {
            Request::Look { at_m } => self.mode = Mode::Look(self.on_route(at_m)),
            Request::RideAt { at_m } => self.ride_at(self.on_route(at_m)),
            Request::Seek { time_s } => self.seek(time_s),
            Request::RideRunFile { name } => {
                let run_file = Some(RunFile::from_source(&SourceFile::new(name, bytes.to_vec()))?);
                self.ride = Ride::new(
                    self.route.start(&ReplayOptions { run_file, ..self.options.clone() })?,
                );
                self.seek(0.0);
            }
            Request::Record => {
                let last = self.ride.recorded().steps() + 200;
                self.ride.record_until(|live| live.steps() >= last);
                let recorded = self.ride.recorded();
                return Ok(
                    json!({ "time_s": recorded.time_s(), "is_over": recorded.outcome().is_some() }),
                );
            }
            Request::Drive => self.drive()?,
            Request::StartAgainHere => self.start_here()?,
            Request::Act { action } => self.act(action),
            Request::Tick { elapsed_s, turn_deg } => {
                self.advance(elapsed_s);
                return Ok(self.state(turn_deg));
            }
            Request::Events { first } => return Ok(self.events(first)),
            Request::Verdict => return Ok(self.verdict()),
        }
        Ok(Value::Null)
    }

    pub fn moment(&self) -> Moment<'_> {
        moment(self.mode, &self.riding, &self.driving)
    }

    /// The renderer together with what it is to draw.
    pub fn scene(&mut self) -> (&mut Renderer<'static>, Moment<'_>, &Route) {
        (&mut self.renderer, moment(self.mode, &self.riding, &self.driving), &self.route)
    }

    pub fn on_route(&self, at_m: f64) -> Position {
        Position::from_metres(at_m.clamp(0.0, self.route.length().metres()))
    }

    fn playhead(&mut self) -> Option<&mut Playhead> {
        match self.mode {
            Mode::Look(_) => None,
            Mode::Ride => Some(&mut self.riding),
            Mode::Drive => self.driving.as_mut(),
        }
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
        let is_here = |drive: &Playhead| {
            drive.live.outcome().is_none()
                && drive.moment().position().since(at).metres().abs() < 0.01
        };
        if self.mode == Mode::Ride && self.riding.live.outcome().is_none() {
            self.driving = Some(self.riding.clone());
        } else if !self.driving.as_ref().is_some_and(is_here) {
            self.start_here()?;
        }
        self.mode = Mode::Drive;
        Ok(())
    }

    fn start_here(&mut self) -> Result<()> {
        // Whole metres, for the sake of the run file. At the very end there is nowhere to go.
        let at_m = self.moment().position().metres().floor();
        let is_at_end = at_m + 2.0 > self.route.length().metres();
        let from = if is_at_end { self.options.from } else { Position::from_metres(at_m) };
        let mut live = self.start_drive(from)?;
        // A drive that begins at a held semaphore skips the wait, so that it can set off at once.
        while live.outcome().is_none() && live.stand_would_clear_signal() && live.time_s() < 60.0 {
            live.advance(true);
        }
        self.driving = Some(Playhead::new(live, f64::INFINITY));
        self.mode = Mode::Drive;
        Ok(())
    }

    fn start_drive(&self, from: Position) -> Result<LiveRun> {
        let from = self.on_route(from.metres());
        self.route.start(&ReplayOptions { from, run_file: None, ..self.options.clone() })
    }

    fn act(&mut self, control: Control) {
        let Some(Playhead { live, .. }) = &mut self.driving else { return };
        let moved = |step: u8, by: i8, last: u8| step.saturating_add_signed(by).min(last);
        let power = |by| {
            Power::new(moved(live.power().step(), by, Power::FULL.step()))
                .filter(|&to| to != live.power())
                .map(Action::Power)
        };
        let brake = |by| {
            Brake::new(moved(live.brake().step(), by, Brake::EMERGENCY.step()))
                .filter(|&to| to != live.brake())
                .map(Action::Brake)
        };
        let action = match control {
            Control::Power(by) => power(by),
            Control::Brake(by) => brake(by),
            Control::Faster(by @ 1..) => brake(-by).or(power(by)),
            Control::Faster(by) => power(by).or(brake(by.saturating_neg())),
            Control::Horn => Some(Action::Horn),
            Control::Acknowledge => Some(Action::Acknowledge),
            Control::Speed(kmh) => Some(Action::Speed { kmh }),
            Control::End => Some(Action::Stall),
        };
        action.into_iter().for_each(|action| live.act(action));
    }

    fn advance(&mut self, elapsed_s: f64) {
        let (Playhead { live, time_s }, ride) = match (self.mode, &mut self.driving) {
            (Mode::Ride, _) => (&mut self.riding, Some(&mut self.ride)),
            (Mode::Drive, Some(driving)) => (driving, None),
            _ => return,
        };
        *time_s += elapsed_s;
        match ride {
            Some(ride) => ride.play_to(live, *time_s),
            // A person may stand for as long as they like, and a run file's timed line may too.
            None => {
                while live.outcome().is_none() && live.time_s() < *time_s {
                    live.advance(true);
                }
            }
        }
        if live.outcome().is_some() {
            *time_s = live.time_s();
        }
    }

    fn state(&mut self, turn_deg: f64) -> Value {
        let moment = self.moment();
        let (at, look) = (moment.position(), moment.lamps_key());
        let mut state = json!({
            "at_m": at.metres(),
            "lamps_key": look,
            "train": self.route.train_on_plan(&self.plan, at, turn_deg),
        });
        if let Some(Playhead { live, time_s }) = self.playhead() {
            let pitch = audio::pitch(live.speed_kmh());
            let cue = |cue: SoundCue| json!({ "number": cue.number(), "gain": cue.gain, "pitch": if cue.pitch_by_speed { pitch } else { 1.0 } });
            let started = live.take_sounds().into_iter().filter_map(|(_, sound)| match sound {
                Sound::Start(started) if !started.looped => Some(cue(started)),
                Sound::Horn => Some("horn".into()),
                _ => None,
            });
            let started: Vec<Value> = started.collect();
            state["run"] = json!({
                "time_s": time_s,
                "is_over": live.outcome().is_some(),
                "event_count": live.events().len(),
                "penalty_count": live.penalties().len(),
                "last_penalty": live.penalties().last().map(|penalty| penalty.kind),
                "cab": Cab::of(live),
                "started": started,
                "loops": live.looping_sounds().into_iter().map(cue).collect::<Vec<_>>(),
                "is_buzzing": live.is_buzzing(),
            });
        }
        state
    }

    /// Those of the drive, or else of the ride as far as it is worked out.
    fn events(&self, first: usize) -> Value {
        let driving = self.driving.as_ref().filter(|_| self.mode == Mode::Drive);
        let live = driving.map_or(self.ride.recorded(), |drive| &drive.live);
        let events = live.events().iter().skip(first).map(|event| {
            let weight = match event.kind {
                EventKind::Penalty => "penalty",
                kind if kind.is_routine() => "routine",
                _ => "plain",
            };
            json!({ "time_s": event.time_s, "at_m": event.at_m, "text": event.text, "weight": weight })
        });
        events.collect()
    }

    fn verdict(&mut self) -> Value {
        let Some(Playhead { live, .. }) = self.playhead() else { return Value::Null };
        let run = live.verdict();
        json!({ "points": shown_points(run.penalty_points), "run": run, "run_file": live.to_run_file() })
    }
}

fn moment<'a>(mode: Mode, riding: &'a Playhead, driving: &'a Option<Playhead>) -> Moment<'a> {
    match (mode, driving) {
        (Mode::Look(at), _) => Moment::at(at),
        (Mode::Drive, Some(driving)) => driving.moment(),
        _ => riding.moment(),
    }
}
