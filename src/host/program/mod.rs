//! A driver program, which speaks RealTimeBattle's robot protocol. docs/drivers.md describes it.

mod briefing;
mod command;
mod competition;
mod conversation;
mod pipes;
mod platform;
mod process;
mod process_tree;
mod radar;
mod request;

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use briefing::Briefing;
pub(crate) use command::CommandLine;
use competition::{CpuMeter, CpuTime};
use conversation::{Conversation, Warning};
pub(crate) use process::kill_running_program;
use process::{Process, Room, fault};
use process_tree::ProcessTree;

use super::peer::{Notify, Participant};
use crate::{
    base::{Error, ErrorKind, Result},
    replay::{Action, Driver, LiveRun},
};

const START_UP_TIME: Duration = Duration::from_secs(2);
/// How long a program may keep the run waiting, or leave its input unread.
const PATIENCE: Duration = Duration::from_secs(5);
/// A program may write this many lines, and [`LINES_PER_TICK`] more for each tick. It is a running
/// total so that one which has fallen behind may answer many ticks at once.
const LINES_IN_HAND: u64 = 10_000;
const LINES_PER_TICK: u64 = 100;

pub(crate) struct Program<'a> {
    /// None if it could not be started, and after the run.
    running: Option<Running<'a>>,
    conversation: Conversation<'a>,
    actions: VecDeque<Action>,
    /// The step before which the program has had its say.
    asked_before: Option<u64>,
}

/// The exchange of lines, and the limits on it.
struct Running<'a> {
    process: Process<'a>,
    briefing: Briefing,
    meter: Option<CpuMeter>,
    started: Instant,
    lines_heard: u64,
    unread_since: Option<Instant>,
    has_missed_ticks: bool,
}

impl<'a> Program<'a> {
    /// Starts it and sees it through its start-up. If that fails, so will its run, at once.
    pub fn start(
        command: &CommandLine,
        competition: bool,
        live: &LiveRun,
        notify: Notify<'a>,
    ) -> Self {
        let mut program = Self {
            running: None,
            conversation: Conversation::new(command.to_string(), notify),
            actions: VecDeque::new(),
            asked_before: None,
        };
        let started = Process::spawn(command, notify).and_then(|process| {
            let running = program.running.insert(Running::new(process, competition, live)?);
            running.start_up(&mut program.conversation, live)
        });
        if started.is_err() {
            program.conclude(started, live);
        }
        program
    }

    /// What it calls itself, or else its command.
    pub fn name(&self) -> &str {
        &self.conversation.name
    }

    /// What the program said before a fault still counts.
    fn conclude(&mut self, exchange: Result<()>, live: &LiveRun) {
        self.asked_before = Some(live.steps());
        self.actions.extend(self.conversation.take_actions(live));
        if let Err(cause) = exchange {
            if cause.kind() != ErrorKind::Interrupted {
                self.conversation.tell_user(&cause.to_string());
            }
            self.actions.push_back(Action::Fail(cause.to_string()));
        }
    }
}

impl Driver for Program<'_> {
    fn poll(&mut self, live: &LiveRun) -> Option<Action> {
        if self.asked_before != Some(live.steps()) {
            let exchange = self.running.as_mut()?.tick(&mut self.conversation, live);
            self.conclude(exchange, live);
        }
        self.actions.pop_front()
    }
}

impl Participant for Program<'_> {
    fn needs_wall_clock(&self) -> bool {
        !self.conversation.lock_step
    }

    fn finish(&mut self, live: &LiveRun) {
        if let Some(Running { process, mut briefing, .. }) = self.running.take() {
            let mut text = self.conversation.take_replies();
            briefing.farewell(&mut text, live, self.conversation.lock_step);
            // The only error is Ctrl-C, which the caller will see for itself.
            _ = process.dismiss(&text);
        }
    }
}

impl<'a> Running<'a> {
    fn new(process: Process<'a>, competition: bool, live: &LiveRun) -> Result<Self> {
        let tree =
            || ProcessTree::of(process.id()).ok_or_else(|| fault("its CPU time cannot be read"));
        Ok(Self {
            meter: competition.then(tree).transpose()?.map(CpuMeter::new),
            process,
            briefing: Briefing::new(live),
            started: Instant::now(),
            lines_heard: 0,
            unread_since: None,
            has_missed_ticks: false,
        })
    }

    fn start_up(&mut self, conversation: &mut Conversation, live: &LiveRun) -> Result<()> {
        self.process.send(briefing::GREETING);
        self.listen(START_UP_TIME, conversation, live)?;
        self.process.end_start_up();
        conversation.end_start_up();
        let mut text = conversation.take_replies();
        briefing::game_starts(&mut text, live);
        self.process.send(&text);
        Ok(())
    }

    fn tick(&mut self, conversation: &mut Conversation, live: &LiveRun) -> Result<()> {
        self.watch_cpu(conversation, live)?;
        let lock_step = conversation.lock_step;
        let patience = if lock_step { PATIENCE } else { Duration::ZERO };
        if self.has_room(patience, conversation)? {
            let mut text = conversation.take_replies();
            self.briefing.tick(&mut text, live, lock_step);
            self.process.send(&text);
        }

        let is_done = self.listen(patience, conversation, live)?;
        if lock_step && !is_done {
            return Err(self.outwaited("it sent no `Done`", "; does it flush its output?"));
        }
        if !conversation.knows_protocol && self.started.elapsed() > START_UP_TIME + PATIENCE {
            return Err(self.outwaited("it sent no valid message", "; does it flush its output?"));
        }
        Ok(())
    }

    /// Whether the program has read enough to be sent another tick.
    fn has_room(&mut self, patience: Duration, conversation: &Conversation) -> Result<bool> {
        let asked = Instant::now();
        let room = self.process.room(patience)?;
        if room == Room::Free {
            self.unread_since = None;
        } else if self.unread_since.get_or_insert(asked).elapsed() >= PATIENCE {
            return Err(self.outwaited("it did not read its input", ""));
        } else if room == Room::Full && !self.has_missed_ticks {
            self.has_missed_ticks = true;
            conversation.tell_user("it does not keep up with its input, and misses ticks");
        }
        Ok(room == Room::Free)
    }

    /// True if the program ended its turn, and false if the time did.
    fn listen(
        &mut self,
        patience: Duration,
        conversation: &mut Conversation,
        live: &LiveRun,
    ) -> Result<bool> {
        let deadline = Instant::now() + patience;
        while let Some(line) = self.process.receive(deadline)? {
            self.lines_heard += 1;
            if self.lines_heard > LINES_IN_HAND + LINES_PER_TICK * live.steps() {
                return Err(fault(format!(
                    "it flooded its output: over {LINES_PER_TICK} lines a tick"
                )));
            }
            if conversation.hear(&line, &mut self.process, live) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn watch_cpu(&mut self, conversation: &mut Conversation, live: &LiveRun) -> Result<()> {
        match self.meter.as_mut().map(|meter| meter.read(live.time_s())) {
            None | Some(CpuTime::Enough) => {}
            Some(CpuTime::Low { left_s }) => {
                let explanation = format!("it has {left_s:.2} s of CPU time left");
                conversation.warn(Warning::CpuTimeLow, &format!("{left_s:.2}"), &explanation);
            }
            Some(CpuTime::Spent { allowed_s }) => {
                return Err(fault(format!("it used up its {allowed_s} s of CPU time")));
            }
        }
        Ok(())
    }

    fn outwaited(&mut self, symptom: &str, advice: &str) -> Error {
        self.process.exit_or(format!("{symptom} for {} s{advice}", PATIENCE.as_secs()))
    }
}
