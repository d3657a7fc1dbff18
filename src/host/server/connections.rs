//! The open connections. Each has a thread and a file handle, so their number is bounded, and one
//! that only waits gives way to a new one.

use std::{
    io,
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

/// Half of the 256 handles that macOS gives a program.
const MOST_OPEN: usize = 128;
/// A connection has this long to ask before it may be closed for another's sake.
const GRACE: Duration = Duration::from_millis(500);
const RETRY: Duration = Duration::from_millis(2);
/// For each read and write.
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct Connection {
    pub stream: TcpStream,
    since: Instant,
    has_asked: AtomicBool,
}

impl Connection {
    pub fn note_request(&self) {
        self.has_asked.store(true, Relaxed);
    }

    /// Whether either side has closed it.
    pub fn is_closed(&self) -> bool {
        _ = self.stream.set_nonblocking(true);
        let peeked = self.stream.peek(&mut [0]);
        _ = self.stream.set_nonblocking(false);
        peeked.map_or_else(|cause| cause.kind() != io::ErrorKind::WouldBlock, |count| count == 0)
    }
}

#[derive(Default)]
pub(super) struct Connections(Vec<Weak<Connection>>);

impl Connections {
    /// Waits for the next one. No failure is final: handles may have run out, or the caller gone.
    pub fn accept(&mut self, listener: &TcpListener) -> Arc<Connection> {
        loop {
            let Ok((stream, _)) = listener.accept() else {
                self.make_room();
                continue;
            };
            while self.count() >= MOST_OPEN {
                self.make_room();
            }
            _ = stream.set_nodelay(true);
            _ = stream.set_read_timeout(Some(PATIENCE));
            _ = stream.set_write_timeout(Some(PATIENCE));
            let connection =
                Arc::new(Connection { stream, since: Instant::now(), has_asked: false.into() });
            self.0.push(Arc::downgrade(&connection));
            return connection;
        }
    }

    fn count(&mut self) -> usize {
        self.0.retain(|connection| connection.strong_count() > 0);
        self.0.len()
    }

    /// Closes the oldest that has asked nothing, or else the oldest of all. Its thread then ends.
    fn make_room(&self) {
        let open = self.0.iter().filter_map(Weak::upgrade);
        let first = open.min_by_key(|it| (it.has_asked.load(Relaxed), it.since));
        if let Some(connection) = first.filter(|it| it.since.elapsed() > GRACE) {
            _ = connection.stream.shutdown(Shutdown::Both);
        }
        thread::sleep(RETRY);
    }
}
