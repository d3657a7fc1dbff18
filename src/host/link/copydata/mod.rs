//! Frames between our window and the dispatcher's, by WM_COPYDATA.
//!
//! Sending that message waits for the receiver, and a dispatcher often sends one while it handles
//! ours. So one thread only receives and another only sends, and the run waits for neither.

mod window;

use std::{
    io,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use window::{OwnWindow, Window};

use super::{
    message::{Incoming, Parts},
    transport::{Backlog, CONNECT_TIME, INBOX_LENGTH, Transport},
};
use crate::{
    base::{Error, ErrorKind, Message, Result, ToArg, msg},
    host::peer::wait_for,
};

const OWN_CLASS: &str = "EU07";
const DISPATCHER_CLASS: &str = "TEU07SRK";
/// After this long, Windows too calls a program "not responding".
const RESPONSE_TIME: Duration = Duration::from_secs(5);
/// With nothing to send, the dispatcher is still checked this often: it may have hung or exited
/// while the run waits for it.
const BETWEEN_PINGS: Duration = Duration::from_millis(250);

pub(super) struct CopyData {
    inbox: Option<Receiver<Incoming>>,
    outbox: Option<Sender<Parts>>,
    backlog: Backlog,
    sender: JoinHandle<()>,
    _window: OwnWindow,
}

impl CopyData {
    pub fn connect() -> Result<Self> {
        let cannot_open = |cause| Error::io(msg!("cannot-open-link"), cause);
        let (incoming, inbox) = mpsc::sync_channel(INBOX_LENGTH);
        let window = OwnWindow::open(OWN_CLASS, incoming.clone()).map_err(cannot_open)?;
        let dispatcher =
            wait_for(CONNECT_TIME, || Window::find(DISPATCHER_CLASS))?.ok_or_else(|| {
                no_dispatcher(msg!("link-no-window", class = DISPATCHER_CLASS))
                    .help(msg!("link-start-first"))
            })?;
        dispatcher.ping(RESPONSE_TIME).map_err(|cause| no_dispatcher(&explain(&cause)))?;

        let (outbox, outgoing) = mpsc::channel();
        let (own, backlog) = (window.handle(), Backlog::default());
        let unsent = backlog.clone();
        let sender = thread::Builder::new().spawn(move || {
            if let Err(cause) = deliver(&outgoing, own, dispatcher, &unsent) {
                _ = incoming.send(Incoming::Lost(explain(&cause).to_arg()));
            }
        });
        let sender = sender.map_err(cannot_open)?;
        Ok(Self { inbox: Some(inbox), outbox: Some(outbox), backlog, sender, _window: window })
    }
}

impl Transport for CopyData {
    fn carries_parts(&self) -> bool {
        false
    }

    fn receive(&mut self, wait_time: Duration) -> Result<Option<Incoming>> {
        wait_for(wait_time, || {
            self.backlog.overflow().or_else(|| self.inbox.as_ref()?.try_recv().ok())
        })
    }

    fn send(&self, message: Parts) {
        if let Some(outbox) = self.outbox.as_ref().filter(|_| self.backlog.check_usable(&message)) {
            _ = outbox.send(message);
        }
    }
}

impl Drop for CopyData {
    /// Waits for the last frames to be delivered.
    fn drop(&mut self) {
        (self.inbox, self.outbox) = (None, None);
        _ = wait_for(RESPONSE_TIME, || self.sender.is_finished().then_some(()));
    }
}

/// Returns `Ok` when the outbox is closed and empty.
fn deliver(
    outbox: &Receiver<Parts>,
    from: Window,
    to: Window,
    backlog: &Backlog,
) -> io::Result<()> {
    loop {
        match outbox.recv_timeout(BETWEEN_PINGS) {
            Ok(message) => {
                let frame = message.concat();
                to.send_frame(from, &frame, RESPONSE_TIME)?;
                backlog.note_sent(frame.len());
            }
            Err(RecvTimeoutError::Timeout) => to.ping(RESPONSE_TIME)?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

fn no_dispatcher(cause: impl ToArg) -> Error {
    Error::new(ErrorKind::Io, msg!("no-dispatcher", cause))
}

fn explain(cause: &io::Error) -> Message {
    match cause.kind() {
        io::ErrorKind::NotFound => msg!("link-window-closed"),
        io::ErrorKind::PermissionDenied => msg!("link-blocked"),
        _ => msg!("link-window-hung", seconds = RESPONSE_TIME.as_secs()),
    }
}
