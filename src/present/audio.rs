//! The horn, the buzzer and the pitch of sounds, which the page and the mixer share.

use std::f32::consts::TAU;

use crate::assets::Clip;

pub(super) const RATE_HZ: u32 = 22_050;
/// A sound whose pitch follows the speed plays as it was recorded at this speed.
const NATURAL_KMH: f64 = 60.0;

/// Whole hertz, so that each tone repeats every second and the phase never loses precision.
fn tone(hz: f32, sample: u64) -> f32 {
    (TAU * hz * (sample % u64::from(RATE_HZ)) as f32 / RATE_HZ as f32).sin()
}

pub(crate) fn horn(sample: u64) -> f32 {
    let tone = |hz| tone(hz, sample);
    0.3 * (tone(370.0) + tone(660.0)) + 0.1 * (tone(740.0) + tone(1320.0))
}

pub(crate) fn buzzer(sample: u64) -> f32 {
    0.3 * tone(1000.0, sample) + 0.1 * tone(3000.0, sample)
}

/// One second of the [`horn`] or the [`buzzer`], which loops without a click.
pub(crate) fn second_of(sound: fn(u64) -> f32) -> Clip {
    Clip { rate_hz: RATE_HZ, samples: (0..u64::from(RATE_HZ)).map(sound).collect(), oddity: None }
}

/// How fast a sound whose pitch follows the speed is played.
pub(crate) fn pitch(speed_kmh: f64) -> f64 {
    speed_kmh / NATURAL_KMH
}
