//! A running program, and the lines to and from it.

use std::{
    io::{self, BufRead, BufReader, PipeReader, Read},
    process::{Child, ExitStatus},
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    thread,
    time::{Duration, Instant},
};

use super::{
    CommandLine,
    pipes::{Input, Output},
    platform,
    process_tree::ProcessTree,
};
use crate::{
    base::{Error, ErrorKind, Result, interrupt, quoted},
    host::peer::{Notice, Notify, wait_for},
};

const LONGEST_LINE_BYTES: usize = 16 * 1024;
const MOST_STDERR_LINES: usize = 200;
/// How long a program has to exit, once it has been told to or has closed its output.
const EXIT_TIME: Duration = Duration::from_secs(1);
/// The longest wait between looks at Ctrl-C.
const NAP: Duration = Duration::from_millis(50);

/// The number of the process that is driving. The lock is held while one is started.
fn running() -> MutexGuard<'static, Option<u32>> {
    static RUNNING: Mutex<Option<u32>> = Mutex::new(None);
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For an exit that runs no destructor.
pub(crate) fn kill_running_program() {
    running().iter().copied().for_each(kill_all);
}

/// The tree has those that left the group, and the group has the orphans.
fn kill_all(id: u32) {
    ProcessTree::of(id).into_iter().for_each(ProcessTree::kill);
    platform::kill_group(id);
}

/// Whether a program can be sent more.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Room {
    Free,
    /// It has not read what came before.
    Full,
    /// It has closed its input.
    Closed,
}

/// Dropping it kills the program and all that it has started.
pub(super) struct Process<'a> {
    child: Child,
    input: Option<Input>,
    /// Our copy of the program's end of its input, for as long as it may ask for another mode.
    input_end: Option<PipeReader>,
    unsent: Vec<u8>,
    /// What follows each write.
    signal: Option<i32>,
    output: Output,
    unparsed: Vec<u8>,
    stderr: Receiver<String>,
    notify: Notify<'a>,
}

impl<'a> Process<'a> {
    pub fn spawn(command: &CommandLine, notify: Notify<'a>) -> Result<Self> {
        Self::open(command, notify)
            .map_err(|cause| Error::io("start", quoted(command.program()), cause))
    }

    fn open(command: &CommandLine, notify: Notify<'a>) -> io::Result<Self> {
        let (input_end, input) = io::pipe()?;
        let (output, output_end) = io::pipe()?;
        let (stderr_pipe, stderr_end) = io::pipe()?;
        let (input, output) = (Input::new(input)?, Output::new(output)?);
        let (complaints, stderr) = mpsc::channel();
        thread::Builder::new().spawn(move || read_stderr(stderr_pipe, &complaints))?;

        let mut command = command.to_command();
        command.stdin(input_end.try_clone()?).stdout(output_end).stderr(stderr_end);
        platform::give_own_group(&mut command);
        let mut running = running();
        let child = command.spawn()?;
        *running = Some(child.id());
        Ok(Self {
            child,
            input: Some(input),
            input_end: Some(input_end),
            unsent: Vec::new(),
            signal: None,
            output,
            unparsed: Vec::new(),
            stderr,
            notify,
        })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// 0 is no signal. False if this system has no such signal.
    pub fn set_signal(&mut self, number: i32) -> bool {
        // The first goes at once, for the `Initialize` that is waiting.
        self.signal = Some(number).filter(|&number| platform::send_signal(self.id(), number));
        number == 0 || self.signal.is_some()
    }

    pub fn set_non_blocking(&self, on: bool) -> bool {
        self.input_end.as_ref().is_some_and(|input| platform::set_non_blocking(input, on))
    }

    /// Lets a write fail from now on if the program has closed its input.
    pub fn end_start_up(&mut self) {
        self.input_end = None;
    }

    /// What does not fit in the pipe is kept, so ask for [`Self::room`] before sending without end.
    pub fn send(&mut self, text: &str) {
        self.unsent.extend(text.as_bytes());
        self.flush();
    }

    pub fn room(&mut self, patience: Duration) -> Result<Room> {
        let room = wait_for(patience, || Some(self.flush()).filter(|&room| room != Room::Full))?;
        Ok(room.unwrap_or(Room::Full))
    }

    fn flush(&mut self) -> Room {
        if let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) {
            match input.write(&self.unsent) {
                Ok(0) => {}
                Ok(length) => {
                    self.unsent.drain(..length);
                    self.signal.inspect(|&number| _ = platform::send_signal(self.id(), number));
                }
                Err(_) => self.input = None,
            }
        }
        match self.input {
            None => Room::Closed,
            Some(_) if self.unsent.is_empty() => Room::Free,
            Some(_) => Room::Full,
        }
    }

    /// None if no line has come by the deadline. The end of the output is an error.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<String>> {
        loop {
            let length = memchr::memchr(b'\n', &self.unparsed);
            if length.unwrap_or(self.unparsed.len()) > LONGEST_LINE_BYTES {
                return Err(fault(format!("it wrote a line of over {LONGEST_LINE_BYTES} bytes")));
            }
            if let Some(length) = length {
                let line = self.unparsed.drain(..=length);
                return Ok(Some(String::from_utf8_lossy(line.as_slice()).into_owned()));
            }
            interrupt::check()?;
            self.pass_on_stderr();
            self.flush();
            let left = deadline.saturating_duration_since(Instant::now());
            let had = self.unparsed.len();
            if !self.output.read(&mut self.unparsed, left.min(NAP)) {
                wait_for(EXIT_TIME, || self.status())?;
                return Err(self.exit_or("it closed its output"));
            }
            if left.is_zero() && self.unparsed.len() == had {
                return Ok(None);
            }
        }
    }

    fn status(&mut self) -> Option<ExitStatus> {
        // Once it has been waited for, its number may go to another process.
        self.child.try_wait().ok()?.inspect(|_| (self.signal, *running()) = (None, None))
    }

    /// Why the run ends: that the program has exited, or if it has not, what was seen of it.
    pub fn exit_or(&mut self, symptom: impl AsRef<str>) -> Error {
        match self.status().map(|status| (status, status.code())) {
            Some((_, Some(code))) => fault(format!("it exited with code {code}")),
            Some((status, None)) => fault(format!("it was ended by {status}")),
            None => fault(symptom),
        }
    }

    /// True when there will be no more.
    fn pass_on_stderr(&self) -> bool {
        loop {
            match self.stderr.try_recv() {
                Ok(line) => (self.notify)(Notice::Stderr(line)),
                Err(error) => return error == TryRecvError::Disconnected,
            }
        }
    }

    /// Sends the last words, closes the input after them, and gives the program its time to exit.
    pub fn dismiss(mut self, farewell: &str) -> Result<()> {
        self.send(farewell);
        let exit = wait_for(EXIT_TIME, || {
            if self.flush() == Room::Free {
                self.input = None;
            }
            // What it writes now is of no account, but must not hold it up.
            self.unparsed.clear();
            self.output.read(&mut self.unparsed, Duration::ZERO);
            self.status()
        });
        exit.map(drop)
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        match running().take() {
            Some(id) => kill_all(id),
            None => platform::kill_group(self.id()),
        }
        _ = self.child.kill();
        _ = self.child.wait();
        // Its last words may be what explains a crash.
        _ = wait_for(EXIT_TIME, || self.pass_on_stderr().then_some(()));
    }
}

/// Something that the program did, which ends its run.
pub(super) fn fault(cause: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Io, cause)
}

/// Reads to the end, so that the program never waits. A line that is too long counts as several.
fn read_stderr(pipe: PipeReader, complaints: &Sender<String>) -> io::Result<u64> {
    let mut pipe = BufReader::new(pipe);
    for number in 0..=MOST_STDERR_LINES {
        let mut line = Vec::new();
        if pipe.by_ref().take(LONGEST_LINE_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        _ = complaints.send(match number {
            MOST_STDERR_LINES => format!("(only its first {MOST_STDERR_LINES} lines are shown)"),
            _ => String::from_utf8_lossy(line.trim_ascii_end()).into_owned(),
        });
    }
    io::copy(&mut pipe, &mut io::sink())
}
