//! A route as OpenBVE's Mechanik plugin reads it, as far as that differs from our reading.
//!
//! docs/openbve.md has the facts, which were checked against the plugin itself.

use std::ops::Range;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::ground;
use crate::{
    base::{Position, UNITS_PER_METRE},
    syntax::{Body, Record, SectionKind},
    world::{Pose, RecordId, World},
};

/// It takes a shorter file for a module, and refuses it.
pub(crate) const LEAST_LINES: usize = 800;
/// Each polygon lies this much lower than the one before it.
pub(crate) const SINKING_M: f64 = 0.000_35;
/// A train farther than this from where it should be is off its track.
pub(super) const MOST_DRIFT_M: f64 = 0.5;
const LONGEST_BLOCK_M: f64 = 25.0;

pub(crate) fn line_count(text: &[u8]) -> usize {
    let ends =
        memchr::memchr2_iter(b'\r', b'\n', text).filter(|&at| !text[at..].starts_with(b"\r\n"));
    ends.count() + usize::from(text.last().is_some_and(|byte| !b"\r\n".contains(byte)))
}

/// The plugin's train, and the line along which it places scenery. Places are in metres.
pub(super) struct Plugin {
    /// The train's pose from each place on. The first is at the start.
    legs: Vec<(f64, Pose)>,
    /// Where the scenery's line is moved on to the train, in order.
    corrections_m: Vec<f64>,
    /// The whole kilometres at which no record begins a block.
    pub bare_kilometres_m: Vec<f64>,
}

impl Plugin {
    pub fn new(records: &[Record]) -> Self {
        // By its start's bits, each block's turn.
        let (mut blocks, mut corrections_m, mut newest_m) = (FxHashMap::default(), Vec::new(), 0.0);
        for record in records {
            let km_m = record.km.metres();
            let metres = |point: DVec2| point / UNITS_PER_METRE;
            let start_m = match &record.body {
                Body::Turn { at, .. } => km_m + metres(*at).length(),
                Body::Correction { at, toward } => {
                    let far_m = (km_m + metres(*at).length() + metres(*toward).length()).trunc();
                    *corrections_m.push_mut(((far_m - 50.0) / 100.0).ceil() * 100.0)
                }
                Body::Sound { at, sound } if sound.looped == 0 => km_m + metres(*at).y,
                Body::Section { at, kind: SectionKind::StopZone, .. } => km_m + metres(*at).y,
                Body::Semaphore(it) => km_m + it.top_left.z / UNITS_PER_METRE,
                Body::Section { .. } | Body::Magnet { .. } => continue,
                _ => km_m,
            } + 0.0;
            let turn = blocks.entry(start_m.to_bits()).or_insert_with(|| {
                newest_m = start_m;
                0.0
            });
            if let Body::Turn { angle_microrad, .. } = record.body {
                *turn = (angle_microrad / 1e6).atan();
            }
        }
        let kilometres_m = (1..(newest_m / 1000.0) as u32).map(|count| f64::from(count) * 1000.0);
        corrections_m.extend(kilometres_m.clone());
        corrections_m.sort_by(f64::total_cmp);
        let bare_kilometres_m =
            Vec::from_iter(kilometres_m.filter(|it| !blocks.contains_key(&it.to_bits())));
        let bare = bare_kilometres_m.iter().map(|&start_m| (start_m, 0.0));
        let mut blocks = Vec::from_iter(
            blocks.into_iter().map(|(bits, turn)| (f64::from_bits(bits), turn)).chain(bare),
        );
        blocks.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut plugin = Self { legs: vec![(0.0, Pose::START)], corrections_m, bare_kilometres_m };
        for &[(start_m, turn_rad), (next_m, _)] in
            blocks.array_windows().filter(|[block, _]| block.1 != 0.0)
        {
            let end_m = next_m.min(start_m + LONGEST_BLOCK_M).max(0.0);
            let train = plugin.train(end_m);
            plugin.legs.push((end_m, Pose::new(train.place, train.heading_rad() + turn_rad)));
        }
        plugin
    }

    pub fn train(&self, at_m: f64) -> Pose {
        let (from_m, pose) = self.legs[self.legs.partition_point(|leg| leg.0 <= at_m).max(1) - 1];
        pose.advanced((at_m - from_m) * UNITS_PER_METRE)
    }

    /// The frame of what it places in the block that begins at a place.
    pub fn frame(&self, at_m: f64) -> Pose {
        let corrected = &self.corrections_m[..self.corrections_m.partition_point(|&it| it <= at_m)];
        let (from_m, pose) =
            corrected.last().map_or((0.0, Pose::START), |&it| (it, self.train(it)));
        pose.advanced((at_m - from_m) * UNITS_PER_METRE)
    }
}

/// A stretch on which the plugin's train is off its track.
pub(crate) struct Drift {
    /// The first ground on it.
    pub origin: RecordId,
    pub stretch: Range<Position>,
    pub worst_m: f64,
}

/// For each km that has ground, it compares where the two trains are in that km's frame.
pub(crate) fn drifts(records: &[Record], world: &World) -> Vec<Drift> {
    let (plugin, mut drifts) = (Plugin::new(records), Vec::<Drift>::new());
    let mut firsts = ground::faces(world);
    firsts.dedup_by_key(|face| face.km);
    let ends = firsts.iter().skip(1).map(|face| face.km).chain([world.length]);
    let mut was_off = false;
    for (face, end) in firsts.iter().zip(ends) {
        let (km_m, length_m) = (face.km.metres(), end.since(face.km).metres().max(0.0));
        let frames = (world.path.frame(face.km), plugin.frame(km_m));
        let steps = (length_m / 10.0).ceil().clamp(1.0, 200.0);
        for at in
            (0..=steps as u32).map(|step| face.km.plus_metres(length_m * f64::from(step) / steps))
        {
            let ours = world.path.pose(at).seen_from(frames.0);
            let off_m = ours.local(frames.1.local(plugin.train(at.metres()).place)).x.abs()
                / UNITS_PER_METRE;
            match drifts
                .last_mut()
                .filter(|last| was_off || at.since(last.stretch.end).metres() < 100.0)
            {
                _ if off_m <= MOST_DRIFT_M => {}
                Some(last) => (last.stretch.end, last.worst_m) = (at, last.worst_m.max(off_m)),
                None => drifts.push(Drift { origin: face.origin, stretch: at..at, worst_m: off_m }),
            }
            was_off = off_m > MOST_DRIFT_M;
        }
    }
    drifts
}
