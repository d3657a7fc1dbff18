//! Sound markers. The format can only stop all loops at once, so those that go on are started again.

use std::{collections::BTreeMap, ops::Range};

use super::Site;
use crate::{
    base::{Result, Span, msg},
    plan::model::Kind,
    syntax::{Body, Sound, SoundId},
};

const WHEELS: Sound = sound(0, true, 1, 80);
const GONG: Sound = sound(1, false, 0, 90);
const BELL: Sound = sound(2, true, 0, 110);
/// About a crossing's middle.
const BELL_M: Range<f64> = -70.0..50.0;
/// Each is started again whenever another ends, so many more would cost their square.
const MOST_LOOPS_AT_ONCE: usize = 16;

const fn sound(number: i64, is_looped: bool, pitch_by_speed: i64, volume: i64) -> Sound {
    Sound { id: SoundId(number), reserved: 5, looped: is_looped as i64, pitch_by_speed, volume }
}

pub(super) fn place(site: &mut Site) -> Result<()> {
    let (plan, end_m) = (site.plan, site.plan.length_m());
    let mut loops = vec![(0.0..end_m, WHEELS, plan.stretches[0].span)];
    let stations = site.line.stations.iter().flatten().filter(|it| it.is_stop);
    let mut once = Vec::from_iter(stations.map(|it| (it.platform_m.start, GONG, it.name.span)));
    for (_, thing) in plan.things() {
        let Range { start, end } = thing.along_m;
        match &thing.kind {
            Kind::Crossing => {
                loops.push(((start + BELL_M.start).max(0.0)..end + BELL_M.end, BELL, thing.span))
            }
            Kind::Sound { file, is_looped, volume } => {
                let sound = sound(site.media.sound(file)?.0, *is_looped, 0, *volume);
                if *is_looped {
                    loops.push((start..end, sound, thing.span))
                } else {
                    once.push((start, sound, thing.span))
                }
            }
            _ => {}
        }
    }
    // In whole metres, so that markers which round to one place are seen to be at one place.
    once.iter_mut().for_each(|it| it.0 = it.0.floor());
    once.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));
    once.dedup_by_key(|it| (it.0, it.1.id));
    once.into_iter().for_each(|(at_m, sound, span)| mark(site, at_m, sound, span));

    let ends = loops.iter().flat_map(|(along_m, sound, span)| {
        [(along_m.start.floor(), 1, *sound, *span), (along_m.end.floor(), -1, *sound, *span)]
    });
    let mut ends: Vec<(f64, i32, Sound, Span)> = ends.filter(|end| end.0 < end_m.floor()).collect();
    ends.sort_by(|a, b| a.0.total_cmp(&b.0));
    // For each sound, how many of its ranges are open.
    let mut open: BTreeMap<SoundId, (i32, Sound, Span)> = BTreeMap::new();
    for same_place in ends.chunk_by(|a, b| a.0 == b.0) {
        let (at_m, before) = (same_place[0].0, open.clone());
        for &(_, change, sound, span) in same_place {
            open.entry(sound.id).or_insert((0, sound, span)).0 += change;
        }
        open.retain(|_, (count, ..)| *count > 0);
        if open.len() > MOST_LOOPS_AT_ONCE {
            return Err(
                plan.error(same_place[0].3, msg!("plan-many-loops", most = MOST_LOOPS_AT_ONCE))
            );
        }
        let has_ended = before.keys().any(|id| !open.contains_key(id));
        if has_ended {
            mark(site, at_m, sound(SoundId::STOP.0, false, 0, 0), same_place[0].3);
        }

        for (_, &(_, sound, span)) in
            open.iter().filter(|(id, _)| has_ended || !before.contains_key(id))
        {
            mark(site, if has_ended { at_m + 0.25 } else { at_m }, sound, span);
        }
    }
    Ok(())
}

fn mark(site: &mut Site, at_m: f64, sound: Sound, span: Span) {
    site.canvas.origin = span;
    site.canvas.marker(at_m, |at| Body::Sound { at, sound: Box::new(sound) });
}
