//! The state of a run, what can be read of it, and what can be done to it between steps.

mod markers;
mod step;

use std::sync::Arc;

use super::{
    Action, AlarmState, Event, EventKind, Outcome, Penalty, Rules, Run, RunFile,
    alarm::Alarm,
    course::{self, Point},
    judge::Judge,
    motion::State,
    signals::{Hold, Signals},
};
use crate::{
    base::{KMH_PER_MPS, Position, Result, printable},
    syntax::SectionKind,
    train::{AirState, Brake, BrakeModel, Dynamics, Power, Train},
    world::{Aspect, Origin, World},
};

/// The places of the two alarms.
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
    /// Where the train stands at the start.
    pub from: Position,
    /// Where the run ends, if before the route does.
    pub until: Option<Position>,
    /// What the driver does. With none, the built-in driver drives.
    pub run_file: Option<RunFile>,
}

impl Default for ReplayOptions {
    fn default() -> Self {
        Self {
            train: Train::default(),
            brake_model: BrakeModel::default(),
            air_state: None,
            rules: Rules::default(),
            vigilance: true,
            from: Position::START,
            until: None,
            run_file: None,
        }
    }
}

/// A section that the train is in.
#[derive(Clone, Copy, Debug)]
struct OpenSection {
    start: Origin,
    /// The horn was sounded, or the train stood.
    served: bool,
}

#[derive(Clone)]
pub(crate) struct Simulation<'a> {
    pub world: &'a World,
    pub options: &'a ReplayOptions,
    points: Arc<[Point]>,
    terminus: Option<Origin>,
    end_m: f64,

    steps: u64,
    now: State,
    dynamics: Dynamics,
    power: Power,
    brake: Brake,
    holds_speed: bool,
    traction_cut: bool,
    ordered_kmh: Option<f64>,

    next_point: usize,
    next_signal: usize,
    signals: Signals<'a>,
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
}

impl<'a> Simulation<'a> {
    pub fn new(world: &'a World, options: &'a ReplayOptions) -> Result<Self> {
        let stretch = world.stretch(Some(options.from), options.until)?;
        let mut simulation = Self {
            world,
            options,
            points: course::points(world).into(),
            terminus: course::terminus(world),
            end_m: stretch.end.metres(),
            steps: 0,
            now: State { at_m: stretch.start.metres(), ..State::default() },
            dynamics: Dynamics::new(&options.train, options.brake_model, options.air_state),
            power: Power::OFF,
            brake: Brake::RELEASE,
            holds_speed: false,
            traction_cut: false,
            ordered_kmh: None,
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
            judge: Judge::default(),
            outcome: None,
        };
        simulation.take_starting_state();
        Ok(simulation)
    }

    pub fn apply(&mut self, action: &Action) {
        match *action {
            _ if self.outcome.is_some() => {}
            Action::Power(power) => (self.power, self.holds_speed) = (power, false),
            Action::Brake(brake) => (self.brake, self.holds_speed) = (brake, false),
            Action::Horn => {
                self.serve(SectionKind::Horn);
                self.log(EventKind::Horn, None, "horn");
            }
            Action::Acknowledge => self.acknowledge(),
            Action::Speed { .. } if self.emergency => {}
            Action::Speed { kmh } => {
                (self.now.speed_mps, self.holds_speed) = (kmh / KMH_PER_MPS, true);
                if kmh > 0.0 { self.depart() } else { self.come_to_rest() }
            }
            Action::Message(ref text) => _ = self.log(EventKind::Message, None, printable(text)),
            Action::Stall => self.stall(),
            Action::Fail(ref cause) => self.end(
                Outcome::DriverFailed,
                None,
                &format!("the driver failed: {}", printable(cause)),
            ),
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
            self.log(EventKind::Acknowledge, line, "acknowledged");
        }
    }

    fn log(&mut self, kind: EventKind, line: Option<u32>, text: impl Into<String>) -> &mut Event {
        self.judge.log(kind, self.now, line, text)
    }

    fn end(&mut self, outcome: Outcome, line: Option<u32>, text: &str) {
        if self.outcome.is_none() {
            self.outcome = Some(outcome);
            self.log(EventKind::End, line, text);
        }
    }

    /// The result. A run that is not over counts as timed out.
    pub fn verdict(&self) -> Run {
        let distance_m = (self.now.at_m - self.options.from.metres()).max(0.0);
        self.judge.verdict(self.outcome.unwrap_or(Outcome::Timeout), self.now.time_s, distance_m)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn time_s(&self) -> f64 {
        self.now.time_s
    }

    pub fn at_m(&self) -> f64 {
        self.now.at_m
    }

    /// Where the run is finished if nothing ends it sooner.
    pub fn end_m(&self) -> f64 {
        self.end_m
    }

    pub fn speed_mps(&self) -> f64 {
        self.now.speed_mps
    }

    pub fn limit_kmh(&self) -> f64 {
        self.limit_kmh
    }

    pub fn ordered_kmh(&self) -> Option<f64> {
        self.ordered_kmh
    }

    pub fn power(&self) -> Power {
        self.power
    }

    /// Where the driver has the handle, whatever an alarm is doing to the pipe.
    pub fn brake(&self) -> Brake {
        self.brake
    }

    pub fn dynamics(&self) -> &Dynamics {
        &self.dynamics
    }

    /// What each of the world's signals shows now.
    pub fn aspects(&self) -> &[Aspect] {
        &self.signals.shown
    }

    /// The first signal that the train has not passed; past the last, their count.
    pub fn next_signal(&self) -> usize {
        self.next_signal
    }

    /// The most urgent state of any alarm.
    pub fn alarm(&self) -> Option<AlarmState> {
        let states = self.alarms.iter().flatten().map(|alarm| alarm.state);
        states.chain(self.emergency.then_some(AlarmState::Braking)).max()
    }

    /// How long the older of the alarms has been lit.
    pub fn alarm_age_s(&self) -> f64 {
        self.alarms
            .iter()
            .flatten()
            .map(|alarm| self.now.time_s - alarm.since_s)
            .fold(0.0, f64::max)
    }

    pub fn is_in(&self, kind: SectionKind) -> bool {
        self.sections[kind as usize].is_some()
    }

    /// Whether the train is in a section of this kind that still wants its horn or its stop.
    pub fn owes(&self, kind: SectionKind) -> bool {
        self.sections[kind as usize].is_some_and(|section| !section.served)
    }

    pub fn events(&self) -> &[Event] {
        &self.judge.events
    }

    pub fn penalties(&self) -> &[Penalty] {
        &self.judge.penalties
    }
}
