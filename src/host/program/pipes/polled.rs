//! Pipes by `poll`.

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

    /// How many of the bytes there was room for.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.write(bytes) {
            Err(cause) if is_passing(&cause) => Ok(0),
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

    /// Adds a chunk to `bytes`, if one comes in time. False at the end of the output.
    pub fn read(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> bool {
        // However the wait ends, the read tells what there is.
        _ = poll(&mut [PollFd::new(&self.pipe, PollFlags::IN)], patience.try_into().ok().as_ref());
        match self.pipe.read(&mut self.chunk) {
            Ok(length) => {
                bytes.extend(&self.chunk[..length]);
                length > 0
            }
            Err(cause) => is_passing(&cause),
        }
    }
}

fn is_passing(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}
