//! Sound markers, as far as OpenBVE has their like. It can play a sound once, or keep one playing at a place.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Cursor},
    ops::Range,
};

use super::Draft;
use crate::{
    assets::{Clip, Sounds},
    base::{Position, msg},
    present::audio::pitch,
    syntax::SoundId,
    world::{MarkerKind, SoundCue},
};

/// A volume is baked into its file, in so many steps.
const VOLUMES: f32 = 8.0;
/// A loop that lasts longer has a source every so often.
const SOURCE_M: f64 = 200.0;
/// OpenBVE plays a train's running sound as it was recorded at this speed.
const RUNNING_KMH: f64 = 90.0;

pub(super) fn wav(clip: &Clip, gain: f32, pitch: f64) -> io::Result<Vec<u8>> {
    let sample_rate = (f64::from(clip.rate_hz) * pitch) as u32;
    let spec = crate::assets::mono_16(sample_rate);
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).map_err(io::Error::other)?;
    let mut samples = clip.samples.iter().map(|sample| (sample * gain * 32767.0) as i16);
    samples
        .try_for_each(|sample| writer.write_sample(sample))
        .and_then(|()| writer.finalize())
        .map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}

/// Returns the sound of the wheels, for the train: the loop that follows the speed for longest.
pub(super) fn add(draft: &mut Draft, sounds: &mut Sounds) -> Option<Vec<u8>> {
    let (mut once, mut loops) = (Vec::new(), Vec::<(SoundCue, Range<Position>)>::new());
    let mut open: BTreeMap<SoundId, usize> = BTreeMap::new();
    for marker in &draft.world.markers {
        match marker.kind {
            MarkerKind::Sound(cue) if cue.looped => {
                open.entry(cue.id).or_insert_with(|| {
                    loops.push((cue, marker.at..draft.stretch.end));
                    loops.len() - 1
                });
            }
            MarkerKind::Sound(cue) => once.push((cue, marker.at)),
            MarkerKind::Silence => {
                std::mem::take(&mut open).into_values().for_each(|it| loops[it].1.end = marker.at)
            }
            _ => {}
        }
    }
    let length_m = |range: &Range<Position>| range.end.since(range.start).metres().max(0.0);
    let mut pitched_m = BTreeMap::new();
    for (cue, range) in loops.iter().filter(|(cue, _)| cue.pitch_by_speed) {
        pitched_m.entry(cue.id).or_insert((*cue, 0.0)).1 += length_m(range);
    }
    let wheels = pitched_m.into_values().max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0);
    loops.retain(|(cue, _)| wheels.is_none_or(|wheels| wheels.id != cue.id));

    let mut written = BTreeSet::new();
    let mut path_of = |draft: &mut Draft, cue: SoundCue| {
        let (clip, volume) = (sounds.load(cue.id).ok()?, (cue.gain * VOLUMES).ceil());
        let name = format!("sound{}-{volume}.wav", cue.number());
        if written.insert(name.clone()) {
            draft.file("Sound", &name, wav(&clip, volume / VOLUMES, 1.0).ok()?);
        }
        Some(format!("{}/{name}", draft.name))
    };
    for (cue, at) in once {
        let Some(path) = path_of(draft, cue) else { continue };
        let natural_kmh = if cue.pitch_by_speed { 1.0 / pitch(1.0) } else { 0.0 };
        draft.at(at, format!(".Announce {path}; {natural_kmh:.0}"));
    }
    for (cue, range) in &loops {
        let Some(path) = path_of(draft, *cue) else { continue };
        let count = (length_m(range) / SOURCE_M).ceil().clamp(1.0, 100.0);
        for source in 0..count as u32 {
            let at = range.start.plus_metres(length_m(range) * (f64::from(source) + 0.5) / count);
            draft.at(at, format!(".Doppler {path}; 0; 2"));
        }
    }
    draft.losses.extend((!loops.is_empty()).then(|| msg!("lost-loops", count = loops.len())));
    let wheels = wheels?;
    wav(&*sounds.load(wheels.id).ok()?, wheels.gain, pitch(RUNNING_KMH)).ok()
}
