//! Pipes served by threads. The threads are never joined, since a leftover descendant process may
//! keep a pipe open.

use std::{
    io::{self, PipeReader, PipeWriter, Read, Write},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError},
    thread,
    time::Duration,
};

use super::CHUNK_BYTES;

const QUEUE_LENGTH: usize = 256;

pub struct Input(SyncSender<Vec<u8>>);

impl Input {
    pub fn new(mut pipe: PipeWriter) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel::<Vec<u8>>(QUEUE_LENGTH);
        thread::Builder::new()
            .spawn(move || chunks.iter().try_for_each(|chunk| pipe.write_all(&chunk)))?;
        Ok(Self(sender))
    }

    /// Returns the number of bytes queued, which is 0 if the queue is full.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.try_send(bytes.into()) {
            Ok(()) => Ok(bytes.len()),
            Err(TrySendError::Full(_)) => Ok(0),
            Err(TrySendError::Disconnected(_)) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
}

pub struct Output(Receiver<Vec<u8>>);

impl Output {
    pub fn new(mut pipe: PipeReader) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(QUEUE_LENGTH);
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; CHUNK_BYTES];
            while let Ok(length @ 1..) = pipe.read(&mut chunk)
                && sender.send(chunk[..length].into()).is_ok()
            {}
        })?;
        Ok(Self(chunks))
    }

    /// Appends a chunk to `bytes` if one arrives in time. Returns false at end of file.
    pub fn read(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> bool {
        let received = self.0.recv_timeout(timeout).map(|chunk| bytes.extend(chunk));
        received != Err(RecvTimeoutError::Disconnected)
    }
}
