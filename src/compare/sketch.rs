//! Telling copies and versions among many routes, from a few hundred bytes of each.

use rustc_hash::FxHashMap;

use super::{
    Side, Subject,
    changes::faulty_line_count,
    files::Contents,
    hash,
    things::{Item, Thing, Things, cell, points},
};
use crate::base::UNITS_PER_METRE;

/// A share that is estimated from so many samples is good to about 4%.
const SAMPLES: usize = 128;
/// Two routes are versions if they share this much of all that either has.
const LEAST_SHARE: f64 = 0.5;
/// A sample that more routes have is a common part, and leads to no more of them.
const MOST_OWNERS: usize = 8;

pub(crate) struct Sketch {
    /// Equal in copies.
    digest: u64,
    /// The lowest hashes of its things, each with its distance from the one before: a bottom-k MinHash.
    samples: Vec<u64>,
}

impl Sketch {
    pub fn of(side: Side) -> Self {
        let contents = Contents::of(side);
        let (things, world) = (Things::of(side, &contents), side.world);
        let exactly = |thing: &Thing| {
            let rounded = points(world, thing.item)
                .into_iter()
                .map(|it| it.to_array().map(|metres| cell(metres * UNITS_PER_METRE, 1.0)));
            let name = (thing.subject == Subject::Station)
                .then(|| world.station_named_at(things.origin(thing)));
            let turn = if let Item::Steering(index) = thing.item {
                world.path.steerings()[index as usize].turn_deg()
            } else {
                0.0
            };
            let own = hash((thing.key, cell(thing.at.units(), 1.0), name, cell(turn * 1e3, 1.0)));
            rounded.fold(own, |sum, point| hash((sum, point)))
        };
        let digest = things.all.iter().map(exactly).fold(0, u64::wrapping_add);

        let (mut last, mut seen) = (0.0, FxHashMap::default());
        let token = |thing: &Thing| {
            let gap = cell(thing.at.units() - std::mem::replace(&mut last, thing.at.units()), 50.0);
            // Numbered, so that a long line is no version of a short one with the same ground.
            let number = seen.entry((thing.shape, gap)).and_modify(|it| *it += 1).or_insert(0u32);
            hash((thing.shape, gap, *number))
        };
        let mut tokens = Vec::from_iter(things.all.iter().map(token));
        tokens.sort_unstable();
        let samples = tokens[..tokens.len().min(SAMPLES)].to_vec();
        Self { digest: hash((digest, contents.fixed_digest(), faulty_line_count(side))), samples }
    }

    /// An estimate of the Jaccard index.
    fn share(&self, other: &Self) -> f64 {
        let mut both = [&self.samples[..], &other.samples].concat();
        both.sort();
        let lowest = both.chunk_by(|a, b| a == b).take(SAMPLES);
        let (shared, all) =
            lowest.fold((0, 0), |(shared, all), run| (shared + run.len() - 1, all + 1));
        shared as f64 / f64::from(all.max(1))
    }
}

/// How a route stands to one that came before it, which is known by its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kin {
    Copy(usize),
    /// With the share of their things that both have.
    Version(usize, f64),
}

/// The routes that were seen so far.
#[derive(Default)]
pub(crate) struct Register {
    by_digest: FxHashMap<u64, usize>,
    sketches: FxHashMap<usize, Sketch>,
    owners: FxHashMap<u64, Vec<usize>>,
}

impl Register {
    pub fn add(&mut self, number: usize, sketch: Sketch) -> Option<Kin> {
        // Routes with nothing readable in them are not alike for that.
        sketch.samples.first()?;
        let original = *self.by_digest.entry(sketch.digest).or_insert(number);
        if original != number {
            return Some(Kin::Copy(original));
        }
        let mut candidates = Vec::new();
        // Two versions all but surely share one of the first few.
        for &sample in sketch.samples.iter().take(16) {
            let owners = self.owners.entry(sample).or_default();
            candidates.extend(owners.iter().copied());
            owners.extend((owners.len() < MOST_OWNERS).then_some(number));
        }
        candidates.sort_unstable_by(|a, b| b.cmp(a));
        candidates.dedup();
        let shares =
            candidates.into_iter().map(|other| (other, sketch.share(&self.sketches[&other])));
        let nearest = shares.filter(|it| it.1 >= LEAST_SHARE).max_by(|a, b| a.1.total_cmp(&b.1));
        self.sketches.insert(number, sketch);
        nearest.map(|(other, share)| Kin::Version(other, share))
    }
}
