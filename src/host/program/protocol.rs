//! The protocol's state machine: checks a program's requests and turns them into actions.

use std::{fmt::Write, mem::take};

use super::{
    messages::traction_mps2,
    platform,
    process::Process,
    request::{LockStep, Request},
};
use crate::{
    base::{Message, ToArg, Voice, msg, quoted, say},
    host::peer::{Notice, Notify},
    replay::{Action, AlarmState, HORN_S, LiveRun},
    syntax::SectionKind,
    train::{Brake, Power},
};

/// Our extension of `RobotOption`.
const LOCK_STEP_OPTION: i32 = 100;
const MOST_LOG_LINES: usize = 1000;
const LONGEST_LOG_LINE_CHARS: usize = 500;
const LONGEST_NAME_CHARS: usize = 60;
/// Robots written in C read a warning or a name into a small fixed buffer.
const LONGEST_ECHO_CHARS: usize = 60;
/// Warnings beyond this many bytes between two ticks are dropped.
const MOST_REPLY_BYTES: usize = 2048;
const MOST_WARNINGS_SHOWN: usize = 10;

/// With RealTimeBattle's numbers.
#[derive(Clone, Copy)]
pub(super) enum Warning {
    UnknownMessage = 0,
    CpuTimeLow = 1,
    IllegalState = 2,
    UnknownOption = 3,
    ObsoleteKeyword = 4,
    NoName = 5,
    NoColour = 6,
}

/// The warning for a line, and what is wrong with it.
type Slip = (Warning, Message);

/// The requests since the last step. The latest request for each handle wins.
#[derive(Default)]
struct PendingActions {
    power: Option<Power>,
    brake: Option<Brake>,
    horn: bool,
    acknowledge: bool,
    log: Vec<String>,
}

pub(super) struct Protocol<'a> {
    /// The command, until the program has named itself.
    pub name: String,
    pub lock_step: bool,
    /// Whether the program has sent any valid message.
    pub knows_protocol: bool,
    /// Whether the start-up time is still running.
    pub takes_options: bool,
    has_name: bool,
    has_colour: bool,
    is_driving: bool,
    pending: PendingActions,
    /// Sent before the next tick.
    replies: String,
    log_lines: usize,
    horn_ends_s: f64,
    warnings_shown: Vec<Message>,
    /// For what it adds to the log.
    pub voice: Voice,
    notify: Notify<'a>,
}

impl<'a> Protocol<'a> {
    pub fn new(name: String, notify: Notify<'a>, voice: Voice) -> Self {
        Self {
            voice,
            name,
            lock_step: false,
            knows_protocol: false,
            takes_options: true,
            has_name: false,
            has_colour: false,
            is_driving: false,
            pending: PendingActions::default(),
            replies: String::new(),
            log_lines: 0,
            horn_ends_s: 0.0,
            warnings_shown: Vec::new(),
            notify,
        }
    }

    /// Handles one line. Returns true if it completes the start-up or a lock-step tick.
    pub fn handle_line(&mut self, line: &str, process: &mut Process, live: &LiveRun) -> bool {
        // .NET begins its output with a byte-order mark.
        let line = line.trim_start_matches('\u{feff}').trim();
        let request = Request::parse(line);
        self.knows_protocol |= request.is_ok();
        let handled = match request {
            _ if line.is_empty() => Ok(false),
            Err(problem) => Err((Warning::UnknownMessage, problem)),
            Ok(Request::Print(text)) => {
                self.log(text);
                Ok(false)
            }
            Ok(Request::Draw) => Err((Warning::IllegalState, msg!("slip-no-arena"))),
            Ok(Request::Option { number, value }) => {
                self.take_option(number, value, process).map(|()| self.is_ready_for_lock_step())
            }
            Ok(request) if self.is_driving => self.drive(request, live),
            Ok(request) => self.start_up(request, live),
        };
        handled.unwrap_or_else(|(warning, problem)| {
            self.warn(warning, line, msg!("driver-slip", line = quoted(line), problem));
            false
        })
    }

    /// A plain robot gets the whole start-up time, as in the game, unless it begins to drive.
    fn start_up(&mut self, request: Request, live: &LiveRun) -> Result<bool, Slip> {
        match request {
            Request::Name(name) => {
                (self.name, self.has_name) = (name.chars().take(LONGEST_NAME_CHARS).collect(), true)
            }
            Request::Colour => self.has_colour = true,
            _ if self.has_name && self.has_colour => {
                return self.drive(request, live).map(|_| true);
            }
            _ => return Err((Warning::IllegalState, msg!("slip-too-early"))),
        }
        Ok(self.is_ready_for_lock_step())
    }

    fn is_ready_for_lock_step(&self) -> bool {
        !self.is_driving && self.lock_step && self.has_name && self.has_colour
    }

    fn take_option(&mut self, number: i32, value: i32, process: &mut Process) -> Result<(), Slip> {
        // Ticks that were sent before a change to lock-step would each get a `Done` too.
        if !self.takes_options || (self.is_driving && number == LOCK_STEP_OPTION) {
            return Err((Warning::IllegalState, msg!("slip-too-late")));
        }
        let is_known = self.set_option(number, value, process);
        is_known.then_some(()).ok_or((Warning::UnknownOption, msg!("slip-no-option")))
    }

    fn set_option(&mut self, number: i32, value: i32, process: &mut Process) -> bool {
        match (number, value) {
            (0, 1) => platform::SIGUSR1.is_some_and(|signal| process.set_signal(signal)),
            (0, 0) | (2, _) => process.set_signal(value),
            // Rotation reports: accepted, but a train never sends any.
            (1, 0..=2) => true,
            (3, 0 | 1) => process.set_non_blocking(value == 1),
            (LOCK_STEP_OPTION, 0 | 1) => {
                self.lock_step = value == 1;
                true
            }
            _ => false,
        }
    }

    /// If the program sent no name or no colour, it is warned and sent a default.
    pub fn end_start_up(&mut self) {
        self.is_driving = true;
        if !self.has_name {
            self.warn(Warning::NoName, "Name", msg!("driver-no-name"));
            _ = writeln!(self.replies, "YourName {}", echo(&self.name));
        }
        if !self.has_colour {
            self.warn(Warning::NoColour, "Colour", msg!("driver-no-colour"));
            self.replies.push_str("YourColour ffffff\n");
        }
        if self.has_name {
            self.pending.log.insert(0, say!(self.voice, "driver-takes-controls", name = self.name));
        }
    }

    fn drive(&mut self, request: Request, live: &LiveRun) -> Result<bool, Slip> {
        match request {
            Request::Accelerate { mps2 } => self.pending.power = Some(power_for(live, mps2)),
            Request::Brake(brake) => self.pending.brake = Some(brake),
            Request::Break(brake) => {
                self.pending.brake = Some(brake);
                self.warn(Warning::ObsoleteKeyword, "Break", msg!("driver-break"));
            }
            Request::Combat => {}
            Request::LockStep(_) if !self.lock_step => {
                return Err((Warning::IllegalState, msg!("slip-needs-lock-step")));
            }
            Request::LockStep(LockStep::Power(power)) => self.pending.power = Some(power),
            Request::LockStep(LockStep::Horn) => self.pending.horn = true,
            Request::LockStep(LockStep::Acknowledge) => self.pending.acknowledge = true,
            Request::LockStep(LockStep::Done) => return Ok(true),
            _ => return Err((Warning::IllegalState, msg!("slip-too-late"))),
        }
        Ok(false)
    }

    fn log(&mut self, text: &str) {
        self.log_lines += 1;
        if self.log_lines <= MOST_LOG_LINES {
            self.pending.log.push(text.chars().take(LONGEST_LOG_LINE_CHARS).collect());
        } else if self.log_lines == MOST_LOG_LINES + 1 {
            self.tell_user(msg!("driver-log-cut", most = MOST_LOG_LINES));
        }
    }

    /// The program gets `subject`, and the user gets `explanation`.
    pub fn warn(&mut self, warning: Warning, subject: &str, explanation: Message) {
        if self.replies.len() < MOST_REPLY_BYTES {
            _ = writeln!(self.replies, "Warning {} {}", warning as u8, echo(subject));
        }
        let is_new = !self.warnings_shown.contains(&explanation);
        if is_new && self.warnings_shown.len() < MOST_WARNINGS_SHOWN {
            self.warnings_shown.push(explanation.clone());
            let is_last = self.warnings_shown.len() == MOST_WARNINGS_SHOWN;
            self.tell_user(if is_last {
                msg!("driver-last-warning", explanation)
            } else {
                explanation
            });
        }
    }

    pub fn tell_user(&self, text: impl ToArg) {
        (self.notify)(Notice::Warning(msg!("driver-warning", name = quoted(&self.name), text)));
    }

    pub fn take_replies(&mut self) -> String {
        take(&mut self.replies)
    }

    /// Drops requests that change nothing, to keep the recording short when a program repeats
    /// itself.
    pub fn take_actions(&mut self, live: &LiveRun) -> impl Iterator<Item = Action> + use<> {
        let PendingActions { power, brake, horn, acknowledge, log } = take(&mut self.pending);
        let horn = horn
            && (live.time_s() >= self.horn_ends_s
                || live.section_action_pending(SectionKind::Horn));
        if horn {
            self.horn_ends_s = live.time_s() + HORN_S;
        }
        let can_acknowledge = live
            .alarm()
            .is_some_and(|alarm| alarm != AlarmState::Braking || live.speed_mps() == 0.0);
        // The basic protocol has no `Acknowledge`, so alarms are acknowledged automatically.
        let acknowledge = can_acknowledge && (acknowledge || !self.lock_step);
        let controls = [
            acknowledge.then_some(Action::Acknowledge),
            power.filter(|&power| power != live.power()).map(Action::Power),
            brake.filter(|&brake| brake != live.brake()).map(Action::Brake),
            horn.then_some(Action::Horn),
        ];
        log.into_iter().map(Action::Message).chain(controls.into_iter().flatten())
    }
}

/// The controller position closest to the wanted acceleration. Ties, common at low speed, go to the
/// highest.
fn power_for(live: &LiveRun, wanted_mps2: f64) -> Power {
    let miss = |power: &Power| (traction_mps2(live, *power) - wanted_mps2).abs();
    let positions = (0..=Power::FULL.step()).rev().filter_map(Power::new);
    let nearest = positions.min_by(|a, b| miss(a).total_cmp(&miss(b)));
    nearest.filter(|_| wanted_mps2 > 0.0).unwrap_or(Power::OFF)
}

fn echo(text: &str) -> String {
    let plain = |c: char| if c.is_ascii_graphic() || c == ' ' { c } else { '?' };
    text.chars().take(LONGEST_ECHO_CHARS).map(plain).collect()
}
