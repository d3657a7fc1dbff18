//! Non-blocking pipes using `poll`.

use std::{
    io::{self, PipeReader, PipeWriter, Read, Write},
    time::Duration,
};

use rustix::event::{PollFd, PollFlags, poll};

use super::CHUNK_BYTES;

pub struct Input(PipeWriter);

impl Input {
    pub fn new(pipe: PipeWriter) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok(Self(pipe))
    }

    /// Returns the number of bytes written, which is 0 if the pipe is full.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.write(bytes) {
            Err(cause) if is_transient(&cause) => Ok(0),
            written => written,
        }
    }
}

pub struct Output {
    pipe: PipeReader,
    chunk: Vec<u8>,
}

impl Output {
    pub fn new(pipe: PipeReader) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok(Self { pipe, chunk: vec![0; CHUNK_BYTES] })
    }

    /// Appends a chunk to `bytes` if one arrives in time. Returns false at end of file.
    pub fn read(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> bool {
        // The result of `poll` is not needed, since the read does not block.
        _ = poll(&mut [PollFd::new(&self.pipe, PollFlags::IN)], timeout.try_into().ok().as_ref());
        match self.pipe.read(&mut self.chunk) {
            Ok(length) => {
                bytes.extend(&self.chunk[..length]);
                length > 0
            }
            Err(cause) => is_transient(&cause),
        }
    }
}

fn is_transient(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}
