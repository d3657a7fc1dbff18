//! What carries the link's messages.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use super::message::{Incoming, Parts};
use crate::base::{Result, ToArg, msg};

/// Long enough for a dispatcher that was started at the same moment.
pub(super) const CONNECT_TIME: Duration = Duration::from_secs(4);
pub(super) const INBOX_LENGTH: usize = 256;
const MOST_UNSENT_BYTES: usize = 4 << 20;

pub(super) trait Transport {
    /// Whether it has multi-part messages, and not only frames.
    fn carries_parts(&self) -> bool;

    /// Returns `None` on timeout.
    fn receive(&mut self, wait_time: Duration) -> Result<Option<Incoming>>;

    /// Never blocks. A failure is reported by the next [`Self::receive`].
    fn send(&self, message: Parts);
}

/// Counts the bytes that are queued for the dispatcher. Clones share the count.
#[derive(Clone, Default)]
pub(super) struct Backlog(Arc<AtomicUsize>);

impl Backlog {
    /// Returns false, and counts nothing, once the limit is passed.
    pub fn check_usable(&self, message: &Parts) -> bool {
        let has_room = self.overflow().is_none();
        if has_room {
            self.0.fetch_add(message.iter().map(Vec::len).sum(), Relaxed);
        }
        has_room
    }

    /// It saturates, because `bytes` may include a transport's own headers.
    pub fn note_sent(&self, bytes: usize) {
        self.0.update(Relaxed, Relaxed, |unsent| unsent.saturating_sub(bytes));
    }

    /// The end of the connection, if the limit is passed.
    pub fn overflow(&self) -> Option<Incoming> {
        (self.0.load(Relaxed) > MOST_UNSENT_BYTES)
            .then(|| Incoming::Lost(msg!("link-unread").to_arg()))
    }
}
