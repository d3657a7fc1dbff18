//! A running program and its three pipes.
//!
//! Each pipe has a thread, which is the one way to give it a time limit on every system. The
//! threads are never joined: a stray descendant may keep a pipe open for ever.

use std::{
    io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write},
    process::{Child, ExitStatus, Stdio},
    sync::{
        Arc,
        atomic::{AtomicI32, AtomicU32, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError},
    },
    thread,
    time::{Duration, Instant},
};

use super::{CommandLine, family::Family, platform};
use crate::{
    base::{Error, ErrorKind, Result, interrupt, quoted},
    outside::{Notice, Notify, wait_for},
};

const LONGEST_LINE_BYTES: usize = 16 * 1024;
/// In each direction, beyond what the pipe itself holds.
const QUEUE_LENGTH: usize = 256;
const MOST_STDERR_LINES: usize = 200;
/// How long a program has to exit, once it has been told to or has closed its output.
const EXIT_TIME: Duration = Duration::from_secs(1);
/// The longest wait between looks at Ctrl-C.
const NAP: Duration = Duration::from_millis(50);

/// The number of the process that is driving, or 0.
static RUNNING: AtomicU32 = AtomicU32::new(0);

/// For an exit that runs no destructor.
pub(crate) fn kill_running_program() {
    match RUNNING.load(Relaxed) {
        0 => {}
        id => kill_all(id),
    }
}

/// The family has those that left the group, and the group has the orphans.
fn kill_all(id: u32) {
    Family::of(id).into_iter().for_each(Family::kill);
    platform::kill_group(id);
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Delivery {
    Queued,
    /// The program has not read what came before.
    NoRoom,
    /// It has closed its input.
    Closed,
}

/// Dropping it kills the program and all that it has started.
pub(super) struct Process<'a> {
    child: Child,
    input: Option<SyncSender<String>>,
    /// Our copy of the program's end of its input, for as long as it may ask for another mode.
    input_end: Option<PipeReader>,
    output: Receiver<Vec<u8>>,
    stderr: Receiver<String>,
    /// What follows each write; 0 for nothing.
    signal: Arc<AtomicI32>,
    notify: Notify<'a>,
}

impl<'a> Process<'a> {
    pub fn spawn(command: &CommandLine, notify: Notify<'a>) -> Result<Self> {
        Self::open(command, notify)
            .map_err(|cause| Error::io("start", quoted(command.program()), cause))
    }

    fn open(command: &CommandLine, notify: Notify<'a>) -> io::Result<Self> {
        let (input_end, input_pipe) = io::pipe()?;
        let mut command = command.to_command();
        command.stdin(input_end.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        platform::give_own_group(&mut command);
        let mut child = command.spawn()?;
        let id = child.id();
        RUNNING.store(id, Relaxed);
        let pipes = child.stdout.take().zip(child.stderr.take());

        let (input, texts) = mpsc::sync_channel(QUEUE_LENGTH);
        let (lines, output) = mpsc::sync_channel(QUEUE_LENGTH);
        let (complaints, stderr) = mpsc::sync_channel(MOST_STDERR_LINES + 1);
        let signal = Arc::new(AtomicI32::new(0));
        let (input, input_end) = (Some(input), Some(input_end));
        let process =
            Self { child, input, input_end, output, stderr, signal: signal.clone(), notify };

        let (stdout, stderr) = pipes.ok_or(io::ErrorKind::NotConnected)?;
        thread::Builder::new().spawn(move || write_input(input_pipe, &texts, id, &signal))?;
        thread::Builder::new().spawn(move || lines_of(stdout).try_for_each(|l| lines.send(l)))?;
        thread::Builder::new().spawn(move || read_stderr(stderr, &complaints))?;
        Ok(process)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// 0 is no signal. False if this system has no such signal.
    pub fn set_signal(&self, number: i32) -> bool {
        // Before the first one goes, since `Initialize` may be written at any moment.
        self.signal.store(number, Relaxed);
        let exists = number == 0 || platform::send_signal(self.id(), number);
        if !exists {
            self.signal.store(0, Relaxed);
        }
        exists
    }

    pub fn set_non_blocking(&self, on: bool) -> bool {
        self.input_end.as_ref().is_some_and(|input| platform::set_non_blocking(input, on))
    }

    /// Lets a write fail from now on if the program has closed its input.
    pub fn end_start_up(&mut self) {
        self.input_end = None;
    }

    pub fn send(&self, text: String, patience: Duration) -> Result<Delivery> {
        let Some(input) = &self.input else { return Ok(Delivery::Closed) };
        let mut unsent = Some(text);
        let delivery = wait_for(patience, || match input.try_send(unsent.take()?) {
            Ok(()) => Some(Delivery::Queued),
            Err(TrySendError::Disconnected(_)) => Some(Delivery::Closed),
            Err(TrySendError::Full(text)) => {
                unsent = Some(text);
                None
            }
        });
        Ok(delivery?.unwrap_or(Delivery::NoRoom))
    }

    /// None if no line has come by the deadline. The end of the output is an error.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<String>> {
        loop {
            interrupt::check()?;
            self.pass_on_stderr();
            let left = deadline.saturating_duration_since(Instant::now());
            match self.output.recv_timeout(left.min(NAP)) {
                Ok(line) if line.len() > LONGEST_LINE_BYTES => {
                    return Err(fault(format!(
                        "it wrote a line of over {LONGEST_LINE_BYTES} bytes"
                    )));
                }
                Ok(line) => return Ok(Some(String::from_utf8_lossy(&line).into_owned())),
                Err(RecvTimeoutError::Timeout) if left <= NAP => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    wait_for(EXIT_TIME, || self.status())?;
                    return Err(self.exit_or("it closed its output"));
                }
            }
        }
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Why the run ends: that the program has exited, or if it has not, what was seen of it.
    pub fn exit_or(&mut self, symptom: impl AsRef<str>) -> Error {
        match self.status().map(|status| (status, status.code())) {
            Some((_, Some(code))) => fault(format!("it exited with code {code}")),
            Some((status, None)) => fault(format!("it was ended by {status}")),
            None => fault(symptom),
        }
    }

    fn pass_on_stderr(&self) {
        self.stderr.try_iter().for_each(|line| (self.notify)(Notice::Stderr(line)));
    }

    /// Sends the last words, closes the input, and gives the program its time to exit.
    pub fn dismiss(mut self, farewell: String) -> Result<()> {
        self.send(farewell, EXIT_TIME)?;
        self.input = None;
        let exit = wait_for(EXIT_TIME, || {
            self.output.try_iter().take(QUEUE_LENGTH).for_each(drop);
            self.status()
        });
        exit.map(drop)
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.signal.store(0, Relaxed);
        kill_all(self.id());
        _ = self.child.kill();
        RUNNING.store(0, Relaxed);
        _ = self.child.wait();
        // Its last words may be what explains a crash.
        _ = wait_for(EXIT_TIME, || {
            loop {
                match self.stderr.try_recv() {
                    Ok(line) => (self.notify)(Notice::Stderr(line)),
                    Err(error) => return (error == mpsc::TryRecvError::Disconnected).then_some(()),
                }
            }
        });
    }
}

/// Something that the program did, which ends its run.
pub(super) fn fault(cause: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Io, cause)
}

fn write_input(
    mut pipe: PipeWriter,
    texts: &Receiver<String>,
    id: u32,
    signal: &AtomicI32,
) -> io::Result<()> {
    for text in texts {
        pipe.write_all(text.as_bytes())?;
        match signal.load(Relaxed) {
            0 => {}
            number => _ = platform::send_signal(id, number),
        }
    }
    Ok(())
}

/// A line that is too long comes in pieces, each a byte over the limit.
fn lines_of(pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let mut limited = pipe.by_ref().take(LONGEST_LINE_BYTES as u64 + 1);
        limited.read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
        line.pop_if(|last| *last == b'\n');
        Some(line)
    })
}

fn read_stderr(pipe: impl Read, complaints: &SyncSender<String>) {
    let mut lines = lines_of(pipe);
    for line in lines.by_ref().take(MOST_STDERR_LINES) {
        _ = complaints.send(String::from_utf8_lossy(line.trim_ascii_end()).into_owned());
    }
    if lines.next().is_some() {
        _ = complaints.send(format!("(only its first {MOST_STDERR_LINES} lines are shown)"));
    }
    lines.for_each(drop);
}
