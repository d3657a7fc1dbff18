//! MP4 and WebM, by piping raw frames to ffmpeg.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::{Film, Sink, encoders::Container, yuv};
use crate::{
    base::{Error, ErrorKind, Result, ToArg, msg},
    host::{output::PendingFile, peer::wait_for},
    raster::Frame,
};

/// Without tags, players guess the colours from the picture's size. They are set on the frames,
/// since newer versions of ffmpeg prefer those to the encoder's options.
const FILTERS: &str = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";

/// The running encoder. It is global so that a signal handler can kill it; otherwise it could
/// recreate its output file after the clean-up.
fn running() -> MutexGuard<'static, Option<Child>> {
    static RUNNING: Mutex<Option<Child>> = Mutex::new(None);
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(in crate::host) fn kill_running_encoder() {
    let mut running = running();
    if let Some(mut child) = running.take() {
        _ = child.kill();
        _ = child.wait();
    }
}

pub(super) struct Ffmpeg {
    input: Option<ChildStdin>,
    /// ffmpeg's stderr goes to a file, since an unread pipe would fill up and block it.
    log: File,
    output: Option<PendingFile>,
    planes: Vec<u8>,
}

fn cannot_run(cause: io::Error) -> Error {
    let cause = if cause.kind() == io::ErrorKind::NotFound {
        io::Error::from(msg!("not-on-path"))
    } else {
        cause
    };
    Error::io(msg!("cannot-run-ffmpeg"), cause).help(msg!("needs-ffmpeg"))
}

/// Quotes the last line of ffmpeg's stderr.
fn failed(status: ExitStatus, stderr: &[u8]) -> Error {
    let said = String::from_utf8_lossy(stderr);
    let last = said
        .lines()
        .rfind(|line| !line.trim().is_empty())
        .map_or(msg!("no-reason").to_arg(), str::to_arg);
    Error::new(ErrorKind::Io, msg!("ffmpeg-failed", status = status.to_string(), last))
}

/// Checks that ffmpeg runs, and has the container's encoders.
pub(super) fn check(container: &Container) -> Result<()> {
    let listing = Command::new("ffmpeg")
        .args(["-hide_banner", "-encoders"])
        .stdin(Stdio::null())
        .output()
        .map_err(cannot_run)?;
    if !listing.status.success() {
        return Err(failed(listing.status, &listing.stderr));
    }
    container.require_encoders(&String::from_utf8_lossy(&listing.stdout))
}

/// The `file:` prefix stops ffmpeg from reading a name as an option or another protocol.
fn file_url(path: &Path) -> OsString {
    ["file:".as_ref(), path.as_os_str()].into_iter().collect()
}

impl Ffmpeg {
    pub fn start(
        container: &Container,
        path: &Path,
        film: &Film,
        sound: Option<&Path>,
    ) -> Result<Self> {
        let output = PendingFile::create(path)?;
        let log = tempfile::tempfile().map_err(cannot_run)?;
        let input = format!(
            "-v error -y -f rawvideo -pix_fmt yuv420p -colorspace bt709 -color_range tv -s {} -r {} -i pipe:0",
            yuv::even(film.view.size),
            film.fps
        );
        // The thread count is fixed because it affects the output.
        let reproducible = "-threads 4 -fflags +bitexact -flags +bitexact";
        let mut running = running();
        let child = Command::new("ffmpeg")
            .args(input.split(' '))
            .args(
                sound
                    .into_iter()
                    .flat_map(|sound| ["-f".into(), "wav".into(), "-i".into(), file_url(sound)]),
            )
            .args([
                "-vf",
                FILTERS,
                "-c:v",
                container.video_encoder,
                "-c:a",
                container.audio_encoder,
            ])
            .args(reproducible.split(' ').chain(container.options.split(' ')))
            .arg(file_url(output.scratch_path()))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(log.try_clone().map_err(cannot_run)?)
            .spawn()
            .map_err(cannot_run)?;
        Ok(Self {
            input: running.insert(child).stdin.take(),
            log,
            output: Some(output),
            planes: Vec::new(),
        })
    }

    /// Closes ffmpeg's stdin and waits for it to exit.
    fn wait(&mut self, had_all_frames: bool) -> Result<()> {
        self.input = None;
        let ended = wait_for(Duration::MAX, || match &mut *running() {
            Some(child) => child.try_wait().transpose(),
            None => Some(Err(io::ErrorKind::Interrupted.into())),
        })?;
        let status = ended.unwrap_or(Err(io::ErrorKind::TimedOut.into())).map_err(cannot_run)?;
        if status.success() && had_all_frames {
            return Ok(());
        }
        let mut said = Vec::new();
        _ = self.log.rewind().and_then(|()| (&self.log).take(1 << 20).read_to_end(&mut said));
        Err(failed(status, &said))
    }
}

impl Sink for Ffmpeg {
    fn write(&mut self, frame: &Frame) -> Result<()> {
        yuv::convert(frame, &mut self.planes);
        match self.input.as_mut().map(|stdin| stdin.write_all(&self.planes)) {
            Some(Ok(())) => Ok(()),
            _ => self.wait(false),
        }
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.wait(true)?;
        self.output.take().map_or(Ok(()), PendingFile::finish)
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        kill_running_encoder();
    }
}
