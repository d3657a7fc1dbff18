//! A driver program, which speaks RealTimeBattle's robot protocol. docs/drivers.md describes it.

mod command;
mod competition;
mod messages;
mod pipes;
mod platform;
mod process;
mod process_tree;
mod protocol;
mod radar;
mod request;
mod signaller;

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

pub(crate) use command::CommandLine;
use competition::{CpuMeter, CpuTime};
use messages::MessageWriter;
pub(crate) use process::kill_running_program;
use process::{Process, Room, fault};
use process_tree::ProcessTree;
use protocol::{Protocol, Warning};

use super::peer::{Notify, Participant};
use crate::{
    base::{ErrorKind, Result, Voice, fixed, msg},
    replay::{Action, Driver, LiveRun},
};

/// The game's default. Options are taken for all of it, even if the run begins sooner.
const START_UP_TIME: Duration = Duration::from_secs(2);
/// How long a program may keep the run waiting, or leave its input unread.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(5);
/// A program may write this many lines, plus [`LINES_PER_TICK`] for each tick. The budget is
/// cumulative, so a program that has fallen behind can answer many ticks at once.
const INITIAL_LINE_BUDGET: u64 = 10_000;
const LINES_PER_TICK: u64 = 100;

pub(crate) struct Program<'a> {
    /// None if it could not be started, and after the run.
    running: Option<Running<'a>>,
    protocol: Protocol<'a>,
    actions: VecDeque<Action>,
    /// The last step for which the program was polled.
    polled_step: Option<u64>,
}

/// A running program, and the state that enforces its limits.
struct Running<'a> {
    process: Process<'a>,
    messages: MessageWriter,
    meter: Option<CpuMeter>,
    started: Instant,
    lines_received: u64,
    unread_since: Option<Instant>,
    has_missed_ticks: bool,
}

impl<'a> Program<'a> {
    /// Spawns the program and runs the start-up handshake. If that fails, the run fails on its
    /// first step.
    pub fn start(
        command: &CommandLine,
        competition: bool,
        live: &LiveRun,
        notify: Notify<'a>,
        voice: Voice,
    ) -> Self {
        let mut program = Self {
            running: None,
            protocol: Protocol::new(command.to_string(), notify, voice),
            actions: VecDeque::new(),
            polled_step: None,
        };
        let started = Process::spawn(command, notify).and_then(|process| {
            let running = program.running.insert(Running::new(process, competition, live)?);
            running.start_up(&mut program.protocol, live)
        });
        if started.is_err() {
            program.queue_actions(started, live);
        }
        program
    }

    /// The name that the program gave, or else its command.
    pub fn name(&self) -> &str {
        &self.protocol.name
    }

    /// Queues the program's actions, followed by the failure if there was one.
    fn queue_actions(&mut self, exchange: Result<()>, live: &LiveRun) {
        self.polled_step = Some(live.steps());
        self.actions.extend(self.protocol.take_actions(live));
        if let Err(cause) = exchange {
            if cause.kind() != ErrorKind::Interrupted {
                self.protocol.tell_user(&cause);
            }
            self.actions.push_back(Action::Fail(self.protocol.voice.say(&cause)));
        }
    }
}

impl Driver for Program<'_> {
    fn poll(&mut self, live: &LiveRun) -> Option<Action> {
        if self.polled_step != Some(live.steps()) {
            let exchange = self.running.as_mut()?.tick(&mut self.protocol, live);
            self.queue_actions(exchange, live);
        }
        self.actions.pop_front()
    }
}

impl Participant for Program<'_> {
    fn needs_wall_clock(&self) -> bool {
        !self.protocol.lock_step
    }

    fn finish(&mut self, live: &LiveRun) {
        if let Some(Running { process, mut messages, .. }) = self.running.take() {
            let mut text = self.protocol.take_replies();
            messages.final_messages(&mut text, live, self.protocol.lock_step);
            // The only error is Ctrl-C, which the caller checks separately.
            _ = process.shut_down(&text);
        }
    }
}

impl<'a> Running<'a> {
    fn new(process: Process<'a>, competition: bool, live: &LiveRun) -> Result<Self> {
        let tree =
            || ProcessTree::of(process.id()).ok_or_else(|| fault(msg!("driver-no-cpu-time")));
        Ok(Self {
            meter: competition.then(tree).transpose()?.map(CpuMeter::new),
            process,
            messages: MessageWriter::new(live),
            started: Instant::now(),
            lines_received: 0,
            unread_since: None,
            has_missed_ticks: false,
        })
    }

    fn start_up(&mut self, protocol: &mut Protocol, live: &LiveRun) -> Result<()> {
        self.process.send(messages::GREETING);
        self.listen(START_UP_TIME, protocol, live)?;
        self.process.apply_blocking_mode();
        protocol.end_start_up();
        let mut text = protocol.take_replies();
        messages::game_starts(&mut text, live);
        self.process.send(&text);
        Ok(())
    }

    fn tick(&mut self, protocol: &mut Protocol, live: &LiveRun) -> Result<()> {
        if protocol.takes_options && self.started.elapsed() >= START_UP_TIME {
            protocol.takes_options = false;
            self.process.end_options();
        }
        self.watch_cpu(protocol, live)?;
        let lock_step = protocol.lock_step;
        let timeout = if lock_step { RESPONSE_TIMEOUT } else { Duration::ZERO };
        if self.has_room(timeout, protocol)? {
            let mut text = protocol.take_replies();
            self.messages.tick(&mut text, live, lock_step);
            self.process.send(&text);
        }

        let is_done = self.listen(timeout, protocol, live)?;
        if lock_step && !is_done {
            return Err(self
                .process
                .exit_or(msg!("driver-no-done", seconds = RESPONSE_TIMEOUT.as_secs())));
        }
        if !protocol.knows_protocol && self.started.elapsed() > START_UP_TIME + RESPONSE_TIMEOUT {
            return Err(self
                .process
                .exit_or(msg!("driver-no-message", seconds = RESPONSE_TIMEOUT.as_secs())));
        }
        Ok(())
    }

    /// Whether the program has read enough to be sent another tick.
    fn has_room(&mut self, timeout: Duration, protocol: &Protocol) -> Result<bool> {
        let asked = Instant::now();
        let room = self.process.room(timeout)?;
        if room == Room::Free {
            self.unread_since = None;
        } else if self.unread_since.get_or_insert(asked).elapsed() >= RESPONSE_TIMEOUT {
            return Err(self
                .process
                .exit_or(msg!("driver-unread", seconds = RESPONSE_TIMEOUT.as_secs())));
        } else if room == Room::Full && !self.has_missed_ticks {
            self.has_missed_ticks = true;
            protocol.tell_user(msg!("driver-misses-ticks"));
        }
        Ok(room == Room::Free)
    }

    /// Handles incoming lines. Returns true if the program ended its turn, and false on timeout.
    fn listen(
        &mut self,
        timeout: Duration,
        protocol: &mut Protocol,
        live: &LiveRun,
    ) -> Result<bool> {
        let deadline = Instant::now() + timeout;
        while let Some(line) = self.process.receive(deadline)? {
            self.lines_received += 1;
            if self.lines_received > INITIAL_LINE_BUDGET + LINES_PER_TICK * live.steps() {
                return Err(fault(msg!("driver-flooded", most = LINES_PER_TICK)));
            }
            if protocol.handle_line(&line, &mut self.process, live) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn watch_cpu(&mut self, protocol: &mut Protocol, live: &LiveRun) -> Result<()> {
        match self.meter.as_mut().map(|meter| meter.read(live.time_s())) {
            None | Some(CpuTime::Enough) => {}
            Some(CpuTime::Low { left_s }) => {
                let explanation = msg!("driver-cpu-low", left_s = fixed(left_s, 2));
                protocol.warn(Warning::CpuTimeLow, &format!("{left_s:.2}"), explanation);
            }
            Some(CpuTime::Spent { allowed_s }) => {
                return Err(fault(msg!("driver-cpu-spent", allowed_s)));
            }
        }
        Ok(())
    }
}
