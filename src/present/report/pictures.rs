//! Each semaphore as it looked when the train came up to it.

use base64::prelude::*;
use maud::{Markup, html};

use crate::{
    base::{Error, Result, Voice, clock, interrupt, msg, say},
    present::sheet::APPROACH_M,
    replay::LiveRun,
    scene::{Scene, Size, View},
    world::Moment,
};

const SIZE: Size = Size { width: 320, height: 180 };
/// Each takes about 0.1 MB, and a page of many more would not open on a phone.
const MOST_PICTURES: usize = 300;

/// The figures, and how many more there would have been.
pub(super) fn take(scene: &Scene, run: &LiveRun, voice: Voice) -> Result<(Vec<Markup>, usize)> {
    let signals = &scene.world.signals;
    let (mut next, mut figures, mut left_out) = (run.restarted().next_signal(), Vec::new(), 0);
    run.play_back(|live| {
        interrupt::check()?;
        while let Some(signal) = signals.get(next) {
            // Also the one that the train stands at, which may be red only for now, or the run's last.
            let stands_before = live.speed_mps() == 0.0 && next == live.next_signal();
            let reach_m = if stands_before { 4.0 * APPROACH_M } else { APPROACH_M };
            if signal.at.metres() - live.at_m() > reach_m {
                break;
            }
            if figures.len() < MOST_PICTURES {
                figures.push(figure(scene, live, next, voice)?)
            } else {
                left_out += 1
            }
            next += 1;
        }
        Ok::<_, Error>(())
    })?;
    Ok((figures, left_out))
}

fn figure(scene: &Scene, live: &LiveRun, index: usize, voice: Voice) -> Result<Markup> {
    let (signal, aspect) = (&scene.world.signals[index], live.aspects()[index]);
    // A longer lens from farther back keeps the semaphore the same size.
    let distance_m = (signal.at.metres() - live.at_m()).max(APPROACH_M);
    let view = View {
        size: SIZE,
        smooth: true,
        fov_deg: 2.0 * (8.0 / distance_m).atan().to_degrees(),
        ..View::default()
    };
    let moment = Moment { time_s: 0.0, ..live.moment() };
    let mut png = Vec::new();
    scene
        .picture(&view, moment)
        .write_png(&mut png)
        .map_err(|cause| Error::io(msg!("cannot-encode"), cause))?;
    let caption = say!(voice, "named", what = aspect.title(), name = aspect.sense());
    Ok(html! {
        figure {
            img src={ "data:image/png;base64," (BASE64_STANDARD.encode(png)) } width=(SIZE.width) height=(SIZE.height) alt=(say!(voice, "report-picture", caption));
            figcaption {
                @if aspect == signal.aspect { (caption) } @else { (say!(voice, "report-clears", caption, aspect = signal.aspect.title())) }
                span { (voice.say(&signal.at)) " · " (clock(live.time_s())) " · " (say!(voice, "line", line = scene.world.sources.line(signal.origin.line))) }
            }
        }
    })
}
