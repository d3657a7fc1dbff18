//! The link to a dispatcher, by MaSzyna's EU07 protocol. docs/link.md describes it.

#[cfg(windows)]
mod copydata;
mod frames;
mod handler;
mod layout;
mod message;
mod parts;
mod relay;
mod socket;
mod transport;

use std::time::Duration;

use handler::RequestHandler;
use message::{Incoming, Reply};
use socket::Socket;
use transport::Transport;

use super::peer::{Notice, Notify, Participant};
use crate::{
    base::{Error, Message, Result, ToArg, Voice, msg},
    replay::{Action, Driver, LiveRun},
};

/// How long a run waits for the dispatcher's first message, so that it can pause before the start.
const FIRST_MESSAGE_TIMEOUT: Duration = Duration::from_secs(1);
/// Further messages wait for the next step, so that a flood cannot stall the run.
const MOST_MESSAGES_PER_STEP: usize = 64;
/// Bounds memory use, since every action is kept in the recording and in the log.
const MOST_ACTIONS: usize = 200_000;
const MOST_IGNORED_SHOWN: usize = 5;

/// The connection, which may serve several runs in turn.
pub(crate) struct Link<'a> {
    /// `None` once the dispatcher has disconnected.
    transport: Option<Box<dyn Transport>>,
    /// Whether reports are sent as frames: once the dispatcher has sent one, or if the transport
    /// has nothing else.
    speaks_frames: bool,
    notify: Notify<'a>,
    /// For what it adds to the log.
    voice: Voice,
}

#[derive(Clone, Copy)]
enum Encoding {
    Parts,
    Frames,
}

impl<'a> Link<'a> {
    pub fn connect(
        address: &str,
        identity: Option<&str>,
        notify: Notify<'a>,
        voice: Voice,
    ) -> Result<Self> {
        let transport = if !address.eq_ignore_ascii_case("copydata") {
            Box::new(Socket::connect(address, identity)?)
        } else if cfg!(windows) && identity.is_some() {
            return Err(Error::usage(msg!("copydata-identity")));
        } else {
            connect_by_copydata()?
        };
        Ok(Self {
            speaks_frames: !transport.carries_parts(),
            transport: Some(transport),
            notify,
            voice,
        })
    }

    /// Attaches the dispatcher to one run.
    pub fn dispatcher(
        &mut self,
        route_name: &str,
        start: &LiveRun,
    ) -> impl Participant + use<'_, 'a> {
        let handler = RequestHandler::new(route_name, start, self.voice);
        self.report(&handler.opening(start));
        Dispatcher {
            link: self,
            handler,
            step: start.steps(),
            received_in_step: 0,
            wait_time: FIRST_MESSAGE_TIMEOUT,
            actions: 0,
            ignored: 0,
        }
    }

    fn send(&self, replies: &[Reply], encoding: Encoding) {
        let Some(transport) = &self.transport else { return };
        for reply in replies {
            match encoding {
                Encoding::Parts if !transport.carries_parts() => {}
                Encoding::Parts => {
                    parts::encode(reply).into_iter().for_each(|all| transport.send(all))
                }
                Encoding::Frames => {
                    frames::encode(reply).into_iter().for_each(|one| transport.send(vec![one]))
                }
            }
        }
    }

    /// Sends unsolicited messages.
    fn report(&self, replies: &[Reply]) {
        self.send(replies, Encoding::Parts);
        if self.speaks_frames {
            self.send(replies, Encoding::Frames);
        }
    }

    fn warn(&self, text: Message) {
        (self.notify)(Notice::Warning(text));
    }
}

#[cfg(windows)]
fn connect_by_copydata() -> Result<Box<dyn Transport>> {
    Ok(Box::new(copydata::CopyData::connect()?))
}

#[cfg(not(windows))]
fn connect_by_copydata() -> Result<Box<dyn Transport>> {
    Err(Error::usage(msg!("copydata-needs-windows")))
}

struct Dispatcher<'l, 'a> {
    link: &'l mut Link<'a>,
    handler: RequestHandler,
    /// The last step reported to the dispatcher.
    step: u64,
    received_in_step: usize,
    /// How long to wait for the next message.
    wait_time: Duration,
    actions: usize,
    ignored: usize,
}

impl Dispatcher<'_, '_> {
    /// Returns `None` when the run should advance. While the run is paused, this blocks instead.
    fn receive(&mut self) -> Option<Incoming> {
        let transport = self.link.transport.as_mut()?;
        self.received_in_step += 1;
        let wait_time = match self.handler.is_paused() {
            _ if self.actions > MOST_ACTIONS => {
                return Some(Incoming::Lost(msg!("link-too-many-orders").to_arg()));
            }
            true => Duration::MAX,
            false if self.received_in_step > MOST_MESSAGES_PER_STEP => return None,
            false => std::mem::take(&mut self.wait_time),
        };
        // The only error is Ctrl-C, which the caller checks separately.
        transport.receive(wait_time).ok()?
    }

    fn handle_message(&mut self, message: &[Vec<u8>], live: &LiveRun) -> Result<(), Message> {
        let (request, encoding) = match message {
            [frame] => (frames::decode(frame)?, Encoding::Frames),
            _ => (parts::decode(message)?, Encoding::Parts),
        };
        self.link.speaks_frames |= matches!(encoding, Encoding::Frames);
        self.link.send(&self.handler.answer(request, live)?, encoding);
        Ok(())
    }

    fn ignore(&mut self, problem: Message) {
        self.ignored += 1;
        if self.ignored <= MOST_IGNORED_SHOWN {
            self.link.warn(msg!("link-ignoring", problem));
        }
    }
}

impl Driver for Dispatcher<'_, '_> {
    fn poll(&mut self, live: &LiveRun) -> Option<Action> {
        if self.step != live.steps() {
            (self.step, self.received_in_step) = (live.steps(), 0);
            self.link.report(&self.handler.follow(live));
        }
        while self.handler.actions.is_empty() {
            match self.receive()? {
                Incoming::Connected => {}
                Incoming::Message(message) => self
                    .handle_message(&message, live)
                    .unwrap_or_else(|problem| self.ignore(problem)),
                Incoming::Oversized => {
                    self.ignore(msg!("link-long-message", most = relay::LONGEST_MESSAGE_BYTES))
                }
                Incoming::Lost(cause) => {
                    self.link.warn(msg!("link-gone-on", cause));
                    self.link.transport = None;
                    self.handler.abandon(&cause, live);
                }
            }
        }
        self.actions += 1;
        self.handler.actions.pop_front()
    }

    fn is_waiting(&self) -> bool {
        self.handler.has_cut_traction()
    }
}

impl Participant for Dispatcher<'_, '_> {
    fn needs_wall_clock(&self) -> bool {
        self.link.transport.is_some()
    }

    fn finish(&mut self, live: &LiveRun) {
        self.link.report(&self.handler.closing(live));
        if self.ignored > 0 {
            self.link.warn(msg!("link-ignored", messages = self.ignored));
        }
    }
}
