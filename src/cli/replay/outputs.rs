//! The files that a run can leave.

use std::{
    io::{self, BufWriter},
    path::{Path, PathBuf},
};

use crate::{
    LiveRun, Route,
    api::{Film, trace},
    base::{Error, Result, msg},
    cli::{console, within},
    host::{is_same_file, output::PendingFile, temporary::Temporary, video::VideoKind},
};

#[derive(clap::Args)]
#[group(id = "outputs")]
#[command(next_help_heading = "Outputs")]
pub(super) struct Args {
    /// One page with the result, charts, the map, each semaphore and the timeline
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// A .gif; an .mp4 or .webm, through ffmpeg; a folder of PNGs; or - for raw RGBA frames
    #[arg(long, value_name = "OUT")]
    video: Option<PathBuf>,
    /// The video's frames a second
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: u32,
    /// Make the video and the sound this many times faster than the run
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = within(0.1..=10_000.0), allow_negative_numbers = true)]
    speedup: f64,
    /// Leave speed, limit, next signal and alarms off the video
    #[arg(long)]
    no_hud: bool,
    /// The sound markers, the horn and the buzzer, mixed
    #[arg(long, value_name = "OUT.wav")]
    audio: Option<PathBuf>,
    /// Speed, handles and air pressures at every step
    #[arg(long, value_name = "OUT.csv")]
    trace: Option<PathBuf>,
    /// The run as a run file, which replays to the same result
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Args {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.report, &self.video, &self.audio, &self.trace, &self.record]
            .into_iter()
            .filter_map(Option::as_deref)
    }

    pub fn need_media(&self) -> bool {
        self.report.is_some() || self.video.is_some() || self.audio.is_some()
    }

    pub fn use_stdout(&self) -> bool {
        self.paths().any(console::is_dash)
    }

    /// Finds out before the run, which may be long, whatever would stop them from being written.
    pub fn check(&self, all: &super::Args, route: &Route) -> Result<()> {
        let inputs = [
            all.run.as_deref(),
            all.rules.as_deref(),
            Some(&*all.train.train).filter(|train| train.is_file()),
        ];
        for (index, path) in self.paths().enumerate() {
            all.find.inputs(route, &all.path).protect(path)?;
            if self
                .paths()
                .take(index)
                .chain(inputs.into_iter().flatten())
                .any(|other| is_same_file(other, path))
            {
                return Err(Error::usage(msg!("named-twice", path)));
            }
            // Opening a pipe only to close it would end its reader.
            let is_special = path.exists() && !path.is_file() && !path.is_dir();
            if Some(path) != self.video.as_deref() && !console::is_dash(path) && !is_special {
                PendingFile::create(path)?;
            }
        }
        if self.audio.as_deref().is_some_and(console::is_dash) {
            return Err(Error::usage(msg!("wav-to-stdout")));
        }
        all.camera.view(VideoKind::Raw.default_size(), VideoKind::Raw.default_filter())?;
        self.video.iter().try_for_each(|path| {
            console::keep_off_terminal(path, msg!("raw-video"))?;
            VideoKind::of(path)?.check(path, self.fps)
        })
    }

    pub fn write(&self, all: &super::Args, route: &Route, run: &LiveRun) -> Result<()> {
        if let Some(path) = &self.record {
            console::write_to(path, |out| out.write_all(run.to_run_file().as_bytes()))?;
        }
        if let Some(path) = &self.trace {
            console::write_to(path, |out| trace::write(out, run))?;
        }
        if let Some(path) = &self.audio {
            PendingFile::create(path)?.fill(|out| self.write_sound(out, route, run))?.finish()?;
            console::wrote(path);
        }
        if let Some(path) = &self.report {
            let spinner = console::spinner(msg!("busy-report"));
            let page = route.report_page(run, console::voice())?;
            drop(spinner);
            console::write_to(path, |out| out.write_all(page.as_bytes()))?;
        }
        self.video.iter().try_for_each(|path| self.write_video(all, path, route, run))
    }

    fn write_sound(
        &self,
        out: impl io::Write + io::Seek,
        route: &Route,
        run: &LiveRun,
    ) -> io::Result<()> {
        let _spinner = console::spinner(msg!("busy-sound"));
        route.write_audio(out, run, self.speedup)
    }

    fn write_video(
        &self,
        all: &super::Args,
        path: &Path,
        route: &Route,
        run: &LiveRun,
    ) -> Result<()> {
        let (kind, renderer) = (VideoKind::of(path)?, route.renderer());
        let film = renderer.film(run, all.camera.view(kind.default_size(), kind.default_filter())?);
        let film = Film {
            fps: self.fps,
            speedup: self.speedup,
            hud: !self.no_hud,
            voice: console::voice(),
            ..film
        };
        let mix = || {
            let (file, temporary) = Temporary::create_in(&std::env::temp_dir())?;
            self.write_sound(BufWriter::new(file), route, run).map(|()| temporary)
        };
        let sound = kind
            .has_sound()
            .then(mix)
            .transpose()
            .map_err(|cause| Error::io(msg!("cannot-write-sound"), cause))?;
        let bar = console::progress(msg!("busy-drawing"), film.frame_count());
        let sink =
            kind.open(path, &film, sound.as_ref().map(Temporary::path), console::raw_stdout()?)?;
        let shot = film.shoot(sink, || bar.inc(1));
        if kind == VideoKind::Raw {
            return console::unless_closed(shot);
        }
        shot?;
        drop(bar);
        console::wrote(path);
        Ok(())
    }
}
