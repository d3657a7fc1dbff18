//! A run as moving pictures. A few frames are drawn at once, so that no core idles while one is set
//! up, and are handed to a second thread. Their buffers go round between the two, so memory does not
//! grow and drawing overlaps encoding.

use std::sync::mpsc;

use rayon::prelude::*;

use super::{cab::Cab, hud};
use crate::{
    base::{Error, ErrorKind, Position, Result, Voice, interrupt, msg},
    raster::Frame,
    replay::LiveRun,
    scene::{Canvas, Scene, Size, View},
    world::{Aspect, Moment},
};

const MOST_AT_ONCE: usize = 4;
/// Larger frames are drawn one at a time: their set-up is negligible, and they take much memory.
const LARGE_PIXELS: u32 = 4 << 20;
const SAMPLE_FRAMES: u32 = 12;

/// All that one frame shows of the run.
struct Shot {
    at: Position,
    time_s: f64,
    aspects: Vec<Aspect>,
    cab: Cab,
}

/// Takes the frames of a video, in order.
pub(crate) trait Sink: Send {
    fn write(&mut self, frame: &Frame) -> Result<()>;
    /// Puts the result in place. A sink that is dropped instead leaves no half-written file.
    fn finish(self: Box<Self>) -> Result<()>;
}

#[derive(Clone, Copy)]
pub(crate) struct Film<'a> {
    pub scene: &'a Scene,
    /// A run that is over.
    pub run: &'a LiveRun,
    pub view: View,
    pub fps: u32,
    /// Seconds of the run in one of the film.
    pub speedup: f64,
    pub hud: bool,
    pub voice: Voice,
}

impl Film<'_> {
    /// One at the start of each frame's share of the run, and at least one.
    pub fn frame_count(&self) -> u64 {
        ((self.run.film_end_s() / self.speedup * f64::from(self.fps) - 1e-6).ceil() as u64).max(1)
    }

    /// Calls `each` for `count` moments, `interval_s` apart.
    fn shots(
        &self,
        count: u64,
        interval_s: f64,
        mut each: impl FnMut(Shot) -> Result<()>,
    ) -> Result<()> {
        let mut next = 0;
        self.run.play_back(|live| {
            interrupt::check()?;
            while next < count
                && (next as f64 * interval_s <= live.time_s() + 1e-9 || live.outcome().is_some())
            {
                let Moment { at, time_s, aspects } = live.moment_at(next as f64 * interval_s);
                each(Shot {
                    at,
                    // Lamps flash by the film's clock: sped up, they would only flicker.
                    time_s: time_s / self.speedup,
                    aspects: aspects.to_vec(),
                    cab: Cab::of(live, self.voice),
                })?;
                next += 1;
            }
            Ok(())
        })
    }

    fn draw(&self, canvas: &mut Canvas, shot: &Shot, frame: &mut Frame) {
        let moment = Moment { at: shot.at, time_s: shot.time_s, aspects: &shot.aspects };
        self.scene.draw(canvas, &self.view, moment, frame);
        if self.hud {
            hud::draw(frame, &shot.cab, self.voice);
        }
    }

    /// A few small frames from all along the run, to choose a palette by.
    pub fn samples(&self, size: Size) -> Result<Vec<Frame>> {
        let small = Self { view: View { size, ..self.view }, ..*self };
        let mut frames = Vec::new();
        self.shots(
            SAMPLE_FRAMES.into(),
            self.run.film_end_s() / f64::from(SAMPLE_FRAMES),
            |shot| {
                small.draw(&mut Canvas::default(), &shot, frames.push_mut(Frame::default()));
                Ok(())
            },
        )?;
        Ok(frames)
    }

    /// `progress` is called after each frame is drawn.
    pub fn shoot(&self, mut sink: Box<dyn Sink + '_>, progress: impl Fn() + Sync) -> Result<()> {
        let is_large = self.view.size.width * self.view.size.height > LARGE_PIXELS;
        let at_once = if is_large { 1 } else { rayon::current_num_threads().min(MOST_AT_ONCE) };
        let (send_drawn, drawn) = mpsc::channel::<Frame>();
        let (send_spare, spare) = mpsc::channel();
        (0..2 * at_once).for_each(|_| _ = send_spare.send(Frame::default()));
        let progress = &progress;
        let draw_all = move || {
            let mut canvases: Vec<_> = (0..at_once).map(|_| Canvas::default()).collect();
            let (mut batch, mut left) = (Vec::new(), self.frame_count());
            // The sink has failed, and its own error is the one to report.
            let hung_up = || Error::new(ErrorKind::ClosedPipe, msg!("video-not-written"));
            self.shots(self.frame_count(), self.speedup / f64::from(self.fps), |shot| {
                batch.push((shot, spare.recv().map_err(|_| hung_up())?));
                left -= 1;
                if batch.len() < at_once && left > 0 {
                    return Ok(());
                }
                let jobs = batch.par_iter_mut().zip(&mut canvases);
                jobs.for_each(|((shot, frame), canvas)| self.draw(canvas, shot, frame));
                batch.drain(..).try_for_each(|(_, frame)| {
                    progress();
                    send_drawn.send(frame).map_err(|_| hung_up())
                })
            })
        };
        let sink_mut = &mut sink;
        let (written, all_drawn) = std::thread::scope(|scope| {
            let writer = scope.spawn(move || {
                drawn.into_iter().try_for_each(|frame| {
                    sink_mut.write(&frame).map(|()| _ = send_spare.send(frame))
                })
            });
            // From inside the pool, each frame's bands are shared out with no hand-over from outside.
            let all_drawn = rayon::scope(move |_| draw_all());
            (writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), all_drawn)
        });
        interrupt::check().and(written).and(all_drawn)?;
        sink.finish()
    }
}
