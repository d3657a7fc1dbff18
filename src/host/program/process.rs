//! A child process with line-based input and output.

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
    signaller::Signaller,
};
use crate::{
    base::{Arg, Error, ErrorKind, Message, Result, ToArg, interrupt, msg, quoted},
    host::peer::{Notice, Notify, wait_for},
};

const LONGEST_LINE_BYTES: usize = 16 * 1024;
const MOST_STDERR_LINES: usize = 200;
/// How long a program has to exit, once it has been told to or has closed its output.
const EXIT_TIME: Duration = Duration::from_secs(1);
/// The longest wait between checks for Ctrl-C.
const INTERRUPT_POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The PID of the running driver program. The lock is held while one is spawned.
fn running() -> MutexGuard<'static, Option<u32>> {
    static RUNNING: Mutex<Option<u32>> = Mutex::new(None);
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For exit paths that skip destructors.
pub(crate) fn kill_running_program() {
    running().iter().copied().for_each(kill_all);
}

/// Kills both the process tree, which includes processes that left the group, and the group, which
/// includes orphans.
fn kill_all(id: u32) {
    ProcessTree::of(id).into_iter().for_each(ProcessTree::kill);
    platform::kill_group(id);
}

/// Whether a program's stdin can take more data.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Room {
    Free,
    /// The program has not read the earlier data yet.
    Full,
    /// It has closed its input.
    Closed,
}

/// Dropping it kills the program and all its descendants.
pub(super) struct Process<'a> {
    child: Child,
    input: Option<Input>,
    /// A duplicate of the program's stdin, kept for as long as its blocking mode may be set.
    input_end: Option<PipeReader>,
    /// None unless the program has chosen.
    non_blocking: Option<bool>,
    unsent: Vec<u8>,
    signaller: Option<Signaller>,
    output: Output,
    unparsed: Vec<u8>,
    stderr: Receiver<Arg>,
    notify: Notify<'a>,
}

impl<'a> Process<'a> {
    pub fn spawn(command: &CommandLine, notify: Notify<'a>) -> Result<Self> {
        Self::open(command, notify).map_err(|cause| {
            Error::io(msg!("cannot-start", program = quoted(command.program())), cause)
        })
    }

    fn open(command: &CommandLine, notify: Notify<'a>) -> io::Result<Self> {
        let (input_end, input) = io::pipe()?;
        let (output, output_end) = io::pipe()?;
        let (stderr_pipe, stderr_end) = io::pipe()?;
        let (input, output) = (Input::new(input)?, Output::new(output)?);
        let (stderr_sender, stderr) = mpsc::channel();
        thread::Builder::new().spawn(move || read_stderr(stderr_pipe, &stderr_sender))?;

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
            non_blocking: None,
            unsent: Vec::new(),
            signaller: None,
            output,
            unparsed: Vec::new(),
            stderr,
            notify,
        })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sets the signal to send after each write; 0 means none. Returns false if the system has no
    /// such signal.
    pub fn set_signal(&mut self, number: i32) -> bool {
        self.signaller = Signaller::new(number);
        if self.signaller.is_none() {
            self.apply_blocking_mode();
        }
        number == 0 || self.signaller.is_some()
    }

    pub fn set_non_blocking(&mut self, on: bool) -> bool {
        self.non_blocking = Some(on);
        self.apply_blocking_mode()
    }

    /// A signal handler reads until there is no more, so it needs input that does not block, which
    /// is the game's default. That is not applied as soon as a signal is asked for, since the next
    /// line may choose otherwise.
    pub fn apply_blocking_mode(&self) -> bool {
        let on = self.non_blocking.unwrap_or(self.signaller.is_some());
        self.input_end.as_ref().is_some_and(|input| platform::set_non_blocking(input, on))
    }

    /// Closes our duplicate of the program's stdin, so that writes fail once the program closes it.
    pub fn end_options(&mut self) {
        self.apply_blocking_mode();
        self.input_end = None;
    }

    /// Buffers whatever does not fit in the pipe. Check [`Self::room`] first to keep the buffer
    /// bounded.
    pub fn send(&mut self, text: &str) {
        self.unsent.extend(text.as_bytes());
        self.flush();
    }

    pub fn room(&mut self, timeout: Duration) -> Result<Room> {
        let room = wait_for(timeout, || Some(self.flush()).filter(|&room| room != Room::Full))?;
        Ok(room.unwrap_or(Room::Full))
    }

    fn flush(&mut self) -> Room {
        if let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) {
            match input.write(&self.unsent) {
                Ok(0) => {}
                Ok(length) => {
                    self.unsent.drain(..length);
                    self.signaller.iter_mut().for_each(Signaller::note_new_lines);
                }
                Err(_) => self.input = None,
            }
        }
        if self.signaller.as_ref().is_some_and(Signaller::is_due) {
            self.apply_blocking_mode();
            self.signaller.iter_mut().for_each(|signaller| signaller.signal(self.child.id()));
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
                return Err(fault(msg!("driver-long-line", most = LONGEST_LINE_BYTES)));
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
            if !self.output.read(&mut self.unparsed, left.min(INTERRUPT_POLL_INTERVAL)) {
                wait_for(EXIT_TIME, || self.status())?;
                return Err(self.exit_or(msg!("driver-closed-output")));
            }
            if left.is_zero() && self.unparsed.len() == had {
                return Ok(None);
            }
        }
    }

    fn status(&mut self) -> Option<ExitStatus> {
        // Forget the PID once the process is reaped, since it may be reused.
        self.child.try_wait().ok()?.inspect(|_| (self.signaller, *running()) = (None, None))
    }

    /// The error that ends the run: the exit status if the program has exited, or else `symptom`.
    pub fn exit_or(&mut self, symptom: Message) -> Error {
        match self.status().map(|status| (status, status.code())) {
            Some((_, Some(code))) => fault(msg!("driver-exited", code)),
            Some((status, None)) => fault(msg!("driver-ended", status = status.to_string())),
            None => fault(symptom),
        }
    }

    /// Forwards pending stderr lines. Returns true once stderr is closed.
    fn pass_on_stderr(&self) -> bool {
        loop {
            match self.stderr.try_recv() {
                Ok(line) => (self.notify)(Notice::Stderr(line)),
                Err(error) => return error == TryRecvError::Disconnected,
            }
        }
    }

    /// Sends the final messages, closes stdin, and waits briefly for the program to exit.
    pub fn shut_down(mut self, final_messages: &str) -> Result<()> {
        self.send(final_messages);
        let exit = wait_for(EXIT_TIME, || {
            if self.flush() == Room::Free {
                self.input = None;
            }
            // Drain and discard its output, so that it cannot block on a full pipe.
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
        // Forward the rest of stderr, which may explain a crash.
        _ = wait_for(EXIT_TIME, || self.pass_on_stderr().then_some(()));
    }
}

/// An error caused by the program, which ends its run.
pub(super) fn fault(cause: Message) -> Error {
    Error::new(ErrorKind::Io, cause)
}

/// Drains stderr to the end, so that the program never blocks on it. Overlong lines are split.
fn read_stderr(pipe: PipeReader, stderr_sender: &Sender<Arg>) -> io::Result<u64> {
    let mut pipe = BufReader::new(pipe);
    for number in 0..=MOST_STDERR_LINES {
        let mut line = Vec::new();
        if pipe.by_ref().take(LONGEST_LINE_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        _ = stderr_sender.send(match number {
            MOST_STDERR_LINES => msg!("driver-stderr-cut", most = MOST_STDERR_LINES).to_arg(),
            _ => String::from_utf8_lossy(line.trim_ascii_end()).to_arg(),
        });
    }
    io::copy(&mut pipe, &mut io::sink())
}
