//! A run as moving pictures. A few frames are drawn at once, each into a buffer that stays with its
//! cores, so no core idles while a frame is set up or written, and memory does not grow.

use std::{io, panic::resume_unwind, sync::mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{cab::Cab, hud};
use crate::{
    base::{Error, Position, Result, Voice, interrupt, msg},
    raster::Frame,
    replay::LiveRun,
    scene::{Canvas, Scene, Size, View},
    world::{Aspect, Moment},
};

const MOST_AT_ONCE: usize = 4;
/// Larger frames take much memory, so only two are drawn at once.
const LARGE_PIXELS: u32 = 4 << 20;
/// So many shots are worked out before they are drawn.
const REEL_SHOTS: usize = 512;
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

    /// `progress` is called after each frame is written.
    pub fn shoot(&self, mut sink: Box<dyn Sink + '_>, progress: impl Fn() + Sync) -> Result<()> {
        let threads = rayon::current_num_threads();
        let is_large = self.view.size.width * self.view.size.height > LARGE_PIXELS;
        let at_once = threads.clamp(2, if is_large { 2 } else { MOST_AT_ONCE });
        let crews = (0..at_once).map(|_| Crew::new(threads.div_ceil(at_once)));
        let mut crews = crews.collect::<Result<Vec<_>>>()?;
        let (mut reel, mut left) = (Vec::new(), self.frame_count());
        self.shots(self.frame_count(), self.speedup / f64::from(self.fps), |shot| {
            reel.push(shot);
            left -= 1;
            if reel.len() == REEL_SHOTS || left == 0 {
                self.shoot_reel(&std::mem::take(&mut reel), &mut crews, &mut *sink, &progress)?;
            }
            Ok(())
        })?;
        sink.finish()
    }

    /// The crews take the shots in turn, and pass the sink round as a baton.
    fn shoot_reel(
        &self,
        reel: &[Shot],
        crews: &mut [Crew],
        sink: &mut (dyn Sink + '_),
        progress: &(impl Fn() + Sync),
    ) -> Result<()> {
        let count = crews.len();
        let (mut passes, turns): (Vec<_>, Vec<_>) = (0..count).map(|_| mpsc::channel()).unzip();
        _ = passes[0].send(sink);
        passes.rotate_left(1);
        std::thread::scope(|scope| {
            let ring = crews.iter_mut().zip(turns.into_iter().zip(passes)).enumerate();
            let running = ring.map(|(first, (Crew { pool, canvas, frame }, (turn, pass)))| {
                let work = move || {
                    for shot in reel.iter().skip(first).step_by(count) {
                        self.draw(canvas, shot, frame);
                        // With no baton, another crew has failed, and reports why.
                        let Ok(sink) = turn.recv() else { break };
                        interrupt::check()?;
                        sink.write(frame)?;
                        progress();
                        _ = pass.send(sink);
                    }
                    Ok(())
                };
                scope.spawn(|| pool.install(work))
            });
            let done = Vec::from_iter(running)
                .into_iter()
                .try_for_each(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)));
            interrupt::check().and(done)
        })
    }
}

/// What draws one frame at a time. It has threads of its own: in a shared pool, a thread that waits
/// for its turn could have a part of an earlier frame beneath it on its stack.
struct Crew {
    pool: ThreadPool,
    canvas: Canvas,
    frame: Frame,
}

impl Crew {
    fn new(threads: usize) -> Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|it| Error::io(msg!("video-not-written"), io::Error::other(it)))?;
        Ok(Self { pool, canvas: Canvas::default(), frame: Frame::default() })
    }
}
