//! A run in progress, and what can be done to it between steps.

mod ahead;
mod assist;
pub(super) mod builtin;
mod driver;
mod markers;
mod readings;
mod recording;
mod sound;
mod step;

use std::sync::Arc;

use builtin::BuiltinDriver;
pub use driver::Driver;
use recording::{Recorded, Source};
pub use sound::Sound;

use super::{
    Action, Event, EventKind, Outcome, Rules, RunFile,
    alarm::Alarm,
    course::{self, CutEnd, Point},
    judge::Judge,
    motion::State,
    signals::{Hold, Signals},
};
use crate::{
    base::{KMH_PER_MPS, Message, Position, Result, msg},
    syntax::SectionKind,
    train::{AirState, Brake, BrakeModel, Dynamics, Independent, Power, STEP_S, Train},
    world::{RecordId, World},
};

/// The indices of the two alarms.
const SHP: usize = 0;
const VIGILANCE: usize = 1;

/// How a run is set up. Start from [`ReplayOptions::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplayOptions {
    /// The EN57 by default.
    pub train: Train,
    /// How the air in the brake pipe is worked out.
    pub brake_model: BrakeModel,
    /// The state of the air at the start, in place of the train's own.
    pub air_state: Option<AirState>,
    /// Penalties and timings.
    pub rules: Rules,
    /// Whether the vigilance device is on, as it is by default.
    pub vigilance: bool,
    /// Whether every alarm is answered for the driver, as the built-in one would answer it.
    pub acknowledge: bool,
    /// Where the train stands at the start. If it is 0, a run file's `start` line counts.
    pub from: Position,
    /// Where the run ends, if before the route does.
    pub until: Option<Position>,
    /// What the driver does. With none, the built-in driver drives.
    pub run_file: Option<RunFile>,
    /// It stands for `until` on a route that is only a stretch.
    pub(crate) cut_end: Option<CutEnd>,
}

impl Default for ReplayOptions {
    fn default() -> Self {
        Self {
            train: Train::default(),
            brake_model: BrakeModel::default(),
            air_state: None,
            rules: Rules::default(),
            vigilance: true,
            acknowledge: false,
            from: Position::START,
            until: None,
            run_file: None,
            cut_end: None,
        }
    }
}

impl ReplayOptions {
    /// Where the run ends, if before the route does.
    pub(crate) fn end(&self) -> Option<Position> {
        self.until.or(self.cut_end.map(|end| Position::from_metres(end.at_m)))
    }
}

/// A section that the train is in.
#[derive(Clone, Copy, Debug)]
struct OpenSection {
    start: RecordId,
    /// The horn was sounded, or the train stood.
    served: bool,
}

/// A run that its caller steps, from [`Route::start`](crate::Route::start).
///
/// It owns all that it needs, so it may outlive its route. A clone is a checkpoint, from which the
/// run can go on in another way. The same actions at the same steps always give the same run.
#[derive(Clone)]
pub struct LiveRun {
    pub(crate) world: Arc<World>,
    pub(crate) options: Arc<ReplayOptions>,
    points: Arc<[Point]>,
    terminus: Option<RecordId>,
    end_m: f64,

    steps: u64,
    now: State,
    /// The state before the last step.
    previous: State,
    dynamics: Dynamics,
    power: Power,
    brake: Brake,
    independent: Independent,
    holds_speed: bool,
    traction_cut: bool,
    ordered_kmh: Option<f64>,
    is_auto: bool,
    /// Made at the first `auto` and then kept, since its plan covers the whole route.
    builtin: Option<BuiltinDriver>,

    next_point: usize,
    next_signal: usize,
    signals: Signals,
    limit_kmh: f64,
    limit_line: Option<u32>,
    sections: [Option<OpenSection>; 3],

    alarms: [Option<Alarm>; 2],
    emergency: bool,
    /// Since the vigilance lamp last lit, or the train last ran too slowly for it.
    vigilant_since_s: f64,
    standing_since_s: Option<f64>,
    idle_steps: u64,

    judge: Judge,
    outcome: Option<Outcome>,
    actions: Vec<Recorded>,
    /// How many events [`LiveRun::take_sounds`] has gone through.
    events_heard: usize,
}

impl LiveRun {
    /// The simulated seconds in one step.
    pub const STEP_S: f64 = STEP_S;

    pub(crate) fn new(world: &Arc<World>, options: &ReplayOptions) -> Result<Self> {
        let mut options = options.clone();
        if let Some(start) = options.run_file.as_ref().and_then(RunFile::start)
            && options.from == Position::START
        {
            options.from = start;
        }
        let stretch = world.stretch(Some(options.from), options.end())?;
        let start = State { at_m: stretch.start.metres(), ..State::default() };
        let mut live = Self {
            world: world.clone(),
            options: Arc::new(options.clone()),
            points: course::points(world).into(),
            terminus: course::terminus(world)
                .filter(|_| options.cut_end.is_none_or(|end| end.keeps_terminus)),
            end_m: stretch.end.metres(),
            steps: 0,
            now: start,
            previous: start,
            dynamics: Dynamics::new(&options.train, options.brake_model, options.air_state),
            power: Power::OFF,
            brake: Brake::RELEASE,
            independent: Independent::RELEASE,
            holds_speed: false,
            traction_cut: false,
            ordered_kmh: None,
            is_auto: false,
            builtin: None,
            next_point: 0,
            next_signal: 0,
            signals: Signals::new(&world.signals),
            limit_kmh: options.train.top_speed_kmh(),
            limit_line: None,
            sections: [None; 3],
            alarms: [None; 2],
            emergency: false,
            vigilant_since_s: 0.0,
            standing_since_s: Some(0.0),
            idle_steps: 0,
            judge: Judge::new(world.sources.clone()),
            outcome: None,
            actions: Vec::new(),
            events_heard: 0,
        };
        live.take_starting_state();
        Ok(live)
    }

    /// The driver that the options ask for: their run file's, or else the built-in one.
    pub fn default_driver(&self) -> Box<dyn Driver + Send> {
        match &self.options.run_file {
            Some(run_file) => Box::new(run_file.driver()),
            None => Box::new(BuiltinDriver::new(self)),
        }
    }

    /// Takes an action now, before the next step. A run that is over ignores it.
    pub fn act(&mut self, action: Action) {
        if self.outcome.is_none() && action.is_possible() {
            self.change_hands(&action);
            self.perform(action, Source::Driver);
        }
    }

    /// Advances the run by [`LiveRun::STEP_S`], unless it is over.
    pub fn step(&mut self) {
        self.advance(false);
    }

    /// Takes the driver's actions, and then one step.
    pub fn step_with(&mut self, driver: &mut dyn Driver) {
        self.take_actions(driver);
        self.advance(driver.is_waiting());
    }

    pub(crate) fn take_actions(&mut self, driver: &mut dyn Driver) {
        while self.outcome.is_none()
            && let Some(action) = driver.poll(self)
        {
            self.act(action);
        }
    }

    /// `waiting` says that the driver stands on purpose, which does not count towards a stall.
    pub(crate) fn advance(&mut self, waiting: bool) {
        if self.outcome.is_some() {
            return;
        }
        self.assist();
        self.simulate_step(waiting);
        // A playback waits for each of its actions on purpose, so it would not stall by itself.
        if self.outcome == Some(Outcome::Stalled) {
            self.record(Action::Stall, Source::Assistant);
        }
    }

    fn apply(&mut self, action: &Action) {
        match *action {
            Action::Power(power) => (self.power, self.holds_speed) = (power, false),
            Action::Brake(brake) => (self.brake, self.holds_speed) = (brake, false),
            Action::Independent { step } => {
                self.independent = Independent::new(step).unwrap_or_default();
                self.holds_speed = false;
            }
            // It acts only through what the built-in driver then does.
            Action::Auto => {}
            Action::Horn => {
                self.serve(SectionKind::Horn);
                self.log(EventKind::Horn, None, msg!("event-horn"));
            }
            Action::Acknowledge => self.acknowledge(),
            Action::Speed { .. } if self.emergency => {}
            Action::Speed { kmh } => {
                (self.now.speed_mps, self.holds_speed) = (kmh / KMH_PER_MPS, true);
                if kmh > 0.0 { self.depart() } else { self.come_to_rest() }
            }
            Action::Message(ref text) => {
                _ = self.log(EventKind::Message, None, msg!("verbatim", text))
            }
            Action::Stall => self.stall(),
            Action::End => self.end(Outcome::Ended, None, msg!("end-by-driver")),
            Action::Fail(ref cause) => {
                self.end(Outcome::DriverFailed, None, msg!("end-driver-failed", cause))
            }
            Action::SetSignal { index, stop } => {
                self.set_signal(index, if stop { Hold::Dispatcher } else { Hold::None })
            }
            Action::Order { kmh } => self.ordered_kmh = kmh,
            Action::EmergencyBrake => self.apply_emergency_brake(None),
            Action::CutTraction(cut) => self.traction_cut = cut,
        }
    }

    fn acknowledge(&mut self) {
        // Once the emergency brake is on, only a train that stands can be freed.
        if self.alarm().is_some() && (!self.emergency || self.now.speed_mps == 0.0) {
            let line = self.alarms[SHP].and_then(|alarm| alarm.line);
            (self.alarms, self.emergency) = ([None; 2], false);
            self.log(EventKind::Acknowledge, line, msg!("event-acknowledge"));
        }
    }

    fn log(&mut self, kind: EventKind, line: Option<u32>, text: Message) -> &mut Event {
        self.judge.log(kind, self.now, line, text)
    }

    /// Logs an event that names the station whose stop zone the train is in, if there is one.
    fn log_at_station(
        &mut self,
        kind: EventKind,
        line: Option<u32>,
        text: impl FnOnce(Option<&str>) -> Message,
    ) -> &mut Event {
        let station = self.station().map(String::from);
        let event = self.log(kind, line, text(station.as_deref()));
        event.station = station;
        event
    }

    fn end(&mut self, outcome: Outcome, line: Option<u32>, text: Message) {
        if self.outcome.is_none() {
            self.outcome = Some(outcome);
            self.log_at_station(EventKind::End, line, |_| text);
        }
    }
}

impl std::fmt::Debug for LiveRun {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LiveRun")
            .field("now", &self.now)
            .field("outcome", &self.outcome)
            .finish_non_exhaustive()
    }
}
