//! Runs on a route, and what is made of a finished one.

use std::io::{self, Seek, Write};

use super::Route;
use crate::{
    assets::Sounds,
    base::Voice,
    present::{mixer, report},
};
use crate::{
    base::{Result, interrupt},
    replay::{LiveRun, ReplayOptions, Run},
};

impl Route {
    /// Starts a run for the caller to step. It fails only if the start is off the route, or the
    /// end is not after it.
    pub fn start(&self, options: &ReplayOptions) -> Result<LiveRun> {
        LiveRun::new(&self.world, options)
    }

    /// Drives the route to the end of the run, and judges that. It fails as [`Route::start`] does.
    pub fn replay(&self, options: &ReplayOptions) -> Result<Run> {
        Ok(self.drive(options)?.verdict())
    }

    pub(crate) fn drive(&self, options: &ReplayOptions) -> Result<LiveRun> {
        let mut live = self.start(options)?;
        let mut driver = live.default_driver();
        while live.outcome().is_none() {
            interrupt::check()?;
            live.step_with(&mut *driver);
        }
        Ok(live)
    }

    /// One HTML page with the result, charts, the map, each semaphore and the timeline.
    pub(crate) fn report_page(&self, run: &LiveRun, voice: Voice) -> Result<String> {
        report::page(&self.files, &self.scene(), run, voice)
    }

    /// What the driver heard, as a WAV file.
    pub(crate) fn write_audio(
        &self,
        out: impl Write + Seek,
        run: &LiveRun,
        speedup: f64,
    ) -> io::Result<()> {
        let mut sounds = Sounds::new(&self.files, &self.cache);
        let played = run.events().iter().filter_map(|event| Some(event.sound?.id));
        let clips: mixer::Clips =
            played.filter_map(|id| Some((id, sounds.load(id).ok()?))).collect();
        mixer::write(out, run, &clips, speedup)
    }
}
