//! How far the second route is shifted along the line against the first, place by place.
//!
//! It chains seeds, as an aligner of genomes does. A seed is two things that look alike, and its
//! *shift* is the distance between their places. The best chain has the most seeds, less a penalty for
//! each change of shift. Routes repeat themselves, so not every seed is tried: only the shifts that
//! have lately been right, and where the best of those fails, the nearest look-alikes.

use rustc_hash::FxHashMap;

use super::things::{Thing, cell};
use crate::base::{Position, UNITS_PER_METRE};

/// Places this close are one, whatever rounding has done to them.
const SAME_PLACE_UNITS: f64 = 4.0;
/// How many shifts are tried for each thing.
const BEAM: usize = 4;
/// How many look-alikes are tried on each side of where a thing was expected.
const LOOK_ALIKES: usize = 3;
/// What is left of a shift's heat after each thing.
const COOLING: f32 = 0.97;
/// A shift that is taken back within this is things that have moved, and not a longer line.
const LEAST_EXCURSION_M: f64 = 400.0;

/// A part of the first route that lies in the second at one shift.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub shift_units: f64,
    /// Its first and last things that have a twin, along the first route.
    pub first: Position,
    pub last: Position,
}

impl Segment {
    pub fn shifted(&self, at: Position) -> Position {
        Position::from_units(at.units() + self.shift_units)
    }
}

/// In order. The first has no shift, and each other begins at a seam.
pub(super) struct Alignment(pub Vec<Segment>);

#[derive(Clone, Copy)]
struct Seed {
    things: [u32; 2],
    /// The seed before it in its best chain.
    parent: u32,
    track: u32,
    score: f32,
}

/// All seeds of one shift.
#[derive(Clone, Copy)]
struct Track {
    shift_units: f64,
    last_seed: Option<u32>,
    /// How often it has lately been right, as of the thing `heated_at`.
    heat: f32,
    heated_at: u32,
}

impl Track {
    fn heat(&self, thing: u32) -> f32 {
        self.heat * COOLING.powi((thing - self.heated_at) as i32)
    }
}

struct Chains<'a> {
    b: &'a [Thing],
    penalty: f32,
    seeds: Vec<Seed>,
    tracks: Vec<Track>,
    by_shift: FxHashMap<i64, u32>,
    /// A Fenwick tree over the second route's things, of the best seed up to each.
    best: Vec<u32>,
}

impl Chains<'_> {
    fn better(&self, a: u32, b: u32) -> u32 {
        if self.seeds[b as usize].score > self.seeds[a as usize].score { b } else { a }
    }

    fn best_before(&self, mut end: usize) -> u32 {
        let mut best = 0;
        while end > 0 {
            best = self.better(best, self.best[end]);
            end &= end - 1;
        }
        best
    }

    fn track_of(&mut self, shift_units: f64) -> u32 {
        let key = cell(shift_units, SAME_PLACE_UNITS);
        let known = [key, key - 1, key + 1].iter().find_map(|key| self.by_shift.get(key));
        known.copied().unwrap_or_else(|| {
            self.tracks.push(Track { shift_units, last_seed: None, heat: 0.0, heated_at: 0 });
            *self.by_shift.entry(key).or_insert(self.tracks.len() as u32 - 1)
        })
    }

    fn seed(&self, things: [u32; 2], track: u32) -> Seed {
        let other = self.best_before(things[1] as usize);
        let jump = (other, self.seeds[other as usize].score - self.penalty);
        let stay =
            self.tracks[track as usize].last_seed.map(|it| (it, self.seeds[it as usize].score));
        let (parent, score) = stay.filter(|stay| stay.1 >= jump.1).unwrap_or(jump);
        Seed { things, parent, track, score: score + 1.0 }
    }

    fn add(&mut self, seed: Seed, heat: f32) {
        let number = self.seeds.len() as u32;
        self.seeds.push(seed);
        let track = &mut self.tracks[seed.track as usize];
        (track.heat, track.heated_at) = (track.heat(seed.things[0]) + heat, seed.things[0]);
        track.last_seed = Some(number);
        let mut end = seed.things[1] as usize + 1;
        while end <= self.b.len() {
            self.best[end] = self.better(self.best[end], number);
            end += end & end.wrapping_neg();
        }
    }
}

impl Alignment {
    pub fn of(a: &[Thing], b: &[Thing]) -> Self {
        let mut index: Vec<(u64, u32)> = b.iter().map(Thing::signature).zip(0..).collect();
        index.sort_unstable();
        let look_alikes: FxHashMap<u64, &[(u64, u32)]> =
            index.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run)).collect();

        // A change of shift must explain more than what stands on 100 m of line, and more than one thing.
        let length_m = a.last().map_or(0.0, |last| last.at.metres());
        let penalty = (a.len() as f32 / (length_m as f32 / 100.0).max(20.0)).max(1.5);
        let mut chains = Chains {
            b,
            penalty,
            seeds: vec![Seed { things: [0; 2], parent: 0, track: 0, score: 0.0 }],
            tracks: Vec::new(),
            by_shift: FxHashMap::default(),
            best: vec![0; b.len() + 1],
        };
        let (mut beam, mut found) = (vec![chains.track_of(0.0)], Vec::new());
        chains.tracks[0].last_seed = Some(0);

        for (number, thing) in (0..).zip(a) {
            let Some(alike) = look_alikes.get(&thing.signature()) else { continue };
            let shift_to = |other: u32| b[other as usize].at.since(thing.at).units();
            let first_from =
                |shift: f64| alike.partition_point(|it| shift_to(it.1) < shift - SAME_PLACE_UNITS);
            for &track in &beam {
                let shift = chains.tracks[track as usize].shift_units;
                let other = alike
                    .get(first_from(shift))
                    .filter(|it| shift_to(it.1) <= shift + SAME_PLACE_UNITS);
                found.extend(other.map(|it| chains.seed([number, it.1], track)));
            }
            if found.first().is_none_or(|seed: &Seed| seed.track != beam[0]) {
                let near = first_from(chains.tracks[beam[0] as usize].shift_units);
                for &(_, other) in
                    alike[near.saturating_sub(LOOK_ALIKES)..].iter().take(2 * LOOK_ALIKES)
                {
                    let track = chains.track_of(shift_to(other));
                    if !beam.contains(&track) {
                        beam.push(track);
                        found.push(chains.seed([number, other], track));
                    }
                }
            }
            // Plain track matches at many shifts, which would crowd the right one out of the beam.
            let rarity = (alike.len() as f32).sqrt().recip();
            found.drain(..).for_each(|seed| chains.add(seed, rarity));
            let heat = |track: &u32| chains.tracks[*track as usize].heat(number);
            beam.sort_by(|a, b| heat(b).total_cmp(&heat(a)));
            beam.truncate(BEAM);
        }

        let parents = std::iter::successors(Some(chains.best_before(b.len())), |&it| {
            Some(chains.seeds[it as usize].parent)
        });
        let mut chain: Vec<Seed> =
            parents.take_while(|&it| it > 0).map(|it| chains.seeds[it as usize]).collect();
        chain.reverse();
        let mut alignment =
            Self(vec![Segment { shift_units: 0.0, first: Position::START, last: Position::START }]);
        for run in chain.chunk_by(|a, b| a.track == b.track) {
            let places =
                |seed: &Seed| (a[seed.things[0] as usize].at, b[seed.things[1] as usize].at);
            let mut shifts =
                Vec::from_iter(run.iter().map(places).map(|(a, b)| b.since(a).units()));
            let (_, median, _) = shifts.select_nth_unstable_by(run.len() / 2, f64::total_cmp);
            let (first, last) = (places(&run[0]).0, places(&run[run.len() - 1]).0);
            alignment.push(Segment { shift_units: *median, first, last });
        }
        alignment.loosen_seams([a, b]);
        alignment
    }

    /// Ends each segment at its last thing that has no twin at the next shift too. A seam may lie
    /// anywhere among those that have.
    fn loosen_seams(&mut self, sides: [&[Thing]; 2]) {
        for index in 1..self.0.len() {
            let (next, own) = (self.0[index], &mut self.0[index - 1]);
            let shorter = usize::from(next.shift_units < own.shift_units);
            let (sign, offset_units) = [(1.0, 0.0), (-1.0, own.shift_units)][shorter];
            let has_twin = |thing: &Thing, shift_units: f64| {
                let (others, units) = (sides[1 - shorter], thing.at.units() + sign * shift_units);
                let near = &others
                    [others.partition_point(|it| it.at.units() < units - SAME_PLACE_UNITS)..];
                let mut near = near
                    .iter()
                    .take(256)
                    .take_while(|it| it.at.units() <= units + SAME_PLACE_UNITS);
                near.any(|other| other.signature() == thing.signature())
            };
            let at = |thing: &Thing| Position::from_units(thing.at.units() - offset_units);
            let things = &sides[shorter][..sides[shorter].partition_point(|it| at(it) <= own.last)];
            let mut earlier = things.iter().rev().take_while(|it| at(it) >= own.first);
            let last =
                earlier.find(|it| has_twin(it, own.shift_units) && !has_twin(it, next.shift_units));
            own.last = last.map_or(own.first, at);
        }
    }

    fn push(&mut self, next: Segment) {
        let is_alike = |it: &Segment| (it.shift_units - next.shift_units).abs() <= SAME_PLACE_UNITS;
        if let [.., before, between] = &self.0[..]
            && is_alike(before)
            && between.last.since(between.first).units() < LEAST_EXCURSION_M * UNITS_PER_METRE
        {
            self.0.pop();
        }
        match self.0.last_mut().filter(|last| is_alike(last)) {
            Some(last) => last.last = next.last,
            None => self.0.push(next),
        }
    }

    /// The number of the segment that a place on the first route is in, or comes after.
    pub fn index_at(&self, at: Position) -> usize {
        self.0.partition_point(|segment| segment.first <= at).saturating_sub(1)
    }

    /// A place on the first route as one on the second.
    pub fn forward(&self, at: Position) -> Position {
        let index = self.index_at(at);
        let shifted = self.0[index].shifted(at);
        let next = self.0.get(index + 1).map(|next| next.shifted(next.first));
        next.filter(|&next| next < shifted).unwrap_or(shifted)
    }

    /// A place on the second route as one on the first.
    pub fn backward(&self, at: Position) -> Position {
        let index = self.0.partition_point(|it| it.shifted(it.first) <= at).saturating_sub(1);
        let unshifted = Position::from_units(at.units() - self.0[index].shift_units);
        self.0
            .get(index + 1)
            .map(|next| next.first)
            .filter(|&next| next < unshifted)
            .unwrap_or(unshifted)
    }
}
